"""A turn of Calcula as a few small steps, each with a number.

    swap...  start  lay...                       draw...  done
    swap...  pass   exchange a tile or sign...   draw...  done

Swaps, exchanges and draws each come in the order of their numbers, so a turn has just one spelling.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from calcula.board.move import Move, Pass
from calcula.board.payment import MAX_EXCHANGE
from calcula.board.play import settle
from calcula.board.position import Position
from calcula.board.rules import Rules
from calcula.board.squares import CELLS, DIRECTIONS, SQUARES, WIDTH, names, path
from calcula.board.tiles import DIGITS, EMPTY, HELD_SIGNS, JOKER, RACK_TILES, SYMBOLS, without

LAID_TILES = (*SYMBOLS, *[JOKER + digit for digit in DIGITS])
EXCHANGED_TILES = RACK_TILES + HELD_SIGNS

_EMPTY = ord(EMPTY)


class TileStep(NamedTuple):
    verb: Literal["done", "pass", "lay", "exchange", "draw", "swap", "start"]
    tile: str = ""
    cell: int = -1
    direction: int = -1

    def __str__(self) -> str:
        square = SQUARES[self.cell] if self.cell >= 0 else ""
        direction = DIRECTIONS[self.direction] if self.direction >= 0 else ""
        return " ".join(filter(None, (self.verb, self.tile, square, direction)))


# The steps that name no square have the same numbers under all rules.
DONE, PASS, LAY = range(3)
EXCHANGE = LAY + len(LAID_TILES)
DRAW = EXCHANGE + len(EXCHANGED_TILES)
SWAP = DRAW + len(RACK_TILES)


def board_cells(size: int) -> list[int]:
    return [row * WIDTH + column for row in range(size) for column in range(size)]


@lru_cache(maxsize=64)
def all_steps(rules: Rules) -> tuple[TileStep, ...]:
    """Every step, by its number."""
    cells = board_cells(rules.size)
    return (
        TileStep("done"),
        TileStep("pass"),
        *[TileStep("lay", tile) for tile in LAID_TILES],
        *[TileStep("exchange", tile) for tile in EXCHANGED_TILES],
        *[TileStep("draw", tile) for tile in RACK_TILES],
        *[TileStep("swap", cell=cell) for cell in cells],
        *[TileStep("start", "", cell, way) for way in rules.directions_in_play for cell in cells],
    )


def square_step(rules: Rules, cell: int, direction: int | None = None) -> int:
    """The number of the swap on a cell, or with a direction, of the start there."""
    plane = 0 if direction is None else 1 + rules.directions_in_play.index(direction)
    return SWAP + (plane * rules.size + cell // WIDTH) * rules.size + cell % WIDTH


def bag_size(view: Position) -> int:
    rules = view.rules
    held = sum([rack if isinstance(rack, int) else len(rack) for rack in (view.rack or "", *view.opponents)])
    laid = len(view.cells) - len(view.cells.translate(None, DIGITS.encode()))
    return len(DIGITS) * rules.digit_copies + rules.joker_tiles - laid - held


def unseen_tiles(view: Position) -> list[int]:
    """How many of each digit, then of jokers, are in the bag or hidden on a rack."""
    cells, rules = view.cells, view.rules
    out = cells.translate(None, EMPTY.encode()).decode() + (view.rack or "") + view._known_to_be_held()
    counts = [rules.digit_copies - out.count(digit) for digit in DIGITS]
    for cell in view.joker_cells:
        counts[int(chr(cells[cell]))] += 1
    return [*counts, rules.joker_tiles - out.count(JOKER) - len(view.joker_cells)]


def spell(view: Position, action: Move | Pass) -> list[int]:
    """The steps of an action as a game would carry it out. The draws are not checked."""
    rules = view.rules
    action, _, left = settle(view, action)
    steps = [square_step(rules, CELLS[square]) for square in action.swaps]
    if isinstance(action, Move):
        steps.append(square_step(rules, action._cell, action._direction))
        jokers = action.jokers
        steps += [LAY + LAID_TILES.index(JOKER * (square in jokers) + tile) for square, tile in action.laid]
    else:
        lowest = sorted(left.rack or "")[: min(MAX_EXCHANGE, bag_size(view)) - len(action.exchange)]
        given = [*action.exchange, *lowest, *action.exchange_signs]
        steps += [PASS, *sorted([EXCHANGE + EXCHANGED_TILES.index(tile) for tile in given])]
    return [*steps, *[DRAW + RACK_TILES.index(tile) for tile in action.draw], DONE]


class TurnSoFar:
    """What some steps have done to the mover's view. Each must be one that its mask allowed."""

    def __init__(self, view: Position, steps: Sequence[int] = ()) -> None:
        self.view, self.rack, self.signs = view, view.rack or "", view.signs
        self.swaps: list[int] = []
        self.passing = self.done = False
        self.direction = -1
        self.lane: tuple[int, ...] = ()  # The cells from the start of the main line to the edge.
        self.text = ""  # The main line, up to the first empty square.
        self.laid: dict[int, str] = {}  # By cell; a joker is `?` and its digit.
        self.exchanged = self.drawn = ""
        self._steps = all_steps(view.rules)
        for step in steps:
            self.take(step)

    @property
    def next_cell(self) -> int | None:
        """Where the next tile would lie."""
        return self.lane[len(self.text)] if len(self.text) < len(self.lane) else None

    def take(self, step: int) -> None:
        verb, tile, cell, direction = self._steps[step]
        if verb == "lay":
            self.laid[self.lane[len(self.text)]] = tile
            self.text += tile[-1]
            self._spend(tile[0])
            self._read_board()
        elif verb == "start":
            size = self.view.rules.size
            self.direction, self.lane = direction, path(cell, direction, size, size)
            self._read_board()
        elif verb == "swap":
            self.swaps.append(cell)
            self._spend(chr(self.view.cells[cell]))
            self.rack += JOKER
        elif verb == "exchange":
            self.exchanged += tile
            self._spend(tile)
        elif verb == "draw":
            self.drawn += tile
        elif verb == "pass":
            self.passing = True
        else:
            self.done = True

    def action(self) -> Move | Pass:
        swaps = names(self.swaps)
        if self.passing:
            tiles = self.exchanged.rstrip(HELD_SIGNS)
            return Pass(tiles, swaps, self.exchanged[len(tiles) :], self.drawn)
        jokers = names([cell for cell, tile in self.laid.items() if tile[0] == JOKER])
        square, direction = SQUARES[self.lane[0]], DIRECTIONS[self.direction]
        return Move(square, direction, self.text, jokers=jokers, swaps=swaps, draw=self.drawn)

    def _spend(self, tile: str) -> None:
        self.rack, self.signs = without(self.rack, tile)[0], without(self.signs, tile)[0]

    def _read_board(self) -> None:
        cells = self.view.cells
        while (cell := self.next_cell) is not None and cells[cell] != _EMPTY:
            self.text += chr(cells[cell])
