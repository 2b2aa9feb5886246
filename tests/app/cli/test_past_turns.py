"""The commands about one position take it from a score sheet or a saved game."""

import json
from pathlib import Path

import pytest
from tables import played

from calcula import Game, Position, Scoresheet, best_moves

SHEET = "players: North, South\n\nNorth: A1 across 8+13=21\nSouth [1279?]: C1 down 1x?9=9\n"


def shown(run, *flags, typed=""):
    status, out, err = run("show", *flags, "--json", typed=typed)
    assert status == 0, out + err
    return Position.from_dict(json.loads(out)["position"])


def test_each_turn_of_a_saved_game(run):
    game = played(Game.deal(seed=4), until=lambda game: len(game.history) == 3)
    game.save("game.json")
    assert shown(run, "game.json") == game.view()
    for turn in (1, 2, 3, 4):
        assert shown(run, "game.json", "--turn", turn) == game.undo(4 - turn).view()
    _, out, _ = run("best", "game.json", "--turn", 2, "-n", 1, "--json")
    assert json.loads(out) == best_moves(game.undo(2).view(), 1).to_dict()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sheet_gives_the_noted_rack_unless_flags_replace_it(run, encoding):
    Path("sheet.txt").write_text(SHEET, encoding=encoding, newline="\r\n")
    position = shown(run, "sheet.txt", "--turn", 2)
    assert (position.board, position.rack, position.scores) == (("8+13=21",), "1279?", (0, 21))
    position = shown(run, "sheet.txt", "--rack", "345", "--rules", "cap=99")
    assert (position.rack, position.rules.cap, position.scores) == ("345", 99, (21, 9))


@pytest.mark.parametrize("command", ["best", "hint", "moves"])
def test_a_search_asks_for_a_rack_that_was_not_noted(run, command):
    status, _, err = run(command, "-", typed=SHEET)
    assert status == 2 and "no rack for turn 3: give it with --rack" in err
    assert run(command, "-", "--rack", "123", typed=SHEET)[::2] == (0, "")


@pytest.mark.parametrize(
    ("text", "turn", "cause"),
    [(SHEET, 0, "1 to 3"), (SHEET, 4, "1 to 3"), ("1+1=2\n+\n2\n=\n3\n", 1, "a single position")],
)
def test_a_turn_that_is_not_there(run, text, turn, cause):
    status, _, err = run("verify", "-", "--turn", turn, typed=text)
    assert status == 2 and cause in err


@pytest.mark.parametrize("command", [["best"], ["best", "--bot", "greedy"], ["best", "--bot", "equity"]])
def test_a_ranking_on_the_screen_repeats_no_sum(run, command):
    _, out, _ = run(*command, "-", "-n", 3, typed="rack: 123\n")
    assert out.split("\n 1.")[-1].count("=3") == 1


def test_a_kept_wrong_move_is_put_up_with(run):
    text = str(Scoresheet.parse(SHEET).add("G1 down 1+1=3", keep=True))
    status, out, err = run("hint", "-", "--rack", "1279", "--skill", 1, typed=text)
    assert status == 0 and "You can score" in out and "warning" in err


def test_a_plain_list_of_moves_has_turns(run):
    assert shown(run, "-", "--turn", 2, typed="A1 across 8+13=21\nC1 down 1x9=9\n").board == ("8+13=21",)
