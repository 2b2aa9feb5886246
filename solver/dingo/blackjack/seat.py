"""Black Jack from a seat. A hidden card is shown when its holder goes out, or when somebody calls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from calcula.board.messages import Message, Term
from calcula.solver.dingo import common
from calcula.solver.dingo.blackjack.game import BUST, BlackJack, low_total, score
from calcula.solver.dingo.blackjack.sight import Sight, added, mover_of
from calcula.solver.dingo.cards import Card
from calcula.solver.dingo.fields import InputField, bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.report import Part
from calcula.solver.dingo.seating import CardEvent, Seating, SeatView

_LABELS = {"call": Term("call", "compter"), "draw": Term("draw", "piocher")}
_FIELDS = (
    InputField("hidden", "card", Message("Your hidden card."), required=True, repeats=True),
    InputField(
        "up",
        "hands",
        Message(
            "Each seat's face-up cards, in the order drawn. A hidden card comes first, once it is shown."
        ),
        required=True,
        per_seat=True,
    ),
    InputField(
        "called", "flag", Message("Whether somebody has called, which shows all cards."), required=True
    ),
)


def _tell(before: BlackJack, what: Card, after: BlackJack) -> Iterator[CardEvent]:
    seat, target = before.mover, before.setup["target"]
    player, hand = seat + 1, after.hands[seat]
    if what == "draw":
        return  # It is told with the card that comes.
    if what == "call":
        yield CardEvent("call", seat, Message("Player {player} calls: everyone counts.", player=player))
        for other, (cards, total) in enumerate(zip(after.hands, after.scores(), strict=True)):
            if total != BUST:
                text = Message("Player {player} has {sum}.", player=other + 1, sum=added(cards, target))
                yield CardEvent("show", other, text, {"cards": cards, "total": total})
    elif len(hand) == 1:
        secret = CardEvent("deal", seat, Message("Your hidden card is {card}.", card=what), {"card": what})
        text = Message("Player {player} gets a hidden card.", player=player)
        yield CardEvent("deal", seat, text, {"card": None}, (seat,), secret)
    else:
        text = Message("Player {player} draws {card}.", player=player, card=what)
        yield CardEvent("draw", seat, text, {"card": what})
        if low_total(hand) > target:
            text = Message(
                "Player {player} is out: {sum}, which is more than {target}.",
                player=player,
                sum=added(hand, target),
                target=target,
            )
            yield CardEvent("bust", seat, text, {"cards": hand, "total": low_total(hand)})


def _look(state: BlackJack, seat: int, events: Sequence[CardEvent]) -> dict[str, Any]:
    called, target = state.phase == "called", state.setup["target"]
    up = tuple(hand if called or low_total(hand) > target else hand[1:] for hand in state.hands)
    return {"hidden": state.hands[seat][0], "up": up, "called": called}


def _sight(view: SeatView) -> Sight:
    if view["called"]:
        raise common.game_over("called")
    if any(view["hidden"] in cards for cards in view["up"]):
        message = Message("{field}: the card {card} is given twice", field=named("up"), card=view["hidden"])
        raise bad_given(message, "up")
    return Sight(view.setup, mover_of(view.setup, view["up"], view.player, "up"), view["hidden"], view["up"])


def _show(view: SeatView) -> list[Part]:
    target, hidden = view.setup["target"], view["hidden"]
    own = view["up"][view.player]
    own = own if hidden in own else (hidden, *own)
    if low_total(own) > target:
        lines: list[Part] = [Message("You are out, with {sum}.", sum=added(own, target))]
    else:
        lines = [
            Message(
                "Your hand: {sum} (hidden card: {card}). Do not go past {target}.",
                sum=added(own, target),
                card=hidden,
                target=target,
            )
        ]
    for seat, cards in enumerate(view["up"]):
        if seat == view.player:
            continue
        player = seat + 1
        if low_total(cards) > target:
            lines.append(
                Message("Player {player} is out, with {sum}.", player=player, sum=added(cards, target))
            )
        else:
            text = added(cards, target) if view["called"] else " + ".join(map(str, ("?", *cards)))
            lines.append(Message("Player {player}: {cards}", player=player, cards=text))
    return lines


def _easy(view: SeatView, random: Random) -> str:
    """Looks only at its own total, and calls once that feels near enough to the target."""
    target = view.setup["target"]
    total = score((view["hidden"], *view["up"][view.player]), target)
    return "call" if total >= target * random.uniform(0.55, 0.95) else "draw"


SEATING = Seating(
    _FIELDS,
    _tell,
    _look,
    actions=lambda view: _sight(view).actions,
    label=lambda view, action: _LABELS[action],
    show=_show,
    given=lambda view: {"hidden": view["hidden"], "up": view["up"]},
    advised=lambda view, answer: answer["best"],
    easy=_easy,
    hides_hands=True,
    every_action=lambda setup, seat: ["call", "draw"],
)
