"""The bots `easy` and `medium`: plain, short operations, as a child would find them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from calcula.board import kernel
from calcula.board.move import Move, Pass
from calcula.board.position import Position
from calcula.board.squares import CELLS, DIRECTIONS
from calcula.board.tiles import HELD_SIGNS
from calcula.solver.bots.actions import stuck
from calcula.solver.bots.turn import Decision
from calcula.solver.search import best_moves

_SPREAD = 0x9E3779B97F4A7C15  # Multiplying by it takes neighbouring seeds far apart.


class Difficulty(NamedTuple):
    """A kind of operation that a gentle bot looks for."""

    highest: int  # No number in it is higher.
    operators: str
    steps: int  # Operators laid.
    among: int  # The bot picks one of this many of the highest scores.


_EASY = (
    Difficulty(highest=20, operators="+-", steps=1, among=20),
    Difficulty(highest=100, operators="+-x", steps=1, among=20),
    Difficulty(highest=100, operators="+-x:", steps=2, among=20),
)
_MEDIUM = (
    Difficulty(highest=100, operators="+-x:", steps=1, among=2),
    Difficulty(highest=999, operators="+-x:", steps=1, among=4),
    Difficulty(highest=999, operators="+-x:", steps=2, among=4),
)


def easy(decision: Decision, seed: int) -> Move | Pass:
    return _choose(decision, seed, _EASY)


def medium(decision: Decision, seed: int) -> Move | Pass:
    return _choose(decision, seed, _MEDIUM)


def _simplified(view: Position, difficulty: Difficulty) -> Position:
    """The view under rules that allow nothing harder. Older lines may break them, so search it leniently."""
    rules, steps = view.rules, difficulty.steps
    barred = [sign for sign in HELD_SIGNS if sign not in difficulty.operators]
    options: dict[str, Any] = {
        "algebraic": False,
        "parentheses": False,
        "chains": False,
        "cap": difficulty.highest if rules.cap is None else min(rules.cap, difficulty.highest),
        "max_operators": steps if rules.max_operators is None else min(rules.max_operators, steps),
        "sign_tiles": dict(rules.sign_tiles) | dict.fromkeys(barred, 0),
    }
    signs = "".join([sign for sign in view.signs if sign not in barred])
    return view.replace(rules=rules.replace(**options), signs=signs)


def _choose(decision: Decision, seed: int, difficulties: Sequence[Difficulty]) -> Move | Pass:
    """Looks for the simplest kind of operation, and tries harder only when there is none."""
    view, budget = decision.position, decision.budget
    packed = kernel.pack(view, False)
    for difficulty in difficulties:
        found = best_moves(
            _simplified(view, difficulty),
            difficulty.among,
            swaps=False,
            distinct="score",
            lenient=True,
            seconds=budget.seconds and budget.seconds / len(difficulties),
            control=budget.control,
        )
        # The simpler rules do not recognise every line on the board, so the real ones have the last word.
        moves = [
            move
            for move in found
            if packed.score_move(CELLS[move.square], DIRECTIONS.index(move.direction), move.text)
            == move.score
        ]
        if moves:
            return moves[((seed + 1) * _SPREAD % 2**64 * len(moves)) >> 64]
    return stuck(decision)
