"""The reference game. The only action is `lay`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from calcula.solver.dingo.cards import Cards, deal, readings
from calcula.solver.dingo.reference import State, changed, highest
from calcula.solver.dingo.spec import Setup


def captures(setup: Setup, table: Cards) -> bool:
    if setup.game == "battle-run":
        return any(
            set(range(low, low + setup["run_length"])) <= set(values)
            for values in readings(table, (2, 3))
            for low in values
        )
    if setup.game == "battle-double":
        return any(a == setup["factor"] * b for values in readings(table) for a, b in permutations(values, 2))
    return any(
        sum(group[:-1]) == group[-1]
        for values in readings(table)
        for terms in range(2, setup["max_terms"] + 1)
        for group in combinations(sorted(values), terms + 1)
    )


@dataclass(frozen=True)
class Battle(State):
    piles: tuple[Cards, ...] = ()
    table: Cards = ()

    def dealt(self, deck: Cards) -> State:
        return replace(self, piles=deal(deck, self.setup.players))

    @property
    def automatic(self) -> bool:
        return True

    def winners(self) -> tuple[int, ...] | None:
        return None if all(self.piles) else highest([len(pile) for pile in self.piles])

    def actions(self) -> Sequence[str]:
        return ["lay"]

    def after(self, event: str) -> State:
        card, rest = self.piles[self.mover][0], self.piles[self.mover][1:]
        table = (*self.table, card)
        if captures(self.setup, table):
            return replace(self, piles=changed(self.piles, self.mover, rest + table), table=())
        following = (self.mover + (2 if card == "Z" else 1)) % self.setup.players
        return replace(self, piles=changed(self.piles, self.mover, rest), table=table, mover=following)
