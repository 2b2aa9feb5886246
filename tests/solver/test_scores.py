"""`best_scores` as its callers see it. tests/ext/test_best_scores.py holds its answers to single searches."""

import threading

import numpy as np
import pytest

import calcula
from calcula import NO_MOVE, Position, best_scores
from calcula.operations import answer

CROSSING = Position(["8+13=21", "..x", "..9", "..=", "..9"], jokers=["C3"])
SLOW = Position(rules={"rack_size": 9, "algebraic": True, "parentheses": True, "cap": 99_999})
SLOW_RACKS = ["1234567??", "2345678??", "3456789??", "13579????"] * 500


def test_gives_an_array_with_a_score_for_each_rack():
    scores = best_scores(CROSSING, ["1279?", "? 9 7 2 1", "", "0"])
    assert scores.dtype == np.int64
    assert scores.tolist() == [729, 729, NO_MOVE, NO_MOVE]
    assert best_scores(CROSSING, np.array(["1279?"])).tolist() == [729]
    assert best_scores(CROSSING, [], threads=2).shape == (0,)


def test_no_move_is_below_scores_of_zero_and_less():
    position = Position(rules={"algebraic": True})
    assert best_scores(position, ["000", "77"]).tolist() == [0, NO_MOVE]
    assert best_scores(position, ["123"], max_score=-3).tolist() == [-3]


@pytest.mark.parametrize(
    ("racks", "field"),
    [("123", "racks"), (["123", "12a"], "racks[1]"), (["123456"], "racks[0]"), ([123], "racks[0]")],
)
def test_a_bad_rack_is_named(racks, field):
    with pytest.raises(calcula.CalculaError) as caught:
        best_scores(CROSSING, racks)
    assert caught.value.field == field


@pytest.mark.parametrize("excess", ["111", "??"])
def test_each_rack_must_come_from_the_box_unless_lenient(excess):
    rules = {"digit_copies": 4, "joker_tiles": 2}
    position = Position(["1x9=9"], "11111", rules=rules, jokers=["C1"], opponents=["1"])
    assert best_scores(position, ["119?9"]).tolist() == [
        calcula.best_moves(position.replace(rack="119?9"))[0].score
    ]
    with pytest.raises(calcula.InvalidPositionError):
        best_scores(position, ["23456", excess])
    assert best_scores(position, ["23456", excess], lenient=True).min() > 0


@pytest.mark.parametrize("threads", [1, 2])
def test_a_search_that_is_cut_short_raises_with_what_it_has(threads):
    with pytest.raises(calcula.IncompleteSearchError) as caught:
        best_scores(SLOW, SLOW_RACKS, seconds=0.05, threads=threads)
    assert caught.value.partial.shape == (len(SLOW_RACKS),)
    assert caught.value.partial[-1] == NO_MOVE


def test_a_control_stops_it_and_shows_its_progress():
    control = calcula.SearchControl()
    best_scores(CROSSING, ["1279?"], control=control)
    assert control.progress == 1
    threading.Timer(0.02, control.stop).start()
    with pytest.raises(calcula.IncompleteSearchError):
        best_scores(SLOW, SLOW_RACKS, control=control)
    assert control.progress < 1


def test_the_protocol_gives_null_for_no_move():
    query = {"op": "best_scores", "position": CROSSING.to_dict(), "racks": ["1279?", "0"]}
    assert answer(query) == {"scores": [729, None], "complete": True}
    slow = {"position": SLOW.to_dict(), "racks": SLOW_RACKS, "seconds": 0.02}
    assert answer(query | slow)["complete"] is False
