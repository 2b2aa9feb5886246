"""One search for many racks is held to a search for each."""

import random

import pytest
from samples import dealt, in_rounds, random_position, random_rules, with_fair_share
from simple_moves import random_filters

import calcula

SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 100))]
STAY, SOON = 1e9, 60  # Shares of work, after which a rack leaves its crowd.


def one_by_one(position, racks, **options):
    found = [calcula.best_moves(position.replace(rack=rack), 1, **options) for rack in racks]
    return [moves[0].score if moves else calcula.NO_MOVE for moves in found]


def random_options(rng):
    choices = {
        "max_score": [-5, -1, 0, 7, 20, 150],
        "min_score": [-5, 0, 10, 100],
        "distinct": ["score", "leave"],
        "min_digits": [2, 4],
        "max_digits": [0, 2, 3],
        "direction": ["across", "down"],
        "through": ["A1", "C3", "E1"],
        "swaps": [False],
    }
    filters = random_filters(rng) if rng.random() < 0.25 else {}
    return filters | {name: rng.choice(choices[name]) for name in choices if rng.random() < 0.12}


@pytest.mark.parametrize("seed", SEEDS)
def test_scores_are_those_of_single_searches(seed):
    rng, seen = random.Random(f"racks {seed}"), set()
    for _ in range(30):
        rules = random_rules(rng, rng.randint(7, 14))
        position, options = random_position(rng, rules, 0, turns=rng.randrange(7)), random_options(rng)
        most = 4 if rules.algebraic or rules.parentheses else 6
        sizes = [rng.choice([most, most, rng.randint(0, most)]) for _ in range(rng.choice([3, 9, 30, 70]))]
        racks = [dealt(rng, position, size, min(size, rng.choice([0, 0, 1, 2]))).rack for size in sizes]
        expected = one_by_one(position, racks, **options)
        for share in (STAY, SOON):
            with with_fair_share(share):
                found = calcula.best_scores(position, racks, threads=rng.choice([1, 1, 3]), **options)
            assert found.tolist() == expected, (position, racks, options, share)
        seen.update(expected)
    assert len(seen) > 20 and calcula.NO_MOVE in seen


def test_racks_that_leave_the_crowd_may_go_on_in_rounds():
    position = calcula.Position(["20x5=100"], rules={"cap": 100})
    racks = ["1234?", "00589", "455??", "19", "7777"]
    expected = one_by_one(position, racks)
    with with_fair_share(SOON), in_rounds(True):
        assert calcula.best_scores(position, racks).tolist() == expected
