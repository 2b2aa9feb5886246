"""Rami from a seat: what is told, what is remembered, and what stays secret."""

from itertools import combinations
from random import Random

import pytest

from calcula import CalculaError
from calcula.solver.dingo import Match, choose
from calcula.solver.dingo.cards import readings, without
from calcula.solver.dingo.rummy.game import is_rami
from calcula.solver.dingo.rummy.sums import sums_text

# Player 1 holds 2, 5, 9, 18 and player 2 holds 0, 1, 3, 20. The pile starts with 4.
DECK = [2, 0, 5, 1, 9, 3, 18, 20, 4, 13, 6, 7, 8, 10, 11, 12, 14, 15, 16, 17, 19, "S"]


def played(*actions, deck=DECK):
    match = Match("rummy", deck=deck)
    for action in actions:
        match.play(action)
    return match


def is_sum(cards):
    return any(sum(values) == 2 * max(values) for values in readings(cards))


def test_is_rami_follows_the_rule():
    deck = (*range(11), "S")
    for hand in (*combinations(deck, 3), *combinations(deck, 4)):
        assert is_rami(hand) == is_sum(hand)
    for hand in combinations(deck, 7):
        splits = (is_sum(three) and is_sum(without(hand, three)) for three in combinations(hand, 3))
        assert is_rami(hand) == any(splits)


@pytest.mark.parametrize(
    ("hand", "text"),
    [
        ((0, 1, "S"), "0 + S = 1 (S is 1)"),
        ((3, 5, "S"), "S + 3 = 5 (S is 2)"),
        ((1, 2, 3, 6, 10, 21, 31), "10 + 21 = 31 and 1 + 2 + 3 = 6"),
    ],
)
def test_a_rami_is_put_as_its_sums(hand, text):
    assert sums_text(hand) == text


def test_a_rami_is_told_with_its_sum_and_shown():
    match = played("take", 2)
    *_, rami, end = match.events()
    assert (rami["text"], end["type"]) == ("Player 1 has Rami: 4 + 5 + 9 = 18.", "end")
    assert rami["data"] == {"hand": [4, 5, 9, 18], "sums": [[4, 5, 9, 18]]}
    assert match.view(1)["known"] == [[4, 5, 9, 18], []]


def test_a_taken_card_is_known_until_it_is_discarded():
    assert played("take", 18).view(1)["known"] == [[4], []]
    view = played("take", 18, "draw", 13, "draw", 4).view(1)
    assert (view["known"], view["top"], view["pile"]) == ([[], []], 4, [13, 18])


def test_a_drawn_card_is_secret():
    swapped = [{13: 19, 19: 13}.get(card, card) for card in DECK]
    one, other = played("draw", 2), played("draw", 2, deck=swapped)
    assert one.events(0) != other.events(0)
    assert (one.view(1), one.events(1), one.events()) == (other.view(1), other.events(1), other.events())
    assert one.hint().answer == other.hint().answer
    assert one.view(1)["stock"] == [None] * 12


def test_the_stock_is_known_once_the_pile_is_turned_over():
    match = played(*[action for card in DECK[9:] for action in ("draw", card)], "draw")
    assert [event["type"] for event in match.events()[-2:]] == ["turn_over", "draw"]
    view = match.view(0)
    assert (view["stock"], view["top"], view["known"]) == (DECK[9:], None, [[], [4]])


def test_a_view_counts_the_discards_from_the_same_cards():
    assert [played(*["take", 4] * turns, "take").view()["repeats"] for turns in (0, 2, 4)] == [0, 1, 2]


@pytest.mark.parametrize(
    "change",
    [
        {"hand": [2, 5, 9]},
        {"hand": [3, 6, 9, 18]},
        {"top": None},
        {"discarding": True},
        {"stock": []},
        {"pile": [None], "stock": [None] * 12},
        {"known": [[7], []]},
        {"known": [[], [2]]},
        {"known": [[], [0, 1, 3, 6, 7]]},
    ],
)
def test_an_impossible_view_is_refused(change):
    with pytest.raises(CalculaError):
        choose(played().view() | change)


@pytest.mark.parametrize(("variant", "players"), [("easy", 2), ("easy", 4), ("standard", 3), ("hard", 4)])
def test_the_best_bots_finish_a_long_game(variant, players):
    finished = 0
    for seed in range(8):
        match, random = Match("rummy", {"variant": variant, "players": players}, seed), Random(seed)
        while not match.over and not any(event["type"] == "turn_over" for event in match.events()):
            match.play("draw")
            hand = match.actions
            match.play(random.choice([card for card in hand if not is_rami(without(hand, [card]))] or hand))
        finished += not match.over
        while not match.over:
            match.play(choose(match.view()))
        assert match.winners
    assert finished
