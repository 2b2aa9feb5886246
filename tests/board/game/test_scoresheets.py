"""Score sheets as values: their turns, their comments, and the files that version 1 wrote."""

import copy
import json
import pickle
from pathlib import Path

import pytest
from paths import ROOT

from calcula import CalculaError, Position, Scoresheet

PINNED = Path(__file__).parent / "sheets"
TYPED = """\
# Sunday
players: North, South
North: A1 across 8+13=21  # a good start
# after tea
South [1279?]: C1 1x?9=9
North: H1 x3=63
South: pass
# to be continued
"""
SHEET = Scoresheet.parse(TYPED)


def comments(sheet):
    return [line.partition("# ")[2] for line in str(sheet).splitlines() if "#" in line]


def test_turns_and_positions():
    assert (SHEET.players, SHEET.scores, SHEET.to_move) == (("North", "South"), (84, 9), 0)
    assert [(turn.player, turn.score) for turn in SHEET.turns] == [(0, 21), (1, 9), (0, 63), (1, 0)]
    assert SHEET.position(2) == Position(["8+13=21"], rack="1279?", scores=[0, 21])
    assert SHEET.position().jokers == ("C3",)
    assert (SHEET.unseen["?"], SHEET.unseen["9"], SHEET.signs_left["="]) == (7, 9, 26)


def test_the_example_has_no_wrong_score():
    sheet = Scoresheet.read(ROOT / "examples" / "sheet.txt")
    assert (sheet.scores, sheet.warnings) == ((204, 56), ())


def test_a_sheet_never_changes():
    text = str(SHEET)
    SHEET.add("C5 across 9x2=18"), SHEET.undo(), SHEET.correct(3, "H1 x2=42"), SHEET.with_rack("123")
    SHEET.to_dict()["turns"].clear()
    SHEET.unseen.clear()
    with pytest.raises(CalculaError):
        SHEET.add("[123] C5 across 9x2=18")
    for owner, name in [(SHEET, "scores"), (SHEET, "players"), (SHEET, "other"), (SHEET.turns[0], "score")]:
        with pytest.raises(AttributeError):
            setattr(owner, name, 0)
    assert str(SHEET) == text
    assert {SHEET, copy.deepcopy(SHEET), SHEET.add("pass").undo()} == {Scoresheet.parse(TYPED)}


def test_a_pickle_keeps_the_warnings():
    sheet = Scoresheet.parse(TYPED + "C5 across 9x2=18 81")
    again = pickle.loads(pickle.dumps(sheet))
    assert (again, again.warnings) == (sheet, sheet.warnings)
    assert len(again.warnings) == 1


def test_a_reading_that_no_rack_could_lay_gives_way():
    assert str(SHEET.add("A1 8+13=21x3=63x2=126").turns[-1].action) == "A1 across 8+13=21x3=63x2=126"


def test_correcting():
    assert SHEET.correct(3, "H1 x2=42").scores == (63, 9)
    # The later turn's tiles stay where they were, and now extend another line.
    assert str(SHEET.correct(1, "A1 9+12=21").turns[2].action) == "A1 across 9+12=21x3=63"
    assert len(SHEET.add("C5 across 9x2=18 81").correct(3, "H1 x2=42").warnings) == 1
    with pytest.raises(CalculaError, match="turn 2 would no longer fit"):
        SHEET.correct(1, "A1 8+23=31")


@pytest.mark.parametrize("name", ["sheet.txt", "sheet.json"])
def test_comments_survive(name, tmp_path):
    written = ["Sunday", "a good start", "after tea", "to be continued"]
    sheet = SHEET.add("C5 across 9x2=18  # at last").correct(1, "A1 9+12=21").add("pass").undo()
    sheet.save(tmp_path / name)
    assert comments(Scoresheet.read(tmp_path / name)) == [*written, "at last"]
    assert comments(SHEET.undo(3)) == written
    assert comments(Scoresheet.parse(TYPED + "North [123]:  # thinking")) == [*written, "thinking"]


@pytest.mark.parametrize(
    "comment", ['say "hi', 'a,"b', 'c",d', "a, b; c,,", "#1", "NAME?", "(kept)", "players: East", "| a | b |"]
)
def test_any_comment_reads_back(comment):
    data = SHEET.add(f"pass  # {comment}").to_dict()
    data["comments"] += [{"after": after, "text": comment} for after in (None, 0, 5)]
    sheet = Scoresheet.from_dict(data)
    assert Scoresheet.parse(str(sheet)) == sheet


@pytest.mark.parametrize("name", ["version-1.txt", "version-1.json"])
def test_version_1_opens(name, tmp_path):
    sheet = Scoresheet.read(PINNED / name)
    assert (sheet.scores, [turn.kept for turn in sheet.turns]) == ((40, 68), [False, False, True, False])
    assert (sheet.position().rack, sheet.position().signs, sheet.unseen["?"]) == ("123", "+", 8)
    assert comments(sheet) == ["Sunday", "well seen", "after tea"]
    sheet.save(tmp_path / name)
    assert Scoresheet.read(tmp_path / name) == sheet == Scoresheet.read(PINNED / "version-1.txt")


def test_a_pickle_of_version_1_opens():
    assert pickle.loads((PINNED / "version-1.pickle").read_bytes()) == Scoresheet.read(
        PINNED / "version-1.txt"
    )


@pytest.mark.parametrize("text", ["version: 2\ncolour: red\n", json.dumps({"version": 2, "colour": "red"})])
def test_a_newer_version_is_refused_before_its_fields(text):
    with pytest.raises(CalculaError, match="format 2, and this release reads up to 1") as raised:
        Scoresheet.parse(text)
    assert raised.value.code == "newer-version"
