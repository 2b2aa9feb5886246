"""Listings, tables and counts with `swaps=True`."""

import random
from functools import partial
from itertools import combinations, islice

import numpy as np
import pytest
from samples import first_of_each, random_position, random_rules, rank, vectors, written

import calcula
from calcula import Position, best_moves, count_moves, legal_moves, move_from_row, move_table
from calcula.operations import perform
from calcula.solver import tables

CROSSING = Position(["8+13=21", "..x", "..9", "..=", "..9"], rack="1279?", jokers=["C3"])


def swappable_position(rng, most_moves):
    """Up to four digits of the board are jokers, and the rack holds some of them."""
    while True:
        rules = random_rules(rng, rng.randint(7, 14))
        rules = rules.replace(size=min(rules.size, (14, 10, 8)[rules.algebraic + rules.parentheses]))
        position = random_position(rng, rules, rng.randint(2, 5), rng.random() < 0.25, rng.randint(1, 6))
        squares = [
            f"{chr(65 + column)}{row + 1}"
            for row, line in enumerate(position.board)
            for column, symbol in enumerate(line)
            if symbol.isdigit()
        ]
        if not squares:
            continue
        jokers = rng.sample(squares, min(len(squares), rng.randint(1, 4)))
        held = "".join(position.symbol_at(square) for square in jokers[: rng.randint(1, 3)])
        position = position.replace(jokers=jokers, rack=(held + position.rack[::-1])[: len(position.rack)])
        if 0 < count_moves(position, swaps=True) <= most_moves:
            return position


def after_every_set_of_swaps(position, **filters):
    """The best rank of each line, from the plain listings of the positions that swaps lead to."""
    found = {}
    for size in range(len(position.jokers) + 1):
        for taken in combinations(position.jokers, size):
            swaps = calcula.Pass(swaps=taken)
            if calcula.check_move(position, swaps).legal:
                for move in legal_moves(position.play(swaps), **filters):
                    score, _, *rest = rank(move)
                    found.setdefault(written(move), (score, size, *rest))
    return sorted(found.values())


def in_full(moves):
    return [(move, move.score, move.leave, move.laid) for move in moves]


def check_listing(rng, position, **filters):
    moves = list(legal_moves(position, swaps=True, **filters))
    ranked = sorted(moves, key=rank)
    may_swap = filters.get("skill", 10) >= 7
    expected = after_every_set_of_swaps(position if may_swap else position.replace(jokers=[]), **filters)
    assert list(map(rank, ranked)) == expected, (position, filters)
    assert in_full(best_moves(position, len(moves) + 1, **filters)) == in_full(ranked)
    threads = rng.choice([1, 3])
    assert count_moves(position, swaps=True, threads=threads, **filters) == len(moves)
    table = move_table(position, swaps=True, threads=threads, **filters)
    assert table["score"].tolist() == [move.score for move in moves]
    assert table["swaps"].tolist() == [len(move.swaps) for move in moves]
    assert np.array_equal(table["taken"] >= 0, np.arange(9) < table["swaps"][:, None])
    for index in rng.sample(range(len(moves)), min(len(moves), 20)):
        move = move_from_row(table[index])
        report = calcula.check_move(position, move)
        assert (move, report.legal, report.score) == (moves[index], True, moves[index].score)
        assert position.play(move).rack == moves[index].leave
    distinct = rng.choice(["score", "leave"])
    asked, firsts = {"swaps": True, "distinct": distinct, **filters}, list(first_of_each(ranked, distinct))
    assert list(legal_moves(position, **asked)) == firsts
    assert list(map(move_from_row, move_table(position, threads=threads, **asked)[:20])) == firsts[:20]
    assert count_moves(position, **asked) == len(firsts)
    return moves


def random_filters(rng, move):
    choices = {
        "through": rng.choice(move.laid).square,
        "direction": move.direction,
        "min_score": move.score,
        "max_score": move.score,
        "min_digits": rng.randint(2, 3),
        "max_digits": rng.randint(1, 3),
        "operators": rng.choice(["+", "x:", "+-x"]),
        "max_number": rng.choice([9, 30, 200]),
        "max_steps": rng.randint(1, 2),
        "extend": False,
        "skill": rng.randint(3, 9),
    }
    return dict(rng.sample(sorted(choices.items()), rng.randint(1, 2)))


@pytest.mark.parametrize("seed", [pytest.param(n, marks=[pytest.mark.slow] * (n >= 3)) for n in range(40)])
def test_a_listing_is_the_union_over_every_set_of_swaps(seed):
    rng, swapped = random.Random(seed), 0
    while swapped < 5:
        position = swappable_position(rng, 1000 if seed < 3 else 6000)
        moves = check_listing(rng, position)
        check_listing(rng, position, **random_filters(rng, rng.choice(moves)))
        swapped += any(move.swaps for move in moves)


@pytest.mark.parametrize("rack", ["1279?", "1189", "138"])
def test_whole_sets_of_fillings_are_paid_for_like_single_ones(rack):
    position = CROSSING.replace(rack=rack, jokers=["A1", "C1", "D1", "G1", "C3"], rules={"joker_tiles": 9})
    table = move_table(position, swaps=True)
    assert table["swaps"].max() > 1
    # A limit on the score turns the sweep off.
    assert table.tobytes() == move_table(position, swaps=True, max_score=10**11).tobytes()
    assert table.tobytes() == move_table(position, swaps=True, threads=3).tobytes()


