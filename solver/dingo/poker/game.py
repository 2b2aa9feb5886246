"""The reference game, a whole match. A bet is `fold`, `call` or a higher stake; a swap is its cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations
from typing import Any

from calcula.solver.dingo.cards import Cards, deal, ordered, readings, without
from calcula.solver.dingo.common import check_deal
from calcula.solver.dingo.reference import State, changed, highest, shuffled

HAND_SIZE = 7
MOST_SWAPPED = 2


def combination(hand: Cards) -> tuple[int, ...]:
    """The terms of the hand's best sum, if it has one."""
    rising = [sorted(values) for values in readings(hand)]
    for terms in range(5, 1, -1):
        groups = chain.from_iterable([combinations(values, terms + 1) for values in rising])
        # The last card is the sum of the others when it is half the total.
        if sums := [group[:-1] for group in groups if sum(group) == 2 * group[-1]]:
            return max(sums, key=sum)
    return ()


def rank(hand: Cards) -> tuple[int, int]:
    terms = combination(hand)
    return len(terms), sum(terms)


def swaps(hand: Cards, most: int) -> list[Cards]:
    return [cards for count in range(most + 1) for cards in combinations(ordered(hand), count)]


@dataclass(frozen=True)
class Poker(State):
    tokens: tuple[int, ...]  # Stakes included, until the pot is paid.
    opener: int = 0
    stakes: tuple[int, ...] = ()
    hands: tuple[Cards, ...] = ()  # Empty for a player who has folded, or is out.
    stock: Cards = ()
    phase: str = "betting"  # Then "matching", after a call, and "swapping".

    def dealt(self, deck: Cards) -> State:
        seats = [seat for seat in self.clockwise(self.opener) if self.tokens[seat]]
        count = HAND_SIZE * len(seats)
        check_deal(deck, count)
        dealt = dict(zip(seats, map(ordered, deal(deck[:count], len(seats))), strict=True))
        hands = tuple(dealt.get(seat, ()) for seat in range(self.setup.players))
        stakes = tuple(min(tokens, 1) for tokens in self.tokens)
        return replace(self, stakes=stakes, hands=hands, stock=deck[count:], mover=self.opener)

    def _playing(self, start: int) -> list[int]:
        return [seat for seat in self.clockwise(start) if self.hands[seat]]

    def winners(self) -> tuple[int, ...] | None:
        return highest(self.tokens) if sum(map(bool, self.tokens)) == 1 else None

    def actions(self) -> Sequence[Any]:
        if self.phase == "swapping":
            return swaps(self.hands[self.mover], min(MOST_SWAPPED, len(self.stock)))
        cap = min(self.tokens[seat] for seat in self._playing(0)) if self.phase == "betting" else 0
        return ["fold", "call", *range(max(self.stakes) + 1, cap + 1)]

    def after(self, event: Any) -> State:
        mover = self.mover
        if self.phase == "swapping":
            hand = ordered(without(self.hands[mover], event) + self.stock[: len(event)])
            swapped = replace(self, hands=changed(self.hands, mover, hand), stock=self.stock[len(event) :])
            if mover == self._playing(self.opener)[-1]:
                return swapped._paid()
            return replace(swapped, mover=self._playing(mover + 1)[0])
        if event == "fold":
            return replace(self, hands=changed(self.hands, mover, ()))._next_bet()
        if event == "call":
            return replace(
                self, stakes=changed(self.stakes, mover, max(self.stakes)), phase="matching"
            )._next_bet()
        return replace(self, stakes=changed(self.stakes, mover, event))._next_bet()

    def _next_bet(self) -> State:
        seats = self._playing(self.mover + 1)
        if len(seats) == 1:
            return self._paid()
        if self.phase == "matching":
            seats = [seat for seat in seats if self.stakes[seat] < max(self.stakes)]
        if seats:
            return replace(self, mover=seats[0])
        return replace(self, phase="swapping", mover=self._playing(self.opener)[0])

    def _paid(self) -> State:
        seats = self._playing(self.opener)
        winners = [seats[index] for index in highest([rank(self.hands[seat]) for seat in seats])]
        tokens = [count - stake for count, stake in zip(self.tokens, self.stakes, strict=True)]
        each, odd = divmod(sum(self.stakes), len(winners))
        for index, seat in enumerate(winners):
            tokens[seat] += each + (index < odd)
        opener = next(seat for seat in self.clockwise(self.opener + 1) if tokens[seat])
        following = Poker(self.setup, tuple(tokens), opener)
        return following if following.winners() else shuffled(following)
