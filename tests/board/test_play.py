"""Playing a move, which trusts the kernel, agrees with the referee."""

import random
from itertools import islice

import pytest

import calcula
from calcula import IllegalMoveError, InvalidPositionError, Move, Position
from calcula.board.play import play
from calcula.board.working import operations

CROSSING = Position(["8+13=21", "..x", "..9", "..=", "..9"], "12790", jokers=["C3"], scores=[9, 21], passes=1)


def test_a_move_swaps_lays_and_scores():
    assert CROSSING.play("swap C3; C5 across 9x2=18") == Position(
        ["8+13=21", "..x", "..9", "..=", "..9x2=18"], "07", jokers=["H5"], scores=[27, 21]
    )


def test_a_pass_swaps_then_gives_tiles_back():
    assert CROSSING.play("swap C3; pass 07") == CROSSING.replace(rack="12?", jokers=[], passes=2)


def test_held_signs_are_spent():
    position = Position(rack="11200", signs="++x", rules={"sign_rack": 3})
    assert position.play("A1 across 1+1=2").signs == "+x"
    assert position.play("pass x").signs == "++"


def test_without_a_rack_all_else_is_played():
    after = Position(rules={"sign_rack": 3}).play("A1 across 1+?1=2")
    assert (after.board, after.rack, after.jokers, after.rules.sign_rack) == (("1+1=2",), None, ("C1",), 3)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("C5 across 9x1=7", "false-operation"),
        ("C5 across 9x2=18", "not-on-rack"),
        ("S5 across 1+1=2", "off-board"),
        ("C5 across " + "1" * 30, "off-board"),
        ("swap C5; C5 across 9x1=9", "no-joker"),
        ("C1 down 2+7=9", "square-taken"),
        ("pass 5", "not-on-rack"),
    ],
)
def test_a_refusal_gives_the_reason(move, code):
    with pytest.raises(IllegalMoveError) as caught:
        CROSSING.play(move)
    assert caught.value.problems[0].code == code
    assert caught.value.problems[0].message in str(caught.value)


def test_an_old_mistake_needs_lenient_mode():
    position = Position(["7x8=54"], "12358")
    with pytest.raises(InvalidPositionError, match=r"7x8 is 56, not 54.*lenient=True"):
        position.play("C1 down 8-3=5")
    assert position.play("C1 down 8-3=5", lenient=True).rack == "128"


def near_misses(move, chance):
    yield move
    at = chance.randrange(len(move.text))
    yield Move(move.square, move.direction, move.text[:at] + chance.choice("012+-x=") + move.text[at + 1 :])
    yield Move(move.square, move.direction, move.text + chance.choice(["0", "+0", "x1=1"]))
    yield Move(move.square, chance.choice(["across", "down", "down-right", "down-left"]), move.text)
    yield Move(chance.choice("ABCDE") + chance.choice("12345"), move.direction, move.text)


@pytest.mark.parametrize("seed", range(16))
def test_play_and_its_explanation_agree_with_the_referee(seed):
    chance = random.Random(seed)
    rules = calcula.Rules(
        size=11,
        algebraic=chance.random() < 0.3,
        chains=chance.random() < 0.8,
        directions=chance.choice(["straight", "all"]),
        digit_copies=30,
        joker_tiles=30,
    )
    position = Position(rules=rules)
    for _ in range(4):
        position = position.replace(rack="".join(chance.choices("01123456", k=3)) + "?")
        found = [*calcula.best_moves(position, 3), *islice(calcula.legal_moves(position), 0, 300, 100)]
        assert found or position.board
        for move in [miss for good in found for miss in near_misses(good, chance)]:
            report = calcula.check_move(position, move)
            if report.legal:
                after, score = play(position, move)
                assert (score, after.rack) == (report.score, report.move.leave)
                assert tuple(step for step in operations(position, move) if step.new) == report.operations
                assert calcula.verify(after).valid
            else:
                with pytest.raises(IllegalMoveError):
                    position.play(move)
        for move in found:
            assert calcula.check_move(position, str(move)).move.to_dict() == move.to_dict()
        position = position.play(found[0]) if found else position
