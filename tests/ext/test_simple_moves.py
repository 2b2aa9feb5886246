"""The filters for simple moves prune inside the kernel, so they are held to the referee on each move."""

import random
from itertools import islice, pairwise

import pytest
from samples import random_position, random_rules, written
from simple_moves import is_kept, random_filters

import calcula
from calcula.solver.skills import SKILLS

SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 40))]
LINE = calcula.Position(["8+13=21"], "1369?")


def small_position(rng):
    """One with few enough moves for the referee to read them all."""
    while True:
        rules = random_rules(rng, rng.randint(6, 14))
        position = random_position(rng, rules, rng.randint(2, 4), rng.random() < 0.3, turns=rng.randrange(6))
        moves = list(islice(calcula.legal_moves(position), 301))
        if 0 < len(moves) <= 300:
            return position, moves


@pytest.mark.parametrize("seed", SEEDS)
def test_every_search_keeps_just_the_moves_that_the_filters_describe(seed):
    rng, narrowed = random.Random(f"simple {seed}"), 0
    while narrowed < 25:
        position, moves = small_position(rng)
        ranked = calcula.best_moves(position, 400)
        for filters in [random_filters(rng) for _ in range(3)]:
            kept = sorted(written(move) for move in moves if is_kept(position, move, **filters))
            assert sorted(map(written, calcula.legal_moves(position, **filters))) == kept, (position, filters)
            assert calcula.count_moves(position, **filters) == len(kept), (position, filters)
            best = list(islice((move for move in ranked if is_kept(position, move, **filters)), 3))
            if len(best) == 3 or len(ranked) < 400:
                assert list(calcula.best_moves(position, 3, **filters)) == best, (position, filters)
            narrowed += 0 < len(kept) < len(moves)


def test_an_old_operation_is_not_bound():
    moves = set(map(str, calcula.legal_moves(LINE, operators="x", max_number=63, max_steps=1)))
    assert "A1 across 8+13=21x3=6?3" in moves


def test_the_result_that_a_chain_goes_on_from_is_a_number_of_the_new_operation():
    def chains(most):
        return [move for move in calcula.legal_moves(LINE, max_number=most) if move.direction == "across"]

    assert chains(21)
    assert not chains(20)


def test_each_skill_holds_the_one_before_and_the_last_holds_every_move():
    position = calcula.Position.parse("rules: H\nA1 across 8+13=21\nC1 down 1x?9=9\nrack: 1369")
    sets = [set(map(written, calcula.best_moves(position, 10**6, skill=number))) for number in SKILLS]
    assert all(before <= after for before, after in pairwise(sets))
    assert len({len(moves) for moves in sets}) > 7
    assert sets[-1] == set(map(written, calcula.best_moves(position, 10**6)))


@pytest.mark.parametrize("number", SKILLS)
def test_a_skills_example_needs_that_skill(number):
    example = SKILLS[number].example
    board = ["8+13=21"] if example.startswith("8+13=21") else []
    position = calcula.Position(board, rules={"parentheses": True, "rack_size": 9})
    assert is_kept(position, f"A1 across {example}", skill=number)
    assert number == 1 or not is_kept(position, f"A1 across {example}", skill=number - 1)


@pytest.mark.parametrize(
    "filters",
    [
        {"operators": "+="},
        {"operators": 3},
        {"max_number": -1},
        {"extend": "no"},
        {"skill": 0},
        {"skill": 11},
    ],
)
def test_a_wrong_filter_is_named(filters):
    with pytest.raises(calcula.QueryError) as caught:
        calcula.best_moves(LINE, **filters)
    assert [caught.value.field] == list(filters)


def test_operators_may_be_spelt_as_in_a_move():
    assert calcula.count_moves(LINE, operators="/, *") == calcula.count_moves(LINE, operators="x:") > 0
