"""The reference game. The mover's actions are `draw`, then the pair to lay if there is one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from calcula.solver.dingo.cards import Card, Cards, deal, numbers, ordered, without
from calcula.solver.dingo.reference import State, changed, evenly
from calcula.solver.dingo.spec import Setup


def partner(setup: Setup, card: int) -> int:
    top: int = setup["max_card"]
    return top - card if setup.game == "mistigri-add" else (card + (top + 1) // 2) % (top + 1)


def pairs_in(setup: Setup, hand: Cards) -> list[tuple[int, int]]:
    couples = [(card, partner(setup, card)) for card in sorted(numbers(hand))]
    return [(card, other) for card, other in couples if card < other and other in hand]


def giver_to(mover: int, sizes: Sequence[int]) -> int:
    """The nearest seat before the mover that has cards."""
    return next(seat % len(sizes) for seat in range(mover - 1, mover - 1 - len(sizes), -1) if sizes[seat])


@dataclass(frozen=True)
class Mistigri(State):
    hands: tuple[Cards, ...] = ()
    phase: str = "start"  # Then "drawing", and "laying" if there is a pair.

    def dealt(self, deck: Cards) -> State:
        hands = tuple(map(ordered, deal(deck, self.setup.players)))
        if self.setup["discard"] == "all":
            hands = tuple(without(hand, *pairs_in(self.setup, hand)) for hand in hands)
        return replace(self, hands=hands)._turn_from(0)

    def _turn_from(self, seat: int) -> State:
        return replace(
            self, mover=next(seat for seat in self.clockwise(seat) if self.hands[seat]), phase="start"
        )

    def _giver(self) -> int:
        return giver_to(self.mover, [len(hand) for hand in self.hands])

    def winners(self) -> tuple[int, ...] | None:
        if self.phase != "start" or (sum(map(bool, self.hands)) > 1 and any(map(numbers, self.hands))):
            return None
        return tuple(seat for seat, hand in enumerate(self.hands) if "M" not in hand and "Z" not in hand)

    def chances(self) -> Sequence[tuple[Card, Fraction]]:
        return evenly(self.hands[self._giver()]) if self.phase == "drawing" else []

    def actions(self) -> Sequence[Any]:
        return ["draw"] if self.phase == "start" else pairs_in(self.setup, self.hands[self.mover])

    def after(self, event: Any) -> State:
        hand = self.hands[self.mover]
        if self.phase == "start":
            return replace(self, phase="drawing")
        if self.phase == "laying":
            laid = replace(self, hands=changed(self.hands, self.mover, without(hand, event)))
            return laid._turn_from(self.mover + 1)
        giver, hand = self._giver(), ordered((*hand, event))
        hands = changed(changed(self.hands, giver, without(self.hands[giver], [event])), self.mover, hand)
        drawn = replace(self, hands=hands, phase="laying")
        return drawn if pairs_in(self.setup, hand) else drawn._turn_from(self.mover + 1)
