"""A position's `seen`: its forms, its checks, and what becomes of it when the position changes."""

import pickle

import pytest

import calcula
from calcula import Position

BOARD = ["8+13=21", "..x", "..9", "..=", "..9"]
WARY = Position(BOARD, "1279?", jokers=["C3"], scores=[9, 21, 0], opponents=[5, 3], seen=["", "?7?"])


@pytest.mark.parametrize("seen", [("", "7??"), ("5", ""), ("07", "?")])
def test_every_form_reads_back(seen):
    position = WARY.replace(seen=seen)
    assert position.seen == seen and position.to_dict()["seen"] == list(seen)
    copies = Position.parse(str(position)), Position.from_dict(position.to_dict())
    for copy in (*copies, pickle.loads(pickle.dumps(position))):
        assert copy == position and hash(copy) == hash(position)
    assert position != WARY.replace(seen=None)


@pytest.mark.parametrize(
    "text", ["seen: [] ??7", "Vus : [] [7 ? ?]", "seen;[];7??;;", 'seen,[],"7??"', "seen\t[]\t?7?"]
)
def test_typed_and_exported_lines(text):
    assert Position.parse(f"scores: 1 2 3\n{text}").seen == ("", "7??")


def test_nothing_seen_is_not_written():
    blind = WARY.replace(seen=["", ""])
    assert blind.seen == () and blind == WARY.replace(seen=[])
    assert "seen" not in blind.to_dict() and "seen" not in str(blind)


@pytest.mark.parametrize("title", ["Seed 42", "Ann vs Ben: 2", "Seen at the club"])
def test_a_title_is_not_taken_for_the_key(title):
    assert Position.parse(f"{title}\nrack: 123") == Position(rack="123")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seen": "??"}, "must be a list"),
        ({"seen": [2]}, "must be (a )?(text|string)"),
        ({"seen": ["+"]}, "none of 0123456789"),
        ({"seen": ["123456"]}, "6 tiles, but rack_size is 5"),
        ({"seen": ["?", ""]}, "each opponent: 1, not 2"),
        ({"seen": ["?"], "scores": [0]}, "each opponent: 0, not 1"),
        ({"seen": ["?"], "opponents": [5, 5]}, "each opponent: 2, not 1"),
        ({"seen": ["", "??"], "opponents": [5, 1]}, "opponent 2 holds 1 tile, too few"),
        ({"seen": ["??"], "opponents": ["123?"]}, "opponent 1 has the rack"),
    ],
)
def test_bad_values_are_refused(fields, cause):
    with pytest.raises(calcula.NotationError, match=cause) as caught:
        Position.from_dict(fields)
    assert caught.value.field == "seen"


@pytest.mark.parametrize("opponents", [None, [5], ["12??"]])
def test_seen_tiles_count_once_against_the_box(opponents):
    def holding(jokers):
        return Position(rack="12?", rules={"joker_tiles": jokers}, opponents=opponents, seen=["??"])

    assert calcula.verify(holding(3)).valid and calcula.best_moves(holding(3))
    assert [problem.code for problem in calcula.verify(holding(2)).problems] == ["too-many-tiles"]
    with pytest.raises(calcula.InvalidPositionError):
        calcula.best_moves(holding(2))


@pytest.mark.parametrize("action", ["swap C3; A1 across 8+13=21x3=63", "pass"])
def test_playing_keeps_what_was_seen(action):
    assert WARY.replace(rack="3369?").play(action).seen == ("", "7??")


def test_replace_keeps_only_what_can_still_be_true():
    scarce = WARY.replace(rules={"joker_tiles": 4})
    assert scarce.seen == scarce.replace(rack="123").seen == ("", "7??")
    assert scarce.replace(rack="12??").seen == ("", "7?")
    assert scarce.replace(opponents=[3, 5]).seen == ()
    assert Position(scores=[0, 0], seen=["?"]).replace(scores=[0, 0, 0]).seen == ()
    assert Position(seen=["1234"]).replace(rules={"rack_size": 3}).seen == ("123",)


def test_racks_that_are_tried_out_may_hold_the_seen_tiles():
    scarce, racks = WARY.replace(rules={"joker_tiles": 4}), ["12???"]
    assert list(calcula.best_scores(scarce, racks)) == list(
        calcula.best_scores(scarce.replace(seen=None), racks)
    )
