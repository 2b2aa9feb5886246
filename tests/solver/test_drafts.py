"""Drafts as a front-end and a person at the terminal meet them."""

import json
import subprocess
import sys

import pytest
from exchanges import check_reply
from paths import ROOT

import calcula
from calcula import Position, check_draft
from calcula.operations import answer

BOARD = ["8+13=21", "..x", "..9", "..=", "..9"]


def crossing(rack="1279?", **rules):
    return Position(BOARD, rack, jokers=["C3"], rules=rules)


def opening(rack, **rules):
    return Position(rack=rack, rules=rules)


@pytest.mark.parametrize(
    ("position", "tiles", "swaps", "move", "score", "leave"),
    [
        (crossing(), "H5=?8 D5=x F5== E5=2 G5=1", [], "C5 across 9x2=1?8", 18, "79"),
        (crossing(), "C5 across 9x?2=1?8", ["C3"], "swap C3; C5 across 9x?2=1?8", 18, "27"),
        (crossing("336"), "H1 across x3=63", [], "A1 across 8+13=21x3=63", 63, ""),
        (
            Position(["..1x5=5"], "15", rules={"free_start": True}),
            "B1=1 H1=5",
            [],
            "B1 across 11x5=55",
            55,
            "",
        ),
        (opening("123", directions="diagonal"), "A1 down-right 1+2=3", [], "A1 down-right 1+2=3", 3, ""),
        (
            opening("123", directions="all", free_start=True),
            "A5=3 E1=1 D2=+ C3=2 B4==",
            [],
            "E1 down-left 1+2=3",
            3,
            "",
        ),
    ],
)
def test_a_legal_draft_comes_with_its_move(position, tiles, swaps, move, score, leave):
    report = check_draft(position, tiles, swaps)
    assert (report.state, str(report.move), report.move.score, report.move.leave) == (
        "legal",
        move,
        score,
        leave,
    )


def test_one_tile_that_ends_two_lines_takes_the_better_as_its_main_line():
    position = Position(["..3", "..+", "1+.=3", "..=", "..5"], "2")
    assert str(check_draft(position, "C3=2", lenient=True).move) == "C1 down 3+2=5"
    with pytest.raises(calcula.InvalidPositionError):
        check_draft(position, "C3=2")


def test_the_rack_decides_whether_a_sum_is_wrong_or_unfinished():
    assert check_draft(opening("8972"), "A1 across 8x9=7").to_dict() == {
        "state": "unfinished",
        "complete": True,
    }
    assert check_draft(opening("8973"), "A1 across 8x9=7").state == "dead"


def test_an_empty_draft_says_whether_there_is_a_move():
    assert [check_draft(opening(rack), []).state for rack in ("123", "135", "")] == [
        "unfinished",
        "dead",
        "dead",
    ]


@pytest.mark.parametrize(
    ("position", "tiles", "code", "squares"),
    [
        (crossing(), "D5=x E7=2", "not-in-line", "D5 E7"),
        (crossing(), "D5=x E6=2", "direction-not-in-play", "D5 E6"),
        (crossing(), "C5=9", "square-taken", "C5"),
        (crossing(size=7), "H5=1", "off-board", "H5"),
        (crossing(), "D5=x E5=8", "not-on-rack", "E5"),
        (crossing(), "D5 across x?8=?7", "not-on-rack", "G5"),
        (crossing(sign_tiles={"x": 1}), "D5=x", "no-sign-left", "D5"),
        (crossing(sign_rack=3), "D5=x", "sign-not-held", "D5"),
        (crossing(max_operators=1), "D5 across x1+", "too-many-operators", "D5 F5"),
        (crossing(), "E5=(", "needs-parentheses", "E5"),
        (crossing(), "D2 across 1+", "bad-side-run", "D1 D2"),
        (
            Position(["8+13=21x3=63", *BOARD[1:]], "127", rules={"directions": "all"}),
            "C6=1 D5=+",
            "spoils-line",
            "C1 C2 C3 C4 C5 C6",
        ),
        (crossing(), "J9=1", "not-connected", "J9"),
        (crossing(), "P5 across 1+?1=2", "not-connected", "P5 Q5 R5 S5 T5"),
        (opening("123"), "A1 down 1+", "bad-start", "A1 A2"),
        (opening("123"), "B1 across 1+2=3", "bad-start", "B1 C1 D1 E1 F1"),
        (crossing(), "D5 across x+", "misplaced-symbol", "D5 E5"),
        (opening("123"), "A1=x", "misplaced-symbol", "A1"),
        (crossing(size=7), "G5=+", "misplaced-symbol", "G5"),
        (crossing(), "D5 across +?01", "leading-zero", "E5 F5"),
        (crossing(), "D5 across :?0", "division-by-zero", "D5 E5"),
        (crossing(cap=50), "D5 across x72", "over-cap", "E5 F5"),
        (crossing(chains=False), "H1=+", "extends-line", "A1 B1 C1 D1 E1 F1 G1 H1"),
        (opening("11234", chains=False), "A1 across 1+1=2+3=", "chain", "A1 B1 C1 D1 E1 F1 G1 H1"),
        (crossing("2179"), "D5 across x2=17", "false-operation", "C5 D5 E5 F5 G5 H5"),
        (crossing("367"), "H1 across x3=67", "false-operation", "F1 G1 H1 I1 J1 K1 L1"),
        (
            Position(["..1x5=5"], "0", rules={"free_start": True}),
            "A1=0 B1=+",
            "nothing-new",
            "A1 B1 C1 D1 E1 F1 G1",
        ),
        (crossing("77"), "D5=x", "no-completion", "D5"),
    ],
)
def test_a_dead_draft_names_its_cause(position, tiles, code, squares):
    [problem] = check_draft(position, tiles).problems
    assert (problem.code, " ".join(problem.squares)) == (code, squares)
    assert problem.message.render("fr") != problem.message


