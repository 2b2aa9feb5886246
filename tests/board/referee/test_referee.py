"""The referee, against the vectors and rule by rule."""

import json
import subprocess
import sys

import pytest
from paths import VECTORS

from calcula import Move, NotationError, Position, QueryError, Rules, check_move, verify
from calcula.board.referee import is_line

CROSSING = ["8+13=21", "..x", "..9", "..=", "..9"]


def load(name):
    return [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()]


def codes(problems):
    return [problem.code for problem in problems]


@pytest.mark.parametrize("entry", load("referee"), ids=lambda entry: entry["why"])
def test_vector(entry):
    position = Position.from_dict(entry["position"])
    if "move" in entry:
        report = check_move(position, entry["move"])
        assert (report.legal, report.score) == (entry["legal"], entry["score"])
    else:
        assert verify(position).valid == entry["valid"]


@pytest.mark.parametrize("name", ["standard", "options", "hard"])
def test_positions_from_real_games_are_valid(name):
    assert {verify(Position.from_dict(entry["position"])).problems for entry in load(name)} == {()}


RICH = Rules(algebraic=True, parentheses=True)


@pytest.mark.parametrize(
    "text",
    [
        "2x(-5)=-10",
        "(1+2)=3",
        "(2x3)+1=7",
        "1:2x4=2",
        "1+1=2+3x4=14",
        "1--2=3",
        "-(0+1)=-1",
        "(-(1+2))=-3",
        "1-0=1",
        "3-5=-2x3=-6",
        "8:2:2=2",
        "8-2-2=4",
        "((1+2)x3)=9",
    ],
)
def test_lines(text):
    assert is_line(text, RICH)


@pytest.mark.parametrize(
    "text",
    [
        "((1+2))=3",
        "-(5)+1=-4",
        "-(-5)=5",
        "5=5",
        "2x3=6=6",
        "1---2=-1",
        "-0+1=1",
        "1+1=(2)",
        "(1+1=2",
        "1+1)=2",
        "1:(1:0)=0",
        "2(3)=6",
        "()+1=1",
        "1+1=",
        "=",
        "1+1=2+",
        "1+1=2(1+1)=4",
        "1+1=+(2)",
        "1+1=2x(1+1)",
        "7",
    ],
)
def test_runs_that_are_no_lines(text):
    assert not is_line(text, RICH)


def test_left_to_right_holds_inside_parentheses_and_chains():
    rules = RICH.replace(precedence="left-to-right")
    assert is_line("2x(1+2x3)=18", rules)
    assert is_line("1+1=2+3x4=20", rules)
    assert not is_line("1+1=2+3x4=14", rules)


def test_every_problem_is_reported_with_its_squares_and_working():
    board = ["7x8=54+1=56", "", "1+1=2", "", "....7"]
    problems = verify(Position(board, jokers=["B1"])).problems
    assert [(p.code, p.message, p.squares, p.source) for p in problems] == [
        ("false-operation", "7x8 is 56, not 54", ("A1", "B1", "C1", "D1", "E1", "F1"), "sheet"),
        ("false-operation", "54+1 is 55, not 56", ("E1", "F1", "G1", "H1", "I1", "J1", "K1"), "sheet"),
        ("lone-tile", "the 7 on E5 is in no line", ("E5",), "ruling"),
        (
            "disconnected",
            "the lines at A3 are not joined to those at A1",
            ("A3", "B3", "C3", "D3", "E3"),
            "sheet",
        ),
        ("joker-not-digit", "B1 is marked as a joker but holds no digit", ("B1",), "sheet"),
    ]


def test_opponents_and_held_signs_count_against_the_box():
    assert codes(verify(Position(rack="77777", opponents=["77777", "7"])).problems) == ["too-many-tiles"]
    assert verify(Position(rack="77777", opponents=["77777", 5])).valid
    rules = Rules(sign_rack=3, sign_tiles={":": 2})
    assert codes(verify(Position(["6:2=3"], rules=rules, signs="::")).problems) == ["too-many-tiles"]


def test_a_false_line_under_all_directions_still_shows_its_working():
    assert [p.message for p in verify(Position(["7x8=54"], rules={"directions": "all"})).problems] == [
        "7x8 is 56, not 54"
    ]


ALL = {"directions": "all"}
HELD = {"rules": {"sign_rack": 2}, "rack": "23500"}


