"""Poker from a seat. Bets are public; a hand is shown only at a showdown, and a discard never."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from calcula.board.messages import Message, Plural, Term
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards, listed, ordered, without
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.poker.game import HAND_SIZE, MOST_SWAPPED, Poker, combination, swaps
from calcula.solver.dingo.poker.hands import held
from calcula.solver.dingo.poker.table import LARGEST_STACK, LARGEST_STAKE, PHASES, PokerTable
from calcula.solver.dingo.reference import Shuffle, changed
from calcula.solver.dingo.report import Part, by_seat
from calcula.solver.dingo.seating import CardEvent, Seating, SeatView
from calcula.solver.dingo.spec import Setup

_RAISES_KEPT = 100  # No field may be longer.
_CHOICES_LISTED = 12


def _counts(name: str, meaning: Message, high: int) -> InputField:
    return InputField(name, "counts", meaning, high=high, per_seat=True, required=True)


_FIELDS = (
    InputField("hand", "cards", Message("Your cards; none once you have folded."), required=True),
    InputField("discards", "cards", Message("The cards that you swapped away in this round."), required=True),
    _counts("tokens", Message("Each seat's tokens, its stake included."), LARGEST_STACK),
    _counts("stakes", Message("What each seat has staked in this round."), LARGEST_STAKE),
    _counts("playing", Message("1 for each seat that is still in the round, and 0 for the others."), 1),
    InputField("opener", "seat", Message("The seat that opened this round."), required=True),
    InputField(
        "phase",
        "choice",
        Message("Betting; matching the stake, after a call; or swapping."),
        choices=PHASES,
        required=True,
    ),
    InputField(
        "raises",
        "counts",
        Message("The stake after each raise of this round, up to the last 100."),
        low=2,
        high=LARGEST_STAKE,
        required=True,
    ),
    _counts("swapped", Message("How many cards each seat has swapped in this round."), MOST_SWAPPED),
    InputField("stock", "integer", Message("How many cards are left to swap with."), high=19, required=True),
    InputField(
        "shown",
        "hands",
        Message("The hands that were shown at the end of the last round, by seat."),
        per_seat=True,
        required=True,
        repeats=True,
    ),
)


def _tell(before: Poker | Shuffle, what: Any, after: Any) -> Iterator[CardEvent]:
    if isinstance(before, Shuffle):
        yield from _tell_deal(after)
        return
    seat, hands = before.mover, before.hands
    if before.phase == "swapping":
        drawn = ordered(before.stock[: len(what)])
        hands = changed(hands, seat, ordered(without(hands[seat], what) + drawn))
        yield _swap(seat, what, drawn)
    elif what == "fold":
        yield CardEvent("fold", seat, Message("Player {player} folds.", player=seat + 1))
    elif what == "call":
        stake = max(before.stakes)
        text = Message("Player {player} calls at {stake}.", player=seat + 1, stake=stake)
        yield CardEvent("call", seat, text, {"stake": stake})
    else:
        text = Message("Player {player} raises to {stake}.", player=seat + 1, stake=what)
        yield CardEvent("raise", seat, text, {"stake": what})
    following: Any = after.waiting if isinstance(after, Shuffle) else after
    if not following.hands:
        yield from _tell_ending(before, hands, following.tokens)


def _tell_deal(state: Poker) -> Iterator[CardEvent]:
    text = Message("New round: everyone stakes 1 token, and player {player} opens.", player=state.opener + 1)
    yield CardEvent("deal", state.opener, text, {"tokens": state.tokens})


def _swap(seat: int, cards: Cards, drawn: Cards) -> CardEvent:
    data = {"count": len(cards)}
    if not cards:
        return CardEvent("swap", seat, Message("Player {player} swaps no card.", player=seat + 1), data)
    told = Message(
        "Player {player} swaps {cards} for {drawn}.",
        player=seat + 1,
        cards=listed(cards),
        drawn=listed(drawn),
    )
    text = Plural(
        "Player {player} swaps {count} card.",
        "Player {player} swaps {count} cards.",
        player=seat + 1,
        count=len(cards),
    )
    secret = CardEvent("swap", seat, told, data | {"cards": cards, "drawn": drawn})
    return CardEvent("swap", seat, text, data, (seat,), secret)


def _tell_ending(before: Poker, hands: Sequence[Cards], tokens: Sequence[int]) -> Iterator[CardEvent]:
    seats, showdown = before.clockwise(before.opener), before.phase == "swapping"
    for seat in seats:
        if showdown and (hand := hands[seat]):
            text = Message(
                "Player {player} shows {cards}: {held}.", player=seat + 1, cards=listed(hand), held=held(hand)
            )
            yield CardEvent("show", seat, text, {"cards": hand, "terms": combination(hand)})
    for seat in seats:
        if taken := tokens[seat] - before.tokens[seat] + before.stakes[seat]:
            text = Plural(
                "Player {player} takes {count} token from the pot, and now has {tokens}.",
                "Player {player} takes {count} tokens from the pot, and now has {tokens}.",
                player=seat + 1,
                count=taken,
                tokens=tokens[seat],
            )
            yield CardEvent("win_pot", seat, text, {"tokens": taken, "showdown": showdown})
    for seat in seats:
        if before.tokens[seat] and not tokens[seat]:
            text = Message("Player {player} has no tokens left, and is out.", player=seat + 1)
            yield CardEvent("out", seat, text)


def _look(state: Poker, seat: int, events: Sequence[CardEvent]) -> dict[str, Any]:
    players = state.setup.players
    hands = state.hands or ((),) * players
    raises: list[int] = []
    shown: list[Cards] = [()] * players
    swapped, discards, this_round = [0] * players, (), bool(state.hands)
    for event in reversed(events):
        if event.type == "deal":
            this_round = False
        elif event.type == "show" and event.player is not None:
            shown[event.player] = event.data["cards"]
        elif not this_round and event.type in ("swap", "fold"):  # The last action of the round before.
            break
        elif event.type == "raise":
            raises.append(event.data["stake"])
        elif event.type == "swap" and event.player is not None:
            swapped[event.player], discards = event.data["count"], event.data.get("cards", discards)
    return {
        "hand": hands[seat],
        "discards": discards,
        "tokens": state.tokens,
        "stakes": state.stakes or (0,) * players,
        "playing": tuple(int(bool(hand)) for hand in hands),
        "opener": state.opener,
        "phase": state.phase,
        "raises": tuple(reversed(raises[:_RAISES_KEPT])),
        "swapped": tuple(swapped),
        "stock": len(state.stock),
        "shown": tuple(shown),
    }


def _table(view: SeatView) -> PokerTable:
    playing = tuple(seat for seat, still_in in enumerate(view["playing"]) if still_in)
    table = PokerTable(view.player, view["opener"], view["phase"], view["tokens"], view["stakes"], playing)
    common.check_size(view["hand"], "hand", HAND_SIZE)
    table.check(len(view.setup.deck), "tokens", "playing")
    return table


def _actions(view: SeatView) -> Sequence[Any]:
    table = _table(view)
    if table.phase == "swapping":
        return swaps(view["hand"], min(MOST_SWAPPED, view["stock"]))
    return ["fold", "call", *table.raises()]


def _label(view: SeatView, action: Any) -> Message:
    if isinstance(action, int):
        return Message("raise to {stake}", stake=action)
    if isinstance(action, str):  # Black Jack's "call" is another word in French.
        return Term("fold", "se coucher") if action == "fold" else Term("call", "payer pour voir")
    return Message("swap {cards}", cards=listed(action)) if action else Message("keep all")


def _show(view: SeatView) -> list[Part]:
    tokens = Message("tokens"), view["tokens"]
    if view.to_move is None:
        return [by_seat(tokens)]
    stakes = [
        stake if still_in else Message("{stake}, folded", stake=stake) if stake else "-"
        for stake, still_in in zip(view["stakes"], view["playing"], strict=True)
    ]
    parts: list[Part] = [by_seat(tokens, (Message("of which staked"), stakes))]
    if view["hand"]:
        parts.append(Message("Your hand: {cards}", cards=listed(view["hand"])))
        parts.append(Message("You hold {held}.", held=held(view["hand"])))
    if view.to_move == view.player and len(actions := _actions(view)) > _CHOICES_LISTED:
        if view["phase"] == "swapping":
            parts.append(Message('Type one or two cards to swap, or "keep all".'))
        else:
            low, high = actions[2], actions[-1]
            parts.append(Message('Type "fold", "call", or a stake from {low} to {high}.', low=low, high=high))
    return parts


def _given(view: SeatView) -> dict[str, Any]:
    table = _table(view)
    return {
        "hand": view["hand"],
        "swaps": min(MOST_SWAPPED, view["stock"]),
        "phase": table.phase,
        "seat": table.seat,
        "opener": table.opener,
        "stacks": table.stacks,
        "stakes": table.stakes,
        "folded": tuple(
            seat for seat, stack in enumerate(table.stacks) if stack and seat not in table.playing
        ),
    }


def _easy(view: SeatView, random: Random) -> Any:
    """Likes a long sum, is too curious to fold often, and swaps any cards that are not in its sum."""
    table, terms = _table(view), combination(view["hand"])
    if table.phase == "swapping":
        spare = [card for card in without(view["hand"], terms, [sum(terms)]) if card != "S"]
        return ordered(random.sample(spare, min(len(spare), view["stock"], random.randint(1, MOST_SWAPPED))))
    owed = table.highest - table.stakes[table.seat]
    if owed > len(terms) and random.random() < 0.6:
        return "fold"
    if (raises := table.raises()) and random.random() < (0.6 if len(terms) > 2 else 0.15):
        return random.choice(raises[:2])
    return "call"


def _every_action(setup: Setup, seat: int) -> list[Any]:
    # No stake passes the poorer of two players' tokens.
    raises = range(2, setup.players * setup["tokens"] // 2 + 1)
    return ["fold", "call", *raises, *swaps(setup.deck, MOST_SWAPPED)]


SEATING = Seating(
    _FIELDS,
    _tell,
    _look,
    _actions,
    _label,
    _show,
    _given,
    advised=lambda view, answer: answer["action"],
    easy=_easy,
    hides_hands=True,
    every_action=_every_action,
    cards_of=lambda view, action: action if isinstance(action, tuple) else None,
)
