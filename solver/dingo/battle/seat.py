"""The battles from a seat. A card that has been laid can be followed into its pile. Nobody has a choice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from calcula.board.messages import Message
from calcula.solver.dingo.battle.game import Battle, captures, combination
from calcula.solver.dingo.battle.words import reason
from calcula.solver.dingo.cards import Card, listed
from calcula.solver.dingo.fields import InputField, bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.piles import check_piles
from calcula.solver.dingo.reference import Shuffle
from calcula.solver.dingo.report import Part, by_seat
from calcula.solver.dingo.seating import CardEvent, Seating, SeatView
from calcula.solver.dingo.spec import Setup

_FIELDS = (
    InputField("table", "cards", Message("The face-up cards, oldest first."), required=True),
    InputField(
        "piles",
        "piles",
        Message("Each seat's pile, top first. Only the cards that have once been laid are known."),
        per_seat=True,
        required=True,
    ),
)


def check_uncaptured(setup: Setup, table: tuple[Card, ...]) -> None:
    if captures(setup, table):
        message = Message(
            "{field}: these cards already hold a combination, and are captured", field=named("table")
        )
        raise bad_given(message, "table")


def _tell(before: Battle | Shuffle, what: object, after: Battle) -> Iterator[CardEvent]:
    if isinstance(before, Shuffle):
        sizes = [len(pile) for pile in after.piles]
        yield CardEvent("deal", None, Message("The cards are dealt into face-down piles."), {"sizes": sizes})
        return
    seat, card = before.mover, before.piles[before.mover][0]
    text = Message("Player {player} lays {card}.", player=seat + 1, card=card)
    yield CardEvent("lay", seat, text, {"card": card})
    if not after.table:
        table = (*before.table, card)
        text = Message(
            "Player {player} takes the table: {sum}.", player=seat + 1, sum=reason(after.setup, table)
        )
        values, super_mat = combination(after.setup, table)
        yield CardEvent("capture", seat, text, {"cards": table, "values": values, "super_mat": super_mat})
    elif not after.piles[seat]:
        yield CardEvent("out", seat, Message("Player {player} has no cards left.", player=seat + 1))
    elif card == "Z":
        skipped = before.clockwise(seat)[1]
        text = Message("Because of Z, player {player} misses a turn.", player=skipped + 1)
        yield CardEvent("skip", skipped, text)


def _look(state: Battle, seat: int, events: Sequence[CardEvent]) -> dict[str, Any]:
    known: set[Card] = set()
    for event in events:
        if event.type == "capture":
            known.update(event.data["cards"])
            if len(known) == len(state.setup.deck):
                break
    piles = tuple(tuple([card if card in known else None for card in pile]) for pile in state.piles)
    return {"table": state.table, "piles": piles}


def _actions(view: SeatView) -> list[str]:
    check_piles(view.setup, view["piles"], "piles", view["table"])
    check_uncaptured(view.setup, view["table"])
    return ["lay"]


def _show(view: SeatView) -> list[Part]:
    table = view["table"]
    return [
        Message("On the table: {cards}", cards=listed(table)) if table else Message("The table is empty."),
        by_seat((Message("cards"), map(len, view["piles"]))),
    ]


SEATING = Seating(
    _FIELDS,
    _tell,
    _look,
    _actions,
    label=lambda view, action: Message("lay a card"),
    show=_show,
    given=lambda view: {"table": view["table"], "piles": view["piles"], "to_move": view.player},
    advised=lambda view, answer: "lay",
    easy=lambda view, random: "lay",
    every_action=lambda setup, seat: ["lay"],
)
