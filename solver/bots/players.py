"""The interface of a bot, and the making of those that come with the engine."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from calcula.board.game.bag import MAX_SEED
from calcula.board.move import ActionLike, Move, Pass
from calcula.board.position import Position
from calcula.solver.bots.adviser import Adviser, objective_in
from calcula.solver.bots.arguments import BOT, OBJECTIVE, SEED
from calcula.solver.bots.registry import BUILT_IN, load_function
from calcula.solver.bots.turn import Budget, Decision
from calcula.solver.pickles import opens_older_pickles
from calcula.solver.search import THREADS, SearchControl

_UNLIMITED = Budget()


class Bot(Protocol):
    def choose(self, view: Position, seed: int) -> ActionLike:
        """An action for the player whose view this is. Any chance in it should come from `seed`."""


class Chooser(Protocol):
    def __call__(self, decision: Decision, seed: int) -> Move | Pass:
        """The code of a built-in bot that plays, and gives no advice."""


class Shortcut(Protocol):
    def __call__(self, view: Position) -> Move | None:
        """A bot's move under no budget, if it can tell without the cost of a `Decision`."""


@opens_older_pickles
@dataclass(frozen=True, slots=True)
class _BuiltIn:
    """Pickled bots name this class and its fields."""

    name: str
    budget: Budget
    objective: str | None = None

    def choose(self, view: Position, seed: int = SEED.default) -> Move | Pass:
        entry = BUILT_IN[self.name]
        if type(seed) is not int or not 0 <= seed <= MAX_SEED:
            seed = SEED.check(seed)
        objective = self.objective and objective_in(view, self.objective)
        if entry.shortcut and self.budget == _UNLIMITED:
            shortcut: Shortcut = load_function(entry.shortcut)
            if (move := shortcut(view)) is not None:
                return move
        # The code is loaded first, since a decision's clock runs from its making.
        if entry.advises:
            adviser: Adviser = entry.load()
            decision = Decision(view, self.budget, objective=objective)
            [best] = adviser(decision, n=1, included=(), seed=seed).choices
            return best.action
        chooser: Chooser = entry.load()
        return chooser(Decision(view, self.budget), seed)


def make_bot(
    name: str,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    control: SearchControl | None = None,
    objective: str | None = None,
    threads: int = THREADS.default,
) -> _BuiltIn:
    """One of `BOTS`. A seed and `nodes` repeat its play, unless `seconds` or `control` cut it short."""
    return _BuiltIn(
        BOT.check(name), Budget.read(nodes, seconds, control, threads), OBJECTIVE.optional(objective)
    )
