"""Long lists of best moves: merged in batches, gathered from threads, and made into moves on demand."""

import copy
import pickle

import numpy as np
import pytest
from samples import rank
from service_clients import ENDLESS, POSITION

from calcula import BestMoves, Position, best_moves, check_move, legal_moves, move_table

SIGNED = Position.from_dict(POSITION).replace(rules={"algebraic": True}, rack="1279")
RICH = SIGNED.replace(rack="1279?")


@pytest.fixture(scope="module")
def ranked():
    moves = sorted(legal_moves(SIGNED), key=rank)
    assert len(moves) > 5000
    return moves


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("n", [64, 65, 1000, 1001, 5000, 10**6])
def test_the_best_are_the_head_of_the_sorted_listing(ranked, n, threads):
    # With a time limit, a scout offers some moves a second time.
    best = best_moves(SIGNED, n, swaps=False, threads=threads, seconds=60)
    assert best.complete
    assert list(best) == ranked[:n]


def test_a_list_that_is_merged_in_many_batches():
    position = RICH.replace(rules={"algebraic": True, "size": 11})
    n, scores = 170_000, np.sort(move_table(position)["score"])[::-1]
    assert len(scores) > n
    alone, shared = (best_moves(position, n, swaps=False, threads=threads) for threads in (1, 3))
    assert len(alone) == len(shared) == n
    assert alone[::37] == shared[::37]
    assert [move.score for move in alone[::37]] == list(scores[:n:37])


@pytest.mark.parametrize("distinct", ["score", "leave"])
def test_threads_agree_on_distinct_moves(distinct):
    alone = best_moves(RICH, 10**6, distinct=distinct)
    assert len({getattr(move, distinct) for move in alone}) == len(alone) > 20
    assert best_moves(RICH, 10**6, distinct=distinct, threads=3) == alone


@pytest.mark.parametrize("threads", [1, 3])
def test_a_list_cut_short_is_in_order(threads):
    position = Position.from_dict(ENDLESS)
    best = best_moves(position, 10**6, seconds=0.05, threads=threads)
    sample = best[:: len(best) // 100 + 1]
    assert sample
    assert not best.complete
    assert list(sample) == sorted(set(sample), key=rank)
    assert all(check_move(position, move).score == move.score for move in sample)


def test_a_long_list_behaves_as_one_made_from_its_moves(ranked):
    long, plain = best_moves(SIGNED, 1500, swaps=False), BestMoves(ranked[:1500], True)
    assert long == plain
    assert plain == long
    assert long != BestMoves(plain, False)
    assert long != BestMoves(plain[:-1], True)
    assert (hash(long), repr(long), long.to_dict()) == (hash(plain), repr(plain), plain.to_dict())
    assert pickle.loads(pickle.dumps(long)) == copy.deepcopy(long) == plain
    assert b"Records" not in pickle.dumps(long)
    for index in (
        0,
        -1,
        -1500,
        np.int64(7),
        slice(None),
        slice(-3, None),
        slice(9, 2, -2),
        slice(2000, 3000),
    ):
        assert long[index] == plain[index]
    assert list(reversed(long)) == list(reversed(plain))
    assert long.index(plain[1200]) == 1200
    for index, error in ((1500, IndexError), (-1501, IndexError), ("1", TypeError)):
        with pytest.raises(error):
            long[index]
