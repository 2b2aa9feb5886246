"""Each pruning rule, on a position where some move only just escapes it.

The bar is set to every score in turn, so a bound that is too tight by one loses a move. `make tighten`
shows that it does: it tightens each rule and expects a failure here.
"""

from itertools import product

import pytest
from samples import first_of_each, in_rounds, rank, written

import calcula

ONLY_TIMES = {"sign_tiles": {"+": 0, "-": 0, ":": 0}}
ANYWHERE = {"free_start": True, "size": 8}
WITH_GROUPS = {"parentheses": True, "size": 13}
CASES = {
    # The rule: board, rack, options, and the move.
    "number-range": ([], "00099", {}, "A1 across 90+0=90"),
    "digits-needed": ([], "999981", {}, "A1 across 99x9=891"),
    "digits-needed-padded": ([], "999981", {"algebraic": True, "size": 9}, "A1 across 99x9=891"),
    "growth": ([], "00011", {}, "A1 across 0+0+0+1=1"),
    "growth-left-to-right": ([], "18981", {"precedence": "left-to-right"}, "A1 across 1+8x9=81"),
    "division-on-the-board": (["", "4:2=2"], "91981", ANYWHERE, "B1 down 9:1x9=81"),
    "addition-on-the-board": (
        ["", "1+1=2"],
        "55550",
        ANYWHERE | {"precedence": "left-to-right"},
        "B1 down 5+5x5=50",
    ),
    "earlier-results": ([], "999991111", ONLY_TIMES, "A1 across 9x1=9x1=9x1=9x1=9"),
    "earlier-sum-at-its-highest": ([], "11111", ONLY_TIMES, "A1 across 1x1=1x1=1"),
    "earlier-long-result": ([], "998100", {}, "A1 across 9x9=81x0=0"),
    "negative-result-makes-up": ([], "39693", {"algebraic": True, "size": 10}, "A1 across 3-9=-6+9=3"),
    "small-divisor": ([], "918981", {"parentheses": True, "size": 12}, "A1 across 9:(1-8:9)=81"),
    "owed-numbers": ([], "1239", {"parentheses": True, "size": 9}, "A1 across 3x(1+2)=9"),
    "padding-parentheses": ([], "1236", {"parentheses": True, "size": 11}, "A1 across (1+(2+3))=6"),
    "padding-on-the-board": (["(1+2)=3"], "459", {"parentheses": True, "size": 7}, "A1 down (4+5)=9"),
    "standing-result-grows": ([".1x5=5"], "15", {"free_start": True, "size": 7}, "A1 across 11x5=55"),
    "operators-on-the-board": (["2x3=6"], "17", {"max_operators": 1}, "A1 across 2x3=6+1=7"),
    "ties-by-jokers": (["1x9=9"], "919?", {"cap": 99, "size": 8}, "C1 down 99x1=99"),
    "ties-by-tiles": (["1x9=9"], "199", {"algebraic": True, "size": 8}, "C1 down 9x+1=+9"),
    "ties-by-squares": (["1x9=9"], "19", {}, "E1 down 9x1=9"),
    "padded-tail-at-its-highest": (
        ["0x(1+8)=0"],
        "56?",
        WITH_GROUPS | {"cap": 99},
        "A1 across 0x(1+8)=0:5=0",
    ),
    "number-that-could-be-a-result": ([], "111011", {"algebraic": True, "size": 11}, "A1 across 1x1=1x0+1=1"),
    "parenthesis-on-the-board-in-a-tie": (["(1x5-4)=1"], "79?", WITH_GROUPS, "A1 down (9-7)=2"),
    "ends-on-a-tile": (["", "", "", "", "1x9=9"], "11", ANYWHERE, "A1 down 1x1=1"),
    "cap": ([], "155??", {"cap": 55}, "A1 across 55x1=55"),
    # 256x256=65536 is 0 modulo 2^16.
    "sixteen-bits-wrap": ([], "2562560", {"size": 9}, "A1 across 256-256=0"),
    # 662x99 is 2 modulo 2^16: these racks must not make 662x99+0=2, 662x33x3=2 or 2:33:3=662.
    "sixteen-bits-wrap-in-a-sum": ([], "6629902", {"size": 10}, "A1 across 26-26=0"),
    "sixteen-bits-wrap-in-a-product": ([], "6623332", {"size": 10}, "A1 across 33x2=66"),
    "range-of-a-sum": ([], "000", {}, "A1 across 0-0=0"),
    "range-of-a-product": ([], "111", {}, "A1 across 1:1=1"),
    "right-part-without-slots": (["....1x0=0"], "21", {"free_start": True}, "A1 across 2-1=1x0=0"),
    "last-operators-in-stock": ([], "11111", {"sign_tiles": {"x": 2}}, "A1 across 1:1x1x1=1"),
}


