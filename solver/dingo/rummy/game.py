"""The reference game. The actions are `draw` or `take`, then the card to discard."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from calcula.solver.dingo.cards import Card, Cards, deal, ordered, readings, without
from calcula.solver.dingo.common import check_deal
from calcula.solver.dingo.reference import State, changed

HAND_SIZES = {"easy": 3, "standard": 4, "hard": 7}


def _is_sum(cards: Cards) -> bool:
    return any(sum(values) == 2 * max(values) for values in readings(cards))


def is_rami(hand: Cards) -> bool:
    if len(hand) < 7:
        return _is_sum(hand)
    return any(_is_sum(three) and _is_sum(without(hand, three)) for three in combinations(hand, 3))


@dataclass(frozen=True)
class Rummy(State):
    hands: tuple[Cards, ...] = ()
    pile: Cards = ()
    stock: Cards = ()
    discarding: bool = False

    def dealt(self, deck: Cards) -> Rummy:
        count = self.setup.players * HAND_SIZES[self.setup["variant"]]
        check_deal(deck, count + 1)
        hands = tuple(map(ordered, deal(deck[:count], self.setup.players)))
        return replace(self, hands=hands, pile=deck[count : count + 1], stock=deck[count + 1 :])

    @property
    def may_repeat(self) -> bool:
        return True

    def winners(self) -> tuple[int, ...] | None:
        if self.discarding:
            return None
        return next(((seat,) for seat, hand in enumerate(self.hands) if is_rami(hand)), None)

    def actions(self) -> Sequence[Card]:
        return self.hands[self.mover] if self.discarding else ["draw", "take"]

    def after(self, event: Card) -> State:
        hand, pile, stock = self.hands[self.mover], self.pile, self.stock
        if self.discarding:
            hands = changed(self.hands, self.mover, without(hand, [event]))
            return Rummy(self.setup, hands, (event, *pile), stock, mover=self.clockwise(self.mover)[1])
        if event == "take":
            card, pile = pile[0], pile[1:]
        else:
            if not stock:
                stock, pile = pile[::-1], ()
            card, stock = stock[0], stock[1:]
        hands = changed(self.hands, self.mover, ordered((*hand, card)))
        return replace(self, hands=hands, pile=pile, stock=stock, discarding=True)
