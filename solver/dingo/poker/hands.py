"""The exact questions about hands: their census, their strength, their equity and their best swap."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, inf
from typing import Any, TypeAlias

from calcula.board.messages import Message, Phrase, Plural
from calcula.ext.dingo.poker import ranks, total_best_strength
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards, listed, mask, numbers, without
from calcula.solver.dingo.poker.game import HAND_SIZE, combination, swaps
from calcula.solver.dingo.report import Part, Table, chance, large, percent
from calcula.solver.dingo.spec import Finding, Request

SwapValues: TypeAlias = dict[Cards, Fraction]

TYPES = {
    "nothing": Message("nothing"),
    "pair": Message("pair (a sum of 2)"),
    "trips": Message("trips (a sum of 3)"),
    "quads": Message("quads (a sum of 4)"),
    "quint": Message("quint (a sum of 5)"),
}
_RANKS_OF_A_TYPE = 32
_DISCARDS_SHOWN = 5
_censuses: dict[Cards, dict[int, int]] = {}


def rank_counts(request: Request) -> Mapping[int, int]:
    """How many hands have each rank, weakest first. It is kept, since nearly every question starts here."""
    deck = request.setup.deck
    if deck not in _censuses:
        _censuses[deck] = ranks(request.pulse, 0, mask(deck))
    return _censuses[deck]


def own_rank(request: Request) -> int:
    common.check_size(request["hand"], "hand", HAND_SIZE)
    return next(iter(ranks(request.pulse, mask(request["hand"]), 0)))


def type_of(rank: int) -> str:
    return list(TYPES)[rank // _RANKS_OF_A_TYPE]


def held(hand: Cards) -> Message:
    """The hand's combination as a sum, and what S is worth in it."""
    if not (terms := combination(hand)):
        return Message("no sum")
    working = f"{' + '.join(map(str, terms))} = {sum(terms)}"
    for value in Counter([*terms, sum(terms)]) - Counter(numbers(hand)):
        return Message("{working} (S is {value})", working=working, value=value)
    return Phrase(working)


def strengths_of(request: Request) -> tuple[dict[int, int], int]:
    """Each rank's strength, and the denominator of them all."""
    counts = rank_counts(request)
    reached = zip(counts.items(), accumulate(counts.values()), strict=True)
    return {rank: 2 * total - count for (rank, count), total in reached}, 2 * sum(counts.values())


def census(request: Request) -> Finding:
    counts = rank_counts(request)
    hands = sum(counts.values())
    by_type = {name: sum(count for rank, count in counts.items() if type_of(rank) == name) for name in TYPES}
    rows = [[TYPES[name], large(count), percent(count / hands)] for name, count in by_type.items()]
    report: list[Part] = [
        Plural(
            "{hands} hands fall into {count} rank.",
            "{hands} hands fall into {count} ranks.",
            hands=large(hands),
            count=len(counts),
        ),
        Table([Message("best combination"), Message("hands"), Message("of all hands")], rows),
    ]
    return Finding("exact", {"hands": hands, **by_type, "distinct_ranks": len(counts)}, report)


def swap_values(request: Request) -> SwapValues:
    """The expected strength after each swap."""
    hand = request["hand"]
    common.check_size(hand, "hand", HAND_SIZE)
    strengths, whole = strengths_of(request)
    unseen, values = without(request.setup.deck, hand), {}
    own, others = mask(hand), mask(unseen)
    for cards in swaps(hand, request["swaps"]):
        counts = ranks(request.pulse, own ^ mask(cards), others)
        total = sum([strengths[rank] * count for rank, count in counts.items()])
        values[cards] = Fraction(total, whole * comb(len(unseen), len(cards)))
    return values


def best_swaps(values: SwapValues) -> dict[str, Any]:
    strength = max(values.values())
    best = [cards for cards, value in values.items() if value == strength]
    return {"best": best, "strength": strength, "strength_if_kept": values[()]}


def best_discard(request: Request) -> Finding:
    values = swap_values(request)
    ranking = sorted(values, key=values.__getitem__, reverse=True)
    best = ranking[0]
    shown = dict.fromkeys([*ranking[:_DISCARDS_SHOWN], ()])
    rows = [[listed(cards) or Message("nothing"), percent(values[cards])] for cards in shown]
    return Finding(
        "exact",
        best_swaps(values),
        [
            Message("Swap {cards}.", cards=listed(best)) if best else Message("Keep all your cards."),
            Table([Message("swap"), Message("expected strength")], rows),
        ],
        {"discards": [{"cards": cards, "strength": values[cards]} for cards in ranking]},
    )


def mean_best_strength(request: Request) -> Finding:
    request.pulse.stage(0, 0.1)
    strengths, whole = strengths_of(request)
    request.pulse.stage(0.1, 1)
    cards = len(request.setup.deck)
    total, unseen = total_best_strength(request.pulse, cards - 1, strengths), cards - HAND_SIZE
    mean = Fraction(total, whole * comb(cards, HAND_SIZE) * unseen * (unseen - 1))
    headline = Message("The best swap lifts the mean strength from 50% to {strength}.", strength=chance(mean))
    return Finding("exact", {"strength": mean}, [headline])


@lru_cache(maxsize=64)
def _win_and_tie(own: int, unseen: int) -> tuple[Fraction, Fraction]:
    """It is kept, since each bet and the swap of a round ask again. It is too quick to need stopping."""
    counts, hands = ranks(Pulse(None, inf), 0, unseen, own), comb(unseen.bit_count(), HAND_SIZE)
    ties = counts.pop(own, 0)
    return Fraction(sum(counts.values()), hands), Fraction(ties, hands)


def chances(request: Request) -> dict[str, Any]:
    """Against one other hand, with no swaps."""
    own = own_rank(request)
    common.check_deal(request.setup.deck, 2 * HAND_SIZE)
    win, tie = _win_and_tie(own, mask(without(request.setup.deck, request["hand"])))
    return {"win": win, "tie": tie, "lose": 1 - win - tie}


def equity(request: Request) -> Finding:
    answer = chances(request)
    headline = Message(
        "Against one other hand, with no swaps, it wins {win}, ties {tie} and loses {lose}.",
        win=percent(answer["win"]),
        tie=percent(answer["tie"]),
        lose=percent(answer["lose"]),
    )
    hands = comb(len(request.setup.deck) - HAND_SIZE, HAND_SIZE)
    return Finding("exact", answer, [headline], {"hands": hands})