@pytest.mark.parametrize(
    ("fields", "move", "expected"),
    [
        ({"board": CROSSING}, "C1 down 2x9=18", ["square-taken", "square-taken"]),
        ({"board": CROSSING}, "A1 across 8+13=21", ["no-digit", "nothing-new"]),
        ({"rules": {"size": 5}}, "A1 across 5+5=10", ["off-board"]),
        ({"rules": {"size": 5, "free_start": True}}, "H8 across 2+3=5", ["off-board"]),
        ({"rules": {"directions": "diagonal"}}, "A1 across 2+3=5", ["direction-not-in-play"]),
        ({"rules": {"cap": 99}}, "A1 across 100-1=99", ["over-cap"]),
        (
            {"board": ["1+1=2"], "rules": {"chains": False}},
            "A1 across 1+1=2",
            ["extends-line", "no-digit", "nothing-new"],
        ),
        ({**HELD, "signs": "-x"}, "A1 across 2+3=5", ["sign-not-held"]),
        ({**HELD, "signs": "+x"}, "A1 across 2+3=5", []),
        ({"rules": {"sign_rack": 2}}, "A1 across 2+3=5", []),
        ({"board": CROSSING, "rack": "21800"}, "C5 across ?9x2=18", ["no-joker"]),
        ({"board": CROSSING, "rack": "21800", "jokers": ["C5"]}, "C5 across ?9x2=18", []),
        ({"board": CROSSING, "rack": "2180?"}, "C5 across 9x?2=18", []),
        ({"board": CROSSING, "rack": "210??"}, "C5 across 9x?2=18", ["not-on-rack"]),
        ({"board": CROSSING, "rack": "21900", "jokers": ["C3"]}, "swap C3; C5 across 9x2=18", []),
        ({"board": CROSSING, "rack": "21?00", "jokers": ["C3"]}, "swap C3; C5 across 9x2=18", ["bad-swap"]),
        ({"board": CROSSING, "rack": "21899"}, "swap C3; C5 across 9x2=18", ["no-joker"]),
        (
            {"board": CROSSING, "rack": "21899", "jokers": ["C3"]},
            "swap C3 C3; C5 across 9x2=18",
            ["no-joker"],
        ),
        ({"board": CROSSING}, "C5 across 9x99=891", []),
        ({"board": CROSSING}, "A1 down 8-1=7", []),
        ({"board": CROSSING}, "D1 down 3-1=2", ["bad-side-run"] * 4),
        ({"board": CROSSING, "rules": ALL}, "D1 down 3-1=2", []),
        ({"rack": "12345"}, "pass 12", []),
        ({"rack": "12345"}, "pass 123", ["bad-exchange"]),
        ({"rack": "12345"}, "pass 9", ["not-on-rack"]),
        ({"rack": "12345"}, "pass +", ["sign-not-held"]),
        (
            {"rack": "01234", "opponents": [5], "rules": {"digit_copies": 1, "joker_tiles": 1}},
            "pass 12",
            ["bad-exchange"],
        ),
    ],
)
def test_move_rules(fields, move, expected):
    assert codes(check_move(Position(**fields), move).problems) == expected


def test_no_move_may_turn_a_line_into_a_contact():
    position = Position(["2+3=5", "x.x", "1.1", "2.=", "=.3", "2", "4"], rules=ALL)
    assert [problem.message for problem in check_move(position, "A6 across 2+1=3").problems] == [
        "the move turns the line 3x1=3 into 3x1=31"
    ]


def test_only_new_operations_score():
    report = check_move(Position(["8+13=21"]), "A1 across 8+13=21x3=63+8=71")
    assert [(operation.text, operation.result) for operation in report.operations] == [
        ("21x3=63", 63),
        ("63+8=71", 71),
    ]
    assert report.score == 134


def test_the_checked_move_knows_its_jokers_tiles_and_leave():
    move = check_move(Position(CROSSING, "189?7"), "C5 across 9+9=18").move
    assert (move.score, move.jokers, move.leave) == (18, (), "7?")
    move = check_move(Position(CROSSING, "19?77"), "C5 across 9x1=9").move
    assert [tile.square for tile in move.laid] == ["D5", "E5", "F5", "G5"]
    last_one_is_the_joker = check_move(Position(CROSSING, "10?77"), Move("C5", "across", "9+1=10")).move
    assert str(last_one_is_the_joker) == "C5 across 9+1=?10"


def test_an_old_mistake_blocks_every_move_unless_lenient():
    position = Position(["7x8=54"], "12358")
    assert codes(check_move(position, "C1 down 8-3=5").problems) == ["false-operation"]
    report = check_move(position, "C1 down 8-3=5", lenient=True)
    assert (report.legal, report.score, codes(report.warnings)) == (True, 5, ["false-operation"])
    assert not check_move(position, "C1 down 8-3=1", lenient=True).legal
    assert (verify(position, lenient=True).valid, len(verify(position, lenient=True).warnings)) == (True, 1)


def test_a_false_run_is_no_standing_line_so_mending_it_scores():
    position = Position(
        ["...7x8=54"], "20000", rules={"free_start": True, "chains": False, "algebraic": True}
    )
    assert check_move(position, "A1 across -2+7x8=54", lenient=True).score == 54


def test_what_cannot_be_read_is_an_error_and_no_verdict():
    with pytest.raises(NotationError):
        check_move(Position(), "A1 sideways 1+1=2")
    with pytest.raises(QueryError, match="must be a Position"):
        verify({"board": []})
    with pytest.raises(QueryError, match="lenient"):
        verify(Position(), lenient="no")


def test_the_referee_never_loads_the_kernel():
    script = (
        "import sys, calcula; assert calcula.check_move(calcula.Position(), 'A1 across 1+1=2').legal; "
        "print([name for name in sys.modules if name.startswith('calcula.ext')])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
