"""A sweep, and a list that threads join, against the general solver on one thread: the same rows in order."""

import random
from itertools import islice

import numpy as np
import pytest
from samples import random_position, random_rules

import calcula
from calcula.ext.search.solve import fillings


def without_sweep(position, **filters):
    """No move scores so much, so this filter leaves out nothing but the sweep."""
    return calcula.move_table(position, max_score=10**11, **filters)


def plain_positions(seed, number):
    rng = random.Random(seed)
    for _ in range(number):
        rules = random_rules(rng, rng.randint(8, 14), algebraic=False, parentheses=False)
        tiles = rng.choice([3, 4, 4, 5, 5, 6])
        filters = rng.choice([{}, {}, {}, {"operators": "+x"}, {"max_number": 40}, {"max_steps": 2}])
        yield random_position(rng, rules, tiles, jokers=rng.randrange(7 - tiles) % 3), filters


@pytest.fixture(params=fillings.INSTRUCTION_SETS)
def seed(request):
    """A seed for each instruction set, which is in use meanwhile."""
    usual = fillings.instruction_set()
    fillings.use_instruction_set(request.param)
    yield request.param
    fillings.use_instruction_set(usual)


@pytest.mark.parametrize("number", [25, pytest.param(400, marks=pytest.mark.slow)])
def test_a_sweep_finds_the_same_moves_in_the_same_order(seed, number):
    moves = 0
    for position, filters in plain_positions(f"{seed} {number}", number):
        expected = without_sweep(position, **filters)
        assert calcula.count_moves(position, **filters) == len(expected)
        for threads in (1, 3):
            assert calcula.move_table(position, threads=threads, **filters).tobytes() == expected.tobytes()
        moves += len(expected)
    assert moves > 100 * number


def test_hundreds_of_solutions_at_several_sites_keep_their_order():
    position = calcula.Position(rack="0????", rules={"free_start": True, "size": 9, "joker_tiles": 4})
    assert np.array_equal(calcula.move_table(position), without_sweep(position))


@pytest.mark.parametrize("threads", [2, 7])
def test_threads_join_a_list_that_grows_meanwhile(threads):
    position = calcula.Position(["12+3=15"], "012??")
    expected = calcula.move_table(position)
    assert len(expected) > 1 << 16
    assert calcula.move_table(position, threads=threads).tobytes() == expected.tobytes()


def test_a_stream_resumes_within_a_sweep():
    position = calcula.Position(["12+3=15"], "012?")
    moves = list(calcula.legal_moves(position))
    for taken in range(1, len(moves), 397):
        stream = calcula.legal_moves(position)
        assert list(islice(stream, taken)) == moves[:taken]
        assert list(islice(calcula.legal_moves(position, cursor=stream.cursor), 300)) == moves[taken:][:300]
