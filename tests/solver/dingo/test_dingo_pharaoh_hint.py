"""Pharaon's hint, and the Markov chains behind it."""

import subprocess
import sys

import pytest

from calcula.solver.dingo import ask, markov


def test_the_hint_says_to_deal_and_who_is_ahead():
    hint = ask("pharaoh", "hint", None, {"tokens": [2, 4]})
    assert hint.render().splitlines()[:2] == ["Deal one card to each player.", "In the lead: player 2."]
    assert hint.answer == {"best": "deal", "share": ["1/3", "2/3"], "tie": "0", "expected_rounds": "8"}
    assert "1/3" not in hint.render()
    assert "1/3" in ask("pharaoh", "hint", None, {"tokens": [2, 4], "fractions": True}).render()
    start = ask("pharaoh", "hint", {"players": 4})
    assert (start.kind, start.answer["expected_rounds"]) == ("model", "305/49")


def test_the_cards_say_who_takes_the_round():
    hint = ask("pharaoh", "hint", None, {"tokens": [3, 6, 3], "cards": [4, 7, 12]})
    assert hint.render().startswith("Player 3 takes the round with 12: 3 + 2 = 5 tokens.")
    assert (hint.answer["winner"], hint.answer["tokens"]) == (2, [2, 5, 5])
    assert hint.answer["share"] == ask("pharaoh", "outcome", None, {"tokens": [2, 5, 5]}).answer["share"]
    assert ask("pharaoh", "hint", None, {"cards": ["C", 15]}).answer["winner"] == 0


@pytest.mark.parametrize("seconds", [None, 1e-6])
def test_without_the_chances_the_hint_still_says_to_deal(seconds):
    hint = ask("pharaoh", "hint", None, {"tokens": [99] * 4}, seconds=seconds)
    assert (hint.answer, hint.complete) == ({"best": "deal"}, seconds is None)


def test_both_linear_solvers_give_the_same_fractions(monkeypatch):
    questions = [("pharaoh", "outcome", {"players": 4}), ("mistigri-add", "lose_probability", {"players": 3})]
    own = [ask(*question).answer for question in questions]
    monkeypatch.setattr(markov, "MOST_UNKNOWNS", 0)
    assert [ask(*question).answer for question in questions] == own


def test_hints_in_fractions_load_no_large_library():
    code = """
import sys
from calcula.solver.dingo import ask
assert "/" in ask("pharaoh", "hint", {"players": 4}).answer["tie"]
assert "/" in ask("mistigri-add", "hint", None, {"hand": "0..5", "sizes": [6, 6, 5]}).answer["lose"]
print(*{"sympy", "networkx", "numpy", "flint"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == []
