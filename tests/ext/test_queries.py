"""Swaps, filters, threads, cursors and limits."""

import pickle
import random
import signal
import sys
from itertools import islice

import numpy as np
import pytest
from samples import DIRECTIONS, moves_with_swaps, random_position, random_rules, rank, vectors, written

import calcula
from calcula.board.squares import SQUARES

MIDGAME = calcula.Position.from_dict(vectors("standard")[8]["position"])
ENDLESS = MIDGAME.replace(rules={"algebraic": True, "parentheses": True, "rack_size": 9}, rack="0123467??")
SEARCHES = [calcula.best_moves, calcula.legal_moves, calcula.move_table, calcula.count_moves]


def small_position(rng, jokers):
    rules = random_rules(rng, rng.randint(7, 14))
    padded = rules.algebraic + rules.parentheses
    rules = rules.replace(size=min(rules.size, (14, 11, 9)[padded]))
    return random_position(rng, rules, rng.randint(3, 4), jokers, turns=rng.randint(1, 8))


@pytest.mark.parametrize("seed", range(6))
def test_best_with_swaps_is_the_head_of_every_choice_of_swaps(seed):
    rng, swapped = random.Random(seed), 0
    while swapped < 4:
        position = small_position(rng, rng.random() < 0.2)
        if not position.jokers:
            continue
        position = position.replace(rack=position.rack[1:] + position.symbol_at(rng.choice(position.jokers)))
        if calcula.count_moves(position) > 2000:
            continue
        expected = moves_with_swaps(position)
        for n in (1, 4, 300):
            best = calcula.best_moves(position, n)
            assert [rank(move) for move in best] == expected[:n], position
        for move in best[:10]:
            assert position.play(move).rack == move.leave
        swapped += any(move.swaps for move in best)
        assert (
            list(calcula.best_moves(position, 3, distinct="leave"))
            == first_of_each(calcula.best_moves(position, len(expected) + 1), "leave")[:3]
        )


def first_of_each(moves, attribute):
    return sorted({getattr(move, attribute): move for move in reversed(moves)}.values(), key=rank)


def passes(move, name, value):
    digits = sum(tile.symbol.isdigit() for tile in move.laid)
    return {
        "through": lambda: value in [SQUARES[cell] for cell in move._cells()],
        "direction": lambda: move.direction == value,
        "min_score": lambda: move.score >= value,
        "max_score": lambda: move.score <= value,
        "min_digits": lambda: digits >= value,
        "max_digits": lambda: digits <= value,
        "distinct": lambda: True,
    }[name]()


@pytest.mark.parametrize("seed", range(10))
def test_filters_select_from_the_full_list(seed):
    rng, tried = random.Random(seed), 0
    while tried < 40:
        position = small_position(rng, rng.random() < 0.3)
        if not 0 < calcula.count_moves(position) < 5000:
            continue
        moves = sorted(calcula.legal_moves(position), key=rank)
        for _ in range(8):
            model = rng.choice([rng.choice(moves), moves[0], moves[-1]])
            choices = {
                "through": SQUARES[rng.choice(model._cells())],
                "direction": model.direction,
                "min_score": model.score - rng.randrange(2),
                "max_score": model.score + rng.randrange(2),
                "min_digits": rng.randint(0, 4),
                "max_digits": rng.randint(1, 4),
                "distinct": rng.choice(["score", "leave"]),
            }
            filters = dict(rng.sample(sorted(choices.items()), rng.randint(1, 3)))
            expected = [move for move in moves if all(passes(move, *pair) for pair in filters.items())]
            if "distinct" in filters:
                expected = first_of_each(expected, filters["distinct"])
            assert sorted(calcula.legal_moves(position, **filters), key=rank) == expected, (position, filters)
            assert calcula.count_moves(position, **filters) == len(expected)
            assert len(calcula.move_table(position, **filters)) == len(expected)
            for n in (1, 3):
                assert list(calcula.best_moves(position, n, swaps=False, **filters)) == expected[:n]
            tried += 1


@pytest.mark.parametrize("threads", [2, 5])
def test_threads_give_the_same_answers(threads):
    for entry in [*vectors("standard")[::5], *vectors("options")[1::7]]:
        position = calcula.Position.from_dict(entry["position"])
        assert calcula.count_moves(position, threads=threads) == entry["count"]
        assert np.array_equal(calcula.move_table(position, threads=threads), calcula.move_table(position))
    for entry in vectors("hard"):
        position = calcula.Position.from_dict(entry["position"])
        for options in ({}, {"distinct": "score"}):
            best = calcula.best_moves(position, 3, **options)
            assert calcula.best_moves(position, 3, threads=threads, **options) == best
            assert calcula.best_moves(position, 3, threads=threads, seconds=600, **options) == best


