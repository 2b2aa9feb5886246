"""Runs of touching tiles, on a board given as its 400 symbols."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from calcula.board.rules import Rules
from calcula.board.squares import neighbour
from calcula.board.tiles import EMPTY


class Run(NamedTuple):
    direction: int
    cells: tuple[int, ...]
    text: str


def run_through(board: str, cell: int, direction: int) -> Run:
    """The longest stretch of tiles that holds the tile on `cell`; it may be that tile alone."""
    while (before := neighbour(cell, direction, -1)) is not None and board[before] != EMPTY:
        cell = before
    cells = [cell]
    while (after := neighbour(cells[-1], direction, 1)) is not None and board[after] != EMPTY:
        cells.append(after)
    return Run(direction, tuple(cells), "".join([board[cell] for cell in cells]))


def all_runs(board: str, rules: Rules) -> Iterator[Run]:
    """Every run of two tiles or more in the directions in play, in reading order."""
    for cell in occupied(board):
        for direction in rules.directions_in_play:
            before = neighbour(cell, direction, -1)
            if before is None or board[before] == EMPTY:
                run = run_through(board, cell, direction)
                if len(run.cells) > 1:
                    yield run


def occupied(board: str) -> list[int]:
    return [cell for cell, symbol in enumerate(board) if symbol != EMPTY]


def standing_parts(board: str, cells: tuple[int, ...]) -> Iterator[tuple[int, str]]:
    """The stretches of tiles that a board already has on some cells in a row, each with its offset."""
    offset = 0
    for part in "".join([board[cell] for cell in cells]).split(EMPTY):
        if part:
            yield offset, part
        offset += len(part) + 1


def with_tiles(board: str, cells: tuple[int, ...], text: str) -> str:
    symbols = bytearray(board.encode())
    for cell, symbol in zip(cells, text.encode(), strict=True):
        symbols[cell] = symbol
    return symbols.decode()
