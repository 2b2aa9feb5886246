"""The equilibrium's mix for two players.

With the basic deck it is stored for the first turns, where solving is slow. A later turn is solved from the
last stored one, where each hidden card weighs as much as its chance to have drawn.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from functools import cache, lru_cache

from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo.blackjack import stored
from calcula.solver.dingo.blackjack.hidden import SMALL_DECK, subgame_size
from calcula.solver.dingo.blackjack.histories import Histories
from calcula.solver.dingo.blackjack.sight import Sight, place
from calcula.solver.dingo.cards import Card, Cards
from calcula.solver.dingo.equilibrium import TREMBLE

FILE = "two.bin"  # The widest gap of a subgame, then a byte for each cell: its chance of a call.
GAP = struct.Struct("<d")
STORED_DRAWS = 4
CELLS = (stored.CARDS + 1) ** (STORED_DRAWS + 1)
CERTAIN = 255

_MOST_ITERATIONS, _FEWEST_ITERATIONS = 200, 60
_MOST_HISTORIES = 1_000_000
_WORK, _WORK_PER_SECOND = 2_000_000, 5_000_000  # Histories times iterations.


def cell(drawn: Sequence[Card], hidden: Card) -> int:
    index = 0
    for card in (*drawn, hidden):
        index = index * (stored.CARDS + 1) + place(card) + 1
    return index


@cache
def _table() -> bytes:
    return stored.read(FILE)


def _stored(drawn: Sequence[Card], hidden: Card) -> float:
    return _table()[GAP.size + cell(drawn, hidden)] / CERTAIN


def _iterations(sight: Sight, seconds: float | None) -> int:
    """As many as the work allows; 0 if they are too few to trust."""
    if stored.covers(sight.setup):
        return _MOST_ITERATIONS
    more_time = seconds is not None and seconds > 1
    if len(sight.setup.deck) > SMALL_DECK and not more_time:
        return 0
    size = subgame_size(sight.setup, [cards[0] for cards in sight.up])
    work = _WORK_PER_SECOND * seconds if seconds is not None and more_time else _WORK
    iterations = int(min(work / max(size, 1), _MOST_ITERATIONS))
    return iterations if size <= _MOST_HISTORIES and iterations >= _FEWEST_ITERATIONS else 0


def _solve(sight: Sight, drawn: Cards, iterations: int, pulse: Pulse) -> tuple[float, float]:
    tree = Histories(sight.setup, pulse)
    if (found := tree.locate(sight.up, sight.hidden)) is None:
        return 1.0, 0.0
    path, secret = found
    if stored.covers(sight.setup):
        # Seat 0 chose to draw after two cards, and seat 1 after three.
        subgame = tree.later(
            drawn[:STORED_DRAWS], lambda seat, card: max(1 - _stored(drawn[: 2 + seat], card), TREMBLE)
        )
        path = path[2 * (STORED_DRAWS - 2) :]
    else:
        subgame = tree.subgame(drawn[:2])
    (calls, _), gap = subgame.mix(pulse, path, secret, iterations)
    return calls, gap


@lru_cache(maxsize=4096)
def _solved(*position: object) -> list[tuple[float, float]]:
    """Empty until it is filled: the solver needs a pulse, which must not be part of the key."""
    return []


def calls(sight: Sight, pulse: Pulse, seconds: float | None) -> tuple[float, float] | None:
    """How often to call, and the gap of the solution that says so. None if that would take too long."""
    setup, (first, second) = sight.setup, sight.up
    drawn = tuple((first, second)[turn % 2][turn // 2] for turn in range(len(first) + len(second)))
    if stored.covers(setup) and len(drawn) <= STORED_DRAWS:
        return _stored(drawn, sight.hidden), GAP.unpack_from(_table())[0]
    if not (iterations := _iterations(sight, seconds)):
        return None
    pulse.check()
    solved = _solved(setup["max_card"], setup["target"], drawn, sight.hidden, iterations)
    if not solved:
        solved[:] = [_solve(sight, drawn, iterations, pulse)]
    return solved[0]
