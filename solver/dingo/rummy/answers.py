"""The census of hands, the race of a lone player, and the open deal."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations
from math import comb, perm

from calcula.board.messages import Message, Plural
from calcula.ext.dingo.pulse import Stopped
from calcula.ext.dingo.race import Race
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, Cards, code, mask, ordered, without
from calcula.solver.dingo.fields import bad_option, missing
from calcula.solver.dingo.report import Part, Table, chance, large
from calcula.solver.dingo.rummy.game import HAND_SIZES, Rummy, is_rami
from calcula.solver.dingo.spec import Finding, Request

_MODEL = Message("a lone player draws evenly from the unseen cards, and discards never return")
_STEPS = 500_000_000  # Of the open deal, at one depth.


def _hand_size(request: Request) -> int:
    return HAND_SIZES[request.setup["variant"]]


def _kernel(request: Request) -> Race:
    return Race(request.pulse, request.setup["max_card"] + 1, _hand_size(request))


def census(request: Request) -> Finding:
    ramis, hands = _kernel(request).census(), comb(len(request.setup.deck), _hand_size(request))
    headline = Plural(
        "{ramis} of the {hands} hands is a Rami: {chance}.",
        "{ramis} of the {hands} hands are a Rami: {chance}.",
        count=ramis,
        ramis=large(ramis),
        hands=large(hands),
        chance=chance(Fraction(ramis, hands)),
    )
    return Finding("exact", {"rami_hands": ramis, "hands": hands}, [headline])


def _unseen(request: Request) -> Cards:
    return without(request.setup.deck, request["hand"], [request["top"]], request["dead"] or ())


def _chances(request: Request, kernel: Race, cards: Cards, turns: int) -> dict[Cards, Fraction]:
    """The chance of Rami within so many draws, for each hand among these cards."""
    unseen, size = _unseen(request), _hand_size(request)
    hands, turns = list(combinations(cards, size)), min(turns, len(unseen))
    if not turns:
        return {hand: Fraction(is_rami(hand)) for hand in hands}
    request.within_limit(sum(comb(len(unseen), j) * comb(len(cards) + j, size) for j in range(turns)))
    failures = kernel.failures(mask(cards), mask(unseen), turns)
    return {hand: 1 - Fraction(failures[mask(hand)], perm(len(unseen), turns)) for hand in hands}


def _discards(request: Request, kernel: Race, cards: Cards) -> dict[Card, Fraction]:
    """The chance after each discard of this turn, best first; of equals, the one that wins soonest."""
    left = request["turns"] - 1
    chances = {turns: _chances(request, kernel, ordered(cards), turns) for turns in (0, min(left, 1), left)}
    hands = sorted(chances[0], key=lambda hand: [chances[k][hand] for k in (left, *chances)], reverse=True)
    return {without(cards, hand)[0]: chances[left][hand] for hand in hands}


def _within(request: Request) -> Message:
    return Plural("Rami within {count} turn", "Rami within {count} turns", count=request["turns"])


def _race_of_all_hands(request: Request) -> Finding:
    if request["top"] is not None or request["dead"] is not None:
        raise missing("hand")
    size, unseen = _hand_size(request), len(request.setup.deck) - _hand_size(request)
    turns, hands = min(request["turns"], unseen), comb(len(request.setup.deck), size)
    request.within_limit(hands * sum(comb(unseen, j) for j in range(turns)))
    kernel = _kernel(request)
    failures = kernel.failures(0, mask(request.setup.deck), turns)[0] if turns else hands - kernel.census()
    probability = 1 - Fraction(failures, hands * perm(unseen, turns))
    headline = Message("{goal}, over all hands: {chance}.", goal=_within(request), chance=chance(probability))
    return Finding("model", {"probability": probability}, [headline], note=_MODEL)


def _first_half(request: Request) -> tuple[dict[str, Fraction], dict[Card, Fraction], Table]:
    """The chances on drawing and on taking, those of each discard after taking, and a table of the former."""
    kernel, hand, top, turns = _kernel(request), request["hand"], request["top"], request["turns"]
    request.pulse.stage(0, 1 if top is None else 0.6)
    values = {"draw": _chances(request, kernel, hand, turns)[hand]}
    request.pulse.stage(0.6, 1)
    discards = _discards(request, kernel, (*hand, top)) if top is not None and turns else {}
    rows = [[Message("draw from the stock"), chance(values["draw"])]]
    if discards:
        values["take"] = max(discards.values())
        rows.append([Message("take {card}", card=top), chance(values["take"])])
    return values, discards, Table([Message("choice"), _within(request)], rows)


def race(request: Request) -> Finding:
    if request["hand"] is None:
        return _race_of_all_hands(request)
    common.check_size(request["hand"], "hand", _hand_size(request))
    values, _, table = _first_half(request)
    headline = Message("{goal}: {chance}.", goal=_within(request), chance=chance(max(values.values())))
    return Finding("model", values, [headline, table], note=_MODEL)


def _discard_table(request: Request, discards: dict[Card, Fraction]) -> Table:
    return Table([Message("discard"), _within(request)], [[card, chance(p)] for card, p in discards.items()])


def hint(request: Request) -> Finding:
    hand, size = request["hand"], _hand_size(request)
    common.check_size(hand, "hand", size, size + 1)
    if len(hand) > size:
        discards = _discards(request, _kernel(request), hand)
        card = next(iter(discards))
        report: list[Part] = [Message("Discard {card}.", card=card), _discard_table(request, discards)]
        return Finding("model", {"discard": card, "discards": discards}, report, note=_MODEL)
    values, discards, table = _first_half(request)
    if is_rami(hand):
        return Finding("model", {"best": None, **values}, [Message("You already have a Rami.")], note=_MODEL)
    if not discards or values["take"] < values["draw"] or not values["take"]:
        report = [Message("Draw from the stock, then ask again with the new card in your hand."), table]
        return Finding("model", {"best": "draw", **values}, report, note=_MODEL)
    card = next(iter(discards))
    headline = Message("Take {top}, and discard {card}.", top=request["top"], card=card)
    answer = {"best": "take", **values, "discard": card, "discards": discards}
    return Finding("model", answer, [headline, table, _discard_table(request, discards)], note=_MODEL)


def open_deal(request: Request) -> Finding:
    if request.setup.players != 2:
        raise bad_option(Message("{question} is for two players", question="open_deal"), "players")
    common.check_whole(request["deck"], request.setup.deck, "deck")
    start, kernel = Rummy(request.setup).dealt(request["deck"]), _kernel(request)
    hands, cards = [*map(mask, start.hands)], [*map(code, start.pile + start.stock)]
    winners, searched, complete = start.winners(), 0, True
    try:
        while winners is None and searched < request["horizon"]:
            request.pulse.check(3.0 ** (searched - request["horizon"]))
            if kernel.forced_within(hands, cards, searched + 1, _STEPS):
                winners = (searched % 2,)
            searched += 1
    except Stopped:
        complete = False
    if winners is None:
        headline = Plural(
            "Nobody can force Rami within {count} turn.",
            "Nobody can force Rami within {count} turns.",
            count=searched,
        )
        answer = {"winner": None, "turns": None, "undecided": True}
        return Finding("undecided", answer, [headline], {"searched": searched}, complete=complete)
    headline = Plural(
        "Seat {seat} forces Rami in {count} turn, in all.",
        "Seat {seat} forces Rami in {count} turns, in all.",
        seat=winners[0],
        count=searched,
    )
    return Finding("exact", {"winner": winners[0], "turns": searched}, [headline])
