"""Reviews of a game, and `calcula best --bot`."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from paths import ROOT
from tables import played

import calcula
from calcula import Game
from calcula.cli.games import plot
from calcula.operations import perform
from calcula.solver.variety import sum_of

SAVED = ROOT / "tests/board/game/saved"
STANDARD = SAVED / "standard.json"
MIDGAME = ROOT / "examples/midgame.txt"


@pytest.mark.parametrize("name", ["standard", "solo-capped", "late-turns", "diagonals-unfinished"])
def test_by_score_a_turn_loses_what_the_best_move_scores_more(name):
    game = Game.load(SAVED / f"{name}.json")
    found = calcula.review(game)
    for back, (turn, judged) in enumerate(zip(game.history[::-1], found.turns[::-1], strict=True), 1):
        best = max([0, *[move.score for move in calcula.best_moves(game.undo(back).view(), 1)]])
        assert (judged.played.action, judged.late, judged.loss) == (turn.action, turn.late, best - turn.score)
    assert (found.scores, found.complete) == (game.scores, True)
    assert found.losses[0] == sum(turn.loss for turn in found.turns[:: game.players]) > 0


@pytest.mark.parametrize("bot", ["greedy", "equity"])
def test_a_bot_finds_no_fault_in_its_own_game(bot):
    game = Game.deal({"digit_copies": 5}, seed=8)
    while not game.over:
        game = game.act(calcula.make_bot(bot).choose(game.view(), 0))
    other = "equity" if bot == "greedy" else "greedy"
    assert sum(calcula.review(game, bot).losses) == 0 < sum(calcula.review(game, other).losses)


def test_a_stopped_review_keeps_the_turns_that_it_finished():
    control, game = calcula.SearchControl(), Game.load(STANDARD)
    found = calcula.review(game, control=control, progress=lambda turn: turn.player and control.stop())
    assert (found.turns, found.complete) == (calcula.review(game).turns[:2], False)


def test_the_table_shows_every_turn_and_what_was_better(run):
    found = calcula.review(Game.load(STANDARD))
    status, out, _ = run("review", STANDARD)
    assert (status, f"North: {found.scores[0]} points, {found.losses[0]:.0f} lost" in out) == (0, True)
    assert all(f" {turn.played.action}\n" in out and f" {turn.best.action}\n" in out for turn in found.turns)
    assert len(re.findall("^ +best ", out, re.MULTILINE)) == sum(turn.loss > 0 for turn in found.turns)


def test_json_by_simulation_is_repeatable(run):
    flags = "--bot", "sim", "--nodes", 100_000, "--seed", 3, "--threads", 2, "--json"
    out = run("review", "-", *flags, typed=STANDARD.read_text())[1]
    assert json.loads(out) == calcula.review(Game.load(STANDARD), "sim", nodes=100_000, seed=3).to_dict()


@pytest.mark.parametrize("bot", ["equity", "sim"])
def test_a_pass_that_ends_the_game_is_graded_by_who_leads(bot):
    """The sixth pass in a row ends the game: it wins for whoever leads, and loses for the other."""
    game = Game.deal(seed=1)
    game = game.act(calcula.best_moves(game.view(), 1, skill=1)[0])
    game = game.act(calcula.best_moves(game.view(), 1, skill=4)[0])
    assert game.scores[0] < game.scores[1] < 1000
    for first_passer, grade, chance in [(0, "best", 1), (1, "serious", 0)]:
        ended = game.act(calcula.best_moves(game.view(), 1, max_score=9)[0]) if first_passer else game
        while not ended.over:
            ended = ended.act("pass")
        last = calcula.review(ended, bot, nodes=400_000).turns[-1]
        assert (last.grade, last.played.win) == (grade, chance)


def test_a_lone_player_and_a_skill_have_no_chances():
    solo = calcula.review(Game.load(SAVED / "solo-capped.json"), "equity")
    child = calcula.review(Game.load(ROOT / "examples/game.json"), "equity", skill=3)
    for found in (solo, child):
        assert {(turn.grade, turn.win_loss) for turn in found.turns} == {(None, None)}
        assert set(found.chances[0]) == {None} and any(turn.kind == "equity" for turn in found.turns)


def test_the_plot(run):
    pytest.importorskip("matplotlib")
    names = ["$x^$ <b>", "_South"]
    Path("game.json").write_text(json.dumps(json.loads(STANDARD.read_text()) | {"seats": names}))
    Game.deal().save("fresh.json")
    assert run("review", "game.json", "--plot", "plot.svg")[0] == 0
    assert set(names) <= set(ElementTree.parse("plot.svg").getroot().itertext())
    assert (run("review", "fresh.json", "--plot", "a.PNG")[0], Path("a.PNG").read_bytes()[1:4]) == (0, b"PNG")
    status, out, err = run("review", "game.json", "--json", "--plot", "no/plot.svg")
    assert (status, json.loads(out)["complete"], "cannot write" in err) == (2, True, True)

    found = calcula.review(Game.load(STANDARD))
    race, _, losses = plot._figure(found, names, "fr").axes
    assert tuple(line.get_ydata()[-1] for line in race.lines) == found.scores
    assert [bar.get_height() for bar in losses.patches] == [turn.loss for turn in found.turns]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["review", MIDGAME], "not a saved game"),
        (["review", "game.svg", "--bot", "easy"], "bot must be"),
        (["review", "game.svg", "--nodes", 0], "nodes must be"),
        (["review", "game.svg", "--plot", "plot.txt"], "ends in .svg"),
        (["review", "game.svg", "--plot", "game.svg"], "would overwrite"),
        (["best", MIDGAME, "--bot", "easy"], "bot must be"),
        (["best", MIDGAME, "--seed", 0], "--seed needs --bot"),
        (["best", MIDGAME, "--bot", "sim", "--no-swaps"], "takes no --no-swaps"),
        (["best", MIDGAME, "--bot", "sim", "--min-score", 0], "takes no --min-score"),
    ],
)
def test_wrong_usage(run, arguments, said):
    Game.deal().save("game.svg")
    status, out, err = run(*arguments)
    assert (status, out, said in err) == (2, "", True), err


def test_without_matplotlib_the_extra_is_named(run, monkeypatch):
    monkeypatch.setattr(plot, "find_spec", lambda name: None)
    assert "pip install '.[plot]'" in run("review", STANDARD, "--plot", "plot.svg")[2]


@pytest.mark.parametrize("bot", ["greedy", "equity", "sim"])
def test_best_ranks_by_a_bots_judgement(run, bot):
    position = calcula.Position.read(MIDGAME)
    advice = calcula.advise(position, bot, 20, seed=2)
    arguments = "best", MIDGAME, "--bot", bot, "-n", 3, "--seed", 2
    status, out, _ = run(*arguments, "--svg", "board.svg")
    ranked = [line.rpartition("  ")[2] for line in out.splitlines() if re.match(r" \d\. ", line)]
    sums = [sum_of(position, choice.action) for choice in advice.choices]
    varied = [str(advice.choices[sums.index(each)].action) for each in dict.fromkeys(sums)]
    assert (status, ranked) == (0, varied[:3])
    assert str(advice.choices[0].action) in Path("board.svg").read_text()
    query = {"op": "advise", "position": position, "bot": bot, "n": 3, "seed": 2}
    assert json.loads(run(*arguments, "--json")[1]) == perform(query)
    if bot == "sim":
        first = advice.choices[0]
        assert f"It fears {first.reply}, which scores {first.reply.score}." in out
        assert "{:+} to {:+}".format(*map(round, first.interval)) in out


def test_best_says_whether_an_endgame_is_exact(run):
    game = played(
        Game.deal({"digit_copies": 2, "joker_tiles": 0, "rack_size": 4}, seed=1),
        lambda game: not game.bag_size,
    )
    Path("end.txt").write_text(str(game.view()))
    solved = calcula.solve_endgame(game.view(), nodes=10**9)
    out = run("best", "end.txt", "--bot", "sim", "--nodes", 10**9)[1]
    assert f"solved exactly: best play gains a margin of {solved.margin:+}." in out
    assert len(re.findall(r"^ ?\d+\. (mover|opponent)", out, re.MULTILINE)) == len(solved.variation) > 0
    assert "search is incomplete" in run("best", "end.txt", "--bot", "sim", "--nodes", 1)[1]
