"""Flags and prompts take what keyboards and clipboards really give."""

import json

import pytest

from calcula import Game, Position

POSITION = "rack: 1279?\njokers: C3\n8+13=21\n..x\n..9\n..=\n..9\n"


@pytest.mark.parametrize(
    "flags", [["--seconds", "30,5"], ["--max-score", "1,000,000"], ["--rules", "cap=1,000,000"]]
)
def test_numbers_in_flags(run, flags):
    assert run("best", "-", *flags, typed=POSITION)[::2] == (0, "")


def test_thousands_in_a_flag_keep_their_value(run):
    _, out, _ = run("moves", "-", "--limit", "1\N{NO-BREAK SPACE}001", "--json", typed=POSITION)
    assert len(json.loads(out)["moves"]) == 1001


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--seconds", "1,500"], "could be 1500 or 1.5"),
        (["--seconds", "1,500", "--lang", "fr"], "peut valoir 1500 ou 1,5"),
        (["-n", "2,5"], "must be a whole number, not '2,5'"),
        (["--seconds", "soon"], "must be a number"),
    ],
)
def test_unclear_numbers_are_refused(run, flags, cause):
    status, _, err = run("best", "-", *flags, typed=POSITION)
    assert status == 2 and cause in err


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("command", [["best"], ["best", "--bot", "greedy"]], ids=" ".join)
def test_a_ranking_pastes_back(run, command, lang):
    _, out, _ = run(*command, "-", "-n", 3, "--lang", lang, typed=POSITION)
    rows = [line for line in out.splitlines() if line.lstrip()[:2] in ("1.", "2.", "3.")]
    assert len(rows) == 3
    for row in rows:
        after, pasted = Position.parse(POSITION).play(row), Position.parse(POSITION + row)
        assert (pasted.board, pasted.jokers) == (after.board, after.jokers)


def test_the_prompt_ignores_invisible_characters_but_keeps_a_file_name(run):
    name = "game \N{EN DASH} one.json"
    typed = f"\ufeffsave {name}\n\ufeff A1 across 3\N{MULTIPLICATION X}5=1\u200b5  15\n\u200bquit\n"
    status, _, err = run("play", "North", "South", "--seed", 4, typed=typed)
    assert (status, err) == (0, "")
    assert [str(turn.action) for turn in Game.load(name).history] == ["A1 across 3x5=15"]
