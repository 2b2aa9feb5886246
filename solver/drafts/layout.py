"""Where a draft lies on the board, and the lanes that its main line could run along."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from calcula.board.position import Position
from calcula.board.squares import neighbour, path
from calcula.board.tiles import EMPTY
from calcula.solver.drafts.tiles import DraftTile


class DraftLane(NamedTuple):
    """A row, column or diagonal from edge to edge, with what it holds before and after the draft."""

    direction: int
    cells: range
    before: str
    after: str

    def run_through(self, cell: int) -> tuple[range, str]:
        """The cells and the text of the tiles that touch the one on `cell`, once the draft is laid."""
        at = self.cells.index(cell)
        start = self.after.rfind(EMPTY, 0, at) + 1
        text = self.after[start:].partition(EMPTY)[0]
        return self.cells[start : start + len(text)], text


class Layout:
    """`lanes` are those of play that hold every tile: several for one tile, otherwise one or none."""

    def __init__(self, position: Position, tiles: list[DraftTile]) -> None:
        self.position, self.rules, self.tiles = position, position.rules, tiles
        self.cells = [tile.cell for tile in tiles]
        after = bytearray(position.cells)
        for cell, symbol, _ in tiles:
            after[cell] = ord(symbol)
        self.before, self.after = position.cells.decode(), after.decode()
        self.lanes = [
            self.lane(self.cells[0], direction)
            for direction in (self.rules.directions_in_play if tiles else ())
            if all(map(lane_cells(self.cells[0], direction, self.rules.size).__contains__, self.cells))
        ]

    def lane(self, cell: int, direction: int) -> DraftLane:
        cells = lane_cells(cell, direction, self.rules.size)
        part = slice(cells.start, cells.stop, cells.step)
        return DraftLane(direction, cells, self.before[part], self.after[part])


@lru_cache(maxsize=4096)
def lane_cells(cell: int, direction: int, size: int) -> range:
    """The cells from edge to edge through `cell`; none if it is off the board."""
    if neighbour(cell, direction, 0, size) is None:
        return range(0)
    while (before := neighbour(cell, direction, -1, size)) is not None:
        cell = before
    cells = path(cell, direction, size, size)
    return range(cell, cells[-1] + 1, cells[1] - cell if cells[1:] else 1)
