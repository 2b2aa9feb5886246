"""The hint: take the table or lay a card, what would take it, and who is likely to win."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import factorial
from typing import Any

from calcula.board.messages import Message
from calcula.ext.dingo.pulse import Stopped
from calcula.solver.dingo import common
from calcula.solver.dingo.battle.answers import FAMILY, capturing_cards
from calcula.solver.dingo.battle.game import combination
from calcula.solver.dingo.battle.words import reason
from calcula.solver.dingo.cards import Card, deck_text, listed, numbers, without
from calcula.solver.dingo.piles import SeatPiles, unseen_cards
from calcula.solver.dingo.reference import changed
from calcula.solver.dingo.report import Part, by_seat
from calcula.solver.dingo.sampling import effort, half_width, sample_note, sampled
from calcula.solver.dingo.spec import Finding, Request

_MOST_UNSEEN = 10
_MOST_WORK = 110_000_000  # Orders played, times the square of the deck's size, which a game's length follows.
_FEWEST_SAMPLES = 100  # A sample that is stopped sooner says nothing.


def wider_run_deck(given: dict[str, Any]) -> dict[str, Any]:
    """A number from outside 1..15 shows that one of the larger decks is in play."""
    shown = numbers([*given["table"], *[card for pile in given["piles"] or () for card in pile]])
    return ({"max_card": 31} if max(shown, default=0) > 15 else {}) | ({"min_card": 0} if 0 in shown else {})


def _laying(request: Request, candidates: Sequence[Card]) -> Finding:
    """`candidates` are the cards that the next one may be."""
    cards = capturing_cards(request)
    probability = Fraction(sum(card in cards for card in candidates), len(candidates))
    report: list[Part] = [Message("Lay your next card.")]
    if len(candidates) == 1 and probability:
        why = reason(request.setup, (*request["table"], *candidates))
        report = [Message("Lay your {card}, and take the table: {sum}.", card=candidates[0], sum=why)]
    elif cards:
        report.append(Message("These cards would take the table: {cards}.", cards=listed(cards)))
        report.append(Message("Chance that yours does: {chance}.", chance=request.chance(probability)))
    else:
        report.append(Message("No card can take the table yet."))
    return Finding("exact", {"best": "lay", "cards": cards, "probability": probability}, report)


def _with_shares(found: Finding, request: Request, piles: SeatPiles, unseen: Sequence[Card]) -> Finding:
    setup, seed, title = request.setup, request["seed"], Message("chance to win")
    work = factorial(len(unseen)) * len(setup.deck) ** 2
    is_small = len(unseen) <= _MOST_UNSEEN and work <= _MOST_WORK * effort(request)
    samples = None if is_small else request["samples"]
    try:
        tally = FAMILY.tally(FAMILY.kernel(request), piles, unseen, request["to_move"], samples, seed)
    except Stopped:
        return replace(found, complete=False)
    totals, games = tally.shares(setup.players), tally.games
    if samples is None:
        share = [total / games for total in totals]
        answer = {**found.answer, "share": share, "endless": Fraction(tally.endless, games)}
        table = by_seat((title, map(request.chance, share)))
        return replace(found, answer=answer, report=[*found.report, table], details={"orders": games})
    if games < min(samples, _FEWEST_SAMPLES):
        return replace(found, complete=False)
    rates = {"share": [float(total / games) for total in totals], "endless": tally.endless / games}
    margin = max(half_width(float(total), games) for total in totals)
    return Finding(
        "estimate",
        {**found.answer, **rates, "half_width_95": margin, "samples": games},
        [*found.report, by_seat((title, [sampled(float(total), games, 0) for total in totals]))],
        {"seed": seed},
        sample_note(games, seed),
        games == samples,
    )


def hint(request: Request) -> Finding:
    common.check_absent(request.given, "piles", "sizes")
    setup, table, mover = request.setup, request["table"], request["to_move"]
    piles, name = request["piles"], "piles"
    if request["sizes"] is not None:
        piles, name = [[None] * size for size in request["sizes"]], "sizes"
    values, super_mat = combination(setup, table)
    if values:  # The chances are those once the mover has taken the table.
        request = replace(request, given=request.given | {"table": ()})
        if piles is not None:
            common.check_total(sum(map(len, piles)), len(setup.deck) - len(table), name)
            piles = changed(piles, mover, (*piles[mover], *table))
    hidden = without(setup.deck, table)
    unseen = hidden if piles is None else unseen_cards(request, piles, name, request["table"])
    if values:
        report = [
            Message("Take them: {sum}.", sum=reason(setup, table)),
            Message("Put all the cards under your pile, and play again."),
        ]
        found = Finding("exact", {"best": "take", "values": values, "super_mat": super_mat}, report)
    else:
        found = _laying(request, unseen if piles is None or piles[mover][0] is None else piles[mover][:1])
    if piles is not None:
        found = _with_shares(found, request, piles, unseen)
    if request.assumed:
        told = Message(
            "These cards need a larger deck: it is taken to be {deck}.", deck=deck_text(setup.deck)
        )
        kind = "model" if found.kind == "exact" else found.kind
        found = replace(found, kind=kind, report=[*found.report, told])
    return found
