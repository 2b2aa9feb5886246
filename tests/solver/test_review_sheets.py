"""Reviews of score sheets, at a skill, of several games, and as an operation."""

import json
import random
import re
from pathlib import Path

import pytest
from paths import ROOT
from simple_moves import is_kept
from tables import random_game

import calcula
from calcula import Game, Move, Position, Scoresheet
from calcula.operations import answer, perform
from calcula.service.limits import SERVER
from calcula.solver.review.games import review_games
from calcula.solver.review.summary import simple_skill

EXAMPLE = ROOT / "examples/game.json"
SHEET = """players: North, South
North [11238]: A1 across 8+13=21
South: C1 down 1x?9=9
North: pass
South: swap C3; C5 across 9x?2=18
"""


def short_game(rng, turns=6, **rules):
    game = random_game(rng, rack_size=4, algebraic=False, parentheses=False, **rules)
    while not game.over and len(game.history) < turns:
        moves = calcula.best_moves(game.view(), 20, skill=rng.choice([2, 4, 10]))
        game = game.act(rng.choice([*moves] or ["pass"]))
    return game


def without_racks(game):
    sheet = Scoresheet.parse(re.sub(r" ?\[[^]]*\]", "", str(Scoresheet.from_game(game))))
    assert all(turn.rack is None for turn in sheet.turns)
    return sheet


@pytest.mark.parametrize("seed", range(12))
def test_a_sheet_with_racks_is_judged_as_its_game(seed):
    game = short_game(random.Random(seed))
    for skill in (None, 3):
        as_game, as_sheet = (calcula.review(g, skill=skill) for g in (game, Scoresheet.from_game(game)))
        assert (as_sheet.scores, as_sheet.losses) == (as_game.scores, as_game.losses)


@pytest.mark.parametrize("seed", range(20))
def test_without_a_rack_a_turn_is_judged_with_the_tiles_that_left_it(seed):
    game = short_game(random.Random(seed), joker_tiles=12, digit_copies=4)
    found = calcula.review(without_racks(game))
    for turn, full, stage in zip(found.turns, calcula.review(game).turns, game._stages(), strict=False):
        move = full.played.action
        if not isinstance(move, Move):
            assert (turn.basis, turn.loss, turn.praise) == ("none", 0, None)
            continue
        assert (turn.basis, turn.played.score) == ("laid", full.played.score)
        assert turn.loss <= full.loss
        view = stage.view()
        # The tiles are enough for the move, none is spare, and the best move could have been played.
        assert set(view.replace(rack=turn.rack).play(move).rack) <= set("?" * bool(move.swaps))
        assert calcula.check_move(view, turn.best.action).score == turn.best.score


def test_jokers_swaps_and_passes_without_a_rack():
    found = calcula.review(Scoresheet.parse(SHEET))
    assert [(turn.basis, turn.rack) for turn in found.turns] == [
        ("rack", "11238"),
        ("laid", "9?"),
        ("none", ""),
        ("laid", "189"),
    ]
    assert found.turns[1].best.score == calcula.best_moves(Position(["8+13=21"], "9?"), 1)[0].score
    assert [summary.judged for summary in found.summaries] == [1, 2]
    assert "best use of the tiles that it laid" in found.to_dict()["notes"][0]
    assert found.notes[1] == "Turn 3 cannot be judged without its rack."


@pytest.mark.parametrize("skill", [1, 3, 5])
def test_at_a_skill_the_best_is_the_best_move_that_the_skill_keeps(skill):
    game = Game.load(EXAMPLE)
    for turn, stage in zip(calcula.review(game, skill=skill).turns, game._stages(), strict=False):
        best = max([0, *[move.score for move in calcula.legal_moves(stage.view(), skill=skill)]])
        score = turn.played.score
        assert (turn.best.score, turn.loss) == (best, max(0, best - score))
        assert turn.praise == (
            "above-skill" if score > best else "best-of-skill" if score == best > 0 else None
        )


@pytest.mark.parametrize("bot", ["equity", "sim"])
def test_another_judge_chooses_among_the_moves_of_the_skill(bot):
    game = Game.load(EXAMPLE)
    found = calcula.review(game, bot, skill=3, nodes=50_000)
    lost = [(turn, stage) for turn, stage in zip(found.turns, game._stages(), strict=False) if turn.loss]
    assert lost and all(is_kept(stage.view(), turn.best.action, skill=3) for turn, stage in lost)
    assert (found.turns[1].praise, found.turns[1].kind) == ("above-skill", "score")
    assert "among the highest scores of that skill" in found.notes[1]
    sheet = calcula.review(Scoresheet.parse(SHEET), bot, nodes=50_000)
    assert [turn.kind == "score" for turn in sheet.turns] == [False, True, True, True]


