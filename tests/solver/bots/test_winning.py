"""`equity` and `sim` play to win, from what their seat can know."""

import random
from itertools import pairwise

import pytest
from paths import ROOT
from sittings import midgame, mixed_rules, played

import calcula
from calcula import Game, Pass, Position, advise

OPEN_BAG = {"open_bag": True, "rack_size": 4}
NODES = 300_000


@pytest.mark.parametrize("name", ["equity", "sim"])
def test_the_pass_that_ends_the_game_is_taken_only_by_the_leader(name):
    ahead = Position(["8+13=21"], "12799", scores=[100, 0], passes=5)
    best = advise(ahead, name, nodes=NODES).choices[0]
    assert (type(best.action), best.win) == (Pass, 1)
    behind = advise(ahead.replace(scores=[0, 100]), name, nodes=NODES, include=["pass"])
    assert not isinstance(behind.choices[0].action, Pass)
    assert behind.included[0].win == 0
    assert advise(ahead.replace(scores=[7, 7]), name, nodes=NODES, include=["pass"]).included[0].win == 0.5


def test_far_ahead_it_opens_no_reply_that_could_lose():
    view = Position.read(ROOT / "examples/lead.txt")
    for seed in range(2):
        best = advise(view, seed=seed).choices[0]
        assert best.win > 0.99
        assert best.reply.score < view.scores[0] - view.scores[1]


@pytest.mark.parametrize("rules", [{}, {"cap": 999}, {"rack_size": 4}, {"sign_rack": 3}])
def test_the_chance_grows_with_the_lead(rules):
    view = midgame(3, **rules)
    leads = (-(10**7), -2000, 0, 2000, 10**7)
    chances = [advise(view.replace(scores=[lead, 0]), "equity").choices[0].win for lead in leads]
    assert chances[0] < 0.02 and chances[-1] > 0.98
    assert all(lower < higher for lower, higher in pairwise(chances[1:-1]))


def test_jokers_seen_on_the_other_rack_lower_the_chance():
    view = midgame(3, 4).replace(jokers=[], rack="12789", scores=[0, 0])
    for name in ("equity", "sim"):
        unknown, armed = (advise(view.replace(seen=[seen]), name, nodes=NODES) for seen in ("", "???"))
        assert armed.choices[0].win < unknown.choices[0].win - 0.01


@pytest.mark.parametrize("seed", range(12))
def test_choices_are_in_the_order_of_their_figures(seed):
    rng = random.Random(seed)
    view = played(Game.deal(mixed_rules(rng), rng.randint(2, 4), seed), rng.randrange(12)).view()
    for name in ("equity", "sim"):
        by_win = advise(view, name, 8, nodes=NODES)
        figures = [(choice.win, choice.value) for choice in by_win.choices]
        assert figures == sorted(figures, reverse=True)
        assert not by_win.choices[0].close
        values = [choice.value for choice in advise(view, name, 8, nodes=NODES, objective="margin").choices]
        assert values == sorted(values, reverse=True) or by_win.kind == "endgame"


def test_alone_it_plays_for_its_total():
    advice = advise(played(Game.deal(None, 1, 2), 5).view(), nodes=NODES)
    assert (advice.objective, advice.choices[0].win, advice.choices[0].reply) == ("margin", None, None)
    assert advice.choices[0].value > advice.choices[0].score


@pytest.mark.parametrize("nodes", [150_000, 400_000, 1_000_000])
def test_threads_do_not_change_the_answer(nodes):
    view = midgame(5)
    assert len({advise(view, nodes=nodes, include=["pass"], threads=threads) for threads in (1, 2, 5)}) == 1


@pytest.mark.parametrize("name", ["equity", "sim"])
def test_what_is_drawn_from_an_open_bag_matters(name):
    view = Game.deal(OPEN_BAG, 2, 1).view()
    move = str(calcula.best_moves(view, 1, min_digits=4)[0])
    jokers, zeros = advise(view, name, include=[f"{move}; draw ????", f"{move}; draw 0000"]).included
    assert jokers.win > zeros.win


@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_lookahead_is_a_game_that_can_be_played(players):
    game = Game.deal(OPEN_BAG, players, 4)
    for _ in range(4):
        advice, ahead = advise(game.view(), nodes=1_000_000), game
        assert (advice.kind, advice.variation[0]) == ("lookahead", advice.choices[0].action)
        assert len(advice.variation) > 1
        for action in advice.variation:
            ahead = ahead.act(action)
        game = game.act(advice.variation[0])


@pytest.mark.parametrize(("rules", "most"), [({}, 0), ({"cap": 999}, 4)])
def test_the_first_move_is_not_put_off_for_long(rules, most):
    bot = calcula.make_bot("equity")
    for seed in range(10):
        game = Game.deal(rules, 2, seed)
        while len(game.history) < most:
            game = game.act("pass")
        can_move = bool(calcula.best_moves(game.view(), 1))
        assert isinstance(bot.choose(game.view(), 0), Pass) != can_move
