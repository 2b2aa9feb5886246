"""The reference game. An action is a number card, or `("C", value)`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from calcula.board.messages import Message
from calcula.solver.dingo.cards import Card, Cards, deal, numbers, ordered, without
from calcula.solver.dingo.reference import State, changed
from calcula.solver.dingo.spec import Setup

CardPlay: TypeAlias = int | tuple[str, int]

MAX_COUNT = 1000


def card_and_value(play: CardPlay) -> tuple[Card, int]:
    return (play, play) if isinstance(play, int) else play


def play_name(play: CardPlay) -> str:
    return str(play) if isinstance(play, int) else Message("C as {value}", value=play[1])


def subtraction(count: int, play: CardPlay) -> str:
    _, value = card_and_value(play)
    return f"{count} - {value} = {count - value}"


def calculine_values(setup: Setup) -> range:
    return {"wild": range(setup["max_card"] + 1), "one-or-two": range(1, 3)}.get(setup["calculine"], range(1))


def plays(setup: Setup, hand: Cards, count: int) -> list[CardPlay]:
    """Largest first, then C."""
    wild = [("C", value) for value in reversed(calculine_values(setup)) if "C" in hand and value <= count]
    return [*[card for card in sorted(numbers(hand), reverse=True) if card <= count], *wild]


@dataclass(frozen=True)
class Countdown(State):
    count: int
    hands: tuple[Cards, ...] = ()
    last: int | None = None  # The last seat to have played.

    def dealt(self, deck: Cards) -> State:
        return replace(self, hands=tuple(map(ordered, deal(deck, self.setup.players)))).turn_from(0)

    def turn_from(self, start: int) -> Countdown:
        """The count never rises, so a player who is passed over once has dropped out for good."""
        able = [seat for seat in self.clockwise(start) if plays(self.setup, self.hands[seat], self.count)]
        return replace(self, mover=able[0] if able else start % self.setup.players)

    def winners(self) -> tuple[int, ...] | None:
        return None if self.last is None or (self.count and self.actions()) else (self.last,)

    def actions(self) -> Sequence[CardPlay]:
        return plays(self.setup, self.hands[self.mover], self.count)

    def after(self, event: CardPlay) -> State:
        card, value = card_and_value(event)
        hands = changed(self.hands, self.mover, without(self.hands[self.mover], [card]))
        return Countdown(self.setup, self.count - value, hands, self.mover).turn_from(self.mover + 1)
