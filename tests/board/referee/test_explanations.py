"""A refusal gives its real cause, and whatever it tells the player to write is accepted."""

import random
import re

import pytest

from calcula import Move, Position, Rules, best_moves, check_move, verify
from calcula.board.notation.rules_text import parse_options

CROSSING = ["8+13=21", "..x", "..9", "..=", "..9"]
LEFT_TO_RIGHT = "precedence=left-to-right"


def options_named(problem, lang="en"):
    found = re.search(
        r"(?:with the options?|avec l'option|avec les options) (.*)", problem.message.render(lang)
    )
    return found and found[1]


def test_the_order_of_operations_is_our_ruling():
    (problem,) = check_move(Position(), "A1 across 8+2x3=30").problems
    assert (problem.code, problem.source) == ("false-operation", "ruling")
    assert problem.message == f"8+2x3 is 14, not 30; the line is true with the option {LEFT_TO_RIGHT}"
    assert problem.message.render("fr") == (
        "8+2x3 fait 14, et non 30 ; la ligne est juste avec l'option priorité=gauche-à-droite"
    )


@pytest.mark.parametrize(
    ("rules", "text", "sources"),
    [
        ("", "8+2x3=31", ["sheet"]),
        (LEFT_TO_RIGHT, "8+2x3=14", ["ruling"]),
        ("", "8+2x3=30+1=32", ["ruling", "sheet"]),
        ("", "8+2x3=14+1x2=30", ["ruling"]),
        ("cap=20", "8+2x3=30", ["ruling", "sheet"]),
        ("parentheses", "6:(1-1x2)=1", ["sheet"]),
    ],
)
def test_the_sheet_is_blamed_only_for_what_is_false_in_both_orders(rules, text, sources):
    assert [
        problem.source for problem in verify(Position([text], rules=Rules.parse(rules))).problems
    ] == sources


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    ("rules", "move", "options"),
    [
        ("", "A1 across 8+2x3=30", LEFT_TO_RIGHT),
        (LEFT_TO_RIGHT, "A1 across 8+2x3=14", "precedence=standard"),
        (f"parentheses {LEFT_TO_RIGHT}", "A1 across 6:(2-2x0)=3", "precedence=standard"),
        ("cap=99", "A1 across 50x2=100", "cap=none"),
        ("chains=false", "A1 across 1+1=2+1=3", "chains"),
        ("", "A1 across 2x(-5)=-10", "algebraic parentheses"),
        ("", "A1 across -1+2x3=3", f"algebraic {LEFT_TO_RIGHT}"),
        ("cap=5 J", "A1 across -(1+1)=-2+3x9=9", f"cap=none algebraic parentheses chains {LEFT_TO_RIGHT}"),
        ("", "C3 across 1+1=2", "free_start"),
        ("", "A1 down-right 1+1=2", "directions=diagonal"),
        ("", "C3 down-right 1+1=2", "free_start directions=diagonal"),
        ("directions=diagonal", "A1 across 1+1=2", "directions=straight"),
        ("size=5", "A1 across 5+5=10", "size=20"),
        ("", "A1 across 8+2x3=31", None),
        ("", "A1 across 8+2x3=14+1x2=30", None),
        ("cap=99", "A1 across 50x2=101", None),
        ("", "C3 across 1+1=3", None),
        ("", "S1 across 1+1=2", None),
    ],
)
def test_a_refusal_names_the_options_that_allow_the_move(rules, move, options, lang):
    rules = Rules.parse(rules)
    first, *others = check_move(Position(rules=rules), move).problems
    assert options_named(first) == options
    assert not any(map(options_named, others))
    if options:
        assert check_move(Position(rules=rules.replace(**parse_options(options_named(first, lang)))), move)


@pytest.mark.parametrize(("text", "option"), [("3-5=-2", "algebraic"), ("2x(1+2)=6", "parentheses")])
def test_an_option_is_named_once(text, option):
    (problem,) = verify(Position([text])).problems
    assert problem.message.endswith(f" the {option} option")


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (["8+2x3=30"], LEFT_TO_RIGHT),
        (["", ".1+1=2"], "free_start"),
        (["1", ".+", "..1", "...=", "....2"], "directions=diagonal"),
        (["1+1=2", "", "7"], None),
    ],
)
def test_a_position_names_the_options_that_make_it_valid(board, options):
    assert options_named(verify(Position(board)).problems[0]) == options


def test_a_side_run_names_its_option():
    position = Position(["8+2x3=3"])
    (problem,) = check_move(position, "H1 down 0+1=1", lenient=True).problems[1:]
    assert (problem.code, problem.source, options_named(problem)) == ("bad-side-run", "ruling", LEFT_TO_RIGHT)


def test_a_direction_is_not_offered_if_the_board_would_then_be_invalid():
    (problem,) = check_move(Position(["8+13=21"]), "A1 down-right 8+1=9").problems
    assert options_named(problem) == "directions=all"


@pytest.mark.parametrize(
    ("board", "move", "squares", "whole"),
    [
        (["8+13=21"], "H1 across x3=63", ("G1",), "A1 across 8+13=21x3=63"),
        (["8+13=21"], "F1 across 21x3=63", ("E1",), "A1 across 8+13=21x3=63"),
        (["8+13=21"], "H1 across x?3=63; draw 12", ("G1",), "A1 across 8+13=21x?3=63; draw 12"),
        (CROSSING, "swap C3; C6 down +1=?10", ("C5",), "swap C3; C1 down 1x9=9+1=?10"),
        (CROSSING, "A5 across 1x", ("C5",), None),
        (["8+13=21", "..x", "..9", "..=", "..9x1=9"], "B5 across 1", ("C5",), None),
        (["1+1=2", "x...x", "1...1", "=...=", "1...2"], "B5 across +1=", ("A5", "E5"), "A5 across 1+1=2"),
    ],
)
def test_a_part_of_a_run_gets_one_cause_and_the_whole_line(board, move, squares, whole):
    position = Position(board, jokers=["C3"] if board is CROSSING else [])
    first, *others = check_move(position, move).problems
    assert (first.code, first.squares) == ("not-whole-run", squares)
    shown = first.message.partition("write the whole line, ")[2]
    assert tuple(others) == check_move(position, shown).problems
    assert (shown, others) == (whole, []) if whole else others


def test_the_whole_line_is_shown_in_french():
    (problem,) = check_move(Position(["8+13=21"]), "H1 across x3=63").problems
    assert problem.message.render("fr").endswith("écrivez la ligne entière, A1 horizontalement 8+13=21x3=63")


def test_any_move_cut_down_to_its_new_tiles_is_shown_whole():
    rng, cut = random.Random(1), 0
    for _ in range(8):
        position = Position(CROSSING, "".join(rng.choices("0123456789", k=4)) + "?", jokers=["C3"])
        for move in best_moves(position, n=15):
            start, stop = (move._laid_mask & -move._laid_mask).bit_length() - 1, move._laid_mask.bit_length()
            if (text := move.text[start:stop]) != move.text:
                part = Move(move.laid[0].square, move.direction, text, jokers=move.jokers, swaps=move.swaps)
                (problem,) = check_move(position, part).problems
                assert problem.message.endswith(f"write the whole line, {move}")
                cut += 1
    assert cut > 50
