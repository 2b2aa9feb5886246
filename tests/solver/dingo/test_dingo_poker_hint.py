"""Poker's hint: the play that it names at any table, and the sample that it rests on."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import inf
from random import Random
from statistics import fmean

import pytest

from calcula import CalculaError, SearchControl
from calcula.ext.dingo.poker import ranks
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo import Match, ask
from calcula.solver.dingo.cards import mask
from calcula.solver.dingo.poker.game import rank

QUADS, NOTHING = [2, 5, 9, 18, 23, 30, "S"], [16, 17, 19, 20, 21, 22, 24]
TRIPS = [3, 7, 12, 22, 26, 28, 30]


def hint(hand, options=None, **given):
    return ask("poker", "hint", options, {"hand": hand, **given})


def test_the_kernel_counts_the_ranks_of_any_kept_cards_up_to_a_ceiling():
    random = Random(0)
    for size in [*range(8)] * 3:
        cards = random.sample([*range(random.choice((10, 20, 32))), "S"], 10)
        kept, others, ceiling = tuple(cards[:size]), cards[size:], random.choice((60, 90, 160))
        found = [rank(kept + drawn) for drawn in combinations(others, 7 - size)]
        codes = [terms and 32 * (terms - 1) + total for terms, total in found]
        expected = Counter(code for code in codes if code <= ceiling)
        assert ranks(Pulse(None, inf), mask(kept), mask(others), ceiling) == expected


def test_a_hand_alone_gets_the_bet_the_swap_and_the_exact_figures():
    result = hint(QUADS, {"tokens": 4})
    stake = result.answer["action"]
    assert result.render().splitlines()[:2] == [
        f"Raise to {stake}: you hold 1 + 2 + 9 + 18 = 30 (S is 1).",
        "When it is time to swap, swap 23.",
    ]
    assert (result.kind, result.answer["best"], result.answer["win"]) == ("estimate", [[23]], "49337/50600")
    assert sum(result.answer["betting"].values()) == pytest.approx(1, abs=1e-4)


def test_a_swap_that_breaks_the_sum_says_so():
    text = hint([3, 8, 12, 16, 18, 25, 26], phase="swapping").render()
    assert text.startswith("Swap 18, 25: give up 8 + 18 = 26, for a better sum.")


def test_the_swap_is_no_larger_than_is_allowed():
    result = hint(QUADS, phase="swapping")
    assert (result.kind, result.answer["action"]) == ("model", [23])
    assert result.render().startswith("Swap 23: ") and "/" not in result.render()
    assert hint(NOTHING, phase="swapping", swaps=0).answer["action"] == []
    assert len(hint(list(range(7, 14)), {"max_card": 13}, phase="swapping").answer["action"]) == 1


@pytest.mark.parametrize(
    ("hand", "given", "actions"),
    [
        (NOTHING, {"stacks": [10, 10, 10, 10]}, ["call"]),
        (NOTHING, {"stacks": [10, 10, 10], "raises": [6]}, ["fold"]),
        (QUADS, {"stacks": [150, 3, 47]}, [2, 3]),
        (QUADS, {"stacks": [150, 3, 47], "folded": [1], "raises": [5]}, range(6, 48)),
        (QUADS, {"stacks": [10, 10, 10], "stakes": [1, 4, 4]}, ["call"]),
        (QUADS, {"stacks": [10, 10, 10], "raises": [4], "phase": "matching"}, ["call"]),
        (TRIPS, {"stacks": [20, 20], "stakes": [8, 9]}, ["call"]),
        (TRIPS, {"stacks": [20, 20], "stakes": [1, 20]}, ["fold"]),
    ],
)
def test_the_bet_suits_the_hand_and_the_table(hand, given, actions):
    assert hint(hand, **given).answer["action"] in actions


def test_raises_and_stakes_tell_the_same_and_lower_the_chances():
    stacks = [10, 10, 10]
    raised, staked = (
        hint(TRIPS, stacks=stacks, raises=[2, 3, 5]),
        hint(TRIPS, stacks=stacks, stakes=[2, 3, 5]),
    )
    assert raised.answer == staked.answer
    assert raised.answer["showdown_share"] < 0.75 * hint(TRIPS, stacks=stacks).answer["showdown_share"]


def test_the_sample_agrees_with_the_exact_equity_when_the_stock_is_empty():
    """Three players use up a deck of 21 cards."""
    hand = [1, 3, 6, 10, 13, 17, 19]
    answer = hint(hand, {"max_card": 19}, stacks=[5, 5, 5], folded=[1]).answer
    exact = Fraction(answer["win"]) + Fraction(answer["tie"]) / 2
    assert 0.1 < exact < 0.9
    assert abs(answer["showdown_share"] - exact) < 1.5 * answer["half_width_95"] < 0.04


def test_a_stopped_hint_still_names_a_bet():
    control = SearchControl()
    control.stop()
    result = ask("poker", "hint", None, {"hand": NOTHING, "raises": [9]}, control=control)
    assert (result.kind, result.complete, result.answer["action"]) == ("estimate", False, "fold")


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"folded": [0]}, "folded"),
        ({"folded": [2]}, "folded"),
        ({"stacks": [20, 0]}, "stacks"),
        ({"stacks": [17, 3], "raises": [4]}, "raises"),
        ({"stacks": [17, 3], "stakes": [1, 4]}, "stakes"),
        ({"raises": [2], "stakes": [1, 2]}, "stakes"),
        ({"phase": "swapping", "stakes": [1, 2]}, "stakes"),
    ],
)
def test_an_impossible_table_is_refused(given, field):
    with pytest.raises(CalculaError) as refusal:
        hint(QUADS, **given)
    assert refusal.value.field == f"given.{field}"


@pytest.mark.slow
@pytest.mark.parametrize("habit", [1, -1], ids=["always calls", "always stakes all"])
def test_the_hint_beats_a_player_with_one_bet(habit):
    """That player swaps as well as the hint does."""
    wins = []
    for seed in range(50):
        match, seat = Match("poker", {"tokens": 6}, seed), seed % 2
        while not match.over:
            advised = match.to_move == seat or match.position["phase"] == "swapping"
            match.play(match.bot_action() if advised else match.actions[habit])
        wins.append(seat in match.winners)
    assert fmean(wins) > 0.5
