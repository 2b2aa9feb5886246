"""Finds a natural move that scores about as much as a bot wants. The bots that hold back are built on it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf, log
from time import monotonic
from typing import Unpack

from calcula.board.move import Move
from calcula.solver.bots.turn import Decision
from calcula.solver.filters import MAX_SCORE, Filters
from calcula.solver.search import best_moves
from calcula.solver.skills import EVERY_MOVE

# What counts against a move, in one unit: missing the aim by a factor of e (about 2.7) costs 1.
_IDLE_STEP_COST = 2.0
_SIGN_COST = 0.3  # For each algebraic sign and each pair of parentheses.
_HARDER_SKILL_COST = 1.2  # Times the logarithm of the skills' ratio: a step counts most for a beginner.
_DETOUR_COST = 0.15  # For numbers e times larger than the score, as in 585:65=9.
_NEAR_ENOUGH = 0.12

_IDLE_STEP = re.compile(
    r"""
      (?<!\d) 0 (?!\d)                      # 7+0, 0x7
    | (?<=[x:]) 1 (?!\d) | (?<![\d=]) 1 x   # 7x1, 7:1, 1x7
    | (?<![\dx:]) (\d+) - \1 (?![\dx:])     # 3-3+7
    | (?<![\d:]) (\d+) : \2 (?=[x:])        # 3:3x7
    | [x:] (\d+) : \3 (?!\d)                # 7x3:3
    | : (\d+) x \4 (?!\d)                   # 7:3x3
    | - (\d+) \+ \5 (?![\dx:])              # 7-3+3
    """,
    re.VERBOSE,
)
_SIGN = re.compile(r"\(|(?<![\d)])[-+]")

_HANDFUL = 5  # Digits. A large rack has far longer moves, which are slow to find and look unnatural.
_CANDIDATES = 24  # From each search.
_SMALL_SUMS = 300  # Nearly always all the moves of skill 1.
_THRIFTY_PADDING = 0.75  # A thrifty move adds or subtracts 0 only if that saves two tiles.
_INSTANT = 1e-4  # Seconds for a search that starts late. It still gives a first move, if there is one.
_SPREAD = 0x9E3779B97F4A7C15  # Multiplying by it takes neighbouring seeds far apart.


def chance(seed: int) -> float:
    """A number from 0 up to, but short of, 1."""
    return ((seed + 1) * _SPREAD % 2**64 >> 11) / 2**53


def search(decision: Decision, n: int, **filters: Unpack[Filters]) -> Sequence[Move]:
    """`best_moves`, within what is left of the turn's time."""
    budget = decision.budget
    seconds = None if budget.seconds is None else max(_seconds_left(decision), _INSTANT)
    return best_moves(decision.position, n, seconds=seconds, control=budget.control, **filters)


def nearest_move(decision: Decision, aim: float, easiest: int, hardest: int = EVERY_MOVE) -> Move | None:
    """The move that best combines a score near `aim`, no padding, and a skill little above `easiest`.

    None means that no move of the skill `hardest` scores.
    """
    aim = min(max(aim, 1), MAX_SCORE)
    skills = range(easiest, hardest + 1)
    move = _cheapest(decision, aim, skills, _HANDFUL)
    if move is None and len(decision.rack) > _HANDFUL:
        return _cheapest(decision, aim, skills, len(decision.rack))
    return move


def _cheapest(decision: Decision, aim: float, skills: range, max_digits: int) -> Move | None:
    chosen, lowest_cost = None, inf
    for skill in skills:
        effort = _HARDER_SKILL_COST * log(skill / skills[0])
        if effort >= lowest_cost:
            break
        for moves in _around(partial(search, decision, skill=skill, max_digits=max_digits), round(aim)):
            for move in moves:
                if (cost := effort + abs(log(_score(move) / aim))) < lowest_cost:
                    cost += padding_cost(move.text) + _detour_cost(move)
                    if cost < lowest_cost:
                        chosen, lowest_cost = move, cost
            if lowest_cost < effort + _NEAR_ENOUGH or (chosen and _must_stop(decision)):
                return chosen
    return chosen


def thrifty_move(decision: Decision, seed: int) -> Move | None:
    """A move of skill 1 that lays many digits for few signs, picked at random among the best.

    Such small sums would otherwise use up the signs with a third of the digits left. The only moves after
    that grow a line, and a few of them outscore the whole game before.
    """

    def waste(move: Move) -> float:
        signs_less_digits = sum([-1 if tile.symbol.isdigit() else 1 for tile in move.laid])
        return signs_less_digits + _THRIFTY_PADDING * padding_cost(move.text)

    moves = search(decision, _SMALL_SUMS, skill=1, min_score=1)
    wastes = [waste(move) for move in moves]
    least = min(wastes, default=0)
    best = [move for move, wasted in zip(moves, wastes, strict=True) if wasted == least]
    return best[int(chance(seed) * len(best))] if best else None


def padding_cost(text: str) -> float:
    """How much a line holds that changes nothing, and that a person would leave out."""
    return _IDLE_STEP_COST * len(_IDLE_STEP.findall(text)) + _SIGN_COST * len(_SIGN.findall(text))


def _detour_cost(move: Move) -> float:
    highest = max(map(int, re.findall(r"\d+", move.text)))
    return _DETOUR_COST * log(max(highest / _score(move), 1))


def _around(best: Callable[..., Sequence[Move]], aim: int) -> Iterator[Sequence[Move]]:
    """Batches of moves that score: the highest up to `aim`, then higher ones, down to the nearest."""
    below = best(_CANDIDATES, min_score=1, max_score=aim)
    yield below
    if len(below) == _CANDIDATES:  # They may all be one padded sum in different places.
        yield best(_CANDIDATES, min_score=1, max_score=aim, distinct="score")
    # A search ranks from the top, so the lowest scores are reached by halving the way down to the aim.
    ceiling = MAX_SCORE
    while ceiling > aim:
        above = best(_CANDIDATES, min_score=aim + 1, max_score=ceiling)
        yield above
        if len(above) < _CANDIDATES:
            break
        ceiling = (aim + _score(above[-1])) // 2


def _score(move: Move) -> int:
    return move.score or 0


def _seconds_left(decision: Decision) -> float:
    return decision.started + (decision.budget.seconds or inf) - monotonic()


def _must_stop(decision: Decision) -> bool:
    control = decision.budget.control
    return _seconds_left(decision) <= 0 or (control is not None and control.stopped)
