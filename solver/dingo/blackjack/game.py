"""The reference game. The actions are `call` and `draw`; chance names each card as it is dealt or drawn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from calcula.solver.dingo.cards import Card, Cards, numbers, without
from calcula.solver.dingo.reference import State, changed, evenly, highest

BUST = -1


def low_total(cards: Sequence[Card]) -> int:
    return sum(numbers(cards)) + ("S" in cards)


def score(cards: Sequence[Card], target: int) -> int:
    """The best total not above the target, or BUST."""
    total = low_total(cards)
    return BUST if total > target else total + ("S" in cards and total < target)


@dataclass(frozen=True)
class BlackJack(State):
    hands: tuple[Cards, ...]  # Each starts with its hidden card.
    phase: str = "start"  # Or "drawing", or "called".

    def scores(self) -> list[int]:
        return [score(hand, self.setup["target"]) for hand in self.hands]

    def stock(self) -> Cards:
        return without(self.setup.deck, *self.hands)

    def winners(self) -> tuple[int, ...] | None:
        scores = self.scores()
        return highest(scores) if self.phase == "called" or scores.count(BUST) == len(scores) - 1 else None

    def chances(self) -> Sequence[tuple[Card, Fraction]]:
        return evenly(self.stock()) if self.phase == "drawing" or not self.hands[self.mover] else []

    def actions(self) -> Sequence[str]:
        if not self.stock():
            return ["call"]
        return ["call", "draw"] if len(self.hands[self.mover]) > 1 else ["draw"]

    def after(self, event: Card) -> State:
        if event in ("call", "draw"):
            return replace(self, phase="called" if event == "call" else "drawing")
        drawn = BlackJack(self.setup, changed(self.hands, self.mover, (*self.hands[self.mover], event)))
        scores = drawn.scores()
        return replace(drawn, mover=next(s for s in self.clockwise(self.mover + 1) if scores[s] != BUST))
