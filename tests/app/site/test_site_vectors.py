"""The known answers of tests/vectors/ hold in the WebAssembly build."""

import zlib

import pytest
from dingo_vectors import CASES, check_vector
from samples import vectors

POSITIONS = {
    f"{name}-{line}": entry
    for name in ("standard", "options", "hard")
    for line, entry in enumerate(vectors(name), 1)
}


def having(field, slow_above=None):
    return [
        pytest.param(
            entry, id=name, marks=[pytest.mark.slow] * bool(slow_above and entry["count"] > slow_above)
        )
        for name, entry in POSITIONS.items()
        if field in entry
    ]


def best_scores(engine, position, n, **fields):
    reply = engine.ask({"op": "best", "position": position, "n": n, **fields})
    assert reply["complete"]
    return [move["score"] for move in reply["moves"]]


@pytest.mark.parametrize("entry", having("count"))
def test_count_and_top(site_engine, entry):
    position, top = entry["position"], entry["top"]
    assert site_engine.ask({"op": "count", "position": position}) == {
        "count": entry["count"],
        "complete": True,
    }
    assert best_scores(site_engine, position, len(top) or 1, swaps=False) == top
    if "best_with_swaps" in entry:
        assert best_scores(site_engine, position, 1) == [entry["best_with_swaps"]]


@pytest.mark.parametrize("entry", having("checksum", slow_above=2000))
def test_every_move(site_engine, entry):
    query, total, checksum = {"op": "moves", "position": entry["position"], "limit": 10_000}, 0, 0
    while query.get("cursor", "the first page"):
        page = site_engine.ask(query)
        for move in page["moves"]:
            total += move["score"]
            checksum += zlib.crc32("{square} {direction} {text} {score}".format(**move).encode())
        query["cursor"] = page["next_cursor"]
    assert (total, checksum % 2**32) == (entry["total"], entry["checksum"])


@pytest.mark.parametrize("entry", having("best_at_least"))
def test_richest_rules_reach_their_floor(site_engine, entry):
    assert best_scores(site_engine, entry["position"], 1, swaps=False) >= [entry["best_at_least"]]


@pytest.mark.parametrize("entry", vectors("tail"))
def test_slow_queries(site_engine, entry):
    scores = best_scores(site_engine, entry["position"], 5, **entry["filters"])
    if "top" in entry:
        assert scores == entry["top"]
    else:
        assert all(ours >= theirs for ours, theirs in zip(scores, entry["top_at_least"], strict=True))


@pytest.mark.parametrize("entry", vectors("referee"), ids=lambda entry: entry["why"])
def test_referee(site_engine, entry):
    query = {name: entry[name] for name in ("position", "move") if name in entry}
    reply = site_engine.ask({"op": "check" if "move" in entry else "verify", **query})
    known = {name: entry[name] for name in ("legal", "score", "valid") if name in entry}
    assert known and {name: reply[name] for name in known} == known


@pytest.mark.parametrize("vector", CASES)
def test_card_games(site_engine, vector):
    query = {name: vector[name] for name in ("game", "question", "options", "given")}
    check_vector(vector, site_engine.ask({"op": "dingo", **query}, patience=3600))