def test_swaps_are_judged_and_change_the_rack():
    def codes(rack, tiles, swaps):
        return [problem.code for problem in check_draft(crossing(rack), tiles, swaps).problems]

    assert codes("127", [], ["C3"]) == ["bad-swap"]
    assert codes("127", [], ["C5"]) == ["no-joker"]
    assert codes("129", "D5=x E5=9", ["C3"]) == ["not-on-rack"]
    assert codes("129", "D5 across x2=1", ["C3"]) == []
    assert codes("129", "D5 across x2=1", []) == ["false-operation"]


def test_a_false_sum_keeps_its_result_secret():
    [problem] = check_draft(opening("7854"), "A1 across 7x8=54").problems
    assert "7x8=54" in problem.message
    assert "56" not in problem.message + problem.message.render("fr")
    assert problem.source == "sheet"
    assert check_draft(opening("82330"), "A1 across 8+2x3=30").problems[0].source == "ruling"


def test_a_search_that_is_cut_short_is_not_dead():
    control = calcula.SearchControl()
    control.stop()
    hard = crossing("123456789", rack_size=9, algebraic=True, parentheses=True)
    tiles = "N5 across =9875"
    assert check_draft(hard, tiles).state == "dead"
    for report in (check_draft(hard, tiles, control=control), check_draft(hard, tiles, seconds=1e-9)):
        assert (report.state, report.complete, report.problems) == ("unfinished", False, ())


@pytest.mark.parametrize(
    "tiles",
    [
        "d5=X, e5=2; f5== g5=1 h5=?8",
        "D5 x E5 2 F5 = G5 1 H5 ?8",
        "D5 = \N{MULTIPLICATION SIGN}\nE5 horizontal 2 = 1?8",
        "\N{ZERO WIDTH NO-BREAK SPACE}C5\N{NO-BREAK SPACE}ACROSS 9*2=1?8\r\n",
        [
            *[
                calcula.Tile(square, symbol)
                for square, symbol in zip(("D5", "E5", "F5", "G5"), "*2=1", strict=True)
            ],
            {"square": "h5", "symbol": "8", "joker": True},
        ],
    ],
)
def test_tiles_read_the_same_however_they_are_written(tiles):
    assert str(check_draft(crossing(), tiles).move) == "C5 across 9x2=1?8"


@pytest.mark.parametrize(
    ("tiles", "field", "words"),
    [
        ("D5=x D5=+", "tiles", "two tiles are laid on D5"),
        ("D5=18", "tiles", "cannot be read"),
        ("D5=", "tiles", "cannot be read"),
        ("D15", "tiles", "cannot be read"),
        ("9x2", "tiles", "cannot be read"),
        ("D5=%", "tiles", "is not a tile"),
        ("U5=1", "tiles", "is not a square"),
        ("D5 up 12", "tiles", "is not a direction"),
        ("S5 across 1+1", "tiles", "runs off the board"),
        (f"A9 across {'1' * 20} A10=1", "tiles", "more than 20 tiles"),
        ([{"square": "D5", "symbol": "x"}] * 21, "tiles", "at most 20 items"),
        ([{"square": "D5", "symbol": "12"}], "tiles[0].symbol", "one digit"),
        ([{"square": "D5", "symbol": "?"}], "tiles[0].symbol", "one digit"),
        ([{"square": "D5", "symbol": "x", "joker": True}], "tiles[0].joker", "stands for a digit"),
        ([{"square": "D5", "symbol": "1", "joker": 1}], "tiles[0].joker", "true or false"),
        ([{"square": "D5", "symbol": "x"}, {"symbol": "1"}], "tiles[1].square", "missing"),
        ([{"square": "D5", "symbol": "1", "jokr": True}], "tiles[0].jokr", "did you mean 'joker'"),
        ([5], "tiles[0]", "a JSON object"),
    ],
)
def test_malformed_tiles_are_refused(tiles, field, words):
    error = answer({"op": "draft", "position": crossing().to_dict(), "tiles": tiles})["error"]
    assert error["field"] == field
    assert words in error["message"]


@pytest.mark.parametrize(
    ("tiles", "state", "more"),
    [("D5=x", "unfinished", []), ("D5 across x2=1?8", "legal", ["move"]), ("D2=1", "dead", ["problems"])],
)
def test_the_reply_has_what_its_state_needs_and_no_more(tiles, state, more):
    reply = answer({"op": "draft", "position": crossing().to_dict(), "tiles": tiles})
    check_reply("draft", reply)
    assert (reply["state"], list(reply)) == (state, ["state", *more, "complete"])


def test_the_command_answers_without_sympy():
    script = """
import sys
from calcula.cli import main
for tiles in (["D5", "across", "x2=1?8"], ["D5=x", "--swap", "c3"], ["D5 across x2=17"], ["D2=1", "--json"]):
    sys.argv = ["calcula", "draft", "examples/crossing.txt", *tiles, "--lang", "en"]
    try:
        status = main()
    except SystemExit as ending:
        status = ending.code
    print("status", status)
assert "sympy" not in sys.modules
"""
    lines = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).splitlines()
    assert [line[-1] for line in lines if line.startswith("status")] == ["0", "0", "1", "1"]
    assert {"C5 across 9x2=1?8 is legal.", "This cannot become a move."} <= set(lines)
    assert any(line.startswith(" 5  .  .  9 [x] . ") for line in lines)
    assert json.loads(lines[-2])["problems"][0]["code"] == "bad-side-run"
