"""Coucou from a seat, and its hint."""

from math import inf

import pytest

from calcula.board.errors import QueryError
from calcula.ext.dingo.cuckoo import Playouts
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo import Match, ask, choose
from calcula.solver.dingo.cuckoo.answers import FAMILY
from calcula.solver.search import SearchControl

SMALL = {"players": 3, "max_card": 7}


def hint(options=None, **given):
    return ask("cuckoo", "hint", options, given)


def test_a_card_that_was_on_top_stays_known_and_no_other_is():
    for seed in range(10):
        match, shown = Match("cuckoo", {"players": 3}, seed), set()
        while not match.over and len(match.history) < 40:
            piles = match.position["piles"]
            shown |= {pile[0] for pile in piles}
            expected = [[card if card in shown else None for card in pile] for pile in piles]
            assert match.view(seed % 3)["piles"] == expected
            match.play(match.bot_action("easy", seed=seed))


def test_a_move_is_told_with_its_sum():
    match = Match("cuckoo", SMALL, deck=[5, 4, 6, 1, 2, 3, 7, "C", "S"])
    assert [event["text"] for event in match.act(1)] == [
        "Player 1 puts 5 on player 2's 4: 5 - 1 = 4.",
        "Player 1 now shows 1.",
    ]
    assert [event["type"] for event in match.act("pass")] == ["pass"]


def test_deals_that_show_the_same_cards_give_the_same_play():
    one, other = (
        Match("cuckoo", SMALL, deck=[5, 4, 6, *rest, 7, "C", "S"]) for rest in ((1, 2, 3), (3, 1, 2))
    )
    assert (one.view(), one.events(), one.bot_action()) == (other.view(), other.events(), other.bot_action())


def test_a_view_with_a_hidden_top_card_is_refused():
    view = Match("cuckoo", SMALL).view()
    view["piles"][1][0] = None
    with pytest.raises(QueryError, match="must be named"):
        choose(view, "easy")


@pytest.mark.parametrize(
    ("given", "line"),
    [
        ({"tops": "5,6"}, "Put 5 on player 2's 6: 5 + 1 = 6."),
        ({"tops": "5,8,6,12"}, "Put 5 on player 3's 6: 5 + 1 = 6."),
        ({"tops": "5,8,S"}, "Put 5 on player 3's S: S goes with any card."),
        ({"tops": "10,8,5,12", "placed": True}, "10 fits no pile: the turn is over."),
        ({"tops": "10,8"}, "10 fits no pile: bring your bottom card to the top."),
    ],
)
def test_the_first_line_says_what_to_do(given, line):
    assert str(hint(**given, samples=50)).splitlines()[0] == line


def test_the_pile_that_the_next_cards_need_is_left_uncovered():
    result = hint(piles="5,7,x/4,8x/6,8x")
    assert str(result).startswith("Put 5 on player 2's 4: 5 - 1 = 4.")
    assert result.answer["wins"]["2"] < result.answer["wins"]["1"] - 2 * result.answer["wins_half_width_95"]


def test_playouts_agree_with_the_reference_game_on_deals_that_offer_no_choice():
    outcomes = []
    for seed in range(40):
        match = Match("cuckoo", SMALL, seed)
        piles = [[*map(FAMILY.code, pile)] for pile in match.position["piles"]]
        while len(match.actions) == 1:
            match.play(match.actions[0])
        if match.over:
            (outcome,), _, _ = Playouts(Pulse(None, inf), 3, False, 0).tally(piles, [], 0, 1, None)
            outcomes.append(bool(outcome))
            assert outcomes[-1] == (match.winners == (0,))
    assert {*outcomes} == {False, True}


def test_the_last_card_wins_on_any_pile():
    assert {*hint(SMALL, piles="5/4,3x/6,3x").answer["wins"].values()} == {"1"}


def test_a_capped_search_still_names_a_pile():
    match = Match("cuckoo", {"players": 4}, seed=52)
    result = hint(piles=match.position["piles"], max_states=10)
    assert "1" in result.answer["left_open"].values()
    assert result.kind == "estimate" and result.answer["best"] in match.actions


def test_a_stopped_hint_names_a_pile():
    control = SearchControl()
    control.stop()
    result = ask("cuckoo", "hint", given={"tops": "5,4,6"}, control=control)
    assert (result.kind, result.complete, result.answer["wins_samples"]) == ("estimate", False, 100)
    assert result.answer["best"] in (1, 2)
