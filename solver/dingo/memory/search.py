"""Expectiminimax over what is known of the table, in whole numbers.

A value is one integer with a field for each seat, the mover's lowest, and above them one for the turns left.
Every field is a multiple of 12 * (cards)! / (cards unseen)!, so that means are exact, and none is negative,
so that one addition or division serves them all.
"""

from __future__ import annotations

from fractions import Fraction
from math import comb, factorial
from typing import NamedTuple, TypeAlias

from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo.reference import highest
from calcula.solver.dingo.spec import Setup

NO_Z, UNSEEN_Z, SEEN_Z = range(3)
HALF, WHOLE, Z = range(3)  # A card that is face up: its partner is unseen, or seen, or it has none.
_MOST_PAIRS = 32  # Added to a gain, to keep it positive.

Scores: TypeAlias = tuple[int, ...]  # The mover's first, less the lowest.


class Knowledge(NamedTuple):
    """The pairs on the table by how many of their cards have been seen, and Z."""

    unseen: int
    half: int
    whole: int
    z: int

    def size(self, players: int) -> int:
        """Roughly, the states ahead: what may be known with each number of pairs left, by the scores."""
        pairs = self.unseen + self.half + self.whole
        return sum(
            comb(pairs - won + 2, 2) * comb(won + players - 1, players - 1) for won in range(pairs + 1)
        ) * (players * (1 + (self.z == UNSEEN_Z)))


class MemorySearch:
    def __init__(self, setup: Setup, pulse: Pulse, expected_states: int) -> None:
        self._players, self._replay, self._gain = setup.players, setup["replay"], setup["objective"] == "gain"
        self._pulse, self._expected_states = pulse, expected_states
        self._one = 12 * factorial(len(setup.deck))
        self._bits = (self._one << 16).bit_length()
        self._own = (1 << self._bits) - 1
        self._turn = self._one << self._bits * self._players
        self._memo: dict[tuple[int, int, int, int, Scores, int], int] = {}

    @property
    def states(self) -> int:
        return len(self._memo)

    def payoffs(self, value: int) -> list[Fraction]:
        """From the mover on."""
        parts = [value >> self._bits * seat & self._own for seat in range(self._players)]
        return [Fraction(part, self._one) - _MOST_PAIRS * self._gain for part in parts]

    def turns(self, value: int) -> Fraction:
        return Fraction(value >> self._bits * self._players, self._one)

    def _best(self, options: dict[str, int]) -> int:
        return max(options.values(), key=self._own.__and__)  # The first of equals.

    def value(self, unseen: int, half: int, whole: int, z: int, scores: Scores, passes: int) -> int:
        key = (unseen, half, whole, z, scores, passes)
        if (value := self._memo.get(key)) is None:
            if passes == self._players or not (unseen or half or whole):
                value = self._final(scores)
            else:
                value = self._best(self.first_options(*key)) + self._turn
            self._memo[key] = value
            if len(self._memo) % 256 == 0:
                self._pulse.check(len(self._memo) / self._expected_states)
        return value

    def _final(self, scores: Scores) -> int:
        if self._gain:
            lead = scores[0] - scores[1]
            return self._one * (_MOST_PAIRS + lead + ((_MOST_PAIRS - lead) << self._bits))
        winners = highest(scores)
        return sum(self._one // len(winners) << self._bits * seat for seat in winners)

    def _hand_over(self, unseen: int, half: int, whole: int, z: int, scores: Scores, passes: int = 0) -> int:
        value = self.value(unseen, half, whole, z, (*scores[1:], scores[0]), passes)
        last = self._bits * (self._players - 1)
        others, own = value & (1 << last) - 1, value >> last & self._own
        return value - (own << last) - others + (others << self._bits) + own

    def _take(self, unseen: int, half: int, whole: int, z: int, scores: Scores) -> int:
        """The counts are those without the pair."""
        scores = (scores[0] + 1, *scores[1:])
        if min(scores):
            scores = tuple(score - 1 for score in scores)
        if self._replay:
            return self.value(unseen, half, whole, z, scores, 0)
        return self._hand_over(unseen, half, whole, z, scores)

    def first_options(
        self, unseen: int, half: int, whole: int, z: int, scores: Scores, passes: int
    ) -> dict[str, int]:
        """Showing a known card and then a new one is left out: the other order does as well."""
        options = {}
        if whole:
            options["take"] = self._take(unseen, half, whole - 1, z, scores)
        if hidden := 2 * unseen + half + (z == UNSEEN_Z):
            total = 0
            if half:
                total += half * self._best(self.second_options(unseen, half - 1, whole + 1, z, scores, WHOLE))
            if unseen:
                total += (
                    2 * unseen * self._best(self.second_options(unseen - 1, half + 1, whole, z, scores, HALF))
                )
            if z == UNSEEN_Z:
                total += self._best(self.second_options(unseen, half, whole, SEEN_Z, scores, Z))
            options["unseen"] = total // hidden
        if half + whole + (z == SEEN_Z) > 1:
            options["pass"] = self._hand_over(unseen, half, whole, z, scores, passes + 1)
        return options

    def second_options(
        self, unseen: int, half: int, whole: int, z: int, scores: Scores, first: int, passes: int = 0
    ) -> dict[str, int]:
        """The counts include the `first` card. `passes` is their number if this turn shows no more."""
        options = {}
        if first == WHOLE:
            options["partner"] = self._take(unseen, half, whole - 1, z, scores)
        if hidden := 2 * unseen + half + (z == UNSEEN_Z):
            total = self._take(unseen, half - 1, whole, z, scores) if first == HALF else 0
            if others := half - (first == HALF):
                total += others * self._hand_over(unseen, half - 1, whole + 1, z, scores)
            if unseen:
                total += 2 * unseen * self._hand_over(unseen - 1, half + 1, whole, z, scores)
            if z == UNSEEN_Z:
                total += self._hand_over(unseen, half, whole, SEEN_Z, scores)
            options["unseen"] = total // hidden
        if half + whole + (z == SEEN_Z) > 1:
            options["known"] = self._hand_over(unseen, half, whole, z, scores, passes)
        return options
