"""Whole listings and best moves against the plain generator, on boards too large for a brute force."""

import random

import pytest
from samples import in_rounds, random_position, random_rules, rank, written

import calcula

SEEDS = [seed if 1 <= seed <= 3 else pytest.param(seed, marks=pytest.mark.slow) for seed in range(100)]


def compare(baseline, position):
    moves = list(calcula.legal_moves(position))
    assert sorted(map(written, moves)) == sorted(baseline.moves(position)), position
    assert calcula.count_moves(position) == len(moves)
    moves.sort(key=rank)
    for n in (1, 7):
        assert list(calcula.best_moves(position, n, swaps=False)) == moves[:n], position
        with in_rounds(True):
            assert list(calcula.best_moves(position, n, swaps=False)) == moves[:n], position
    return bool(moves)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_mixture_of_options(baseline, seed):
    rng, compared = random.Random(f"mixture {seed}"), 0
    while compared < 20:
        size = rng.randint(7, 20)
        rules = random_rules(rng, size)
        padded = rules.algebraic + rules.parentheses
        rules = rules.replace(size=min(size, (20, 13, 10)[padded]))
        tiles = rng.randint(2, 4 if padded or rules.free_start else 5)
        compared += compare(baseline, random_position(rng, rules, tiles, rng.random() < 0.25))


@pytest.mark.parametrize("seed", SEEDS)
def test_signs_with_parentheses(baseline, seed):
    rng, compared = random.Random(f"both {seed}"), 0
    while compared < 25:
        size = rng.randint(8, 13)
        rules = random_rules(rng, size, algebraic=True, parentheses=True)
        tiles = rng.randint(2, 4 if size < 11 else 3)
        compared += compare(baseline, random_position(rng, rules, tiles, rng.random() < 0.2))


@pytest.mark.parametrize("seed", SEEDS)
def test_low_caps(baseline, seed):
    rng, compared = random.Random(f"cap {seed}"), 0
    while compared < 8:
        rules = random_rules(rng, rng.randint(9, 14), cap=rng.choice([5, 9, 12, 20, 50, 100]))
        padded = rules.algebraic + rules.parentheses
        rules = rules.replace(size=min(rules.size, (14, 12, 10)[padded]))
        tiles = rng.randint(3, 4 if padded or rules.free_start else 5)
        compared += compare(baseline, random_position(rng, rules, tiles, rng.random() < 0.25))
