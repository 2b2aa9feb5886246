"""Rami from a seat.

A card that was once face up can be followed for ever: the pile is turned over unshuffled, and every card that
leaves a hand is shown. So a seat knows where those cards are, and its own hand, and nothing else.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from calcula.board.messages import Message, Plural
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, Cards, listed, ordered, without
from calcula.solver.dingo.fields import InputField, bad_given, missing
from calcula.solver.dingo.french import named
from calcula.solver.dingo.reference import Shuffle
from calcula.solver.dingo.report import Part
from calcula.solver.dingo.rummy.game import HAND_SIZES, Rummy, is_rami
from calcula.solver.dingo.rummy.sums import sums, sums_text, winning_discard
from calcula.solver.dingo.seating import CardEvent, Seating, SeatView

TOP = InputField("top", "card", Message("The top card of the discard pile."))
REPEATS = InputField(
    "repeats", "integer", Message("How many times you have already discarded from these same cards."), high=99
)
_FIELDS = (
    common.HAND,
    TOP,
    InputField("pile", "row", Message("The cards under the top one, the newest first."), required=True),
    InputField("stock", "row", Message("The stock, from its top."), required=True),
    InputField(
        "known",
        "hands",
        Message("The cards that everyone knows each seat to hold."),
        required=True,
        per_seat=True,
        repeats=True,
    ),
    InputField("discarding", "flag", Message("Whether the seat to move must now discard."), required=True),
    REPEATS,
)


def _tell(before: Rummy | Shuffle, what: Any, after: Rummy) -> Iterator[CardEvent]:
    seat, player = before.mover, before.mover + 1
    if isinstance(before, Shuffle):
        text = Message("The cards are dealt, and {card} starts the pile.", card=after.pile[0])
        yield CardEvent("deal", None, text, {"card": after.pile[0]})
    elif before.discarding:
        text = Message("Player {player} discards {card}.", player=player, card=what)
        yield CardEvent("discard", seat, text, {"card": what})
    elif what == "take":
        text = Message("Player {player} takes {card} from the pile.", player=player, card=before.pile[0])
        yield CardEvent("take", seat, text, {"card": before.pile[0]})
    else:
        if not before.stock:
            text = Message("The stock is empty: player {player} turns the pile over.", player=player)
            yield CardEvent("turn_over", seat, text, {"cards": before.pile[::-1]})
        (card,) = without(after.hands[seat], before.hands[seat])
        text = Message("Player {player} draws {card} from the stock.", player=player, card=card)
        secret = CardEvent("draw", seat, text, {"card": card})
        text = Message("Player {player} draws from the stock.", player=player)
        yield CardEvent("draw", seat, text, {}, (seat,), secret)
    for winner in after.winners() or ():
        hand = after.hands[winner]
        text = Message("Player {player} has Rami: {sum}.", player=winner + 1, sum=sums_text(hand))
        yield CardEvent("rami", winner, text, {"hand": hand, "sums": sums(hand)})


def _repeats(hand: Cards, seat: int, events: Sequence[CardEvent]) -> int:
    held, now, count = set(hand), set(hand), 0
    for event in reversed(events):
        if event.player == seat and event.type in ("draw", "take", "discard"):
            held ^= {event.data["card"]}
            count += event.type == "discard" and held == now
    return min(count, int(REPEATS.high))


def _look(state: Rummy, seat: int, events: Sequence[CardEvent]) -> dict[str, Any]:
    shown: set[Card] = set()
    for event in events:
        if event.type in ("take", "discard"):
            shown.add(event.data["card"])
        elif event.type == "turn_over":
            shown.update(event.data["cards"])
    for winner in state.winners() or ():
        shown.update(state.hands[winner])
    return {
        "hand": state.hands[seat],
        "top": state.pile[0] if state.pile else None,
        "pile": state.pile[1:],
        "stock": tuple([card if card in shown else None for card in state.stock]),
        "known": tuple([tuple([card for card in hand if card in shown]) for hand in state.hands]),
        "discarding": state.discarding,
        "repeats": _repeats(state.hands[seat], seat, events),
    }


def _check(view: SeatView) -> None:
    setup, hand, discarding = view.setup, view["hand"], view["discarding"]
    size = HAND_SIZES[setup["variant"]]
    common.check_size(hand, "hand", size + discarding)
    if view["top"] is None and (view["pile"] or not discarding):
        raise missing("top")
    if None in view["pile"]:
        raise bad_given(Message("{field}: every card of it has been seen", field=named("pile")), "pile")
    on_table = len(view["stock"]) + len(view["pile"]) + (view["top"] is not None)
    common.check_total(setup.players * size + discarding + on_table, len(setup.deck), "stock")
    elsewhere = without(setup.deck, hand, [view["top"]], view["pile"], view["stock"])
    for seat, cards in enumerate(view["known"]):
        possible, most = (hand, len(hand)) if seat == view.player else (elsewhere, size)
        if len(cards) > most or without(cards, possible):
            message = Message(
                "{field}: player {player} cannot hold {cards}",
                field=named("known"),
                player=seat + 1,
                cards=listed(cards),
            )
            raise bad_given(message, "known")
    if not discarding and is_rami(hand):
        raise common.game_over("hand")


def _actions(view: SeatView) -> Sequence[Card]:
    _check(view)
    return ordered(view["hand"]) if view["discarding"] else ["draw", "take"]


def _label(view: SeatView, action: Card) -> Message:
    if action == "draw":
        return Message("draw from the stock")
    if action == "take":
        return Message("take {card}", card=view["top"])
    return Message("discard {card}", card=action)


def _show(view: SeatView) -> list[Part]:
    pile = Message("The pile is empty.")
    if view["top"] is not None:
        pile = Message("On the pile: {card}.", card=view["top"])
    stock = Plural("The stock has {count} card.", "The stock has {count} cards.", count=len(view["stock"]))
    return [Message("Your hand: {cards}", cards=listed(view["hand"])), pile, stock]


def _given(view: SeatView) -> dict[str, Any]:
    following = (view.player + 1) % view.setup.players
    others = [cards for seat, cards in enumerate(view["known"]) if seat not in (view.player, following)]
    return {
        "hand": view["hand"],
        "top": view["top"],
        "dead": ordered(card for cards in others for card in cards),
        "stock": (*view["stock"], *view["pile"][::-1]),  # The pile's oldest card follows the stock's last.
        "next_hand": view["known"][following],
        "repeats": view["repeats"],
    }


def _advised(view: SeatView, answer: Mapping[str, Any]) -> Any:
    return answer["discard" if view["discarding"] else "best"]


def _easy(view: SeatView, random: Random) -> Card:
    """A child spots a Rami in the hand three times in four, on the pile half the time, and plans nothing."""
    hand: Cards = ordered(view["hand"])
    if view["discarding"]:
        card = winning_discard(hand)
        return random.choice(hand) if card is None or random.random() < 1 / 4 else card
    wins = winning_discard((*hand, view["top"])) is not None
    return "take" if wins and random.random() < 1 / 2 else "draw"


SEATING = Seating(
    _FIELDS,
    _tell,
    _look,
    _actions,
    _label,
    _show,
    _given,
    _advised,
    _easy,
    hides_hands=True,
    every_action=lambda setup, seat: ["draw", "take", *setup.deck],
    cards_of=lambda view, action: (action,) if action in view["hand"] else None,
)
