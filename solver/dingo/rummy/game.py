"""The reference game. The actions are `draw` or `take`, then the card to discard."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from calcula.solver.dingo.cards import Card, Cards, deal, ordered, without
from calcula.solver.dingo.common import check_deal
from calcula.solver.dingo.reference import State, changed

HAND_SIZES = {"easy": 3, "standard": 4, "hard": 7}


def rami_groups(hand: Cards) -> list[tuple[Cards, int]]:
    """The groups where a card is the total of the others, each with what S is worth. Empty if no Rami."""
    for super_mat in (1, 2) if "S" in hand else (1,):
        values = [card if isinstance(card, int) else super_mat for card in hand]
        total = sum(values)
        if total % 2:  # A group comes to twice its highest card.
            continue
        if len(hand) < 7:
            if total == 2 * max(values):
                return [(hand, super_mat)]
            continue
        rising = sorted(zip(values, range(7), strict=True))
        for (low, i), (middle, j), (high, k) in combinations(rising, 3):
            if low + middle == high:
                highest = max(value for value, place in rising if place not in (i, j, k))
                if total == 2 * (high + highest):
                    three = hand[i], hand[j], hand[k]
                    return [(three, super_mat), (without(hand, three), super_mat)]
    return []


@lru_cache(maxsize=1024)  # A match asks about every hand after every turn, and only one has changed.
def is_rami(hand: Cards) -> bool:
    return bool(rami_groups(hand))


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
