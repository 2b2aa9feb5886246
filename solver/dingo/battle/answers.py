"""What is particular to the battles: captures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import comb

from calcula.board.messages import Message
from calcula.ext.dingo.battle import Battle
from calcula.solver.dingo import common
from calcula.solver.dingo.battle.free_sets import free_sets
from calcula.solver.dingo.cards import Card, Cards, code, mask, without
from calcula.solver.dingo.fields import bad_given
from calcula.solver.dingo.piles import Family, unseen_cards
from calcula.solver.dingo.report import Table, amount, by_seat, chance, large, percent, some
from calcula.solver.dingo.sampling import half_width, sample_note, sampled
from calcula.solver.dingo.spec import Finding, Request

MOST_UNSEEN = 10  # Up to this many cards, every order is played.
_SIZE_OPTIONS = {"add": "max_terms", "double": "factor", "run": "run_length"}


def _kernel(request: Request) -> Battle:
    setup, table = request.setup, request.given.get("table", ())
    rule = setup.game.removeprefix("battle-")
    kernel = Battle(request.pulse, setup.players, rule, setup[_SIZE_OPTIONS[rule]], [*map(code, table)])
    if kernel.captures(mask(table)):
        raise bad_given(Message("table: these cards already hold a combination, and are captured"), "table")
    if len(table) == len(setup.deck):
        raise common.game_over("table")
    return kernel


FAMILY = Family(_kernel, code, Message("cards laid"))


def first_capture(request: Request) -> Finding:
    counts, cards = free_sets(request.setup, _kernel(request)), len(request.setup.deck)
    quiet = [Fraction(count, comb(cards, size)) for size, count in enumerate(counts)]
    expected = None if len(counts) > cards else sum(quiet, Fraction())
    if expected is None:
        headline = Message("This deck holds no combination.")
    else:
        headline = Message("The first capture comes with card {count} on average.", count=amount(expected))
    rows = [
        [size, large(counts[size]) if size < len(counts) else 0, percent(before - after), percent(after)]
        for size, (before, after) in enumerate(pairwise([*quiet, Fraction()][: cards + 1]), 1)
    ]
    header = [Message("cards laid"), Message("free sets"), Message("first capture"), Message("none yet")]
    return Finding(
        "exact", {"free_sets": counts, "expected_cards": expected}, [headline, Table(header, rows)]
    )


def _captures(request: Request, kernel: Battle, candidates: Sequence[Card]) -> Finding:
    """`candidates` are the cards that the next one may be."""
    table: Cards = request["table"]
    cards = [card for card in without(request.setup.deck, table) if kernel.captures(mask([*table, card]))]
    probability = Fraction(sum(card in cards for card in candidates), len(candidates))
    report = [
        Message("Cards that would capture: {cards}.", cards=some(cards)),
        Message("Chance that the next card does: {chance}.", chance=chance(probability)),
    ]
    return Finding("exact", {"cards": cards, "probability": probability}, report)


def capture_chance(request: Request) -> Finding:
    return _captures(request, _kernel(request), without(request.setup.deck, request["table"]))


def hint(request: Request) -> Finding:
    common.check_absent(request.given, "piles", "sizes")
    piles, mover, seed = request["piles"], request["to_move"], request["seed"]
    if piles is None and request["sizes"] is None:
        return capture_chance(request)
    piles = piles or [[None] * size for size in request["sizes"]]
    unseen = unseen_cards(request, piles, "piles" if request["piles"] else "sizes", request["table"])
    kernel = _kernel(request)
    found = _captures(request, kernel, unseen if piles[mover][0] is None else piles[mover][:1])
    samples = request["samples"] if len(unseen) > MOST_UNSEEN else None
    tally = FAMILY.tally(kernel, piles, unseen, mover, samples, seed)
    totals, games = tally.shares(request.setup.players), tally.games
    if samples is None:
        share = [total / games for total in totals]
        answer = {**found.answer, "share": share, "endless": Fraction(tally.endless, games)}
        table = by_seat((Message("share of the win"), map(chance, share)))
        return replace(found, answer=answer, report=[*found.report, table], details={"orders": games})
    rates = {"share": [float(total / games) for total in totals], "endless": tally.endless / games}
    margin = max(half_width(float(total), games) for total in totals)
    return Finding(
        "estimate",
        {**found.answer, **rates, "half_width_95": margin, "samples": games},
        [*found.report, by_seat((Message("share of the win"), [sampled(float(t), games) for t in totals]))],
        {"seed": seed},
        sample_note(games, seed),
        games == samples,
    )
