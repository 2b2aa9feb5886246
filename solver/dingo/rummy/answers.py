"""The census of hands, the race of a lone player, and the open deal."""

from __future__ import annotations

from fractions import Fraction
from math import comb, perm

from calcula.board.messages import Message, Plural
from calcula.ext.dingo.pulse import Stopped
from calcula.ext.dingo.race import Race
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import code, mask, without
from calcula.solver.dingo.fields import bad_option, missing
from calcula.solver.dingo.report import Table, chance, large
from calcula.solver.dingo.rummy.game import HAND_SIZES, Rummy
from calcula.solver.dingo.rummy.lone_race import MODEL, LoneRace, within
from calcula.solver.dingo.spec import Finding, Request

_STEPS = 500_000_000  # Of the open deal, at one depth.


def _hand_size(request: Request) -> int:
    return HAND_SIZES[request.setup["variant"]]


def _kernel(request: Request) -> Race:
    return LoneRace(request).kernel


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


def _race_of_all_hands(request: Request) -> Finding:
    if request["top"] is not None or request["dead"] is not None:
        raise missing("hand")
    size, unseen = _hand_size(request), len(request.setup.deck) - _hand_size(request)
    turns, hands = min(request["turns"], unseen), comb(len(request.setup.deck), size)
    request.within_limit(hands * sum(comb(unseen, j) for j in range(turns)))
    kernel = _kernel(request)
    failures = kernel.failures(0, mask(request.setup.deck), turns)[0] if turns else hands - kernel.census()
    probability = 1 - Fraction(failures, hands * perm(unseen, turns))
    headline = Message(
        "{goal}, over all hands: {chance}.", goal=within(request["turns"]), chance=chance(probability)
    )
    return Finding("model", {"probability": probability}, [headline], note=MODEL)


def race(request: Request) -> Finding:
    hand, top, turns = request["hand"], request["top"], request["turns"]
    if hand is None:
        return _race_of_all_hands(request)
    common.check_size(hand, "hand", _hand_size(request))
    lone, unseen = LoneRace(request), without(request.setup.deck, hand, [top], request["dead"] or ())
    request.pulse.stage(0, 1 if top is None else 0.6)
    values = {"draw": lone.chance(hand, unseen, turns)}
    rows = [[Message("draw from the stock"), chance(values["draw"])]]
    if top is not None and turns:
        request.pulse.stage(0.6, 1)
        values["take"] = max(lone.discards((*hand, top), unseen, turns - 1).values())
        rows.append([Message("take {card}", card=top), chance(values["take"])])
    headline = Message("{goal}: {chance}.", goal=within(turns), chance=chance(max(values.values())))
    return Finding("model", values, [headline, Table([Message("choice"), within(turns)], rows)], note=MODEL)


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
        "Player {player} forces Rami in {count} turn, in all.",
        "Player {player} forces Rami in {count} turns, in all.",
        player=winners[0] + 1,
        count=searched,
    )
    return Finding("exact", {"winner": winners[0], "turns": searched}, [headline])
