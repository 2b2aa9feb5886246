"""Fields that several games declare, and checks that several make."""

from __future__ import annotations

from collections.abc import Sized
from typing import Any

from calcula.board.messages import Message, Plural
from calcula.solver.dingo.cards import Cards, listed, ordered, without
from calcula.solver.dingo.fields import InputField, bad_given, bad_option
from calcula.solver.dingo.french import named

MAX_SAMPLES = 10**8

TO_MOVE = InputField("to_move", "seat", Message("The seat about to start a turn."), 0)
SEAT = InputField("seat", "seat", Message("Your seat."), 0)
HAND = InputField("hand", "cards", Message("The cards in your hand."), required=True)
HANDS = InputField("hands", "hands", Message("Each seat's cards."), per_seat=True)
DECK = InputField(
    "deck", "cards", Message("The whole shuffled deck, in the order it is dealt."), required=True
)
SIZES = InputField("sizes", "counts", Message("How many cards each seat holds."), high=36, per_seat=True)
SEED = InputField("seed", "integer", Message("The seed of the sample."), 0, high=2**63 - 1)
FRACTIONS = InputField("fractions", "flag", Message("Also show the figures as fractions."))


def players(most: int) -> InputField:
    return InputField("players", "integer", Message("The number of players."), 2, 2, most)


def max_card(default: int | None, low: int, high: int = 31) -> InputField:
    return InputField("max_card", "integer", Message("The highest number in the deck."), default, low, high)


def min_card(default: int) -> InputField:
    return InputField("min_card", "integer", Message("The lowest number in the deck."), default, 0, 30)


def samples(default: int | None) -> InputField:
    return InputField(
        "samples", "integer", Message("How many deals to sample."), default, 1, MAX_SAMPLES, costly=True
    )


def number_cards(options: dict[str, Any]) -> range:
    if options.get("min_card", 0) >= options["max_card"]:
        raise bad_option(Message("min_card must be less than max_card"), "min_card")
    return range(options.get("min_card", 0), options["max_card"] + 1)


def paired_cards(options: dict[str, Any]) -> Cards:
    """0 to an odd number, and Z if it is asked for."""
    if options["max_card"] % 2 == 0:
        raise bad_option(Message("max_card must be odd, so that every card has a partner"), "max_card")
    return (*number_cards(options), *["Z"] * options["zizanie"])


def check_deal(deck: Cards, needed: int) -> None:
    if len(deck) < needed:
        message = Message(
            "this deal takes {needed} cards, and the deck has {count}", needed=needed, count=len(deck)
        )
        raise bad_option(message, "max_card")


def check_size(cards: Sized, name: str, *sizes: int) -> None:
    if len(cards) not in sizes:
        message = Plural(
            "{field} must have {sizes} card, not {held}",
            "{field} must have {sizes} cards, not {held}",
            field=named(name),
            sizes="/".join(map(str, sizes)),
            count=max(sizes),
            held=len(cards),
        )
        raise bad_given(message, name)


def check_whole(cards: Cards, deck: Cards, name: str) -> None:
    if absent := ordered(without(deck, cards)):
        raise bad_given(
            Message("{field} lacks these cards: {cards}", field=named(name), cards=listed(absent)), name
        )


def check_total(total: int, expected: int, name: str) -> None:
    if total != expected:
        message = Plural(
            "{field} comes to {count} card, but there should be {expected}",
            "{field} comes to {count} cards, but there should be {expected}",
            field=named(name),
            count=total,
            expected=expected,
        )
        raise bad_given(message, name)


def check_absent(given: dict[str, Any], name: str, *others: str) -> None:
    """`name` and any of the `others` are two ways to say one thing."""
    for other in others:
        if given[name] is not None and given[other] is not None:
            raise bad_given(
                Message("give {one} or {other}, not both", one=named(name), other=named(other)), other
            )


def game_over(name: str) -> ValueError:
    return bad_given(Message("{field}: the game is already over", field=named(name)), name)
