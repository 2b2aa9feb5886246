"""Calcula as numbers: a seat's view as an array, and a turn as steps. docs/learning.md has the layout."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calcula.board import checks
from calcula.board.move import ActionLike, Move, Pass, as_action
from calcula.board.payment import MAX_EXCHANGE
from calcula.board.position import Position
from calcula.board.position_fields import MAX_PLAYERS, read_rules
from calcula.board.rules import Rules
from calcula.board.squares import DIRECTIONS, WIDTH
from calcula.board.tiles import DIGITS, EMPTY, HELD_SIGNS, RACK_TILES, SIGNS, SYMBOLS
from calcula.solver.learning.tile_masks import next_steps
from calcula.solver.learning.tile_steps import (
    EXCHANGED_TILES,
    LAID_TILES,
    TurnSoFar,
    all_steps,
    bag_size,
    spell,
    unseen_tiles,
)

_MOST = 255  # A count above this is cut down to it. The rest of the array and the rules still imply it.
_TOTAL_DIGITS = 12  # A move scores less than 10^9, and the board has no room for 1,000 moves.

# A square holds 0, or 1 + the tile's place in `LAID_TILES`, and `_THIS_TURN` more if it was just put there.
_CODES = bytes.maketrans((EMPTY + SYMBOLS).encode(), bytes(range(1 + len(SYMBOLS))))
_AS_JOKER = len(SYMBOLS)
_THIS_TURN = len(LAID_TILES)
_FIGURES = bytes.maketrans(DIGITS.encode(), bytes(range(len(DIGITS))))


class TileEncoding:
    """For the views of games under these rules, with this many players."""

    def __init__(self, rules: Rules | Mapping[str, Any] | str | None = None, players: int = 2) -> None:
        self.rules = rules = Rules.parse(rules) if isinstance(rules, str) else read_rules(rules)
        self.players = checks.integer(players, "players", 1, MAX_PLAYERS)
        self.action_count = len(all_steps(rules))
        size, held, opponents = rules.size, rules.rack_size, self.players - 1
        highest = {
            "board": [2 * _THIS_TURN] * size**2,
            "rack": [held] * len(RACK_TILES),
            "signs": [rules.sign_rack or 1] * len(HELD_SIGNS),
            "symbols": [_MOST] * len(SIGNS),
            "unseen": [_MOST] * len(RACK_TILES),
            "bag": [_MOST],
            "passes": [_MOST],
            "line": [len(DIRECTIONS), size, size, size, size],
            "passing": [1],
            "exchanged": [MAX_EXCHANGE] * len(EXCHANGED_TILES),
            "drawn": [held] * len(RACK_TILES),
            "totals": ([1] + [9] * _TOTAL_DIGITS) * self.players,
            "rack_sizes": [held] * opponents,
            "seen": [held] * len(RACK_TILES) * opponents,
        }
        self.layout: dict[str, slice] = {}
        high: list[int] = []
        for name, part in highest.items():
            self.layout[name] = slice(len(high), len(high) + len(part))
            high += part
        self.bounds = np.zeros(len(high), np.uint8), np.array(high, np.uint8)

    def steps(self, view: Position, action: ActionLike) -> list[int]:
        """The steps that spell an action of the view's seat, from the start of its turn."""
        return spell(view, as_action(action))

    def action(self, view: Position, steps: Sequence[int]) -> Move | Pass | None:
        """What the steps spell; None until the last of them is `done`."""
        turn = TurnSoFar(view, steps)
        return turn.action() if turn.done else None

    def mask(self, view: Position, steps: Sequence[int] = ()) -> NDArray[np.int8]:
        """A 1 for each step that may follow."""
        mask = np.zeros(self.action_count, np.int8)
        mask[next_steps(TurnSoFar(view, steps))] = 1
        return mask

    def observe(self, view: Position, steps: Sequence[int] = ()) -> NDArray[np.uint8]:
        """The view as the `steps` of its seat's turn leave it."""
        turn, rules = TurnSoFar(view, steps), self.rules
        laid = view.cells.translate(None, (EMPTY + DIGITS).encode()).decode() + "".join(turn.laid.values())
        values = self._board(turn) + _count(turn.rack, RACK_TILES) + _count(turn.signs, HELD_SIGNS)
        symbols = [count - laid.count(sign) for sign, count in zip(SIGNS, rules.sign_counts, strict=True)]
        counts = *symbols, *unseen_tiles(view), bag_size(view), view.passes
        values.extend([count if count < _MOST else _MOST for count in counts])
        start = turn.lane[0] if turn.lane else None
        values.extend((turn.direction + 1, *_place(start), *_place(turn.next_cell), turn.passing))
        values += _count(turn.exchanged, EXCHANGED_TILES) + _count(turn.drawn, RACK_TILES)
        for total in view.scores:
            values.append(total < 0)
            values += (b"%0*d" % (_TOTAL_DIGITS, abs(total))).translate(_FIGURES)
        values.extend([rack if isinstance(rack, int) else len(rack) for rack in view.opponents])
        for rack, seen in zip(view.opponents, view.seen or ("",) * len(view.opponents), strict=True):
            values += _count(rack if isinstance(rack, str) else seen, RACK_TILES)
        return np.frombuffer(values, np.uint8)

    def _board(self, turn: TurnSoFar) -> bytearray:
        board, size = bytearray(turn.view.cells.translate(_CODES)), self.rules.size
        for cell in turn.view.joker_cells:
            board[cell] += _THIS_TURN if cell in turn.swaps else _AS_JOKER
        for cell, tile in turn.laid.items():
            board[cell] = 1 + LAID_TILES.index(tile) + _THIS_TURN
        if size == WIDTH:
            return board
        return bytearray().join([board[start : start + size] for start in range(0, size * WIDTH, WIDTH)])


def _count(tiles: str, kinds: str) -> bytes:
    return bytes(map(tiles.count, kinds)) if tiles else bytes(len(kinds))


def _place(cell: int | None) -> tuple[int, int]:
    return (0, 0) if cell is None else (cell // WIDTH + 1, cell % WIDTH + 1)
