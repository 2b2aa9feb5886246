"""What a game declares so that it can be played from a seat: its events, its view, and its bots."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from calcula.board.messages import Message

if TYPE_CHECKING:
    from random import Random

    from calcula.solver.dingo.cards import Cards
    from calcula.solver.dingo.fields import InputField
    from calcula.solver.dingo.report import Part
    from calcula.solver.dingo.spec import Setup


class CardEvent(NamedTuple):
    """Something that happened, as the whole table saw it. The `witnesses` saw its `secret` form instead."""

    type: str
    player: int | None
    text: Message
    data: Mapping[str, Any] = {}
    witnesses: tuple[int, ...] = ()
    secret: CardEvent | None = None

    def seen_by(self, seat: int | None) -> CardEvent:
        if self.secret is not None and seat in self.witnesses:
            return self.secret
        return self._replace(witnesses=(), secret=None)


@dataclass(frozen=True, slots=True)
class SeatView:
    """All that one seat has seen. `view["name"]` is one of the fields that its game declares."""

    setup: Setup
    player: int
    to_move: int | None  # None once the match is over.
    seen: Mapping[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.seen[name]


@dataclass(frozen=True, slots=True)
class Seating:
    """Only `tell` and `look` are shown the whole state. The others have a view, and so cannot cheat."""

    fields: tuple[InputField, ...]
    # From the state before, an action or an outcome of chance, and the state after. A deal comes from a
    # `Shuffle`, in one step.
    tell: Callable[[Any, Any, Any], Iterable[CardEvent]]
    # The value of each field, from the state, a seat, and the events as that seat saw them.
    look: Callable[[Any, int, Sequence[CardEvent]], dict[str, Any]]
    # For a seat that is to move, in the reference game's order. It refuses a view that no match could give.
    actions: Callable[[SeatView], Sequence[Any]]
    label: Callable[[SeatView, Any], Message]  # An action in a few words, which a player may also type.
    show: Callable[[SeatView], Sequence[Part]]  # The table as a person sees it.
    given: Callable[[SeatView], dict[str, Any]]  # What to tell the hint...
    advised: Callable[[SeatView, Mapping[str, Any]], Any]  # ... and the action that its `answer` names.
    easy: Callable[[SeatView, Random], Any]  # What a young child might play, where there is a choice.
    # All that a seat might ever play. Learning environments number it, so its order may never change.
    every_action: Callable[[Setup, int], Sequence[Any]]
    hides_hands: bool = False  # People who share a screen must then take turns to look at it.
    # The cards that an action takes from the hand, or None if it is not a choice of cards.
    cards_of: Callable[[SeatView, Any], Cards | None] = lambda view, action: None
