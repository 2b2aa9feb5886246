"""The simplest way to a score, found by a few narrow searches: a score may have millions of ties."""

from __future__ import annotations

import re
from typing import Any

from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.working import operations
from calcula.solver.series import SearchSeries

_TIES_READ = 16
_OPERATOR = re.compile("[-+x:]")
_IDLE_STEP = re.compile(r"[-+]0|(?<![0-9])0\+|[x:]1(?![0-9])|(?<![0-9])1x")


def simplest(series: SearchSeries, best: Move, skill: int) -> Move:
    """The simplest move that scores as much as `best`, which is the best move of `skill`.

    That is the one of the lowest skill, then with the fewest steps, swaps, jokers and tiles. If time
    runs out, it is the simplest met so far.
    """
    position, limits = series.position, {"min_score": best.score, "skill": skill, "distinct": None}

    def tie(**narrower: Any) -> Move | None:
        found = series.best(1, **limits | narrower)
        return found[0] if found else None

    # Each skill holds the one before, so the lowest that reaches the score can be found by halving.
    too_low = 0
    while too_low + 1 < skill:
        middle = (too_low + skill) // 2
        if move := tie(skill=middle):
            best, skill = move, middle
        else:
            too_low = middle
    limits["skill"] = skill

    while (count := steps(position, best)) > 1 and (move := tie(max_steps=count - 1)):
        best = move

    # The search itself prefers fewer swaps, jokers and tiles, but knows nothing of `x1` and `+0`.
    if _idle_steps(position, best):
        ties = [best, *series.best(_TIES_READ, max_steps=count, **limits)]
        best = min(ties, key=lambda move: (*_cost(move), _idle_steps(position, move)))
    return best


def new_sums(position: Position, move: Move) -> list[str]:
    """The text of each operation that a legal move scores for."""
    if move.text.count("=") == 1:
        return [move.text]
    return [operation.text for operation in operations(position, move) if operation.new]


def steps(position: Position, move: Move) -> int:
    """As the filter `max_steps` counts them."""
    return len(_OPERATOR.findall("".join(new_sums(position, move))))


def _idle_steps(position: Position, move: Move) -> int:
    return sum([len(_IDLE_STEP.findall(text)) for text in new_sums(position, move)])


def _cost(move: Move) -> tuple[int, int, int]:
    return len(move.swaps), len(move.jokers), len(move.laid)
