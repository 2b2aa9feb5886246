"""The steps that may come next in a turn of Calcula. Each of them leads to a legal action."""

from __future__ import annotations

from calcula.board import kernel
from calcula.board.payment import MAX_EXCHANGE
from calcula.board.tiles import HELD_SIGNS, RACK_TILES
from calcula.ext.api.onward import Onward
from calcula.ext.api.position import PackedPosition
from calcula.solver.learning.tile_steps import (
    DONE,
    DRAW,
    EXCHANGE,
    EXCHANGED_TILES,
    LAY,
    PASS,
    TurnSoFar,
    bag_size,
    square_step,
    unseen_tiles,
)


def next_steps(turn: TurnSoFar) -> list[int]:
    if turn.done:
        return []
    if turn.drawn:
        return _endings(turn)
    if turn.passing:
        return _exchanges(turn)
    return _tiles(turn) if turn.lane else _openings(turn)


def _openings(turn: TurnSoFar) -> list[int]:
    view, last = turn.view, max(turn.swaps, default=-1)
    swaps = [cell for cell in view.joker_cells if cell > last and chr(view.cells[cell]) in turn.rack]
    return [
        PASS,
        *[square_step(view.rules, cell) for cell in swaps],
        *[square_step(view.rules, *start) for start in Onward(_packed(turn)).starts()],
    ]


def _tiles(turn: TurnSoFar) -> list[int]:
    packed, line = _packed(turn), (turn.lane[0], turn.direction, turn.text)
    steps = [] if turn.next_cell is None else [LAY + tile for tile in Onward(packed).tiles(*line)]
    return steps if packed.score_move(*line) is None else steps + _endings(turn)


def _exchanges(turn: TurnSoFar) -> list[int]:
    held = len(turn.view.rack or "")
    owed = min(MAX_EXCHANGE, bag_size(turn.view), held) - len(turn.exchanged.rstrip(HELD_SIGNS))
    if owed:
        # Tiles go back in order, so each must leave enough at or above it.
        tiles = sorted([tile for tile in turn.rack if tile >= turn.exchanged[-1:]])
        return [EXCHANGE + EXCHANGED_TILES.index(tile) for tile in set(tiles[: len(tiles) - owed + 1])]
    given = turn.exchanged.lstrip(RACK_TILES)
    signs = HELD_SIGNS[HELD_SIGNS.index(given[-1:]) :] if len(given) < MAX_EXCHANGE else ""
    return [EXCHANGE + EXCHANGED_TILES.index(sign) for sign in signs if sign in turn.signs] + _endings(turn)


def _endings(turn: TurnSoFar) -> list[int]:
    """Tiles that a player does not name are drawn at random, so the turn may always end."""
    rules = turn.view.rules
    if not rules.open_bag or len(turn.rack) + len(turn.drawn) == rules.rack_size:
        return [DONE]
    bag = zip(RACK_TILES, unseen_tiles(turn.view), strict=True)
    tiles = [tile for tile, count in bag if tile >= turn.drawn[-1:] and count > turn.drawn.count(tile)]
    return [DONE, *[DRAW + RACK_TILES.index(tile) for tile in tiles]]


def _packed(turn: TurnSoFar) -> PackedPosition:
    """The board and the signs as the turn found them, with the digits and jokers that are still held."""
    view = turn.view
    return PackedPosition(kernel.pack_rules(view.rules), view.cells, turn.rack, (), view.signs, "")
