"""Ranks actions by a bot's judgement."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.messages import Message
from calcula.board.move import ActionLike
from calcula.board.position import Position
from calcula.solver.bots.actions import Candidate, pack
from calcula.solver.bots.advice import Advice
from calcula.solver.bots.arguments import ADVISER, CHOICES, MAX_CHOICES, OBJECTIVE, SEED
from calcula.solver.bots.registry import BUILT_IN
from calcula.solver.bots.turn import Budget, Decision
from calcula.solver.search import THREADS, SearchControl, require_position


class Adviser(Protocol):
    def __call__(self, decision: Decision, n: int, included: Sequence[Candidate], seed: int) -> Advice:
        """The code of a bot that advises: from one to `n` choices, and a value for each of `included`."""


def objective_in(position: Position, objective: object) -> str | None:
    """The objective that was asked for, if the position allows it."""
    checked: str | None = OBJECTIVE.optional(objective)
    if checked == "win" and len(require_position(position).scores) < 2:
        message = Message("playing to win needs the totals of two or more players, as in 'scores: 120 85'")
        raise QueryError(message, field=OBJECTIVE.name)
    return checked


def advise(
    position: Position,
    bot: str = ADVISER.default,
    n: int = CHOICES.default,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    seed: int = SEED.default,
    include: Sequence[ActionLike] = (),
    lenient: bool = False,
    control: SearchControl | None = None,
    objective: str | None = None,
    threads: int = THREADS.default,
) -> Advice:
    """Up to `n` actions as a bot ranks them, and what it thinks of those to `include`.

    The `objective` is "win" or "margin". By default it is to win, if the position has the players' totals.
    """
    adviser: Adviser = BUILT_IN[ADVISER.check(bot)].load()
    n, seed = CHOICES.check(n), SEED.check(seed)
    budget = Budget.read(nodes, seconds, control, threads)
    decision = Decision(position, budget, lenient, objective_in(position, objective))
    included = [pack(decision, action) for action in checks.items(include, "include", MAX_CHOICES)]
    return adviser(decision, n, included, seed)
