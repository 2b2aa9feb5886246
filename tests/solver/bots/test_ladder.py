"""The bots that hold back: the ten levels, `companion`, `easy` and `medium`."""

import random
from itertools import pairwise
from statistics import median

import pytest
from simple_moves import is_kept
from sittings import mixed_rules

import calcula
from calcula import Game, Move, Pass, Position, make_bot
from calcula.solver.bots.aiming import padding_cost
from calcula.solver.bots.arguments import bots_in_brief
from calcula.solver.bots.registry import find_bot

LEVELS = [f"level-{number}" for number in range(1, 11)]
HOLDING_BACK = [*LEVELS, "companion", "easy", "medium"]


def turns(names, seed, rules=None):
    """Each turn of a game, as the bot's name, its view and its action."""
    game = Game.deal(rules, len(names), seed)
    while not game.over:
        name, view = names[game.to_move], game.view()
        action = make_bot(name).choose(view, 1000 * seed + len(game.history))
        yield name, view, action
        game = game.act(action)


def test_the_names():
    assert ("easy", "medium", "greedy", "equity", "sim", *LEVELS, "companion") == calcula.BOTS
    words = ["niveau-3", "Level 10", "level1", "Compagnon", "level-11"]
    assert [find_bot(word) for word in words] == ["level-3", "level-10", "level-1", "companion", None]
    assert bots_in_brief().render("fr").endswith("simulation, compagnon, niveau-1 ... niveau-10")


@pytest.mark.parametrize("skill", range(1, 11))
def test_a_level_keeps_to_its_skill_while_that_has_a_move(skill):
    kept = [
        is_kept(view, action, skill=skill)
        for _, view, action in turns([f"level-{skill}"] * 2, skill)
        if calcula.best_moves(view, 1, skill=skill, min_score=1)
    ]
    assert len(kept) > 15 and all(kept)


@pytest.mark.parametrize("seed", range(26))
def test_no_bot_passes_while_a_move_scores(seed):
    rng = random.Random(seed)
    names = [HOLDING_BACK[seed % 13], *rng.choices(HOLDING_BACK, k=seed % 6)]
    rules = mixed_rules(rng).replace(digit_copies=4) if seed >= 13 else None
    for name, view, action in turns(names, seed, rules):
        if isinstance(action, Pass):
            assert not calcula.best_moves(view, 1, min_score=1), (name, view)


@pytest.mark.parametrize("name", HOLDING_BACK)
def test_with_no_equals_sign_left_a_line_is_grown(name):
    view = Position(["..2x3=6"], "26", rules={"sign_tiles": {"=": 1}, "free_start": True}, passes=5)
    assert make_bot(name).choose(view, 0).text == "22x3=66"


@pytest.mark.parametrize("name", HOLDING_BACK)
def test_a_stopped_bot_still_acts_legally(name):
    control = calcula.SearchControl()
    control.stop()
    view = Position(["8+13=21"], "01234567?", rules={"algebraic": True, "parentheses": True, "rack_size": 9})
    action = make_bot(name, control=control).choose(view, 0)
    assert isinstance(action, Move) and calcula.check_move(view, action).legal


@pytest.mark.parametrize(
    "text",
    ["7+0=7", "0+7=7", "7x1=7", "1x7=7", "7:1=7", "3-3+7=7", "7x3:3=7", "7:3x3=7", "7-3+3=7", "+3+4=7"],
)
def test_padding_is_seen(text):
    assert padding_cost(text) > 0


@pytest.mark.parametrize("text", ["10+7=17", "7+1=8", "21x3=63", "7x10=70", "13-3=10", "9-8=1", "33:3=11"])
def test_plain_sums_are_not_taken_for_padding(text):
    assert padding_cost(text) == 0


def test_companion_follows_the_totals():
    view = Position(["47+8=55"], "23469")
    scores = [
        make_bot("companion").choose(view.replace(scores=totals), 0).score
        for totals in ([300, 55], [55, 55], [0, 400])
    ]
    assert 0 < scores[0] < scores[2] and scores[1] < scores[2]


@pytest.mark.parametrize(("rival", "skill"), [("level-1", 2), ("level-3", 4)])
def test_companion_plays_plain_sums_like_its_rivals(rival, skill):
    moves = [
        (view, action)
        for seed in range(4)
        for name, view, action in list(turns(["companion", rival], seed))[:24]
        if name == "companion" and isinstance(action, Move)
    ]
    assert sum(is_kept(view, move, skill=skill) for view, move in moves) > 0.8 * len(moves)
    assert sum(padding_cost(move.text) > 0 for _, move in moves) < 0.15 * len(moves)


@pytest.mark.slow
def test_the_steps_are_even():
    def total(name, seed):
        *_, (_, view, action) = turns([name, name], seed)
        return view.scores[0] + getattr(action, "score", 0), view.scores[1]

    medians = [median(each for seed in range(2000, 2040) for each in total(name, seed)) for name in LEVELS]
    assert all(1.2 <= higher / lower <= 2.5 for lower, higher in pairwise(medians)), medians


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS[:8])
def test_companion_wins_about_half(level):
    assert 0.35 <= calcula.arena("companion", level, 200, seed=11, jobs=1).win_rate <= 0.65
