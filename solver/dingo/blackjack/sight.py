"""What one player knows: a hidden card and all the face-up ones, and the odds that follow from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.blackjack.game import BUST, low_total, score
from calcula.solver.dingo.cards import Card, Cards, without
from calcula.solver.dingo.fields import bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.spec import Setup

_OUT, _BEHIND, _LEVEL, _AHEAD = range(4)


def place(card: Card) -> int:
    """As the kernels number the cards: S is between 1 and 2, so that scores rise with the places."""
    return card + (card > 1) if isinstance(card, int) else 2


def added(cards: Sequence[Card], target: int) -> str:
    """As in `4 + 5 = 9`, with S followed by what it counts for."""
    total = max(score(cards, target), low_total(cards))
    terms = [f"S({1 + total - low_total(cards)})" if card == "S" else str(card) for card in cards]
    return f"{' + '.join(terms)} = {total}" if len(terms) > 1 else terms[0]


def still_in(setup: Setup, up: Sequence[Cards]) -> list[int]:
    return [seat for seat, cards in enumerate(up) if low_total(cards) <= setup["target"]]


def mover_of(setup: Setup, up: Sequence[Cards], claimed: int | None, field: str) -> int:
    """Whose turn it is, which the face-up cards tell. `field` is to blame if that is not `claimed`."""
    if len(seats := still_in(setup, up)) < 2:
        raise common.game_over("up")
    counts = [len(up[seat]) for seat in seats]
    mover = seats[counts.index(min(counts))]
    if counts != sorted(counts, reverse=True) or counts[0] > counts[-1] + 1:
        message = Message(
            "{field}: players draw in turn, so list them from the one who drew first", field=named("up")
        )
        raise bad_given(message, "up")
    if claimed not in (None, mover):
        raise bad_given(
            Message("by the face-up cards, it is player {player}'s turn", player=mover + 1), field
        )
    return mover


def past_the_target(seat: int) -> Message:
    return Message("player {player} is past the target, and out", player=seat + 1)


@dataclass(frozen=True, slots=True)
class Sight:
    """It refuses cards with which the player, or all the others, could not still be in."""

    setup: Setup
    seat: int
    hidden: Card
    up: Sequence[Cards]

    def __post_init__(self) -> None:
        if self.total == BUST:
            raise bad_given(past_the_target(self.seat), "up")
        if not (rivals := self.rivals):
            raise common.game_over("up")
        # If any hidden cards keep them all in, the lowest ones do.
        lowest = sorted(low_total([card]) for card in self.unseen)[: len(rivals)]
        rooms = [self.setup["target"] - low_total(cards) for cards in rivals]
        if not any(all(map(int.__le__, cards, rooms)) for cards in permutations(lowest, len(rivals))):
            message = Message(
                "{field}: no hidden cards are left with which the others could still be in", field=named("up")
            )
            raise bad_given(message, "up")

    @property
    def own(self) -> Cards:
        return self.hidden, *self.up[self.seat]

    @property
    def total(self) -> int:
        return score(self.own, self.setup["target"])

    @property
    def rivals(self) -> list[Cards]:
        """The face-up cards of the others who are still in."""
        return [self.up[seat] for seat in still_in(self.setup, self.up) if seat != self.seat]

    @property
    def unseen(self) -> Cards:
        return without(self.setup.deck, [self.hidden], *self.up)

    @property
    def stock(self) -> int:
        return len(self.unseen) - len(self.rivals)

    @property
    def actions(self) -> list[str]:
        return ["call"] * (bool(self.up[self.seat]) or not self.stock) + ["draw"] * bool(self.stock)

    @property
    def busting(self) -> Cards:
        """The unseen cards that would put the player out."""
        room = self.setup["target"] - low_total(self.own)
        return tuple(card for card in self.unseen if low_total([card]) > room)

    @property
    def draws(self) -> list[tuple[int, int, int]]:
        """Each draw so far, for the kernels: its seat, its card, and the hidden card that it showed or -1."""
        seats, draws = still_in(self.setup, self.up), []
        for seat, cards in enumerate(self.up):
            drawn = cards if seat in seats else cards[1:]
            for turn, card in enumerate(drawn, 1):
                goes_out = seat not in seats and turn == len(drawn)
                draws.append((turn, seat, place(card), place(cards[0]) if goes_out else -1))
        return [draw[1:] for draw in sorted(draws)]

    def call_shares(self) -> tuple[Fraction, Fraction]:
        """The share of a call over all the others' hidden cards, then over those that leave them in."""
        mine, rivals, target = self.total, self.rivals, self.setup["target"]

        def standing(cards: Cards) -> int:
            theirs = score(cards, target)
            return _OUT if theirs == BUST else _BEHIND if theirs < mine else _LEVEL + (theirs > mine)

        # Cards that would do the same for each rival are counted together.
        kinds = Counter(tuple(standing((card, *cards)) for cards in rivals) for card in self.unseen)
        twelfths, deals = [0, 0], [0, 0]  # By whether somebody would be out.
        for dealt in product(kinds, repeat=len(rivals)):
            ways, standings = 1, []
            for rival, kind in enumerate(dealt):
                ways *= kinds[kind] - dealt[:rival].count(kind)
                standings.append(kind[rival])
            deals[_OUT in standings] += ways
            if _AHEAD not in standings:
                twelfths[_OUT in standings] += ways * 12 // (1 + standings.count(_LEVEL))
        return Fraction(sum(twelfths), 12 * sum(deals)), Fraction(twelfths[0], 12 * deals[0])
