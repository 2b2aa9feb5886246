"""What the others may hold, from as much or as little as the player tells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeAlias

from calcula.board.messages import Message, Plural
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import dealt_sizes, mask, numbers, without
from calcula.solver.dingo.countdown.game import calculine_values, plays
from calcula.solver.dingo.fields import bad_given, missing
from calcula.solver.dingo.french import named
from calcula.solver.dingo.spec import Request

HandSizes: TypeAlias = Sequence[int]  # Of the other players, clockwise.

_FIELD_BITS = 32  # No 32 numbers have 2^32 subsets of one size.


class _Subsets:
    """The subsets of some numbers, counted and drawn by their size and their total."""

    def __init__(self, values: Sequence[int]) -> None:
        self._values = values
        # For the first i values and each size, one integer holds a count for each total.
        self._rows = [[1]]
        for value in values:
            last = self._rows[-1]
            pairs = zip([*last, 0], [0, *last], strict=True)
            self._rows.append([left + (taken << _FIELD_BITS * value) for left, taken in pairs])

    def count(self, size: int, total: int, first: int = -1) -> int:
        row = self._rows[first]
        if total < 0 or not 0 <= size < len(row):
            return 0
        return row[size] >> _FIELD_BITS * total & (1 << _FIELD_BITS) - 1

    def draw(self, size: int, total: int, random: Random) -> int:
        """One of them, evenly, as a mask."""
        rank, found = random.randrange(self.count(size, total)), 0
        for first in reversed(range(len(self._values))):
            if rank >= (lacking := self.count(size, total, first)):
                value = self._values[first]
                rank, size, total, found = rank - lacking, size - 1, total - value, found | 1 << value
        return found


class _Past(NamedTuple):
    """One way to account for the count with cards that were played, but not listed."""

    sizes: HandSizes
    calculine: bool  # Whether C is one of them.
    cards: int  # How many numbers, and...
    total: int  # ... what they add up to.


class OtherHands:
    """`known`: no card played is unlisted. `fits`: the hands that are dealt account for the count."""

    def __init__(self, request: Request) -> None:
        self._request, setup, played = request, request.setup, request["played"]
        self.unseen = without(setup.deck, request["hand"], played)
        self._bits = [mask([card]) for card in self.unseen]
        left = setup["start"] - sum(numbers(played))
        values = calculine_values(setup) if "C" in played else [0]
        counts = [left - value for value in values if value < left]  # If all that was played is listed.
        if not counts:
            raise common.game_over("played")
        if request["count"] is None and len(counts) > 1:
            raise missing("count")
        self.count: int = request["count"] or counts[0]
        self._pasts: list[_Past] = []
        self.sizes = self._settle(counts)
        self.known = sum(self.sizes) == len(self.unseen) and self.count in counts and not self._pasts
        self.fits = self.known or bool(self._pasts)
        self.floors = self._floors()

    def _settle(self, counts: Sequence[int]) -> HandSizes:
        """The sizes to deal, by the first reading of the givens that works."""
        request, unseen, others = self._request, len(self.unseen), self._request.setup.players - 1
        possible = [*self._possible_sizes()]
        whole = [sizes for sizes in possible if sum(sizes) == unseen]
        if whole and self.count in counts:
            return whole[0]
        if request["count"] is not None and self._find_pasts(possible, [c - self.count for c in counts]):
            return self._pasts[0].sizes
        if whole or self.count > counts[0]:
            message = Message("the cards played do not leave a count of {count}", count=self.count)
            raise bad_given(message, "played")
        if request["sizes"] is not None:
            if request["count"] is None or sum(possible[0]) > unseen:
                common.check_total(sum(request["sizes"]), len(request["hand"]) + unseen, "sizes")
            return possible[0]
        if not possible or (request["count"] is None and self.count >= request.setup["max_card"]):
            raise self._wrong_hand()
        if self.count in counts:  # Somebody has dropped out, and so holds more.
            return dealt_sizes(unseen, others)
        return dealt_sizes(min(unseen, others * len(request["hand"])), others)

    def _possible_sizes(self) -> Iterator[HandSizes]:
        """Those given, or else those for each seat that the player may have, if nobody has dropped out."""
        request, players = self._request, self._request.setup.players
        if request["sizes"] is not None:
            common.check_size(request["hand"], "hand", request["sizes"][0])
            yield request["sizes"][1:]
            return
        for seat, dealt in enumerate(dealt_sizes(len(request.setup.deck), players)):
            if dealt >= len(request["hand"]):
                yield self._sizes_after((dealt - len(request["hand"])) * players + seat)[1:]

    def _sizes_after(self, turns: int) -> list[int]:
        """Clockwise from the player to move."""
        players = self._request.setup.players
        dealt, spent = dealt_sizes(len(self._request.setup.deck), players), dealt_sizes(turns, players)
        return [
            max(0, dealt[seat % players] - spent[seat % players]) for seat in range(turns, turns + players)
        ]

    def _wrong_hand(self) -> Exception:
        turns = len(self._request["played"])
        message = Plural(
            "after {count} card played, the next player holds {size}, not {held}: give {given}",
            "after {count} cards played, the next player holds {size}, not {held}: give {given}",
            count=turns,
            size=self._sizes_after(turns)[0],
            held=len(self._request["hand"]),
            given=named("count" if self._request["count"] is None else "sizes"),
        )
        return bad_given(message, "hand")

    def _find_pasts(self, possible: Sequence[HandSizes], totals: Sequence[int]) -> bool:
        """The unlisted cards add up to one of `totals`."""
        self._subsets = _Subsets(numbers(self.unseen))
        values = calculine_values(self._request.setup) if "C" in self.unseen else range(0)
        weights = []
        for sizes in possible:
            unlisted = len(self.unseen) - sum(sizes)
            pasts = [_Past(sizes, False, unlisted, total) for total in totals]
            pasts += [_Past(sizes, True, unlisted - 1, totals[0] - value) for value in values]
            for past in pasts:
                if ways := self._subsets.count(past.cards, past.total):
                    self._pasts.append(past)
                    weights.append(ways / len(values) if past.calculine else ways)  # C is one card, not many.
        self._weights = [*accumulate(weights)]
        return bool(self._pasts)

    def _floors(self) -> list[tuple[int, int]]:
        """The players who have dropped out, the earliest first, each with the cards that they may hold."""
        request = self._request
        mine, *out_at = request["out_at"] or [0]
        if mine or any(0 < count < self.count for count in out_at):
            message = Message(
                "{field} starts with your own 0, and nobody has dropped out below the count",
                field=named("out_at"),
            )
            raise bad_given(message, "out_at")
        floors, needed = [], 0
        for count, other in sorted([(c, other) for other, c in enumerate(out_at) if c], reverse=True):
            large = [card for card in self.unseen if not plays(request.setup, (card,), count)]
            needed += self.sizes[other]
            if request["sizes"] is not None and needed > len(large):
                message = Message(
                    "{field}: too few unseen cards are above {count} for a player to have dropped out there",
                    field=named("out_at"),
                    count=count,
                )
                raise bad_given(message, "out_at")
            floors.append((other, mask(large)))
        return floors

    def layouts(self, seed: int) -> Iterator[tuple[int, ...]]:
        """An endless sample of every hand as a mask, the player's first."""
        random, hand = Random(seed), mask(self._request["hand"])
        while True:
            sizes, gone = self.sizes, 0
            if self._pasts:
                (past,) = random.choices(self._pasts, cum_weights=self._weights)
                sizes = past.sizes
                gone = self._subsets.draw(past.cards, past.total, random) | mask(["C"] * past.calculine)
            cards = sorted([bit for bit in self._bits if not bit & gone], key=lambda _: random.random())
            # The earlier a player dropped out, the fewer cards fit: serving them first keeps the draw even.
            hands = {}
            for other, large in self.floors:
                hands[other] = sum([bit for bit in cards if bit & large][: sizes[other]])
                cards = [bit for bit in cards if not bit & hands[other]]
                random.shuffle(cards)
            for other, size in enumerate(sizes):
                if other not in hands:
                    hands[other], cards = sum(cards[:size]), cards[size:]
            yield hand, *[hands[other] for other in range(len(sizes))]
