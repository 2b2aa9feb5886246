"""The kernel pays for a move by itself, so it is held to the referee, who pays with board/payment.py."""

import random
from itertools import islice

import pytest
from samples import dealt, random_position, random_rules

import calcula
from calcula.board import kernel
from calcula.board.payment import Payment


def marked_at_random(rng, position, move):
    digits = [index for index, symbol in enumerate(move.text) if symbol.isdigit()]
    marks = rng.sample(digits, rng.choice([0, 0, 1, 2]))
    text = "".join(["?" * (index in marks) + symbol for index, symbol in enumerate(move.text)])
    swaps = rng.choices([*position.jokers, *position.jokers, "A1"], k=rng.choice([0, 0, 1, 2]))
    return calcula.Move(move.square, move.direction, text, swaps=swaps)


@pytest.mark.parametrize("seed", range(3))
def test_the_kernel_pays_as_the_referee_does(seed):
    rng, verdicts = random.Random(f"play {seed}"), set()
    for _ in range(25):
        board = random_position(rng, random_rules(rng, 10, sign_rack=None), 3, 1)
        for listed in islice(calcula.legal_moves(board), 0, 400, 10):
            position = rng.choice([board, board.replace(rack=board.rack + dealt(rng, board, 5, 2).rack)])
            move, payment = marked_at_random(rng, position, listed), Payment(position)
            paid = payment.pay_move(move, move._cells(), listed.score)
            played = kernel.pack(position, False).play(
                position.cells, move._cell, move._direction, move.text, move._joker_mask, move._swap_cells
            )
            verdicts.add((played is not None, bool(move.swaps), bool(move.jokers)))
            assert (played is None) == bool(payment.problems), (position, move)
            if played:
                score, laid, jokers, _, rack, joker_cells = played
                assert (score, laid, jokers) == (listed.score, paid._laid_mask, paid._joker_mask)
                assert (rack, joker_cells) == (payment.rack, tuple(sorted(payment.joker_cells)))
    assert len(verdicts) == 7  # A listed move with neither swaps nor marks is never refused.
