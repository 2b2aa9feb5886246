"""Mistigri: who sees the card that is taken, and the hint."""

from fractions import Fraction

import pytest
from pytest import approx

from calcula.solver.dingo import Match, ask
from calcula.solver.dingo.mistigri import hints


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize(
    ("game", "given", "headline", "best"),
    [
        ("mistigri-add", {"hand": "11,2,9,4"}, "Lay 11 + 4 = 15.", [4, 11]),
        ("mistigri-sub", {"hand": "11,2,9,3"}, "Lay 11 - 3 = 8.", [3, 11]),
        ("mistigri-add", {"hand": "11,4", "drawn": False}, "Draw a card from the player before you.", "draw"),
        ("mistigri-add", {"hand": "11,2"}, "Draw a card from the player before you.", "draw"),
        ("mistigri-add", {"hand": "11,2", "drawn": True}, "You have no pair to lay, so your turn", "wait"),
        ("mistigri-add", {"hand": "11,4", "to_move": 1}, "Wait for your turn.", "wait"),
    ],
)
def test_the_hand_is_enough_for_a_hint(game, given, headline, best, players):
    hint = ask(game, "hint", {"players": players}, given)
    assert hint.render().startswith(headline)
    assert hint.answer["best"] == best


def test_after_the_draw_the_chance_is_that_of_the_next_turn():
    drawn = ask("mistigri-add", "hint", None, {"hand": "11,4,2,M", "sizes": [4, 0, 3], "drawn": True})
    laid = ask("mistigri-add", "hint", None, {"hand": "2,M", "sizes": [2, 0, 3], "to_move": 2})
    assert 0 < Fraction(drawn.answer["lose"]) == Fraction(laid.answer["lose"]) < 1


@pytest.mark.parametrize(
    ("options", "given"),
    [
        ({"zizanie": True}, {"hand": "11,4,2,Z", "sizes": [3, 4, 0, 5], "seat": 1}),
        ({"discard": "all"}, {"hand": "1,2,3", "sizes": [3, 4, 4], "to_move": 2}),
        ({"discard": "all"}, {"hand": "1,14,3,4,5,M", "sizes": [6, 6, 5]}),
    ],
)
def test_the_sample_agrees_with_the_chain(options, given, monkeypatch):
    solved = ask("mistigri-add", "hint", options, given).answer
    monkeypatch.setattr(hints, "_CHAIN_BUDGET", 1)
    sample = ask("mistigri-add", "hint", options, given)
    assert sample.kind == "estimate"
    assert sample.answer["lose"] == approx(Fraction(solved["lose"]), abs=2 * sample.answer["half_width_95"])
    assert sample.answer["expected_turns"] == approx(Fraction(solved["expected_turns"]), rel=0.02)


def test_the_largest_table_is_sampled_and_a_stopped_hint_names_the_pair():
    request = "mistigri-add", "hint", {"players": 5, "max_card": 31}, {"hand": "0..5,31"}
    assert ask(*request).answer["samples"] == 10_000
    stopped = ask(*request, seconds=1e-6)
    assert (stopped.answer, stopped.complete) == ({"best": [0, 31], "pairs": [[0, 31]]}, False)


@pytest.mark.parametrize("seed", range(5))
def test_only_the_taker_and_the_giver_see_the_card(seed):
    match, followed = Match("mistigri-add", {"players": 4, "zizanie": True}, seed), 0
    while not match.over:
        match.play(match.bot_action("easy"))
        hands = match.position["hands"]
        for seat in range(4):
            known = match.view(seat)["known"]
            assert all(set(cards) <= set(hand) for cards, hand in zip(known, hands, strict=True))
            followed += sum(map(len, known))
    assert followed
    for seat in (None, *range(4)):
        for event in match.events(seat):
            if event["type"] == "draw":
                assert ("card" in event["data"]) == (seat in (event["player"], event["data"]["giver"]))
    losers = [event["player"] for event in match.events() if event["type"] == "lose"]
    assert sorted([*losers, *match.winners]) == [0, 1, 2, 3]


def test_a_card_is_lost_from_sight_once_another_player_draws_from_its_holder():
    # No card of the third hand makes a pair in the first.
    match = Match("mistigri-add", {"players": 3, "max_card": 7}, deck=[0, 7, "M", 1, 6, 3, 2, 5, 4])
    (event,) = match.act("draw", player=2)
    assert match.view(2)["known"] == [[event["data"]["card"]], [], []]
    match.play("draw")
    assert match.view(2)["known"] == [[], [], []]
