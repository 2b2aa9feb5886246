"""What a picture of a position shows on each square, whether in a terminal or in SVG."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.squares import CELLS, WIDTH
from calcula.board.tiles import EMPTY


class Look(NamedTuple):
    symbol: str
    joker: bool
    laid: bool  # The move lays this tile, or swaps it in.
    in_move: bool  # The square is on the move's main line.
    flagged: bool  # A problem or a hint points here.


def preview(position: Position, move: Move | None = None, flagged: Iterable[str] = ()) -> list[list[Look]]:
    """The rows of the board with a move laid on it. The move need not be legal, but never hides a tile."""
    board = position.cells.decode()
    jokers, marks = set(position.joker_cells), {CELLS[square] for square in flagged}
    line: dict[int, str] = {}
    swapped: set[int] = set()
    if move is not None:
        line = dict(zip(move._cells(), move.text, strict=False))
        swapped = set(move._swap_cells)
        jokers = (jokers - swapped) | {CELLS[square] for square in move.jokers}

    def look(cell: int) -> Look:
        laid = board[cell] == EMPTY and cell in line
        symbol = line[cell] if laid else board[cell]
        return Look(symbol, cell in jokers, laid or cell in swapped, cell in line, cell in marks)

    size = position.rules.size
    return [[look(row * WIDTH + column) for column in range(size)] for row in range(size)]
