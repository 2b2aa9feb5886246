"""The reference game. An action is the seat whose pile gets the card, or `pass` when none fits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from calcula.board.messages import Message
from calcula.solver.dingo.cards import Card, Cards, deal
from calcula.solver.dingo.reference import State, changed
from calcula.solver.dingo.spec import Setup


def has_choices(setup: Setup) -> bool:
    return setup.players > 2 and setup["target"] == "choice"


def _fits(card: Card, other: Card) -> bool:
    return isinstance(card, str) or isinstance(other, str) or abs(card - other) == 1


def why_it_fits(card: Card, other: Card) -> str:
    if isinstance(card, int) and isinstance(other, int):
        return f"{card} {'+' if card < other else '-'} 1 = {other}"
    return Message("{card} goes with any card", card=card if isinstance(card, str) else other)


@dataclass(frozen=True)
class Cuckoo(State):
    piles: tuple[Cards, ...] = ()
    placed: bool = False  # In this turn.

    def dealt(self, deck: Cards) -> State:
        return replace(self, piles=deal(deck, self.setup.players))

    @property
    def automatic(self) -> bool:
        return not has_choices(self.setup)

    @property
    def may_repeat(self) -> bool:
        return True

    def winners(self) -> tuple[int, ...] | None:
        return None if all(self.piles) else (self.mover,)

    def actions(self) -> Sequence[Any]:
        card = self.piles[self.mover][0]
        seats = [seat for seat in self.clockwise(self.mover)[1:] if _fits(card, self.piles[seat][0])]
        return (seats if has_choices(self.setup) else seats[:1]) or ["pass"]

    def after(self, event: Any) -> State:
        pile = self.piles[self.mover]
        if event == "pass":
            piles = self.piles if self.placed else changed(self.piles, self.mover, (pile[-1], *pile[:-1]))
            return replace(self, piles=piles, placed=False, mover=self.clockwise(self.mover)[1])
        piles = changed(changed(self.piles, self.mover, pile[1:]), event, (pile[0], *self.piles[event]))
        return replace(self, piles=piles, placed=True)
