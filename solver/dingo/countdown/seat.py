"""Black soustractions from a seat. Hands are secret, but dropping out shows that no card fits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import dealt_sizes, listed, numbers, ordered, without
from calcula.solver.dingo.countdown.game import (
    MAX_COUNT,
    CardPlay,
    Countdown,
    calculine_values,
    card_and_value,
    play_name,
    plays,
    subtraction,
)
from calcula.solver.dingo.fields import InputField, bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.report import Part, by_seat
from calcula.solver.dingo.seating import CardEvent, Seating, SeatView
from calcula.solver.dingo.spec import Setup

if TYPE_CHECKING:
    from random import Random

OUT_AT = InputField(
    "out_at",
    "counts",
    Message("The count at which each seat dropped out, or 0 if it is still in."),
    high=MAX_COUNT,
    per_seat=True,
)
_FIELDS = (
    common.HAND,
    InputField("count", "integer", Message("The count now."), high=MAX_COUNT, required=True),
    InputField("played", "cards", Message("The cards played so far, by everyone."), required=True),
    replace(common.SIZES, required=True),
    replace(OUT_AT, required=True),
)
_MOST_LISTED = 12  # The terminal lists no more choices than this.


def _dropped(state: Countdown) -> list[int]:
    """The seats that have been passed over, which have played fewer cards than they have had turns."""
    dealt = dealt_sizes(len(state.setup.deck), state.setup.players)
    spent = [size - len(hand) for size, hand in zip(dealt, state.hands, strict=True)]
    if not state.count:  # The turn did not move on from the winner.
        assert state.last is not None
        mover, rounds = state.last, spent[state.last] - 1
    elif state.winners() is None:
        mover, rounds = state.mover, spent[state.mover]
    else:
        return [*range(len(spent))]
    return [seat for seat, cards in enumerate(spent) if cards < rounds + (seat < mover)]


def _tell(before: Any, what: Any, after: Countdown) -> Iterator[CardEvent]:
    if isinstance(before, Countdown):
        (card, value), seat = card_and_value(what), before.mover
        text = Message(
            "Player {player} plays {card}: {sum}.",
            player=seat + 1,
            card=play_name(what),
            sum=subtraction(before.count, what),
        )
        yield CardEvent("play", seat, text, {"card": card, "value": value, "count": after.count})
        first, out = seat + 1, without(_dropped(after), _dropped(before))
    else:
        text = Message("The cards are dealt. The count starts at {count}.", count=after.count)
        yield CardEvent("deal", None, text, {"count": after.count})
        first, out = 0, tuple(_dropped(after))
    for seat in after.clockwise(first):
        if seat not in out:
            continue
        if after.hands[seat]:
            text = Message(
                "Player {player} has no card to take from {count}, and drops out.",
                player=seat + 1,
                count=after.count,
            )
        else:
            text = Message("Player {player} has no cards left, and drops out.", player=seat + 1)
        yield CardEvent("drop_out", seat, text, {"count": after.count})
    if after.count and (winners := after.winners()):
        text = Message("Nobody can play any more, and player {player} played last.", player=winners[0] + 1)
        yield CardEvent("last_to_play", winners[0], text)


def _look(state: Countdown, seat: int, events: Sequence[CardEvent]) -> dict[str, Any]:
    told = {event.player: event.data["count"] for event in events if event.type == "drop_out"}
    dropped = _dropped(state)
    return {
        "hand": state.hands[seat],
        "count": state.count,
        "played": ordered(without(state.setup.deck, *state.hands)),
        "sizes": tuple(map(len, state.hands)),
        # Without its event, all that is known is that a player dropped out no later than now.
        "out_at": tuple(
            told.get(other, state.count or 1) if other in dropped else 0 for other in range(len(state.hands))
        ),
    }


def _actions(view: SeatView) -> list[CardPlay]:
    common.check_size(view["hand"], "hand", view["sizes"][view.player])
    common.check_total(sum(view["sizes"]), len(view.setup.deck) - len(view["played"]), "sizes")
    if not view["count"]:
        raise common.game_over("count")
    legal = plays(view.setup, view["hand"], view["count"])
    if not legal or view["out_at"][view.player]:
        raise bad_given(Message("{field}: this player has dropped out", field=named("hand")), "hand")
    return legal


def _show(view: SeatView) -> list[Part]:
    sizes = [
        Message("{size} (dropped out)", size=size) if out else size
        for size, out in zip(view["sizes"], view["out_at"], strict=True)
    ]
    parts: list[Part] = [
        Message("The count is {count}.", count=view["count"]),
        by_seat((Message("cards"), sizes)),
        Message("Your hand: {cards}", cards=listed(view["hand"]) or "-"),
    ]
    legal = _actions(view) if view.to_move == view.player else []
    if len(legal) > _MOST_LISTED:
        if isinstance(legal[-1], int):
            parts.append(Message("Type a card, such as {card}.", card=legal[0]))
        else:
            _, value = card_and_value(legal[-2])
            parts.append(Message("Type a card, or C and its value, such as C {value}.", value=value))
    return parts


def _given(view: SeatView) -> dict[str, Any]:
    from_me = {name: (*view[name][view.player :], *view[name][: view.player]) for name in ("sizes", "out_at")}
    return {name: view[name] for name in ("hand", "played", "count")} | from_me


def _easy(view: SeatView, random: Random) -> CardPlay:
    """Sees a card that reaches 0, keeps C for that, and otherwise plays any card."""
    legal = _actions(view)
    finishing = [play for play in legal if card_and_value(play)[1] == view["count"]]
    return random.choice(finishing or [play for play in legal if isinstance(play, int)] or legal)


def _every_action(setup: Setup, seat: int) -> list[Any]:
    wild = [("C", value) for value in calculine_values(setup) if "C" in setup.deck]
    return [*numbers(setup.deck), *wild]


SEATING = Seating(
    _FIELDS,
    _tell,
    _look,
    _actions,
    label=lambda view, action: Message("play {card}", card=play_name(action)),
    show=_show,
    given=_given,
    advised=lambda view, answer: answer["best"],
    easy=_easy,
    hides_hands=True,
    every_action=_every_action,
    cards_of=lambda view, action: action[:1] if isinstance(action, tuple) else (action,),
)
