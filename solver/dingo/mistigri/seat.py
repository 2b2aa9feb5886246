"""Mistigri from a seat. Only the taker and the giver see the card that is taken."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from calcula.board.messages import Message, Plural
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, Cards, deal, listed, numbers, ordered, without
from calcula.solver.dingo.fields import InputField, bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.mistigri.game import Mistigri, giver_to, pairs_in, partner
from calcula.solver.dingo.mistigri.words import equation, operation
from calcula.solver.dingo.reference import Shuffle
from calcula.solver.dingo.report import Part, by_seat
from calcula.solver.dingo.seating import CardEvent, Seating, SeatView
from calcula.solver.dingo.spec import Setup

_FIELDS = (
    common.HAND,
    InputField("sizes", "counts", common.SIZES.help, high=34, per_seat=True, required=True),
    InputField("laid", "cards", Message("The cards of the pairs already laid."), required=True),
    InputField(
        "known",
        "hands",
        Message("For each other seat, the cards that you have seen and know it still holds."),
        per_seat=True,
        required=True,
    ),
    InputField("drawn", "flag", Message("The mover has drawn, and is to lay a pair."), required=True),
)


def _laying(setup: Setup, seat: int, pair: tuple[int, int]) -> CardEvent:
    text = Message("Player {player} lays {sum}.", player=seat + 1, sum=equation(setup, pair))
    return CardEvent("lay", seat, text, {"cards": pair})


def _dealing(setup: Setup, hands: Sequence[Cards]) -> Iterator[CardEvent]:
    yield CardEvent("deal", None, Message("The cards are dealt."), {"sizes": [len(hand) for hand in hands]})
    if setup["discard"] == "all":
        for seat, hand in enumerate(hands):
            yield from [_laying(setup, seat, pair) for pair in pairs_in(setup, hand)]


def _taking(before: Mistigri, card: Card) -> CardEvent:
    seat = before.mover
    giver = giver_to(seat, [len(hand) for hand in before.hands])
    data = {"giver": giver, "left": len(before.hands[giver]) - 1}
    text = Message("Player {player} takes a card from player {giver}.", player=seat + 1, giver=giver + 1)
    told = Message(
        "Player {player} takes {card} from player {giver}.", player=seat + 1, card=card, giver=giver + 1
    )
    return CardEvent(
        "draw", seat, text, data, (seat, giver), CardEvent("draw", seat, told, data | {"card": card})
    )


def _tell(before: Mistigri | Shuffle, what: Any, after: Mistigri) -> Iterator[CardEvent]:
    if isinstance(before, Shuffle):
        hands = deal(what, after.setup.players)
        yield from _dealing(after.setup, hands)
    elif before.phase == "start":
        return  # The draw is told once chance has named the card.
    else:
        hands = before.hands
        yield _taking(before, what) if before.phase == "drawing" else _laying(after.setup, before.mover, what)
    for seat, hand in enumerate(after.hands):
        if hands[seat] and not hand:
            text = Message("Player {player} has no cards left, and wins.", player=seat + 1)
            yield CardEvent("out", seat, text)
    if after.winners() is not None:
        for seat, hand in enumerate(after.hands):
            if losing := without(hand, numbers(hand)):
                text = Message(
                    "Player {player} is left with {cards}, and loses.", player=seat + 1, cards=listed(losing)
                )
                yield CardEvent("lose", seat, text, {"cards": losing})


def _last_known_holders(events: Sequence[CardEvent]) -> dict[Card, int | None]:
    holders: dict[Card, int | None] = {}
    for kind, player, _, data, _, _ in events:
        if kind == "lose":
            holders |= dict.fromkeys(data["cards"], player)
        elif kind == "draw" and "card" in data:
            holders[data["card"]] = player
        elif kind == "draw":  # It may have been any of the giver's cards, unless it was the last.
            for card, holder in holders.items():
                if holder == data["giver"]:
                    holders[card] = None if data["left"] else player
    return holders


def _look(state: Mistigri, seat: int, events: Sequence[CardEvent]) -> dict[str, Any]:
    holders = _last_known_holders(events)
    return {
        "hand": ordered(state.hands[seat]),
        "sizes": tuple(map(len, state.hands)),
        "laid": without(state.setup.deck, *state.hands),
        "known": tuple(
            tuple([card for card in hand if holders.get(card) == other != seat])
            for other, hand in enumerate(state.hands)
        ),
        "drawn": state.phase == "laying",
    }


def laid_cards(setup: Setup, laid: Cards, hand: Cards) -> set[int]:
    """Both cards of each pair that `laid` names."""
    if strays := without(laid, numbers(laid)):
        raise bad_given(Message("{field}: {card} is never laid", field=named("laid"), card=strays[0]), "laid")
    gone = {card for one in numbers(laid) for card in (one, partner(setup, one))}
    if clash := gone.intersection(hand):
        message = Message("{field}: the partner of {card} is laid", field=named("hand"), card=min(clash))
        raise bad_given(message, "hand")
    return gone


def _actions(view: SeatView) -> Sequence[Any]:
    setup, hand, sizes = view.setup, view["hand"], view["sizes"]
    common.check_size(hand, "hand", sizes[view.player])
    common.check_total(sum(sizes), len(setup.deck) - len(laid_cards(setup, view["laid"], hand)), "sizes")
    if not view["drawn"]:
        if not 0 < len(hand) < sum(sizes):
            raise common.game_over("sizes")
        return ["draw"]
    if not (pairs := pairs_in(setup, hand)):
        raise bad_given(Message("{field}: there is no pair to lay", field=named("hand")), "hand")
    return pairs


def _label(view: SeatView, action: Any) -> Message:
    if action == "draw":
        return Message("draw a card")
    return Message("lay {pair}", pair=operation(view.setup, action))


def _show(view: SeatView) -> list[Part]:
    hand = view["hand"]
    parts: list[Part] = [
        Message("Your hand: {cards}", cards=listed(hand)) if hand else Message("You have no cards left."),
        by_seat((Message("cards"), view["sizes"])),
    ]
    if view["drawn"] and view.to_move == view.player:
        count = len(pairs_in(view.setup, hand))
        parts.append(
            Plural(
                "You have {count} pair to lay.",
                "You have {count} pairs: type the two cards of one.",
                count=count,
            )
        )
    return parts


def _given(view: SeatView) -> dict[str, Any]:
    return {name: view[name] for name in ("hand", "laid", "sizes", "drawn")} | {"seat": view.player}


SEATING = Seating(
    _FIELDS,
    _tell,
    _look,
    _actions,
    _label,
    _show,
    _given,
    advised=lambda view, answer: tuple(answer["best"]) if view["drawn"] else "draw",
    easy=lambda view, random: random.choice(_actions(view)),
    hides_hands=True,
    every_action=lambda setup, seat: ["draw", *pairs_in(setup, setup.deck)],
    cards_of=lambda view, action: None if action == "draw" else action,
)
