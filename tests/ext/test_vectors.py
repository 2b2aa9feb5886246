"""The recorded right answers."""

import zlib

import pytest
from samples import vectors, written

import calcula
from calcula.ext.search.solve import fillings

ENTRIES = {
    f"{name}-{number}": entry
    for name in ("standard", "options", "hard")
    for number, entry in enumerate(vectors(name), 1)
}


def having(field, slow_above):
    return [
        pytest.param(entry, id=name, marks=[pytest.mark.slow] * (entry.get("count", 0) > slow_above))
        for name, entry in ENTRIES.items()
        if field in entry
    ]


@pytest.mark.parametrize("entry", having("count", 10**7))
def test_count_total_and_top(entry):
    position = calcula.Position.from_dict(entry["position"])
    table = calcula.move_table(position)
    assert calcula.count_moves(position) == len(table) == entry["count"]
    assert table["score"].sum() == entry["total"]
    best = calcula.best_moves(position, max(1, len(entry["top"])), swaps=False)
    assert best.complete
    assert [move.score for move in best] == entry["top"]


@pytest.mark.parametrize("entry", having("checksum", 20_000))
def test_checksum_of_every_move(entry):
    moves = calcula.legal_moves(calcula.Position.from_dict(entry["position"]))
    assert sum(zlib.crc32(written(move).encode()) for move in moves) % 2**32 == entry["checksum"]


@pytest.mark.parametrize("entry", having("best_with_swaps", 10**7))
def test_best_with_swaps(entry):
    position = calcula.Position.from_dict(entry["position"])
    [move] = calcula.best_moves(position, 1)
    assert move.score == entry["best_with_swaps"] == calcula.check_move(position, move).score


@pytest.mark.parametrize("entry", having("best_at_least", 10**7))
def test_richest_rules_reach_their_floor(entry):
    position = calcula.Position.from_dict(entry["position"])
    best = calcula.best_moves(position, 1, swaps=False)
    assert best.complete
    assert calcula.check_move(position, best[0]).score == best[0].score >= entry["best_at_least"]


@pytest.mark.parametrize("name", fillings.INSTRUCTION_SETS)
def test_each_instruction_set_gives_the_same_answers(name):
    usual = fillings.instruction_set()
    fillings.use_instruction_set(name)
    try:
        for entry in ENTRIES.values():
            if entry.get("count", 10**9) < 100_000:
                assert calcula.count_moves(calcula.Position.from_dict(entry["position"])) == entry["count"]
    finally:
        fillings.use_instruction_set(usual)
