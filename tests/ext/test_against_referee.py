"""The kernel and the referee share no logic, so each is held to the other."""

import random
from collections import Counter
from functools import cache
from itertools import islice, product

import pytest
from samples import DIRECTIONS, random_position, random_rules, vectors, written

import calcula
from calcula.board import kernel
from calcula.board.referee.line import is_line
from calcula.board.squares import SQUARES, path

FOLLOWS = {"d": "d+-x:)=", ")": "+-x:)=", "=": "d+-", **dict.fromkeys("^+-x:(", "d+-(")}


@cache
def outlines(length):
    """Texts with `d` for each digit. Only neighbours are checked: the grammar is left to the referee."""
    texts = ["^"]
    for _ in range(length):
        texts = [text + symbol for text in texts for symbol in FOLLOWS[text[-1]]]
    whole = [
        text[1:] for text in texts if text[-1] == "d" and "=" in text and text.count("(") == text.count(")")
    ]
    return [text for text in whole if parses(text.replace("d", "1"))]


def parses(text):
    position = calcula.Position([text], rules={"algebraic": True, "parentheses": True})
    return {problem.code for problem in calcula.verify(position).problems} <= {
        "false-operation",
        "division-by-zero",
    }


@cache
def lines_on(squares, rack, rules):
    """Every line that agrees with `squares` ("." is empty) and whose other digits the rack holds."""
    found = []
    for outline in outlines(len(squares)):
        pairs = list(zip(squares, outline, strict=True))
        if any(
            tile not in (".", symbol) and not (symbol == "d" and tile.isdigit()) for tile, symbol in pairs
        ):
            continue
        blank = "".join(symbol if tile == "." else tile for tile, symbol in pairs)
        if blank.count("d") > len(rack):
            continue
        for digits in product("0123456789" if "?" in rack else set(rack), repeat=blank.count("d")):
            if (Counter(digits) - Counter(rack)).total() <= rack.count("?"):
                found.append(blank.replace("d", "{}").format(*digits))
    return [text for text in found if is_line(text, rules)]


def brute_force(position, lenient=False):
    board, size = position.cells.decode(), position.rules.size
    for cell, direction, length in product(range(400), position.rules.directions_in_play, range(5, size + 1)):
        if len(cells := path(cell, direction, length, size)) == length:
            for text in lines_on("".join(board[at] for at in cells), position.rack, position.rules):
                move = f"{SQUARES[cell]} {DIRECTIONS[direction]} {text}"
                report = calcula.check_move(position, move, lenient=lenient)
                expected = report.score if report.legal else None
                assert kernel.score_move(position, cell, direction, text, lenient) == expected, move
                if report.legal:
                    yield f"{move} {report.score}"


def damaged(rng, position):
    rows = [list(row.ljust(position.rules.size, ".")) for row in (*position.board, "")][: position.rules.size]
    for _ in range(rng.randint(1, 2)):
        rng.choice(rows)[rng.randrange(position.rules.size)] = rng.choice("....0123456789+-x:()=")
    return position.replace(board=["".join(row) for row in rows])


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("seed", [0, *(pytest.param(s, marks=pytest.mark.slow) for s in range(1, 20))])
def test_listing_equals_a_brute_force(seed, lenient):
    rng, found = random.Random(f"brute {seed} {lenient}"), 0
    while found < 60:
        rules = random_rules(rng, rng.randint(5, 7))
        position = random_position(rng, rules, 3, rng.random() < 0.2, turns=rng.randrange(4))
        position = damaged(rng, position) if lenient else position
        listed = sorted(written(move) for move in calcula.legal_moves(position, lenient=lenient))
        assert listed == sorted(brute_force(position, lenient)), position
        found += min(len(listed), 12)


@pytest.mark.parametrize("seed", range(10))
def test_every_move_is_legal_and_leaves_a_valid_position(seed):
    rng, checked = random.Random(seed), 0
    while checked < 150:
        position = random_position(rng, random_rules(rng, rng.randint(8, 20)), 4, rng.randrange(2))
        moves = list(islice(calcula.legal_moves(position), 2000))
        for move in [*rng.sample(moves, min(len(moves), 20)), *calcula.best_moves(position, 5)]:
            report = calcula.check_move(position, move)
            assert (report.legal, report.score) == (True, move.score), (position, move)
            assert calcula.check_move(position, str(move).replace("?", "")).move.jokers == move.jokers
            after = position.play(move)
            assert calcula.verify(after).valid, (position, move)
            assert after.rack == move.leave
            checked += 1


def test_both_judges_agree_on_which_positions_are_valid():
    rng, verdicts = random.Random(1), Counter()
    positions = [calcula.Position.from_dict(entry["position"]) for entry in vectors("referee")]
    for _ in range(150):
        position = random_position(rng, random_rules(rng, rng.randint(5, 10)), 3, 1)
        positions += [position, *(damaged(rng, position) for _ in range(4))]
        scarce = {"digit_copies": rng.randrange(9), "joker_tiles": rng.randrange(6)}
        positions.append(position.replace(rules=position.rules.to_dict() | scarce, opponents=["12?", 3]))
    for position in positions:
        valid = calcula.verify(position).valid
        assert kernel.pack(position, lenient=True).valid == valid, position
        verdicts[valid] += 1
    assert min(verdicts[True], verdicts[False]) > 200


@pytest.mark.parametrize(
    "row",
    [
        "9" * 20,
        "999999999x9999999999",
        "9999999999999999999=",
        "99999999x999999999=1",
        "1:99999999999999=999",
    ],
)
def test_long_numbers_do_not_overflow(row):
    position = calcula.Position([row], "12?", rules={"digit_copies": 99})
    assert not kernel.pack(position, lenient=True).valid
    best = calcula.best_moves(position, 3, lenient=True)
    assert [calcula.check_move(position, move, lenient=True).score for move in best] == [
        m.score for m in best
    ]
    assert best