def test_the_table_holds_the_stream_in_order():
    position = MIDGAME.replace(rack="012?")
    table, moves = calcula.move_table(position), list(calcula.legal_moves(position))
    assert len(table) == len(moves) > 10_000
    for row, move in zip(table[::37], moves[::37], strict=True):
        square = SQUARES[int(row["row"]) * 20 + int(row["column"])]
        assert f"{square} {DIRECTIONS[row['direction']]} {row['text'].decode()} {row['score']}" == written(
            move
        )
        assert int(row["laid"]).bit_count() == len(move.laid)
        assert int(row["jokers"]).bit_count() == len(move.jokers)


@pytest.mark.parametrize(
    ("position", "filters", "page"),
    [(MIDGAME, {}, 3001), (MIDGAME, {"distinct": "score"}, 7), (ENDLESS, {"min_digits": 4}, 700)],
)
def test_cursors_go_on_where_the_listing_left_off(position, filters, page):
    expected = list(islice(calcula.legal_moves(position, **filters), 20 * page))
    found, cursor = [], None
    for _ in range(20):
        stream = calcula.legal_moves(position, cursor=cursor, **filters)
        found += islice(stream, page)
        cursor = stream.cursor
    assert found == expected
    assert len(found) > 3 * page


def test_a_cursor_of_another_query_is_refused():
    cursor = calcula.legal_moves(MIDGAME).cursor
    for wrong in ({"cursor": cursor, "min_score": 3}, {"cursor": cursor + "1"}, {"cursor": 7}):
        with pytest.raises(calcula.QueryError, match="cursor"):
            calcula.legal_moves(MIDGAME, **wrong)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_search_cut_short_says_so(threads):
    best = calcula.best_moves(ENDLESS, 900, distinct="leave", seconds=0.02, threads=threads)
    assert not best.complete
    assert [calcula.check_move(ENDLESS, move).score for move in best] == [move.score for move in best] != []
    with pytest.raises(calcula.IncompleteSearchError) as count:
        calcula.count_moves(ENDLESS, seconds=0.02, threads=threads)
    assert type(count.value.partial) is int
    with pytest.raises(calcula.IncompleteSearchError) as table:
        calcula.move_table(ENDLESS, seconds=0.02, threads=threads)
    assert "score" in table.value.partial.dtype.names
    with pytest.raises(calcula.IncompleteSearchError):
        list(calcula.legal_moves(ENDLESS, seconds=0.02))


def test_a_control_stops_a_search_and_reports_progress():
    control = calcula.SearchControl()
    assert calcula.best_moves(MIDGAME, control=control).complete
    assert control.progress == 1
    control.stop()
    assert not calcula.best_moves(ENDLESS, 900, distinct="leave", control=control).complete
    assert control.progress < 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_interrupts_a_search(threads):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            calcula.count_moves(ENDLESS, seconds=60, threads=threads)
    finally:
        signal.signal(signal.SIGALRM, previous)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_table_too_large_is_refused_and_one_that_just_fits_is_not(threads):
    size = calcula.move_table(MIDGAME).nbytes
    assert calcula.move_table(MIDGAME, max_bytes=size, threads=threads).nbytes == size
    with pytest.raises(calcula.TooLargeError, match="legal_moves"):
        calcula.move_table(MIDGAME, max_bytes=size - 1, threads=threads)


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    "arguments",
    [
        {"seconds": -1},
        {"seconds": float("nan")},
        {"through": "Z99"},
        {"direction": "up"},
        {"min_score": "9"},
        {"max_digits": -1},
        {"distinct": "text"},
        {"lenient": "yes"},
        {"control": 1},
        {"min_scor": 1},
    ],
)
def test_a_bad_argument_is_named_at_once(search, arguments):
    with pytest.raises(calcula.CalculaError) as error:
        search(MIDGAME, **arguments)
    assert error.value.field == next(iter(arguments))


@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_needs_a_valid_position_with_a_rack(search):
    with pytest.raises(calcula.InvalidPositionError, match=r"7x8 is 56, not 54.*lenient"):
        search(calcula.Position(["7x8=54"], "123"))
    with pytest.raises(calcula.QueryError, match="rack"):
        search(calcula.Position(["7x8=56"]))
    with pytest.raises(calcula.QueryError, match="Position"):
        search({"rack": "123"})


def test_an_empty_rack_has_no_move():
    position = MIDGAME.replace(rack="")
    assert (calcula.count_moves(position), len(calcula.move_table(position))) == (0, 0)
    assert list(calcula.legal_moves(position)) == list(calcula.best_moves(position)) == []


def test_best_moves_is_a_value():
    best = calcula.best_moves(MIDGAME)
    assert pickle.loads(pickle.dumps(best)) == best
    assert len({best, calcula.best_moves(MIDGAME)}) == 1
