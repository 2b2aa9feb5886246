"""The hint: the bet or the swap to make now, and what is known about the hand."""

from __future__ import annotations

from dataclasses import replace
from math import inf
from typing import Any

from calcula.board.messages import Message, Plural, joined
from calcula.ext.dingo.poker import HiddenHands
from calcula.ext.dingo.pulse import Pulse, Stopped
from calcula.solver.dingo.cards import Cards, listed, mask, without
from calcula.solver.dingo.poker import bets, betting, hands
from calcula.solver.dingo.poker.game import combination, rank
from calcula.solver.dingo.poker.table import PokerTable, read_table
from calcula.solver.dingo.report import Part, percent
from calcula.solver.dingo.sampling import sample_note
from calcula.solver.dingo.spec import Finding, Request

_SAMPLES = 2000
_HURRIED_SAMPLES = 200


def hint(request: Request) -> Finding:
    # The exact figures take milliseconds, so a request to stop only shortens what follows them.
    steady = replace(request, pulse=Pulse(None, inf))
    own, terms = hands.own_rank(steady), combination(request["hand"])
    table, values = read_table(request), hands.swap_values(steady)
    answer = {"type": hands.type_of(own), "terms": terms} | hands.chances(steady) | hands.best_swaps(values)
    complete, details = True, {}
    try:
        request.pulse.check()
        if betting.covers(request):
            answer["betting"], details["gap"] = betting.mix(request, own)
    except Stopped:
        complete = False
    if table.phase == "swapping":
        advice = _swap_advice(request, table, values, hands.held(request["hand"]))
    else:
        advice = _bet_advice(steady, table, values, hands.held(request["hand"]), complete)
    return replace(
        advice, answer={**advice.answer, **answer}, details={**advice.details, **details}, complete=complete
    )


def _best_swap(values: hands.SwapValues, most: int) -> Cards:
    return max((cards for cards in values if len(cards) <= most), key=values.__getitem__)


def _swap_advice(request: Request, table: PokerTable, values: hands.SwapValues, held: Message) -> Finding:
    cards = _best_swap(values, len(request.setup.deck) - table.dealt())
    report: list[Part] = [Message("Keep all your cards: you hold {held}.", held=held)]
    if rank(without(request["hand"], cards)) < rank(request["hand"]):
        report = [Message("Swap {cards}: give up {held}, for a better sum.", cards=listed(cards), held=held)]
    elif cards:
        report = [Message("Swap {cards}: you hold {held}.", cards=listed(cards), held=held)]
    report.append(Message("Your hand now beats {part} of all hands.", part=request.chance(values[()])))
    if cards:
        report.append(Message("The swap makes that {part}, on average.", part=request.chance(values[cards])))
    note = Message("the swap that leaves the strongest hand on average, whatever the others have bet")
    return Finding("model", {"action": cards}, report, note=note)


def _headline(bet: bets.PokerBet, held: Message) -> Message:
    if bet == "fold":
        return Message("Fold: you hold {held}.", held=held)
    if bet == "call":
        return Message("Call: you hold {held}.", held=held)
    return Message("Raise to {stake}: you hold {held}.", stake=bet, held=held)


def _bet_advice(
    request: Request, table: PokerTable, values: hands.SwapValues, held: Message, complete: bool
) -> Finding:
    deck, hand, samples = request.setup.deck, request["hand"], _SAMPLES if complete else _HURRIED_SAMPLES
    allowed = table.allowances(len(deck))
    swap = _best_swap(values, allowed[table.seat])
    hidden = HiddenHands(
        mask(without(hand, swap)),
        mask(without(deck, hand)),
        [allowed[seat] for seat in table.rivals],
        *hands.strengths_of(request),
        samples,
        request["seed"],
    )
    share, margin = bets.weigh(hidden, table)
    gains = bets.bet_values(hidden, table)
    bet = bets.best_bet(gains)
    report: list[Part] = [_headline(bet, held)]
    if bet != "fold":
        later = Message("When it is time to swap, swap {cards}.", cards=listed(swap))
        report.append(later if swap else Message("When it is time to swap, keep all your cards."))
    if owed := table.highest - table.stakes[table.seat]:
        report.append(
            Plural(
                "To call costs {count} more token, and the pot holds {pot}.",
                "To call costs {count} more tokens, and the pot holds {pot}.",
                count=owed,
                pot=sum(table.stakes),
            )
        )
    elif bet == "call":
        report.append(Message("To call costs nothing more."))
    # No sample proves a certainty.
    chance = percent(min(max(share, 1 / samples), 1 - 1 / samples), 0)
    report.append(Message("If nobody else folds, your chance to win the pot is {chance}.", chance=chance))
    details: dict[str, Any] = {
        "bets": [{"bet": bet, "gain": gain, "half_width_95": width} for bet, (gain, width) in gains.items()],
        "samples": samples,
    }
    note = [
        Message("give or take {margin}", margin=percent(max(margin, 0.01), 0)),
        Message("a player who raises is taken to have a good hand, most of the time"),
        sample_note(samples, request["seed"]),
    ]
    answer = {"action": bet, "showdown_share": share, "half_width_95": margin}
    return Finding("estimate", answer, report, details, joined(note))
