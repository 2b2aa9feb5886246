"""Ratios to the baseline: one thread, each position asked once, `Position.from_dict` included."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import geometric_mean, median

import pytest
from report import duration
from workloads import HARD, SPEED_SET, timed

import calcula
from calcula import Position

PROCESSES = 5
BEST = partial(calcula.best_moves, n=1, swaps=False)
CAPPED = [p for p in SPEED_SET if calcula.verify(Position.from_dict(p | {"rules": {"cap": 999}})).valid]


def hard(*names):
    return [entry["position"] for entry in HARD if entry["set"].startswith(names)]


WORK = {
    "best move": (BEST, SPEED_SET, {}),
    "best move, with swaps": (partial(calcula.best_moves, n=1), SPEED_SET, {}),
    "best move, on the boards that allow `cap=999`": (BEST, CAPPED, {}),
    "the same boards under `cap=999`": (BEST, CAPPED, {"rules": {"cap": 999}}),
    "ten best moves": (partial(calcula.best_moves, n=10, swaps=False), SPEED_SET, {}),
    "`move_table`": (calcula.move_table, SPEED_SET, {}),
    "`count_moves`": (calcula.count_moves, SPEED_SET, {}),
    "best move under `algebraic`": (BEST, hard("algebraic"), {}),
    "best move under `parentheses`": (BEST, hard("parentheses"), {}),
}


@pytest.fixture(scope="module")
def baseline_seconds(baseline):
    known = {}

    def seconds(data):
        position = Position.from_dict(data)
        if position not in known:
            known[position] = baseline.seconds(position)
        return known[position]

    return seconds


def ask_once_each(search, positions):
    search(Position(rack="112"))  # Imports are timed apart, in test_costs.py.
    return [timed(lambda data: search(Position.from_dict(data)), data) for data in positions]


def time_each(benchmark, search, positions):
    """One pass takes milliseconds and is at the machine's mercy, so this is the median of several."""
    passes = []

    def one_pass():
        with ProcessPoolExecutor(1, get_context("spawn")) as new_process:
            passes.append(new_process.submit(ask_once_each, search, positions).result())

    benchmark.pedantic(one_pass, rounds=PROCESSES)
    return [median(times) for times in zip(*passes, strict=True)]


def exact_best(position):
    assert BEST(position).complete


@pytest.mark.parametrize("name", WORK)
def test_against_baseline(benchmark, baseline_seconds, report, name):
    search, positions, changes = WORK[name]
    theirs = [baseline_seconds(data) for data in positions]
    ours = time_each(benchmark, search, [data | changes for data in positions])
    ratios = [slow / fast for slow, fast in zip(theirs, ours, strict=True)]
    row = {
        "work": name,
        "positions": str(len(ours)),
        "calcula": duration(geometric_mean(ours)),
        "slowest": duration(max(ours)),
        "baseline": duration(geometric_mean(theirs)),
        "times faster": f"**{geometric_mean(ratios):,.0f}**",
        "least": f"{min(ratios):,.0f}",
    }
    report.add("speed", row)


def test_signs_with_parentheses(benchmark, baseline_seconds, report):
    usual = median(baseline_seconds(data) for data in SPEED_SET)
    ours = time_each(benchmark, exact_best, hard("both"))
    what = f"Slowest of {len(ours)} exact best moves with signs, parentheses and up to two jokers"
    report.add("costs", {"measure": what, "result": duration(max(ours))})
    report.add("costs", {"measure": "The baseline's median on the speed set", "result": duration(usual)})
