"""The reference game. The only action is `deal`, by the last winner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from calcula.solver.dingo.cards import Card, Cards, code, without
from calcula.solver.dingo.reference import State, evenly, highest


def starting_tokens(players: int) -> tuple[int, ...]:
    return (players + 1,) * players


def round_winner(cards: Cards) -> int:
    return cards.index(max(cards, key=code))


def paid(tokens: tuple[int, ...], winner: int) -> tuple[int, ...]:
    return tuple(count + len(tokens) * (seat == winner) - 1 for seat, count in enumerate(tokens))


@dataclass(frozen=True)
class Pharaoh(State):
    tokens: tuple[int, ...]
    cards: Cards = ()  # Of the round being dealt, or else of the last.
    dealing: bool = False

    def winners(self) -> tuple[int, ...] | None:
        return None if all(self.tokens) else highest(self.tokens)

    def chances(self) -> Sequence[tuple[Card, Fraction]]:
        return evenly(without(self.setup.deck, self.cards)) if self.dealing else []

    def actions(self) -> Sequence[str]:
        return ["deal"]

    def after(self, event: Card) -> State:
        if not self.dealing:
            return replace(self, cards=(), dealing=True)
        cards = (*self.cards, event)
        if len(cards) < self.setup.players:
            return replace(self, cards=cards)
        winner = round_winner(cards)
        return Pharaoh(self.setup, paid(self.tokens, winner), cards, mover=winner)
