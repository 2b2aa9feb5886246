"""Mémoire from a seat. Everyone sees the same: the view remembers every card, but the table hides them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import isqrt
from random import Random
from typing import Any

from calcula.board import checks
from calcula.board.messages import Message, Phrase
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, ordered, without
from calcula.solver.dingo.fields import InputField, bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.memory.game import Memory, partner
from calcula.solver.dingo.memory.position import never_won, no_longer_there
from calcula.solver.dingo.report import Part, by_seat
from calcula.solver.dingo.seating import CardEvent, Seating, SeatView

_RECALL = 0.4  # The chance that the easy bot remembers a card.

_FIELDS = (
    InputField("places", "row", Message("The card shown so far at each place, even if won."), required=True),
    InputField("gone", "cards", Message("The cards already won."), required=True, repeats=True),
    InputField("first", "card", Message("The first card of this turn, once it is face up."), repeats=True),
    InputField("first_is_new", "flag", Message("Nobody had seen that card before."), required=True),
    InputField(
        "pairs_won",
        "counts",
        Message("How many pairs each seat has won."),
        high=20,
        per_seat=True,
        required=True,
    ),
    InputField("passes", "integer", Message("How many turns in a row were passes."), high=4, required=True),
)


def addition(one: int, other: int) -> str:
    return f"{one} + {other} = {one + other}"


def _tell(before: Memory, what: Any, after: Memory) -> Iterator[CardEvent]:
    is_chance = bool(before.face_up) and before.places[before.face_up[-1]] is None
    places, seat = before.face_up if is_chance else (*before.face_up, what), before.mover
    cards: list[Any] = [after.places[place] for place in places]
    if cards[-1] is None:
        return  # It is told once chance has named the card.
    text = Message(
        "Player {player} turns over [{place}]: it is {card}.",
        player=seat + 1,
        place=places[-1] + 1,
        card=cards[-1],
    )
    yield CardEvent("show", seat, text, {"place": places[-1], "card": cards[-1]})
    if len(cards) < 2:
        return
    data = {"places": places, "cards": cards}
    if after.taken != before.taken:
        text = Message("Player {player} takes the pair: {sum}.", player=seat + 1, sum=addition(*cards))
        yield CardEvent("pair", seat, text, data)
        return
    if "Z" in cards:
        text = Message("No pair: Z goes with nothing.")
    else:
        text = Message("No pair: {sum}, not {total}.", sum=addition(*cards), total=after.setup["max_card"])
    yield CardEvent("miss", seat, text, data)
    if after.passes == after.setup.players:
        yield CardEvent(
            "stop", None, Message("Nobody has turned over a new card for a whole round: play stops.")
        )


def _look(state: Memory, seat: int, events: Sequence[CardEvent]) -> dict[str, Any]:
    return {
        "places": state.places,
        "gone": ordered([card for place in state.taken if (card := state.places[place]) is not None]),
        "first": state.places[state.face_up[0]] if state.face_up else None,
        "first_is_new": state.news,
        "pairs_won": state.pairs_won,
        "passes": state.passes,
    }


def _actions(view: SeatView) -> list[int]:
    setup, places, gone, first = view.setup, view["places"], view["gone"], view["first"]
    common.check_size(places, "places", len(setup.deck))
    common.check_whole(gone, tuple(partner(setup, card) for card in gone), "gone")
    away = gone if first is None else (*gone, first)
    common.check_whole(places, away, "places")
    common.check_total(2 * sum(view["pairs_won"]), len(gone), "pairs_won")
    checks.integer(view["passes"], named("passes"), 0, setup.players - 1, bad_given)
    if "Z" in gone:
        raise never_won()
    if first in gone:
        raise no_longer_there("first", first)
    if len(places) - len(gone) < 2:
        raise common.game_over("gone")
    return [place for place, card in enumerate(places) if card not in away]


def _show(view: SeatView) -> list[Part]:
    first, width = view["first"], isqrt(len(view["places"]) - 1) + 1
    cells = [
        "." if card in view["gone"] else f"[{place}]" if card is None or card != first else f"*{card}*"
        for place, card in enumerate(view["places"], 1)
    ]
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    parts: list[Part] = [Message("On the table:")]
    parts += [Phrase("".join([cell.rjust(6) for cell in row])) for row in rows]
    parts.append(by_seat((Message("pairs"), view["pairs_won"])))
    if first is not None:
        parts.append(Message("{card} is face up.", card=first))
    if view.to_move == view.player:
        parts.append(Message("Type the number in brackets of the card to turn over."))
    return parts


def _given(view: SeatView) -> dict[str, Any]:
    seen = without(view["places"], view["gone"], [None, view["first"] if view["first_is_new"] else None])
    stated = {name: view[name] for name in ("gone", "pairs_won", "passes", "first")}
    return stated | {"seen": ordered(seen), "to_move": view.player}


def _advised(view: SeatView, answer: Mapping[str, Any]) -> int:
    """Where the hint names no card, it means one that nobody has seen."""
    place: int = view["places"].index(answer["cards"][0] if answer["cards"] else None)
    return place


def _easy(view: SeatView, random: Random) -> int:
    """Takes a pair that it happens to remember, and otherwise tries a card that it does not."""
    places, legal = view["places"], _actions(view)
    recalled: dict[Card, int] = {
        places[place]: place for place in legal if places[place] is not None and random.random() < _RECALL
    }
    for card in recalled if view["first"] is None else [view["first"]]:
        if card != "Z" and (other := partner(view.setup, card)) in recalled:
            return recalled[other]
    return random.choice([place for place in legal if place not in recalled.values()] or legal)


SEATING = Seating(
    _FIELDS,
    _tell,
    _look,
    _actions,
    lambda view, place: Message("flip [{place}]", place=place + 1),
    _show,
    _given,
    _advised,
    _easy,
    every_action=lambda setup, seat: range(len(setup.deck)),
)
