"""Mémoire: the view remembers, the table hides, and the hint is quick."""

from fractions import Fraction

import pytest

from calcula.solver.dingo import Match, ask
from calcula.solver.dingo.views import presented


@pytest.mark.parametrize(
    ("given", "headline"),
    [
        ({"seen": "0,2,11", "first": 4}, "Turn over 11: 4 + 11 = 15."),
        ({"seen": "4,11"}, "Turn over 4 and 11: 4 + 11 = 15."),
        ({"first": 4}, "Turn over a new card, and hope for 11: 4 + 11 = 15."),
        ({}, "Turn over a card that nobody has seen."),
    ],
)
@pytest.mark.parametrize("seconds", [None, 1e-6])
def test_the_hint_names_a_card_even_when_stopped(given, headline, seconds):
    hint = ask("memory", "hint", None, given, seconds=seconds)
    assert hint.render().splitlines()[0] == headline
    assert (hint.kind, hint.complete) == (("exact", True) if seconds is None else ("model", False))


def test_pairs_won_are_shared_evenly_unless_they_are_stated():
    assumed = ask("memory", "hint", None, {"gone": "1,2,3"})
    stated = ask("memory", "hint", None, {"gone": "1,2,3", "pairs_won": [2, 1]})
    assert (assumed.kind, stated.kind, assumed.answer) == ("model", "exact", stated.answer)


def test_the_harder_variant_is_exact_for_four_and_a_larger_one_is_a_rule_of_thumb():
    options = {"players": 4, "max_card": 23, "zizanie": True}
    values = ask("memory", "value", options).answer["value"]
    assert sum(map(Fraction, values)) == 1
    assert ask("memory", "hint", options).answer["values"] == {"unseen": values[0]}
    larger = ask("memory", "hint", options | {"max_card": 39}, {"seen": "1,38"})
    assert (larger.kind, larger.complete, larger.answer["cards"]) == ("model", True, [1, 38])


def test_the_view_remembers_what_the_table_hides():
    match = Match("memory", seed=1)
    shown = [match.act(place)[0]["data"]["card"] for place in (0, 5, 2)]
    assert sum(shown[:2]) != 15
    assert match.view()["places"][:6] == [shown[0], None, shown[2], None, None, shown[1]]
    rows = [line.split() for line in presented(match._view(None), "en")["text"].splitlines()[1:3]]
    assert rows == [["[1]", "[2]", f"*{shown[2]}*", "[4]"], ["[5]", "[6]", "[7]", "[8]"]]


def pairs_lead(one, other):
    lead = 0
    for seed in range(12):
        match = Match("memory", seed=seed)
        while not match.over:
            match.play(match.bot_action((one, other)[match.to_move ^ seed % 2], seed=seed))
        won = match.position["pairs_won"]
        lead += won[seed % 2] - won[1 - seed % 2]
    return lead


def test_the_easy_bot_forgets_but_not_everything():
    assert pairs_lead("best", "easy") > 0 < pairs_lead("easy", "random")