@pytest.mark.parametrize("bot", ["greedy", "equity"])
def test_a_kept_mistake_keeps_its_score_and_earns_no_praise(bot):
    sheet = Scoresheet.parse(
        "players: North, South\nNorth [45789]: A1 across 7x8=54 (kept)\nSouth: A1 down 7+2=9"
    )
    found = calcula.review(sheet, bot, skill=1)
    wrong, following = found.turns
    assert (wrong.kept, wrong.praise, wrong.loss, found.scores) == (True, None, 0, sheet.scores)
    assert (following.praise, found.summaries[0].finest, found.summaries[0].best) == (
        "best-of-skill",
        None,
        0,
    )
    assert calcula.review(sheet, bot).turns[0].loss > 0


def test_the_suggested_skill_is_the_lowest_that_has_the_move():
    position = Position(["8+13=21", "..x", "..9", "..=", "..9"], "1279")
    moves = random.Random(1).sample(list(calcula.legal_moves(position)), 60)
    for move in moves:
        kept = [skill for skill in range(1, 6) if is_kept(position, move, skill=skill)]
        assert simple_skill(move) == min(kept, default=None), move
    assert len(set(map(simple_skill, moves))) > 2


def test_simple_moves_bring_a_pointer_to_skill(run):
    out = run("review", EXAMPLE)[1]
    assert "North: 286 points, 5571 lost" in out and out.count("add --skill 3.") == 1
    assert "Finest turn: G1 down 91+7=98, for 98 points." in out
    assert "--skill" not in run("review", EXAMPLE, "--skill", 3)[1]


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("flags", [[], ["--skill", 1]], ids=str)
def test_the_rows_paste_back(run, lang, flags):
    out = run("review", "-", "--lang", lang, *flags, typed=SHEET)[1]
    found = calcula.review(Scoresheet.parse(SHEET), skill=flags[1] if flags else None)
    shown = [
        choice.action for turn in found.turns for choice in [turn.played, turn.best][: 1 + bool(turn.loss)]
    ]
    assert [Move._or_pass(row) for row in out.split("\n\n")[0].splitlines()[1:]] == shown


def test_several_games_are_summed_by_name_and_a_bad_file_loses_nothing(run):
    Path("a.txt").write_text(SHEET)
    Path("b.txt").write_text("players: south, West\nA1 across 9x9=81\n")
    Path("bad.txt").write_text(SHEET + "North: T20 across 1+1=3\n")
    names = "a.txt", "bad.txt", "missing.txt", "b.txt", str(EXAMPLE)
    found = review_games(names, skill=4)
    assert [game.review is None for game in found.games] == [False, True, True, False, False]
    totals = [(summary.name, summary.games, summary.score) for summary in found.summaries]
    assert totals == [("North", 2, 307), ("South", 2, 108), ("West", 1, 0), ("greedy", 1, 4899)]
    assert (found.summaries[1].finest[:2], found.complete) == ((3, 1), False)
    status, out, err = run("review", *names, "--skill", 4, "--json")
    assert (status, json.loads(out)) == (2, found.to_dict())
    assert "bad.txt was not reviewed: line 6" in err and "missing.txt" in err
    assert "South (2 games): 108 points" in run("review", *names)[1]
    assert run("review", "a.txt", "b.txt")[0] == 0
    assert "only one file" in run("review", "a.txt", "b.txt", "--plot", "a.svg")[2]
    with pytest.raises(calcula.QueryError, match="skill"):
        review_games(["missing.txt"], skill=11)


def test_the_plot_of_a_sheet(run):
    pytest.importorskip("matplotlib")
    assert run("review", "-", "--plot", "plot.svg", typed=SHEET)[0] == 0
    assert all(text in Path("plot.svg").read_text() for text in ("South", "best use of the tiles"))


def test_the_operation():
    sheet, game = Scoresheet.parse(SHEET), Game.load(EXAMPLE)
    for field, value, record in [
        ("text", SHEET, sheet),
        ("sheet", sheet.to_dict(), sheet),
        ("game", game.to_dict(), game),
    ]:
        reply = perform({"op": "review", field: value, "skill": 2, "lang": "fr"})
        assert reply == calcula.review(record, skill=2).to_dict("fr")
    for fields, field in [({}, "game"), ({"text": SHEET, "game": game.to_dict()}, "text")]:
        assert answer({"op": "review", **fields})["error"]["field"] == field


def test_the_operation_ends_with_its_time_or_when_stopped():
    query = {"op": "review", "game": Game.load(EXAMPLE).to_dict()}
    assert perform(query | {"seconds": 1e-9})["complete"] is False
    (control := calcula.SearchControl()).stop()
    assert perform(query, control=control)["turns"] == []
    assert SERVER.bounds("review") == {"seconds": SERVER.seconds, "threads": SERVER.threads}


def test_bare_moves_are_a_sheet(run):
    moves = "A1 across 8+13=21\nC1 down 1x9=9\n"
    assert json.loads(run("review", "-", "--json", typed=moves)[1])["scores"] == [21, 9]
    assert "line 3" in run("review", "-", typed=moves + "T19 down 1+\n")[2]
