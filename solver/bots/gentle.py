"""Plain, short sums, as a child would find them."""

from __future__ import annotations

from typing import Any, NamedTuple

from calcula.board import kernel
from calcula.board.move import Move, Pass
from calcula.board.position import Position
from calcula.board.tiles import HELD_SIGNS
from calcula.solver.bots.actions import stuck
from calcula.solver.bots.turn import Budget, Turn
from calcula.solver.search import best_moves

_SPREAD = 0x9E3779B97F4A7C15  # Multiplying by it takes neighbouring seeds far apart.


class Skill(NamedTuple):
    highest: int  # No number in the sum is higher.
    operators: str
    steps: int  # Operators laid.
    among: int  # It picks one of this many of the highest scores.


# Each bot looks for the simplest kind of sum that it knows, and tries harder only when there is none.
SKILLS = {
    "easy": (Skill(20, "+-", 1, 20), Skill(100, "+-x", 1, 20), Skill(100, "+-x:", 2, 20)),
    "medium": (Skill(100, "+-x:", 1, 2), Skill(999, "+-x:", 1, 4), Skill(999, "+-x:", 2, 4)),
}


def _simplified(view: Position, skill: Skill) -> Position:
    """The view under rules that allow only such sums. Older lines may break them, so search it leniently."""
    rules = view.rules
    barred = [sign for sign in HELD_SIGNS if sign not in skill.operators]
    options: dict[str, Any] = {
        "algebraic": False,
        "parentheses": False,
        "chains": False,
        "cap": skill.highest if rules.cap is None else min(rules.cap, skill.highest),
        "max_operators": skill.steps
        if rules.max_operators is None
        else min(rules.max_operators, skill.steps),
        "sign_tiles": dict(rules.sign_tiles) | dict.fromkeys(barred, 0),
    }
    signs = "".join([sign for sign in view.signs if sign not in barred])
    return view.replace(rules=rules.replace(**options), signs=signs)


def choose(view: Position, name: str, seed: int, budget: Budget) -> Move | Pass:
    turn = Turn(view, budget)
    packed = kernel.pack(view, False)
    for skill in SKILLS[name]:
        found = best_moves(
            _simplified(view, skill),
            skill.among,
            swaps=False,
            distinct="score",
            lenient=True,
            seconds=budget.seconds and budget.seconds / len(SKILLS[name]),
            control=budget.control,
        )
        # The simpler rules do not recognise every line on the board, so the real ones have the last word.
        moves = [
            move for move in found if packed.score_move(move._cell, move._direction, move.text) == move.score
        ]
        if moves:
            return moves[((seed + 1) * _SPREAD % 2**64 * len(moves)) >> 64]
    return stuck(turn)
