"""The battles: what captures, what a seat knows, and the hint."""

from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from calcula import QueryError
from calcula.solver.dingo import Match, ask
from calcula.solver.dingo.battle.game import combination
from calcula.solver.dingo.cards import readings
from calcula.solver.dingo.catalogue import TABLE


@pytest.mark.parametrize(
    ("game", "options", "table", "headline"),
    [
        ("battle-add", {}, "4,7,12,29,16", "Take them: 16 = 4 + 12."),
        ("battle-add", {}, "1,0,S", "Take them: 1 = 0 + 1, with S as 1."),
        ("battle-add", {"max_terms": 3}, "4,7,12,23", "Take them: 23 = 4 + 7 + 12."),
        ("battle-double", {}, "4,7,12,29,8", "Take them: 8 = 2 \N{MULTIPLICATION SIGN} 4."),
        ("battle-run", {}, "4,7,12,29,13", "Take them: 12 and 13 follow each other."),
        ("battle-run", {"run_length": 3}, "4,S,5", "Take them: 3, 4 and 5 follow each other, with S as 3."),
        ("battle-add", {}, "4,7,12,29", "Lay your next card."),
    ],
)
def test_the_hint_says_what_to_do_first(game, options, table, headline):
    hint = ask(game, "hint", options, {"table": table})
    assert hint.render().splitlines()[0] == headline
    assert hint.answer["best"] == headline.split()[0].lower()


def test_the_deck_is_widened_only_if_it_is_not_stated():
    hint = ask("battle-run", "hint", None, {"table": [0, 29]})
    assert (hint.kind, hint.answer["cards"]) == ("model", [1, 28, 30])
    assert "0..31, S, Z" in hint.render()
    assert ask("battle-run", "hint", {"max_card": 31}, {"table": [29]}).exact
    with pytest.raises(QueryError, match=r"deck \(1..15, S, Z\)"):
        ask("battle-run", "hint", {"carte_max": 15}, {"table": [29]})


def test_after_a_capture_the_chances_are_those_of_the_new_pile():
    options = {"max_card": 8}
    before = ask("battle-add", "hint", options, {"table": "1,2,3", "sizes": [7, 0], "to_move": 1})
    after = ask("battle-add", "hint", options, {"piles": "7x/1,2,3", "to_move": 1})
    assert before.answer["share"] == after.answer["share"]
    assert sum(map(Fraction, after.answer["share"])) + Fraction(after.answer["endless"]) == 1


def test_a_stopped_hint_still_names_the_cards():
    hint = ask("battle-add", "hint", None, {"table": [4, 12], "sizes": [16, 15]}, seconds=1e-6)
    assert (hint.answer["cards"], hint.complete, "share" in hint.answer) == ([8, 16], False, False)


@pytest.mark.parametrize("most", [2, 3, 33])
def test_a_sum_is_found_whenever_there_is_one(most):
    setup, random, found = TABLE["battle-add"].setup({"max_terms": most}), Random(most), set()
    for _ in range(300):
        table = tuple(random.sample(setup.deck, random.randint(3, 7)))
        sums = {
            group
            for values in readings(table)
            for terms in range(2, min(most, 6) + 1)
            for group in combinations(sorted(values), terms + 1)
            if sum(group[:-1]) == group[-1]
        }
        values, _ = combination(setup, table)
        assert values in (sums or {()})
        found.add(bool(values))
    assert found == {True, False}


@pytest.mark.parametrize("game", ["battle-add", "battle-double", "battle-run"])
def test_a_card_is_known_in_its_pile_once_it_has_been_laid(game):
    match, laid = Match(game, {"players": 3}, 4), set()
    while not match.over and len(match.history) < 80:
        laid.add(match.position["piles"][match.to_move][0])
        match.play("lay")
        piles = [[card if card in laid else None for card in pile] for pile in match.position["piles"]]
        assert match.view(2)["piles"] == piles
    assert any(card is not None for pile in piles for card in pile)


def test_z_and_a_capture_are_told():
    match = Match("battle-run", {"max_card": 4}, deck=["Z", 1, 3, 2, 4, "S"])
    assert [event["text"] for _ in range(2) for event in match.act("lay")] == [
        "Player 1 lays Z.",
        "Because of Z, player 2 misses a turn.",
        "Player 1 lays 3.",
    ]
    match = Match("battle-add", {"max_card": 4}, deck=[1, 3, 4, 2, 0, "S"])
    *_, capture = [event for _ in range(3) for event in match.act("lay")]
    assert capture["text"] == "Player 1 takes the table: 4 = 1 + 3."
    assert capture["data"] == {"cards": [1, 3, 4], "values": [1, 3, 4], "super_mat": None}
