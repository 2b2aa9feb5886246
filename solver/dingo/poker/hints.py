"""All that is known about one hand, in one answer."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from calcula.board.messages import Message, joined
from calcula.solver.dingo.fields import bad_given
from calcula.solver.dingo.poker import betting, hands
from calcula.solver.dingo.poker.game import combination
from calcula.solver.dingo.report import Part, Table, percent
from calcula.solver.dingo.spec import Finding, Request

MOST_TOKENS = 11  # Each one more doubles the time that the betting takes.
_RARE = 0.005


def _bet(bet: str | int) -> Message:
    if isinstance(bet, int):
        return Message("raise to {stake}", stake=bet)
    return Message("fold") if bet == "fold" else Message("call")


def hint(request: Request) -> Finding:
    setup, raises = request.setup, request["raises"]
    rank, terms = hands.own_rank(request), combination(request["hand"])
    if any(stake >= higher for stake, higher in pairwise([*raises, setup["tokens"] + 1])):
        raise bad_given(Message("raises must go up, to {tokens} at most", tokens=setup["tokens"]), "raises")
    equity, discard = hands.equity(request), hands.best_discard(request)
    held = Message("You hold no combination.")
    if terms:
        working = f"{' + '.join(map(str, terms))} = {sum(terms)}"
        held = Message("You hold {type}: {working}.", type=hands.TYPES[hands.type_of(rank)], working=working)
    report: list[Part] = [held, *equity.report, *discard.report]
    answer: dict[str, Any] = {"type": hands.type_of(rank), "terms": terms, **equity.answer, **discard.answer}
    if setup.players > 2 or setup["tokens"] > MOST_TOKENS:
        report.append(
            Message("Betting advice needs two players, and {tokens} tokens at most.", tokens=MOST_TOKENS)
        )
        return Finding("exact", answer, report)
    mix, gap = betting.mix(request, rank, raises)
    rows = [[_bet(bet), percent(round(part, 3), 1)] for bet, part in mix.items() if part >= _RARE]
    report += [
        Message("Before the swap, {bet}.", bet=_bet(max(mix, key=mix.__getitem__))),
        Table([Message("bet"), Message("how often")], rows),
    ]
    note = joined([Message("only the betting is a model"), betting.MODEL])
    return Finding("model", answer | {"betting": mix}, report, {"gap": gap}, note)
