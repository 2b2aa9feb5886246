"""The reference game. An action is a place to turn over; chance names a card when it is first shown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from calcula.solver.dingo.cards import Card, numbers, without
from calcula.solver.dingo.reference import State, changed, evenly, highest
from calcula.solver.dingo.spec import Setup


def partner(setup: Setup, card: Card) -> Card:
    """Z has none, and stands for itself."""
    return card if isinstance(card, str) else int(setup["max_card"]) - card


@dataclass(frozen=True)
class Memory(State):
    places: tuple[Card | None, ...]  # None until shown.
    pairs_won: tuple[int, ...]
    taken: frozenset[int] = frozenset()  # Places.
    face_up: tuple[int, ...] = ()
    news: bool = False  # This turn has shown a new card.
    passes: int = 0

    def winners(self) -> tuple[int, ...] | None:
        over = len(self.places) - len(self.taken) < 2 or self.passes == self.setup.players
        return highest(self.pairs_won) if over else None

    def chances(self) -> Sequence[tuple[Card, Fraction]]:
        turning = self.face_up and self.places[self.face_up[-1]] is None
        return evenly(without(self.setup.deck, self.places)) if turning else []

    def actions(self) -> Sequence[int]:
        away = self.taken.union(self.face_up)
        return [place for place in range(len(self.places)) if place not in away]

    def after(self, event: Any) -> State:
        if self.face_up and self.places[self.face_up[-1]] is None:
            return replace(self, places=changed(self.places, self.face_up[-1], event), news=True)._judged()
        return replace(self, face_up=(*self.face_up, event))._judged()

    def _judged(self) -> State:
        shown = [card for place in self.face_up if (card := self.places[place]) is not None]
        if len(shown) < 2:
            return self
        following = self.clockwise(self.mover)[1]
        hidden = replace(self, face_up=(), news=False, passes=0, mover=following)
        if "Z" in shown or sum(numbers(shown)) != self.setup["max_card"]:
            return hidden if self.news else replace(hidden, passes=self.passes + 1)
        return replace(
            hidden,
            taken=self.taken.union(self.face_up),
            pairs_won=changed(self.pairs_won, self.mover, self.pairs_won[self.mover] + 1),
            mover=self.mover if self.setup["replay"] else following,
        )
