"""The race of a lone player, who draws evenly from some cards."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations
from math import comb, perm

from calcula.board.messages import Message, Plural
from calcula.ext.dingo.race import Race
from calcula.solver.dingo.cards import Card, Cards, code, mask
from calcula.solver.dingo.rummy.game import HAND_SIZES, is_rami
from calcula.solver.dingo.spec import Request

MODEL = Message("a lone player draws evenly from the unseen cards, and discards never return")


def within(turns: int) -> Message:
    return Plural("Rami within {count} turn", "Rami within {count} turns", count=turns)


class LoneRace:
    def __init__(self, request: Request, small: bool = False) -> None:
        self.request, self.size = request, HAND_SIZES[request.setup["variant"]]
        self.kernel = Race(request.pulse, request.setup["max_card"] + 1, self.size, small)

    def _failures(self, cards: Cards, pool: Cards, turns: int) -> dict[int, int]:
        states = sum(comb(len(pool), j) * comb(len(cards) + j, self.size) for j in range(turns))
        self.request.within_limit(states)
        return self.kernel.failures(mask(cards), mask(pool), turns)

    def chance(self, hand: Cards, pool: Cards, turns: int) -> Fraction:
        """The chance of Rami within so many draws from the pool."""
        if not (turns := min(turns, len(pool))):
            return Fraction(is_rami(hand))
        return 1 - Fraction(self._failures(hand, pool, turns)[mask(hand)], perm(len(pool), turns))

    def discards(self, cards: Cards, pool: Cards, turns: int) -> dict[Card, Fraction]:
        """The same chance after each discard, from one card too many. The last card comes first."""
        if not (turns := min(turns, len(pool))):
            hands = combinations(cards, self.size)
            return {card: Fraction(is_rami(hand)) for card, hand in zip(cards[::-1], hands, strict=True)}
        failures, held, ways = self._failures(cards, pool, turns), mask(cards), perm(len(pool), turns)
        return {card: Fraction(ways - failures[held ^ 1 << code(card)], ways) for card in cards[::-1]}
