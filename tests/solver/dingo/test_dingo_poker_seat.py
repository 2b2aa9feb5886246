"""Poker from a seat: what is told, what is seen, and what stays hidden."""

from itertools import combinations
from random import Random

import pytest

from calcula import CalculaError
from calcula.solver.dingo import Match, choose
from calcula.solver.dingo.cards import readings
from calcula.solver.dingo.poker.game import combination

DECK = [*range(32), "S"]
QUADS, NOTHING = [2, 5, 9, 18, 23, 30, "S"], [16, 17, 19, 20, 21, 22, 24]


def dealt(*hands, **options):
    top = [card for cards in zip(*hands, strict=True) for card in cards]
    deck = top + [card for card in DECK if card not in top]
    return Match("poker", {"players": len(hands), **options}, deck=deck)


def test_a_combination_is_the_first_of_the_longest_and_largest_sums():
    random = Random(0)
    for _ in range(400):
        hand = tuple(random.sample([*range(random.choice((8, 15, 32))), "S"], 7))
        sums = [
            group[:-1]
            for values in readings(hand)
            for size in range(3, 7)
            for group in combinations(sorted(values), size)
            if sum(group[:-1]) == group[-1]
        ]
        assert combination(hand) == max(sums, key=lambda terms: (len(terms), sum(terms)), default=())


def test_a_showdown_shows_the_hands_and_their_sums_but_no_discard():
    match = dealt(QUADS, NOTHING, tokens=3)
    for action in (3, "call", (23,)):
        match.play(action)
    own, other = match.view(0), match.view(1)
    assert (own["discards"], other["discards"]) == ([23], [])
    assert (other["swapped"], other["raises"], other["stakes"], other["stock"]) == ([1, 0], [3], [3, 3], 18)
    assert match.events(0)[-1]["data"] == {"count": 1, "cards": [23], "drawn": [0]}
    assert match.events(1)[-1]["data"] == match.events()[-1]["data"] == {"count": 1}
    assert [event["text"] for event in match.act(())][:-1] == [
        "Player 2 swaps no card.",
        "Player 1 shows 0, 2, 5, 9, 18, 30, S: 0 + 1 + 2 + 9 + 18 = 30 (S is 1).",
        "Player 2 shows 16, 17, 19, 20, 21, 22, 24: no sum.",
        "Player 1 takes 6 tokens from the pot, and now has 6.",
        "Player 2 has no tokens left, and is out.",
    ]
    assert match.view(1)["shown"] == [[0, 2, 5, 9, 18, 30, "S"], NOTHING]


def test_a_pot_won_unseen_shows_nothing():
    match = dealt(QUADS, NOTHING)
    for action in ("call", (), ()):
        match.play(action)
    assert all(match.view(0)["shown"])
    match.play(4)
    assert [event["type"] for event in match.act("fold")] == ["fold", "win_pot", "deal"]
    view = match.view(0)
    assert (view["shown"], view["raises"], view["tokens"]) == ([[], []], [], [10, 10])


def test_a_rivals_hand_and_swap_change_nothing_that_a_seat_sees():
    one, other = dealt(QUADS, NOTHING), dealt([3, 4, 7, 8, 10, 25, 31], NOTHING)
    for actions in ((2, 2), ("call", "call"), ((5, 23), (8, 31))):
        one.play(actions[0])
        other.play(actions[1])
        assert (one.view(1), one.events(1)) == (other.view(1), other.events(1))
        if one.to_move == 1:
            assert all(one.bot_action(bot) == other.bot_action(bot) for bot in ("easy", "best"))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_bots_play_legally_and_every_token_is_told_of(players):
    match = Match("poker", {"players": players, "tokens": 4}, players)
    while not match.over:
        view = match.view()
        match.play(choose(view, ("best", "easy", "random")[len(match.history) % 3]))
        assert sum(view["tokens"]) == 4 * players
    assert sum(event["type"] == "out" for event in match.events()) == players - 1


@pytest.mark.parametrize(
    ("damage", "field"),
    [
        ({"hand": QUADS[1:]}, "hand"),
        ({"playing": [1, 0]}, "playing"),
        ({"stakes": [1, 11]}, "stakes"),
        ({"stakes": [3, 1]}, "stakes"),
        ({"tokens": [10, 0]}, "stakes"),
        ({"phase": "matching"}, "stakes"),
    ],
)
def test_an_impossible_view_is_refused(damage, field):
    with pytest.raises(CalculaError) as refusal:
        choose(dealt(QUADS, NOTHING).view() | damage, "easy")
    assert refusal.value.field == f"view.{field}"
