"""Coucou from a seat. Every move is made in the open, so a card that was once on top stays known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from calcula.board.messages import Message
from calcula.solver.dingo.cards import listed
from calcula.solver.dingo.cuckoo.game import Cuckoo, why_it_fits
from calcula.solver.dingo.fields import InputField, bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.piles import PILES, SeatPiles, check_piles
from calcula.solver.dingo.report import Part, by_seat
from calcula.solver.dingo.seating import CardEvent, Seating, SeatView

if TYPE_CHECKING:
    from random import Random

    from calcula.solver.dingo.spec import Setup

PLACED = InputField("placed", "flag", Message("The mover has already placed a card this turn."), False)
_FIELDS = (
    replace(
        PILES,
        help=Message("Each seat's pile, top first, with the cards that have been on top."),
        required=True,
    ),
    replace(PLACED, default=None, required=True),
)


def actions_at(setup: Setup, piles: SeatPiles, mover: int, name: str = "piles") -> Sequence[Any]:
    """What the mover may do. It refuses piles that no game could give, as a fault of the given `name`."""
    check_piles(setup, piles, name)
    tops: Any = tuple((pile[0],) for pile in piles)
    if (None,) in tops:
        message = Message("{field}: every top card is face up, and must be named", field=named(name))
        raise bad_given(message, name)
    return Cuckoo(setup, tops, mover=mover).actions()


def _tell(before: Any, what: Any, after: Cuckoo) -> Iterator[CardEvent]:
    if not isinstance(before, Cuckoo):
        tops = tuple(pile[0] for pile in after.piles)
        text = Message("The cards are dealt. The piles show {cards}.", cards=listed(tops))
        yield CardEvent("deal", None, text, {"tops": tops})
        return
    seat, pile = before.mover, after.piles[before.mover]
    if what != "pass":
        card, under = after.piles[what][:2]
        text = Message(
            "Player {player} puts {card} on player {other}'s {top}: {reason}.",
            player=seat + 1,
            card=card,
            other=what + 1,
            top=under,
            reason=why_it_fits(card, under),
        )
        yield CardEvent("place", seat, text, {"card": card, "target": what, "on": under})
        if pile:
            text = Message("Player {player} now shows {card}.", player=seat + 1, card=pile[0])
            yield CardEvent("uncover", seat, text, {"card": pile[0]})
    elif before.placed:
        text = Message(
            "Player {player} cannot place {card}: the turn is over.", player=seat + 1, card=pile[0]
        )
        yield CardEvent("pass", seat, text, {"card": pile[0]})
    else:
        stuck = before.piles[seat][0]
        text = Message(
            "Player {player} cannot place {stuck}, and brings {card} up from the bottom.",
            player=seat + 1,
            stuck=stuck,
            card=pile[0],
        )
        if len(pile) == 1:
            text = Message(
                "Player {player} cannot place their last card, {card}.", player=seat + 1, card=stuck
            )
        yield CardEvent("bring_up", seat, text, {"card": pile[0], "on": stuck})


def _look(state: Cuckoo, seat: int, events: Sequence[CardEvent]) -> dict[str, Any]:
    known: set[object] = {pile[0] for pile in state.piles if pile}
    for event in events:
        known.update(event.data.get("tops") or (event.data.get("card"), event.data.get("on")))
        if len(known) > len(state.setup.deck):  # Every card, and None: a long game need not be read through.
            break
    piles = tuple(tuple(card if card in known else None for card in pile) for pile in state.piles)
    return {"piles": piles, "placed": state.placed}


def _actions(view: SeatView) -> Sequence[Any]:
    return actions_at(view.setup, view["piles"], view.player)


def _label(view: SeatView, action: Any) -> Message:
    if action != "pass":
        return Message("play on {top}", top=view["piles"][action][0])
    if view["placed"] or len(view["piles"][view.player]) == 1:
        return Message("end your turn")
    return Message("bring up your bottom card")


def _show(view: SeatView) -> list[Part]:
    piles = view["piles"]
    tops = [pile[0] if pile else "-" for pile in piles]
    table = by_seat((Message("top card"), tops), (Message("cards"), map(len, piles)))
    if not piles[view.player]:
        return [table]
    return [Message("Your card: {card}", card=tops[view.player]), table]


def _easy(view: SeatView, random: Random) -> Any:
    """Looks for a neighbouring number before thinking of C or S, and otherwise takes any pile."""
    legal = _actions(view)
    plain = [seat for seat in legal if seat != "pass" and isinstance(view["piles"][seat][0], int)]
    return random.choice(plain or legal)


SEATING = Seating(
    _FIELDS,
    _tell,
    _look,
    _actions,
    _label,
    _show,
    given=lambda view: {"piles": view["piles"], "to_move": view.player, "placed": view["placed"]},
    advised=lambda view, answer: answer["best"],
    easy=_easy,
    every_action=lambda setup, seat: [
        "pass",
        *[(seat + step) % setup.players for step in range(1, setup.players)],
    ],
)
