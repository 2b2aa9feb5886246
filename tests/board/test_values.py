"""Rules, positions and moves as values."""

import copy
import json
import pickle
import subprocess
import sys

import pytest

import calcula
from calcula import Move, NotationError, Pass, Position, Rules, RulesError
from calcula.board.move import as_action

FULL = {
    "rules": {"cap": 999, "algebraic": True, "sign_rack": 4, "sign_tiles": {":": 0}},
    "board": ["8+13=21", "..x", "..9", "..=", "..9"],
    "rack": "1279?",
    "jokers": ["C3"],
    "signs": "++x",
    "scores": [9, 21, -4],
    "opponents": ["0344?", 5],
    "passes": 1,
}


def test_a_position_goes_to_json_and_back():
    assert json.loads(json.dumps(Position.from_dict(FULL).to_dict())) == FULL


def test_other_spellings_make_an_equal_position():
    spelt = FULL | {
        "board": ("8 + 1 3 = 2 1 . .", "__*", "..9", "..=", "..9", "", "." * 25),
        "rack": "\N{WHITE DIAMOND} 9 7 2 1",
        "jokers": ["c3"],
        "signs": "X++",
        "rules": FULL["rules"] | {"chains": True, "sign_tiles": {"/": 0, "+": 20}},
    }
    assert len({Position.from_dict(spelt), Position.from_dict(FULL)}) == 1


def test_cells_are_twenty_wide_whatever_the_size():
    assert Position(["1", ".2"], rules={"size": 5}).cells == (b"1" + b"." * 20 + b"2").ljust(400, b".")


