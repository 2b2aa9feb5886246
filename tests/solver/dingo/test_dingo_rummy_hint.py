"""The hint of Rami: its words, and its use of what a player remembers."""

from fractions import Fraction
from itertools import combinations
from math import inf
from random import Random

import pytest

from calcula import QueryError
from calcula.ext.dingo.pulse import Pulse
from calcula.ext.dingo.race import Race
from calcula.solver.dingo import ask
from calcula.solver.dingo.cards import mask, without
from calcula.solver.dingo.rummy.game import is_rami
from calcula.solver.dingo.rummy.sums import winning_discard
from calcula.solver.search import SearchControl

HAND = (2, 5, 9, 18)
DECK = (*range(21), "S")


def hint(options=None, control=None, **given):
    return ask("rummy", "hint", options, {"hand": HAND} | given, control=control)


def wins(hand, card):
    return winning_discard((*hand, card)) is not None


@pytest.mark.parametrize(
    ("given", "line"),
    [
        ({"top": 4}, "Take 4, discard 2: Rami, 4 + 5 + 9 = 18."),
        ({"hand": (*HAND, 4)}, "Discard 2: Rami, 4 + 5 + 9 = 18."),
        ({"top": 0, "stock": "7,x"}, "Draw 7, discard 5: Rami, 2 + 7 + 9 = 18."),
        ({"top": 4, "stock": "7"}, "Take 4, discard 2: Rami, 4 + 5 + 9 = 18."),
        ({"top": 13}, "Draw from the stock."),
        ({"hand": (4, 5, 9, 18)}, "You already have a Rami: 4 + 5 + 9 = 18."),
    ],
)
def test_the_first_line_says_what_to_do(given, line):
    assert hint(**given).render().splitlines()[0] == line


def test_it_says_what_the_hand_waits_for():
    result = hint(top=13)
    assert result.answer["waiting_for"] == [card for card in without(DECK, HAND) if wins(HAND, card)]
    assert "You are waiting for one of 4, 7, 11, 16, S. For example, 4 + 5 + 9 = 18." in result.render()
    assert "/" not in result.render() and result.answer["draw"] in hint(top=13, fractions=True).render()


def test_with_every_card_seen_it_keeps_the_hand_that_waits_for_most():
    cards = (*HAND, 13)
    waits = {
        card: sum(wins(without(cards, [card]), other) for other in (card, *without(DECK, cards)))
        for card in cards
    }
    assert waits[hint(hand=cards, dead=without(DECK, cards)).answer["discard"]] == max(waits.values())


def test_the_risks_agree_with_a_count_of_the_next_players_hands():
    cards, known, coming = (*HAND, 13), (1, 3), 20
    rivals = [(*known, *two) for two in combinations(without(DECK, cards, known, [coming]), 2)]
    rivals = [rival for rival in rivals if not is_rami(rival)]
    risks = hint(hand=cards, next_hand=known, stock=[coming]).answer["risks"]
    for card in cards:
        losses = sum(wins(rival, card) or wins(rival, coming) for rival in rivals)
        assert risks[str(card)] == pytest.approx(losses / len(rivals))


def test_it_keeps_the_card_that_the_next_player_needs():
    cards, rival = (*HAND, 13), (0, 3, 6, 20)
    assert hint(hand=cards).answer["discard"] == 9 and wins(rival, 9)
    assert not wins(rival, hint(hand=cards, next_hand=rival).answer["discard"])


def test_knowing_nothing_of_the_stock_leaves_the_chances_alone():
    plain, told = hint(top=13).answer, hint(top=13, stock="13x", next_hand=[]).answer
    assert (told["draw"], told["take"]) == (plain["draw"], plain["take"])


def test_it_tries_another_discard_when_the_game_goes_round():
    discards = [hint(hand=(*HAND, 13), repeats=repeats).answer["discard"] for repeats in range(6)]
    assert discards[0] == discards[1] and len(set(discards)) == 5
    assert hint(hand=(*HAND, 4), repeats=5).answer["discard"] == 2


def test_a_stopped_hint_looks_two_turns_ahead():
    control = SearchControl()
    control.stop()
    stopped = hint(control=control, top=13, turns=9)
    assert (stopped.kind, stopped.complete) == ("model", False)
    assert stopped.answer == hint(top=13, turns=2).answer
    assert 0 < Fraction(stopped.answer["draw"]) < 1


@pytest.mark.parametrize("given", [{"next_hand": "0,1,3,4,6"}, {"stock": "30x"}])
def test_too_many_cards_are_refused(given):
    with pytest.raises(QueryError, match="at most"):
        hint(**given)


def test_small_tables_give_the_same_cards_as_large_ones():
    small, large = (Race(Pulse(None, inf), 32, 7, flag) for flag in (True, False))
    random = Random(1)
    for _ in range(2000):
        hand = mask(random.sample([*range(32), "S"], 7))
        assert small.waits_for(hand) == large.waits_for(hand)
