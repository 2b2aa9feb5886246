"""The reference game. The only action is `lay`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calcula.solver.dingo.cards import Cards, deal, numbers
from calcula.solver.dingo.reference import State, changed, highest
from calcula.solver.dingo.spec import Setup


def _sum_among(values: list[int], most_terms: int) -> tuple[int, ...]:
    # No term exceeds its sum, so each value need only be compared with the sums of those before it.
    sums: dict[int, tuple[int, ...]] = {}  # The fewest terms, two at least, that make each total.
    for index, value in enumerate(values):
        if value in sums:
            return (*sums[value], value)
        longer = [terms for terms in sums.values() if len(terms) < most_terms] if most_terms > 2 else []
        for terms in (*zip(values[:index], strict=True), *longer):
            total = sum(terms) + value
            if total <= values[-1] and (total not in sums or len(terms) < len(sums[total]) - 1):
                sums[total] = (*terms, value)
    return ()


def _combination_among(setup: Setup, values: list[int]) -> tuple[int, ...]:
    if setup.game == "battle-add":
        return _sum_among(values, setup["max_terms"])
    groups: list[tuple[int, ...]]
    if setup.game == "battle-double":
        groups = [(low, setup["factor"] * low) for low in values if low]
    else:
        groups = [tuple(range(low, low + setup["run_length"])) for low in values]
    return next(filter(set(values).issuperset, groups), ())


def combination(setup: Setup, table: Cards) -> tuple[tuple[int, ...], int | None]:
    """The rising values that capture the table, if any do, and what S is worth if they need it."""
    plain = sorted(numbers(table))
    if (values := _combination_among(setup, plain)) or "S" not in table:
        return values, None
    for super_mat in (2, 3) if setup.game == "battle-run" else (1, 2):
        if values := _combination_among(setup, sorted([*plain, super_mat])):
            return values, super_mat
    return (), None


def captures(setup: Setup, table: Cards) -> bool:
    return bool(combination(setup, table)[0])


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