@pytest.mark.parametrize(
    "value",
    [
        Position.from_dict(FULL),
        Rules.from_dict(FULL["rules"]),
        Move.parse("swap C3; C1 down 1x9=?9"),
        Pass("70", ["C3"]),
        calcula.verify(Position(["7x8=54"])),
        calcula.check_move(Position(rack="112"), "A1 across 1+1=2"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_are_immutable_hashable_and_picklable(value):
    assert len({value, pickle.loads(pickle.dumps(value)), copy.deepcopy(value)}) == 1
    name = next(name for name in ("rack", "cap", "text", "exchange", "problems") if hasattr(value, name))
    with pytest.raises(AttributeError):
        setattr(value, name, None)


def test_a_pickled_move_keeps_what_a_position_told_it():
    move = calcula.check_move(Position(rack="11?9"), "A1 across 1+1=2").move
    assert pickle.loads(pickle.dumps(move)).to_dict() == {
        "square": "A1",
        "direction": "across",
        "text": "1+1=2",
        "score": 2,
        "jokers": ["E1"],
        "swaps": [],
        "laid": [{"square": f"{column}1", "symbol": s} for column, s in zip("ABCDE", "1+1=2", strict=True)],
        "leave": "9",
    }


def test_changing_the_input_afterwards_changes_nothing():
    data = copy.deepcopy(FULL)
    position = Position.from_dict(data)
    data["rules"]["sign_tiles"][":"] = 3
    data["scores"].clear()
    assert position.to_dict() == FULL
    with pytest.raises(TypeError):
        position.rules.sign_tiles[":"] = 3


@pytest.mark.parametrize(
    ("data", "code", "field"),
    [
        ([], "bad-position", "position"),
        ({"rak": "1"}, "bad-position", "rak"),
        ({1: 2}, "bad-position", None),
        ({"rack": "123456"}, "bad-rack", "rack"),
        ({"rack": "1+2"}, "bad-rack", "rack"),
        ({"rack": "1\N{ARABIC-INDIC DIGIT TWO}"}, "bad-rack", "rack"),
        ({"rack": 127}, "bad-rack", "rack"),
        ({"board": "1+1=2"}, "bad-board", "board"),
        ({"board": [12]}, "bad-board", "board[0]"),
        ({"board": [["1"]]}, "bad-board", "board[0]"),
        ({"board": [""] * 21}, "bad-board", "board"),
        ({"board": ["1" * 21]}, "off-board", "board[0]"),
        ({"board": ["", "  x"]}, "bad-board", "board[1]"),
        ({"board": ["1\0"]}, "bad-board", "board[0]"),
        ({"board": ["\ud800"]}, "bad-board", "board[0]"),
        ({"board": ["1+?=2"]}, "bad-board", "board[0]"),
        ({"board": ["5+5=10"], "rules": {"size": 5}}, "off-board", "board[0]"),
        ({"board": [""] * 5 + ["1"], "rules": {"size": 5}}, "off-board", "board[5]"),
        ({"jokers": "C3"}, "bad-position", "jokers"),
        ({"jokers": ["U1"]}, "bad-square", "jokers"),
        ({"jokers": [["A1"]]}, "bad-square", "jokers"),
        ({"jokers": ["A1", "A1"]}, "bad-position", "jokers"),
        ({"jokers": ["F1"], "rules": {"size": 5}}, "off-board", "jokers"),
        ({"signs": "+"}, "bad-signs", "signs"),
        ({"signs": "=", "rules": {"sign_rack": 2}}, "bad-signs", "signs"),
        ({"signs": "(", "rules": {"sign_rack": 2}}, "bad-signs", "signs"),
        ({"signs": "+++", "rules": {"sign_rack": 2}}, "bad-signs", "signs"),
        ({"scores": [True]}, "bad-position", "scores"),
        ({"scores": [1], "opponents": [5]}, "bad-position", "scores"),
        ({"opponents": [6]}, "bad-position", "opponents"),
        ({"opponents": [5] * 6}, "bad-position", "opponents"),
        ({"passes": -1}, "bad-position", "passes"),
        ({"rules": []}, "bad-rules", "rules"),
        ({"rules": "sign_tiles"}, "bad-rules", "rules"),
        ({"rules": {"algebric": True}}, "bad-rules", "rules.algebric"),
        ({"rules": {"cap": 10**5000}}, "bad-rules", "rules.cap"),
        ({"rules": {"sign_tiles": {"%": 1}}}, "bad-rules", "rules.sign_tiles"),
        ({"rules": {"sign_tiles": 0}}, "bad-rules", "rules.sign_tiles"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_field_is_named(data, code, field):
    with pytest.raises(calcula.CalculaError) as caught:
        Position.from_dict(data)
    assert (caught.value.code, caught.value.field) == (code, field)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ({"rack_size": 1}, {"rack_size": True}),
        ({"cap": 999}, {"cap": 999.0}),
        ({"algebraic": True}, {"algebraic": 1}),
        ({"sign_tiles": {":": 0}}, {"sign_tiles": {":": False}}),
        ({"size": 5}, {"size": 4}),
        ({"rack_size": 9}, {"rack_size": 10}),
        ({"cap": 0}, {"cap": False}),
        ({"turn_seconds": 0.5}, {"turn_seconds": float("nan")}),
        ({"directions": "all"}, {"directions": ["all"]}),
    ],
)
def test_an_option_is_refused_even_after_a_lookalike_was_accepted(good, bad):
    assert Rules.from_dict(good) == Rules(**good)
    with pytest.raises(RulesError):
        Rules.from_dict(bad)


def test_sign_counts_follow_the_order_of_the_signs():
    assert Rules(sign_tiles={"=": 1, "-": 2}).sign_counts == (20, 2, 15, 5, 4, 4, 1)


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("C1 down 1x9=?9", "C1 down 1x9=?9"),
        ("c1 Vertical 1 \N{MULTIPLICATION SIGN} 9 = \N{LOZENGE} 9", "C1 down 1x9=?9"),
        ("swap D4; SWAP c3;C1 down-left 6/3=2", "swap C3; swap D4; C1 down-left 6:3=2"),
        ("A1 down right 1+1=2", "A1 down-right 1+1=2"),
        ("A1 down -1+2=1; draw 21", "A1 down -1+2=1; draw 12"),
        ("pass", "pass"),
        ("swap C3; Passe 7 0 *", "swap C3; pass 07x"),
    ],
)
def test_actions_go_to_text_and_json_and_back(written, canonical):
    action = as_action(written)
    assert str(action) == canonical
    assert as_action(canonical) == as_action(json.loads(json.dumps(action.to_dict()))) == action


def test_a_score_in_json_is_not_taken_on_trust():
    assert Move.from_dict({"square": "A1", "direction": "down", "text": "1+1=2", "score": 99}).score is None


@pytest.mark.parametrize(
    "bad",
    [
        *["", "C1", "C1 down", "Z1 down 1+1=2", "A0 down 1", "C1 up 1+1=2", "C1 down 1+?=2", "C1 down 1.1"],
        *["swap; pass", "swap C3", "pass 1; pass 2", "pass a", "A1 down " + "1" * 500, 7, None, {}],
        {"square": "A1", "direction": "down", "text": "1+1=2", "jokers": ["A2"]},
        {"square": "A1", "direction": "down", "text": "1+1=2", "swap": []},
        {"pass": True, "exchange": 7},
    ],
    ids=lambda bad: str(bad)[:30],
)
def test_what_is_no_action_is_refused(bad):
    with pytest.raises(NotationError):
        as_action(bad)


def test_every_public_name_loads():
    unnamed = [name for name in calcula.__all__ if getattr(getattr(calcula, name), "__name__", "") != name]
    assert unnamed == ["BOTS", "NO_MOVE"]
    with pytest.raises(AttributeError):
        calcula.best_move  # noqa: B018


def test_reading_a_position_loads_no_heavy_library():
    script = (
        "import sys, calcula; calcula.Position.parse('1+1=2'); "
        "print({'numpy', 'sympy', 'networkx', 'typer', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
