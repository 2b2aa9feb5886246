"""`calcula endgame`, and its operation."""

import json
import re

import pytest
from paths import ROOT

import calcula
from calcula.operations import answer

FILE = ROOT / "examples/endgame.txt"
POSITION = calcula.Position.read(FILE)


def test_it_proves_the_outcome_and_ranks_actions(run):
    solved = calcula.solve_endgame(POSITION)
    status, out, _ = run("endgame", FILE, "-n", 3)
    assert (status, solved.outcome) == (0, "win")
    assert "It is proved to win." in out
    assert f"solved exactly: best play gains a margin of {solved.margin:+}." in out
    assert re.findall(r"^ +\d+\. +(win|loss) ", out, re.MULTILINE) == ["win", "loss", "loss"]


def test_a_search_cut_short_says_so(run):
    out = run("endgame", FILE, "--nodes", 1)[1]
    assert "Who wins is not proved." in out
    assert "is not solved" in out


def test_the_three_faces_agree(run):
    expected = calcula.solve_endgame(POSITION, n=2, nodes=300_000).to_dict()
    assert (expected["outcome"], expected["complete"], len(expected["choices"])) == ("win", False, 2)
    assert json.loads(run("endgame", FILE, "-n", 2, "--nodes", 300_000, "--json")[1]) == expected
    assert answer({"op": "endgame", "position": POSITION.to_dict(), "n": 2, "nodes": 300_000}) == expected


@pytest.mark.parametrize(("lang", "cause"), [("en", "an empty bag"), ("fr", "pioche vide")])
def test_another_position_is_refused(run, lang, cause):
    status, _, error = run("endgame", ROOT / "examples/midgame.txt", "--lang", lang)
    assert (status, cause in error) == (2, True)
