"""What is particular to the battles: captures."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from math import comb

from calcula.board.messages import Message
from calcula.ext.dingo.battle import Battle
from calcula.solver.dingo import common
from calcula.solver.dingo.battle.free_sets import free_sets
from calcula.solver.dingo.battle.seat import check_uncaptured
from calcula.solver.dingo.cards import Card, code, mask, without
from calcula.solver.dingo.piles import Family
from calcula.solver.dingo.report import Table, amount, chance, large, percent, some
from calcula.solver.dingo.spec import Finding, Request

_SIZE_OPTIONS = {"add": "max_terms", "double": "factor", "run": "run_length"}


def _kernel(request: Request) -> Battle:
    setup, table = request.setup, request.given.get("table", ())
    rule = setup.game.removeprefix("battle-")
    check_uncaptured(setup, table)
    if len(table) == len(setup.deck):
        raise common.game_over("table")
    return Battle(request.pulse, setup.players, rule, setup[_SIZE_OPTIONS[rule]], [*map(code, table)])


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


def capturing_cards(request: Request) -> list[Card]:
    table, kernel = request["table"], _kernel(request)
    return [card for card in without(request.setup.deck, table) if kernel.captures(mask([*table, card]))]


def capture_chance(request: Request) -> Finding:
    cards = capturing_cards(request)
    probability = Fraction(len(cards), len(request.setup.deck) - len(request["table"]))
    report = [
        Message("Cards that would capture: {cards}.", cards=some(cards)),
        Message("Chance that the next card does: {chance}.", chance=chance(probability)),
    ]
    return Finding("exact", {"cards": cards, "probability": probability}, report)
