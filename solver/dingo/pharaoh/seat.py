"""Pharaon from a seat. Every card is dealt face up, and nobody has a choice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from calcula.board.messages import Message, Plural
from calcula.solver.dingo.cards import Card
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.pharaoh.game import Pharaoh
from calcula.solver.dingo.report import Part, by_seat
from calcula.solver.dingo.seating import CardEvent, Seating, SeatView

_FIELDS = (
    InputField("tokens", "counts", Message("Each seat's tokens."), high=20, per_seat=True, required=True),
    InputField("cards", "row", Message("The cards of the last round, by seat."), required=True),
)


def _tell(before: Pharaoh, what: Card, after: Pharaoh) -> Iterator[CardEvent]:
    if not before.dealing:
        yield CardEvent("deal", before.mover, Message("Player {player} deals.", player=before.mover + 1))
        return
    seat = len(before.cards)
    text = Message("Player {player} gets {card}.", player=seat + 1, card=what)
    yield CardEvent("card", seat, text, {"card": what})
    if not after.dealing:
        won = len(after.tokens) - 1
        text = Plural(
            "{card} is the highest: player {player} wins {count} token.",
            "{card} is the highest: player {player} wins {count} tokens.",
            card=after.cards[after.mover],
            player=after.mover + 1,
            count=won,
        )
        yield CardEvent("win_tokens", after.mover, text, {"tokens": won})


def _look(state: Pharaoh, seat: int, events: Sequence[CardEvent]) -> dict[str, Any]:
    return {"tokens": state.tokens, "cards": state.cards}


def _show(view: SeatView) -> list[Part]:
    return [by_seat((Message("tokens"), view["tokens"]))]


SEATING = Seating(
    _FIELDS,
    _tell,
    _look,
    actions=lambda view: ["deal"],
    label=lambda view, action: Message("deal"),
    show=_show,
    given=lambda view: {"tokens": view["tokens"]},
    advised=lambda view, answer: "deal",
    easy=lambda view, random: "deal",
    every_action=lambda setup, seat: ["deal"],
)
