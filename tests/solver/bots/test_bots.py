"""What each bot does, and the advice that it gives."""

import json
import pickle
import random
import re

import pytest
from sittings import midgame, mixed_rules, played

import calcula
from calcula import BOTS, Game, Move, Pass, Position, advise, make_bot
from calcula.ext.search.solve import fillings
from calcula.solver.bots.registry import ADVISERS

NODES = 300_000
HARDEST = {"algebraic": True, "parentheses": True, "rack_size": 9, "cap": 999}


@pytest.mark.parametrize("name", BOTS)
def test_a_seed_and_nodes_repeat_the_play(name):
    bot = make_bot(name, nodes=NODES)
    copy = pickle.loads(pickle.dumps(bot))
    assert [bot.choose(midgame(seed), seed) for seed in range(4)] == [
        copy.choose(midgame(seed), seed) for seed in range(4)
    ]


def test_nodes_do_not_depend_on_the_processor():
    try:
        answers = set()
        for name in fillings.INSTRUCTION_SETS:
            fillings.use_instruction_set(name)
            answers.add(advise(midgame(1), nodes=NODES, seed=3))
    finally:
        fillings.use_instruction_set(fillings.INSTRUCTION_SETS[-1])
    assert len(answers) == 1
    assert advise(midgame(1), nodes=NODES, seed=4) not in answers


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize("limit", [{"nodes": 1}, {"nodes": 20_000}, {"seconds": 0.002}])
def test_any_budget_gives_a_legal_move(name, limit):
    view = midgame(2, 4, **HARDEST | {"rack_size": 4}).replace(rules=HARDEST, rack="01234567?")
    action = make_bot(name, **limit).choose(view, 0)
    assert isinstance(action, Move)
    assert calcula.check_move(view, action).legal


@pytest.mark.parametrize("name", ADVISERS)
def test_a_stopped_bot_says_so(name):
    control = calcula.SearchControl()
    control.stop()
    view = midgame(2, 4, cap=999).replace(rules=HARDEST, rack="01234567?")
    advice = advise(view, name, control=control, nodes=10**12)
    assert not advice.complete
    assert calcula.check_move(view, advice.choices[0].action).legal


@pytest.mark.parametrize("seed", range(25))
def test_advice_is_legal_and_rightly_scored(seed):
    rng = random.Random(seed)
    game = played(Game.deal(mixed_rules(rng), rng.randint(1, 4), seed), rng.randrange(12))
    for name in ADVISERS:
        advice = advise(game.view(), name, 4, nodes=100_000)
        assert json.loads(json.dumps(advice.to_dict()))["kind"] == advice.kind
        assert len({choice.action for choice in advice.choices}) == len(advice.choices) > 0
        for choice in advice.choices:
            report = calcula.check_move(game.view(), choice.action)
            assert (report.legal, report.score) == (True, choice.score)
            assert game.act(choice.action).history[-1].score == choice.score
            if isinstance(choice.action, Move):
                assert choice.action.leave == report.move.leave


def test_greedy_plays_the_best_moves():
    for seed in range(10):
        view = midgame(seed, 3 + seed)
        assert [choice.action for choice in advise(view, "greedy").choices] == list(calcula.best_moves(view))


@pytest.mark.parametrize(("name", "highest"), [("easy", 100), ("medium", 999)])
def test_gentle_bots_play_plain_short_sums(name, highest):
    texts = []
    for seed in range(20):
        action = make_bot(name).choose(midgame(seed, 3, algebraic=True, parentheses=True), seed)
        texts += [action.text] if isinstance(action, Move) else []
    assert len(set(texts)) > 12
    for text in texts:
        assert re.fullmatch(r"\d+([-+x:]\d+){1,3}=\d+", text)
        assert max(map(int, re.findall(r"\d+", text))) <= highest


def test_each_bot_beats_the_one_below():
    for strong, weak, games in (("medium", "easy", 10), ("greedy", "medium", 10), ("equity", "greedy", 40)):
        assert calcula.arena(strong, weak, games, jobs=1).win_rate > 0.55


@pytest.mark.parametrize("rules", [{"size": 8}, {"chains": False}, {"cap": 30}])
def test_equity_does_not_save_up_for_scores_that_cannot_come(rules):
    assert calcula.arena("equity", "greedy", 40, rules=rules, jobs=1).win_rate > 0.45


def test_equity_does_not_open_a_rich_line_for_a_few_points():
    view = midgame(0, 0).replace(rules={"free_start": True}, rack="01899")
    greedy, careful = (make_bot(name).choose(view, 0) for name in ("greedy", "equity"))
    open_line = Move("H10", "across", greedy.text)
    judged = advise(view, "equity", include=[open_line])
    assert judged.choices[0].action == careful
    assert judged.included[0].value < judged.choices[0].value - 100


