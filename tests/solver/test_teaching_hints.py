"""Hints at a skill, and rankings without repeats, against plain listings of every move."""

import pickle
import random
import re
from itertools import pairwise

import pytest
from simple_moves import is_kept

import calcula
from calcula import Game, Position
from calcula.operations import perform
from calcula.solver import series, variety
from calcula.solver.hints.simplest import steps
from calcula.solver.variety import sum_of, varied_moves

PADDED = {"algebraic": True, "parentheses": True}


def positions(seed, rules):
    """The first turns of a small game."""
    rng, game = random.Random(seed), Game.deal({"size": 8, "rack_size": 4} | rules, seed=seed)
    for _ in range(5):
        yield game.view()
        moves = calcula.best_moves(game.view(), 20, skill=4)
        game = game.act(rng.choice(moves) if moves else "pass")


@pytest.mark.parametrize("seed", range(6))
def test_a_hint_leads_to_the_simplest_of_the_best_moves(seed):
    checked = 0
    for position in positions(seed, [{}, {"joker_tiles": 30}, PADDED][seed % 3]):
        best = {skill: calcula.best_moves(position, 1, skill=skill) for skill in range(1, 11)}
        for skill, found in best.items():
            given = calcula.hint(position, 4, skill=skill)
            if not found:
                assert given.next_skill == next((higher for higher in best if best[higher]), None)
                continue
            score = found[0].score
            lowest = min(lower for lower in best if best[lower] and best[lower][0].score == score)
            ties = calcula.best_moves(position, 10**6, skill=lowest, min_score=score)
            costs = {
                move: (steps(position, move), len(move.swaps), len(move.jokers), len(move.laid))
                for move in ties
            }
            assert (given.score, costs[given.move]) == (score, min(costs.values()))
            assert is_kept(position, given.move, skill=lowest)
            assert given.digits == sum(symbol.isdigit() for _, symbol in given.move.laid)
            assert all(map(position.symbol_at, given.uses))
            assert len(given.uses) + len(given.move.laid) == len(given.move.text)
            checked += 1
    assert checked


def test_adding_nothing_is_the_last_resort():
    position = Position(["8+13=21"], "0358")
    assert calcula.best_moves(position, 1, skill=1)[0].text == "8+0=8"
    assert calcula.hint(position, 4, skill=1).move.text == "3+5=8"


def test_each_level_tells_more_and_nothing_of_the_next():
    position = Position(["8+13=21"], "1579")
    replies = [calcula.hint(position, level, skill=1).to_dict() for level in (1, 2, 3, 4)]
    assert [set(more) - set(less) for less, more in pairwise(replies)] == [
        {"square", "direction"},
        {"pattern"},
        {"move"},
    ]
    assert replies[0]["message"] == "Use the 8 on A1, and three of your tiles. You can score 17 points."
    assert replies[2]["message"].endswith("You need to add. Fit your tiles 1, 7 and 9 into 8 + _ = _ _")


def test_the_last_step_explains_swaps_and_jokers():
    position = Position(["8+13=21", "..x", "..9", "..=", "..9"], "369", jokers=["C3"])
    given = calcula.hint(position, 4, skill=8)
    assert given.move.swaps and given.move.jokers
    assert given.message.startswith(
        "First put your 9 on C3 and take its joker. Take your tiles 3, 6 and a joker."
    )
    assert f"The joker on {given.move.jokers[0]} will stand for" in given.message
    french = given.message.render("fr")
    assert "?" not in given.message + french and not re.search(r"\b(the|your|and|on)\b", french)


@pytest.mark.parametrize(
    ("position", "options", "told", "words"),
    [
        (Position(rack="248"), {}, {"next_skill": 3}, "try skill 3"),
        (Position(rack="778"), {}, {"exchange": "77"}, "exchange your tiles 7 and 7"),
        (
            Position(rack="778", rules={"digit_copies": 2, "joker_tiles": 0}, opponents=[5] * 4),
            {},
            {},
            "no tile",
        ),
        (Position(rack="123"), {"through": "T20"}, {}, "no such move"),
    ],
)
def test_what_to_do_without_a_move(position, options, told, words):
    reply = calcula.hint(position, skill=1, **options).to_dict()
    assert words in reply.pop("message")
    assert reply == {"level": 1, "complete": True, "skill": 1} | told


def test_a_move_that_gains_nothing_is_not_praised():
    assert "scores nothing" in calcula.hint(Position(rack="000"), skill=1).message
    losing = calcula.hint(Position(rack="123", rules=PADDED), 4, skill=9, max_score=-3)
    assert losing.message.endswith("loses 3 points, so it is better to pass.")


def test_the_searches_share_one_time_limit(monkeypatch):
    monkeypatch.setattr(series, "monotonic", iter(range(0, 10_000, 100)).__next__)
    given = calcula.hint(Position(rack="778"), skill=1, seconds=250)
    assert (given.complete, given.exchange) == (False, None)
    assert calcula.hint(Position(rack="1279?"), skill=10, seconds=50).score == 81


def test_a_hint_survives_pickling():
    given = calcula.hint(Position(["8+13=21"], "1579"), 4, skill=1)
    assert pickle.loads(pickle.dumps(given)) == given


@pytest.mark.parametrize("seed", range(4))
def test_a_varied_ranking_is_the_full_one_less_its_repeats(seed):
    for position in positions(seed, PADDED if seed % 2 else {}):
        firsts = {}
        for move in calcula.best_moves(position, 10**6):
            firsts.setdefault(sum_of(position, move), move)
        for n in (2, 7, 40):
            found = varied_moves(position, n)
            assert (list(found), found.complete) == (list(firsts.values())[:n], True)


def test_respellings_are_stepped_past_without_losing_a_score(monkeypatch):
    monkeypatch.setattr(variety, "MOST_TIES", 20)
    position = Position(rack="1239", rules=PADDED)
    scores = list(dict.fromkeys(move.score for move in varied_moves(position, 6)))
    assert len(scores) > 1
    assert scores == [move.score for move in calcula.best_moves(position, len(scores), distinct="score")]


def test_the_operation_leaves_out_repeats_only_if_asked():
    query = {"op": "best", "position": {"rack": "123", "rules": PADDED}, "n": 3}
    assert [move["score"] for move in perform(query)["moves"]] == [3, 3, 3]
    assert [move["score"] for move in perform(query | {"varied": True})["moves"]] == [3, 2, 1]


def test_the_last_step_adds_up_a_chain():
    given = calcula.hint(Position(rack="11224"), 4, skill=6, max_number=9)
    assert given.message.endswith("Each new result counts: 2 and 4 make 6.")
