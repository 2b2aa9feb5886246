"""What the twelve reference games share. They follow the rules to the letter, and are never clever."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeVar

from calcula.solver.dingo.cards import Card, Cards, without
from calcula.solver.dingo.spec import Setup

T = TypeVar("T")


@dataclass(frozen=True)
class State:
    """A moment of a game: it is over, or chance acts, or `mover` does. Equal states have the same future."""

    setup: Setup = field(repr=False)
    mover: int = field(default=0, kw_only=True)

    def winners(self) -> tuple[int, ...] | None:
        """None until the game is over."""
        raise NotImplementedError

    def chances(self) -> Sequence[tuple[Any, Fraction]]:
        """What chance may do now, with exact probabilities; nothing if it is not chance's turn."""
        return []

    def actions(self) -> Sequence[Any]:
        """What the mover may do, when it is not chance's turn."""
        raise NotImplementedError

    def after(self, event: Any) -> State:
        """The state after one of `chances` or of `actions`."""
        raise NotImplementedError

    def dealt(self, deck: Cards) -> State:
        """For a state that waits behind a `Shuffle`: the state once the shuffled deck is dealt."""
        raise NotImplementedError

    @property
    def automatic(self) -> bool:
        """Whether neither chance nor choice is left, so that a state that comes back does so for ever."""
        return False

    @property
    def may_repeat(self) -> bool:
        """Whether no chance is left, so that the game may come back here and never end."""
        return self.automatic

    def clockwise(self, start: int) -> list[int]:
        return [(start + step) % self.setup.players for step in range(self.setup.players)]


@dataclass(frozen=True)
class Shuffle(State):
    """Chance orders the deck, one card at a time."""

    waiting: State
    order: Cards = ()

    def winners(self) -> None:
        return None

    def chances(self) -> Sequence[tuple[Card, Fraction]]:
        return evenly(without(self.setup.deck, self.order))

    def after(self, event: Card) -> State:
        order = (*self.order, event)
        return self.waiting.dealt(order) if len(order) == len(self.setup.deck) else replace(self, order=order)


def shuffled(waiting: State) -> Shuffle:
    return Shuffle(waiting.setup, waiting)


def evenly(outcomes: Sequence[T]) -> list[tuple[T, Fraction]]:
    share = Fraction(1, len(outcomes) or 1)
    return [(outcome, share) for outcome in outcomes]


def changed(items: Sequence[T], seat: int, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])


def highest(scores: Sequence[Any]) -> tuple[int, ...]:
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def shares(winners: Iterable[int], players: int) -> list[Fraction]:
    """Tied winners split the win."""
    seats = set(winners)
    return [Fraction(seat in seats, len(seats) or 1) for seat in range(players)]