def test_equity_takes_a_joker_even_when_it_cannot_move():
    view = Position(["1x9=9"], "9", jokers=["C1"], rules={"size": 5, "sign_tiles": {"=": 1}})
    assert make_bot("equity").choose(view.replace(rack="1189"), 0).swaps == ("C1",)


def test_equity_draws_jokers_from_an_open_bag():
    game = Game.deal({"open_bag": True, "rack_size": 4}, 2, 1)
    action = make_bot("equity").choose(game.view(), 0)
    assert set(action.draw) == {"?"}
    assert game.act(action).racks[0].count("?") >= len(action.draw)


def test_a_loser_does_not_pass_the_game_away():
    view = Position(rack="11235", rules={"free_start": True}, passes=59, scores=[0, 0])
    assert not isinstance(make_bot("equity").choose(view.replace(scores=[0, 1]), 0), Pass)


@pytest.mark.parametrize("seed", range(3))
def test_sim_sees_the_reply_that_greedy_walks_into(seed):
    """The opponent is known to hold a 1 and a 0, and can put `10x` before the highest move."""
    board = ["4+5x7=39", *["......" + symbol for symbol in "x92=276"]]
    view = Position(board, "55678", opponents=["00125"], rules={"joker_tiles": 0})

    def best_reply(move):
        return calcula.best_moves(view.play(move).replace(rack="00125", opponents=[]))[0]

    trap = Move.parse("D3 across 85x9=765")
    assert make_bot("greedy").choose(view, seed) == trap
    assert (best_reply(trap).text, best_reply(trap).score) == ("10x85x9=7650", 7650)

    advice = advise(view, "sim", nodes=500_000, seed=seed, include=[trap])
    assert advice.included[0].reply == best_reply(trap)
    assert best_reply(advice.choices[0].action).score < 765
    assert make_bot("sim", nodes=500_000).choose(view, seed) == advice.choices[0].action


def test_sim_beats_greedy_in_short_games():
    result = calcula.arena("sim", "greedy", 60, rules={"digit_copies": 3, "rack_size": 4}, nodes=100_000)
    low, _ = result.interval
    assert low > 0.5


@pytest.mark.slow
def test_sim_beats_greedy_under_standard_rules():
    low, _ = calcula.arena("sim", "greedy", 60, nodes=1_000_000).interval
    assert low > 0.5


def test_sim_reports_intervals_and_the_feared_reply():
    view = midgame(4)
    worst = next(calcula.legal_moves(view, max_score=3))
    advice = advise(view, include=[worst, "pass"], nodes=2 * 10**6)
    assert (advice.kind, advice.complete) == ("simulation", True)
    for choice in advice.choices + advice.included:
        assert choice.interval[0] <= choice.value <= choice.interval[1]
        after = view.play(choice.action).replace(rack=None, opponents=[])
        report = calcula.check_move(
            after, Move(choice.reply.square, choice.reply.direction, choice.reply.text)
        )
        assert (report.legal, report.score) == (True, choice.reply.score)
    assert [choice.playouts for choice in advice.included] == [advice.choices[0].playouts] * 2


def test_playouts_that_search_nothing_still_spend_the_budget():
    rules = {"digit_copies": 1, "joker_tiles": 0, "sign_tiles": {"=": 1}}
    last_pass = Position(["4x17=68"], "235", rules=rules, opponents=["0", "9"], passes=8)
    assert 6 < advise(last_pass, nodes=3000).choices[0].playouts < 100


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: make_bot("clever"), "bot"),
        (lambda: make_bot("sim", nodes=0), "nodes"),
        (lambda: make_bot("sim", seconds="1"), "seconds"),
        (lambda: make_bot("easy").choose(Position(), 0), "position.rack"),
        (lambda: make_bot("easy").choose(midgame(0), -1), "seed"),
        (lambda: advise({}), "position"),
        (lambda: advise(midgame(0), "easy"), "bot"),
        (lambda: advise(midgame(0), n=0), "n"),
        (lambda: advise(midgame(0), control=1), "control"),
        (lambda: advise(midgame(0), include="pass"), "include"),
        (lambda: advise(midgame(0), include=["A1 across 1+1=3"]), "move"),
        (lambda: advise(Position(["1+1=3"], "123")), "position"),
    ],
)
def test_bad_input_names_its_field(call, field):
    with pytest.raises(calcula.CalculaError) as caught:
        call()
    assert caught.value.field == field


@pytest.mark.parametrize("name", ADVISERS)
def test_lenient_advice_on_a_board_with_mistakes(name):
    view = Position(["7x8=54", "", "77777777777777777777"], "1247?", jokers=["B1", "A1"])
    advice = advise(view, name, lenient=True, nodes=NODES)
    assert all(calcula.check_move(view, choice.action, lenient=True).legal for choice in advice.choices)
