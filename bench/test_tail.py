"""The slowest searches for the best: the known ones, and those that a hunt through bots' games turns up."""

import json
from statistics import median

import hunt
import pytest
from report import duration
from workloads import SPEED_SET, entries, in_new_process, timed

import calcula
from calcula import Position

SEED = 2026  # No seed of this size was used while the search was tuned.
FILTERS_OF_RELEASE = {
    "through",
    "direction",
    "min_score",
    "max_score",
    "min_digits",
    "max_digits",
    "distinct",
}
ASK_RELEASE = """
import json
from calcula import Position, best_moves

def answer(position, filters):
    found = best_moves(Position.from_dict(position), 5, seconds=0.1, **filters)
    return [str(move) for move in found] if found.complete else None

print(json.dumps([answer(*query) for query in json.load(open({path!r}))]))
"""


@pytest.fixture(scope="module")
def usual(baseline):
    """The baseline's median time on the speed set."""
    return median([baseline.seconds(Position.from_dict(data)) for data in SPEED_SET])


def summary(name, times, usual):
    return {
        "rules": name,
        **hunt.spread(times),
        f"over the baseline's {duration(usual)}": str(sum([time > usual for time in times])),
        "over a tenth of it": f"{sum([time > usual / 10 for time in times]) / len(times):.1%}",
    }


def test_known_slow_queries(report, usual):
    times = [
        timed(calcula.best_moves, Position.from_dict(entry["position"]), 5, **entry["filters"])
        for entry in entries("tail")
    ]
    report.add("tail", summary("**`tail.jsonl`**", times, usual))
    assert max(times) <= usual


def test_hunt(report, usual):
    by_mixture = {mixture: [] for mixture in hunt.MIXTURES}
    for query in hunt.queries(SEED):
        by_mixture[query.mixture].append(query.seconds())
    every = [time for times in by_mixture.values() for time in times]
    report.add("tail", summary("**All of the hunt**", every, usual))
    for mixture, times in by_mixture.items():
        report.add("tail", summary(f"`{mixture}`" if mixture else "standard", times, usual))
    assert sum([time > usual for time in every]) < len(every) / 100


def test_answers_are_the_releases(release, tmp_path):
    """Wherever the release finishes in time. The moves must be the same, and in the same order."""
    asked = [
        query
        for query in hunt.queries(SEED)
        if not query.is_hint and query.filters.keys() <= FILTERS_OF_RELEASE
    ]
    path = tmp_path / "queries.json"
    path.write_text(json.dumps([(query.position.to_dict(), query.filters) for query in asked]))
    theirs = json.loads(in_new_process(ASK_RELEASE.format(path=str(path)), release)[0])
    compared = [(query, moves) for query, moves in zip(asked, theirs, strict=True) if moves is not None]
    for query, moves in compared:
        assert list(map(str, calcula.best_moves(query.position, 5, **query.filters))) == moves, query
    assert len(compared) > len(asked) / 2