@pytest.mark.parametrize("most", [5000, pytest.param(300_000, marks=pytest.mark.slow)])
def test_the_top_of_a_table_is_the_recorded_best(most):
    entries = [entry for name in ("standard", "options") for entry in vectors(name)]
    entries = [entry for entry in entries if "best_with_swaps" in entry and entry["count"] <= most]
    assert entries
    for entry in entries:
        position = Position.from_dict(entry["position"])
        scores = np.sort(move_table(position, swaps=True)["score"])[::-1][:10].tolist()
        assert scores[0] == entry["best_with_swaps"]
        assert scores == [move.score for move in best_moves(position, 10)]


def test_only_a_table_with_swaps_has_their_columns():
    plain, wide = move_table(CROSSING), move_table(CROSSING.replace(jokers=[]), swaps=True)
    assert all(wide.dtype.fields[name] == field for name, field in plain.dtype.fields.items())
    assert set(wide.dtype.names) - set(plain.dtype.names) == {"swaps", "taken"}
    assert wide[list(plain.dtype.names)].tolist() == plain.tolist()
    assert [move_from_row(row) for row in plain[:50]] == list(islice(legal_moves(CROSSING), 50))
    assert move_table(CROSSING, swaps=True, min_score=10**6).dtype == wide.dtype


def test_a_table_can_be_saved(tmp_path):
    table = move_table(CROSSING, swaps=True)
    np.save(tmp_path / "table.npy", table)
    loaded = np.load(tmp_path / "table.npy")
    assert np.array_equal(loaded, table)
    assert move_from_row(loaded[loaded["swaps"].argmax()]).swaps == ("C3",)


def test_a_game_takes_a_row():
    game, swaps = calcula.Game(rules={"joker_tiles": 12, "rack_size": 4}, seed=1), 0
    while not swaps:
        table = move_table(game.view(), swaps=True, max_digits=3)
        row = table[np.lexsort((table["jokers"], table["swaps"]))[-1]]
        game = game.act(move_from_row(row))
        assert game.history[-1].score == row["score"]
        swaps = row["swaps"]


def test_a_cursor_resumes_its_own_listing_only():
    short = partial(legal_moves, CROSSING, swaps=True, max_digits=3)
    moves = list(short())
    for taken in (1, 300, len(moves) - 1):
        listing = short()
        assert list(islice(listing, taken)) == moves[:taken]
        assert list(short(cursor=listing.cursor)) == moves[taken:]
    for swaps in (False, True):
        with pytest.raises(calcula.QueryError) as refusal:
            legal_moves(CROSSING, swaps=swaps, cursor=legal_moves(CROSSING, swaps=not swaps).cursor)
        assert refusal.value.code == "bad-cursor"


def test_max_bytes_counts_the_wider_rows():
    size = move_table(CROSSING, swaps=True).nbytes
    assert move_table(CROSSING, swaps=True, max_bytes=size).nbytes == size
    with pytest.raises(calcula.TooLargeError):
        move_table(CROSSING, swaps=True, max_bytes=size - 1)


def test_a_stop_while_rows_are_made_leaves_a_first_part(monkeypatch):
    whole, control = move_table(CROSSING, swaps=True), calcula.SearchControl()
    monkeypatch.setattr(tables, "_ROWS_AT_ONCE", 100)
    seconds = iter(range(10**6))
    monkeypatch.setattr(tables, "monotonic", lambda: control.stop() or next(seconds))
    with pytest.raises(calcula.IncompleteSearchError) as stop:
        move_table(CROSSING, swaps=True, control=control)
    part = stop.value.partial
    assert 0 < len(part) < len(whole)
    assert np.array_equal(part, whole[: len(part)])


@pytest.mark.parametrize("search", [legal_moves, move_table, count_moves])
def test_swaps_must_be_a_flag(search):
    with pytest.raises(calcula.QueryError, match="swaps"):
        search(CROSSING, swaps="yes")


def test_what_is_no_row_is_refused():
    table = move_table(CROSSING, swaps=True)
    table["taken"][1, 0] = 400
    without_taken = table[list(table.dtype.names[:-1])]
    for wrong in (None, table, table[0].item(), table[["score", "text"]][0], without_taken[0], table[1]):
        with pytest.raises(calcula.QueryError, match="row"):
            move_from_row(wrong)


def test_the_operations_take_swaps():
    query = {"position": CROSSING.to_dict(), "swaps": True, "min_score": 700}
    moves = [move.to_dict() for move in legal_moves(CROSSING, swaps=True, min_score=700)]
    assert any(move["swaps"] for move in moves)
    assert perform(query | {"op": "count"})["count"] == len(moves)
    first = perform(query | {"op": "moves", "limit": 2})
    rest = perform(query | {"op": "moves", "limit": 1000, "cursor": first["next_cursor"]})
    assert first["moves"] + rest["moves"] == moves
