"""The ways in which the tiles of a short move could lie on a board, whether or not they are legal."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.position_fields import EMPTY_BOARD
from calcula.board.rules import Rules
from calcula.board.squares import WIDTH, neighbour, path
from calcula.board.tiles import DIGITS, EMPTY

_WHOLE_LINE = re.compile(r"[-+(]*[0-9]+\)*(?:[-+x:=][-+(]*[0-9]+\)*)+=[-+]?[0-9]+")


class Jotting(NamedTuple):
    """What a move's text says. Bit i of `jokers` marks symbol i."""

    cell: int | None
    direction: int | None
    text: str
    jokers: int
    swaps: tuple[int, ...]
    draw: str

    @property
    def is_placed(self) -> bool:
        return self.cell is not None and self.direction is not None

    @property
    def looks_whole(self) -> bool:
        """Whether the text has the shape of a line, true or not."""
        return _WHOLE_LINE.fullmatch(self.text) is not None

    def directions(self, rules: Rules) -> tuple[int, ...]:
        return rules.directions_in_play if self.direction is None else (self.direction,)

    def as_written(self, rules: Rules) -> list[Move]:
        """The text taken for a whole line, whatever stands in its way."""
        return [self.move(self.cell or 0, way, self.text, self.jokers) for way in self.directions(rules)]

    def move(self, cell: int, direction: int, text: str, jokers: int) -> Move:
        return Move._from_kernel(cell, direction, text, None, 0, jokers, self.swaps, None, self.draw)


class Placing(NamedTuple):
    """A whole move that a jotting may stand for.

    The written symbols are the `whole` line, an unbroken `part` of it, or `spread` over its empty squares.
    """

    move: Move
    form: Literal["whole", "part", "spread"]
    start: tuple[int, int]  # The cell and the direction from which the symbols were placed.
    used: int  # How many tiles of the board the line holds.


def placings(position: Position, jotting: Jotting) -> Iterator[Placing]:
    """Without a square, only those that use a tile of the board, or that could open the game."""
    board, rules, cell = position.cells.decode(), position.rules, jotting.cell
    opening = position.cells == EMPTY_BOARD
    directions = jotting.directions(rules)
    if opening and not rules.free_start:
        cell, directions = cell or 0, directions[:1]
    for direction in directions:
        for lane in _lanes(rules.size, direction):
            if cell is not None and cell not in lane:
                continue
            tiles = "".join([board[square] for square in lane])
            if cell is not None:
                yield from _from_square(jotting, direction, lane, tiles, lane.index(cell))
            elif opening or tiles.strip(EMPTY):
                for index in range(len(lane) - len(jotting.text) + 1):
                    # The board's tile is among the squares written, or just before or after them.
                    if opening or tiles[max(0, index - 1) : index + len(jotting.text) + 1].strip(EMPTY):
                        yield from _from_square(jotting, direction, lane, tiles, index)


@cache
def _lanes(size: int, direction: int) -> list[tuple[int, ...]]:
    """The rows, the columns or the diagonals of a board."""
    cells = [row * WIDTH + column for row in range(size) for column in range(size)]
    return [
        path(cell, direction, size, size) for cell in cells if neighbour(cell, direction, -1, size) is None
    ]


def _from_square(
    jotting: Jotting, direction: int, lane: tuple[int, ...], tiles: str, index: int
) -> Iterator[Placing]:
    text = jotting.text
    under = tiles[index : index + len(text)]
    agrees = len(under) == len(text) and all(
        old in (EMPTY, new) for old, new in zip(under, text, strict=True)
    )
    if agrees:
        yield _placing(jotting, direction, lane, tiles, index, list(range(index, index + len(text))))
        # A false line must be refused, not made true with the board's tile counted twice.
        if jotting.looks_whole or not under.strip(EMPTY):
            return
    # People name the tile that they build on, as in `C1 x9=9`; but a digit there would be a clash.
    if tiles[index] == EMPTY or (jotting.cell is not None and text[0] not in DIGITS):
        empty = [at for at in range(index, len(tiles)) if tiles[at] == EMPTY][: len(text)]
        if len(empty) == len(text):
            yield _placing(jotting, direction, lane, tiles, index, empty)


def _placing(
    jotting: Jotting, direction: int, lane: tuple[int, ...], tiles: str, index: int, places: list[int]
) -> Placing:
    """The run that results from putting the symbols at some places of a lane."""
    symbols, jokers = list(tiles), 0
    for number, at in enumerate(places):
        symbols[at] = jotting.text[number]
        jokers |= (jotting.jokers >> number & 1) << at
    after = "".join(symbols) + EMPTY
    first, stop = after.rfind(EMPTY, 0, places[0]) + 1, after.index(EMPTY, places[-1])
    move = jotting.move(lane[first], direction, after[first:stop], jokers >> first)
    used = stop - first - tiles.count(EMPTY, first, stop)
    if places[-1] - index >= len(places):
        return Placing(move, "spread", (lane[index], direction), used)
    return Placing(move, "whole" if stop - first == len(places) else "part", (lane[index], direction), used)
