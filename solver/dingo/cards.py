"""Cards: the numbers 0 to 31 and the four characters, as values, as text and as the kernels' bits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

Card: TypeAlias = int | str
Cards: TypeAlias = tuple[Card, ...]
T = TypeVar("T")

_CODES = {"S": 32, "C": 33, "Z": 34, "M": 35}


def code(card: Card) -> int:
    return card if isinstance(card, int) else _CODES[card]


def mask(cards: Iterable[Card]) -> int:
    return sum(1 << code(card) for card in cards)


def ordered(cards: Iterable[Card]) -> Cards:
    """Numbers first, rising."""
    return tuple(sorted(cards, key=lambda card: (isinstance(card, str), code(card))))


def numbers(cards: Iterable[Card]) -> list[int]:
    return [card for card in cards if isinstance(card, int)]


def without(cards: Iterable[Card], *groups: Iterable[Card | None]) -> Cards:
    gone = {card for group in groups for card in group}
    return tuple(card for card in cards if card not in gone)


def readings(cards: Sequence[Card], super_mat: Sequence[int] = (1, 2)) -> list[list[int]]:
    """The cards' values, once for each value that S may take if it is among them."""
    plain = numbers(cards)
    return [[*plain, value] for value in super_mat] if "S" in cards else [plain]


def deal(cards: Sequence[T], players: int) -> tuple[tuple[T, ...], ...]:
    """One card at a time, clockwise from seat 0."""
    return tuple(tuple(cards[seat::players]) for seat in range(players))


def dealt_sizes(cards: int, players: int) -> list[int]:
    return [len(range(seat, cards, players)) for seat in range(players)]


def listed(cards: Iterable[Card]) -> str:
    return ", ".join(map(str, cards))


def deck_text(deck: Cards) -> str:
    """As in `0..15, M`."""
    return listed([f"{min(numbers(deck))}..{max(numbers(deck))}", *without(deck, numbers(deck))])
