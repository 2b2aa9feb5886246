"""The bots `easy` and `medium`: plain, short operations, as a child would find them."""

from __future__ import annotations

from collections.abc import Sequence

from calcula.board.move import Move, Pass
from calcula.solver.bots.actions import stuck
from calcula.solver.bots.aiming import chance, nearest_move, search
from calcula.solver.bots.turn import Decision
from calcula.solver.filters import Filters

_PLAIN = 5  # The highest skill without chains, swaps, signs or growing a line.

# The kinds of move that a bot looks for in turn, each with how many of the highest scores it picks among.
_Kinds = Sequence[tuple[Filters, int]]
_EASY: _Kinds = (
    # Longer sums come first, or the signs would run out early: see `thrifty_move`.
    ({"skill": 1, "min_digits": 4}, 20),
    ({"skill": 1, "min_digits": 3}, 20),
    ({"skill": 1}, 20),
    ({"skill": 3}, 20),
    ({"skill": _PLAIN, "max_number": 100}, 20),
)
_MEDIUM: _Kinds = (
    ({"skill": 4, "max_number": 100}, 2),
    ({"skill": 4}, 4),
    ({"skill": _PLAIN}, 4),
)


def easy(decision: Decision, seed: int) -> Move | Pass:
    return _choose(decision, seed, _EASY, usual_score=8)


def medium(decision: Decision, seed: int) -> Move | Pass:
    return _choose(decision, seed, _MEDIUM, usual_score=70)


def _choose(decision: Decision, seed: int, kinds: _Kinds, usual_score: int) -> Move | Pass:
    """Looks for the simplest kind of operation, and tries harder only when there is none."""
    for filters, among in kinds:
        if moves := search(decision, among, **filters | Filters(distinct="score")):
            return moves[int(chance(seed) * len(moves))]
    return nearest_move(decision, usual_score, _PLAIN) or stuck(decision)