@pytest.mark.parametrize("case", CASES)
def test_no_bound_loses_a_move(baseline, case):
    board, rack, options, witness = CASES[case]
    position = calcula.Position(board, rack, rules={"rack_size": 9, **options})
    expected = baseline.moves(position)
    assert witness in [line.rpartition(" ")[0] for line in expected]
    moves = sorted(calcula.legal_moves(position), key=rank)
    assert sorted(map(written, moves)) == sorted(expected)
    assert calcula.count_moves(position) == len(moves)
    for score in {move.score for move in moves}:
        tied = [move for move in moves if move.score == score]
        assert calcula.count_moves(position, min_score=score, max_score=score) == len(tied)
        below = [move for move in moves if move.score <= score]
        for n, rounds in product((1, 2, len(tied)), (False, True)):
            with in_rounds(rounds):
                assert list(calcula.best_moves(position, n, min_score=score, max_score=score)) == tied[:n]
                assert list(calcula.best_moves(position, n, max_score=score)) == below[:n]
    for distinct in ("score", "leave"):
        firsts = list(first_of_each(moves, distinct))
        for n in (1, 3, 1000):
            with in_rounds(True):
                assert list(calcula.best_moves(position, n, distinct=distinct)) == firsts[:n]


CROWDS = {
    # The rule: board, racks and options.
    "one-point-more": ([], ["1788", "1899", "189", "178", "167", "156", "145"], {}),
    "only-one-has-the-digit": ([], ["9981", "1122", "1133", "0000", "9???"], {}),
    "jokers-to-the-last": ([], ["????", "???", "??1", "9?8?", "11?"], {}),
    "only-one-has-low-digits": ([], ["1010", "5050", "1019", "9999"], {}),
    "alone-one-point-more": ([], ["2356"], {}),
    "least-loss": (["1-9=-8"], ["1", "2", "12", "77", "19"], {"algebraic": True, "size": 9}),
}


@pytest.mark.parametrize("case", CROWDS)
def test_no_bound_on_a_crowd_loses_a_score(case):
    board, racks, options = CROWDS[case]
    position = calcula.Position(board, rules=options)
    listed = [{move.score for move in calcula.legal_moves(position.replace(rack=rack))} for rack in racks]
    for most in set().union(*listed):
        expected = [max([s for s in scores if s <= most], default=calcula.NO_MOVE) for scores in listed]
        for least in ({}, {"min_score": most}):
            wanted = [s if s >= least.get("min_score", s) else calcula.NO_MOVE for s in expected]
            # Copies make a crowd large enough to solve formulas together; few racks solve them apart.
            for copies in (1, 9):
                found = calcula.best_scores(position, racks * copies, max_score=most, **least)
                assert found.tolist() == wanted * copies


# These only bite on a board with too many moves to try every score. The rule: board, rack, options, how many
# moves are asked for, the filters, and the move that a tighter rule loses.
TIES = {
    "parentheses-to-spare": (
        ["2:1x1=2", "..+", "..16:8=2", "..=", "..2"],
        "1188",
        WITH_GROUPS,
        100,
        {"max_score": 20},
        "H2 down (2+8)-1-1=8",
    ),
    "barren-only-for-longer-texts": (
        ["+(7+1)=+8", "5.-.+", "-.+.3", "(-3)+0=-3", "2.=.1", "x.4.x", "1...3", ")...=", "=...7", "3"],
        "02223",
        {"size": 10, "algebraic": True, "parentheses": True, "cap": 999},
        2,
        {"max_score": 99, "min_digits": 5},
        "H3 down 2-0:23=2",
    ),
    "shortest-of-the-long-moves": (
        [
            "1x3x0=0",
            "x.-...x",
            "9.2...8",
            "x.=...=",
            "5.1...0",
            "x.....x",
            "0.....3",
            "=.....+",
            "0+1-2+1=0",
            "......=",
            "......1",
        ],
        "01155",
        {"size": 12},
        1,
        {"max_score": 999, "min_digits": 4},
        "A5 across 5:1x110=550",
    ),
}


@pytest.mark.parametrize("case", TIES)
def test_no_round_loses_a_tie(case):
    board, rack, options, n, filters, witness = TIES[case]
    position = calcula.Position(board, rack, rules={"digit_copies": 99, **options})
    expected = sorted(calcula.legal_moves(position, **filters), key=rank)[:n]
    assert witness in map(str, expected)
    with in_rounds(True):
        assert list(calcula.best_moves(position, n, **filters)) == expected
