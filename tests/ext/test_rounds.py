"""A search in rounds prunes by rules of its own, so it is held to the ranking of every move."""

import random
from itertools import islice

import pytest
from samples import first_of_each, in_rounds, random_position, random_rules, rank, vectors
from simple_moves import random_filters

import calcula

SEEDS = [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 100))]
MOST_MOVES = 60_000


def hard_position(rng):
    """Low caps and several jokers make the ties and chains that rounds are for."""
    cap = {"cap": rng.choice([9, 20, 50, 99, 100, 999])} if rng.random() < 0.6 else {}
    rules = random_rules(rng, rng.randint(8, 20), **cap)
    tiles = rng.randint(3, 5 if rules.algebraic or rules.parentheses else 7)
    return random_position(rng, rules, tiles, rng.choice([0, 0, 1, 1, 2]), turns=rng.randrange(8))


def hard_filters(rng):
    choices = {
        "max_score": [-20, -1, 0, 1, 7, 20, 100, 150],
        "min_score": [-5, 0, 10],
        "distinct": ["score", "leave"],
        "min_digits": [2, 4],
        "max_digits": [3, 5],
    }
    filters = random_filters(rng) if rng.random() < 0.25 else {}
    return filters | {name: rng.choice(choices[name]) for name in choices if rng.random() < 0.25}


@pytest.mark.parametrize("seed", SEEDS)
def test_rounds_find_the_head_of_the_whole_ranking(seed):
    rng, compared = random.Random(f"rounds {seed}"), 0
    while compared < 40:
        position, filters = hard_position(rng), hard_filters(rng)
        plain = {name: value for name, value in filters.items() if name != "distinct"}
        if next(islice(calcula.legal_moves(position, **plain), MOST_MOVES // 20, None), None):
            continue
        if swaps := position.jokers and rng.random() < 0.5:
            with in_rounds(False):  # No bar prunes a ranking that has room for every move.
                every = calcula.best_moves(position, MOST_MOVES, **plain)
        else:
            every = sorted(calcula.legal_moves(position, **plain), key=rank)
        n = rng.choice([1, 1, 2, 5, 5, 30])
        expected = list(islice(first_of_each(every, filters.get("distinct")), n))
        if len(expected) == n or len(every) < MOST_MOVES:
            with in_rounds(True):
                found = calcula.best_moves(
                    position, n, swaps=bool(swaps), threads=rng.choice([1, 1, 3]), **filters
                )
            assert list(found) == expected, (position, n, filters)
            compared += len(every) > n


@pytest.mark.parametrize("entry", vectors("tail"))
def test_the_known_slow_queries_are_answered_in_full(entry):
    position = calcula.Position.from_dict(entry["position"])
    found = calcula.best_moves(position, 5, seconds=60, **entry["filters"])
    scores = [move.score for move in found]
    assert found.complete and len(found) == 5
    if "top" in entry:
        assert scores == entry["top"]
    else:  # The search that recorded these was cut off.
        assert all(ours >= theirs for ours, theirs in zip(scores, entry["top_at_least"], strict=True))
        assert [calcula.check_move(position, move).score for move in found] == scores
