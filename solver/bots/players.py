"""The interface of a bot, and the five that come with the engine."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from calcula.board import checks
from calcula.board.move import ActionLike, Move, Pass
from calcula.board.position import Position
from calcula.solver.bots import gentle
from calcula.solver.bots.adviser import ADVISERS, advise
from calcula.solver.bots.turn import Budget, read_seed
from calcula.solver.search import SearchControl

BOTS = (*gentle.SKILLS, *ADVISERS)


class Bot(Protocol):
    def choose(self, view: Position, seed: int) -> ActionLike:
        """An action for the player whose view this is. Any chance in it should come from `seed`."""


@dataclass(frozen=True, slots=True)
class _BuiltIn:
    name: str
    budget: Budget

    def choose(self, view: Position, seed: int = 0) -> Move | Pass:
        if self.name in gentle.SKILLS:
            return gentle.choose(view, self.name, read_seed(seed), self.budget)
        nodes, seconds, control = self.budget
        return (
            advise(view, self.name, 1, nodes=nodes, seconds=seconds, seed=seed, control=control)
            .choices[0]
            .action
        )


def make_bot(
    name: str, *, nodes: int | None = None, seconds: float | None = None, control: SearchControl | None = None
) -> _BuiltIn:
    """One of `BOTS`. A seed and `nodes` repeat its play, unless `seconds` or `control` cut it short."""
    return _BuiltIn(checks.choice(name, "bot", BOTS), Budget.read(nodes, seconds, control))
