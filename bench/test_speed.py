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

PROCESSES = 15
BEST = partial(calcula.best_moves, n=1, swaps=False)
CAPPED = [p for p in SPEED_SET if calcula.verify(Position.from_dict(p | {"rules": {"cap": 999}})).valid]


def hard(*names):
    return [entry["position"] for entry in HARD if entry["set"].startswith(names)]


# The search, its positions, what is changed in them, and how many times faster than the baseline it must be:
# on average, and at least. Those are about a half and a third of the manual's figures.
WORK = {
    "best move": (BEST, SPEED_SET, {}, (450, 8)),
    "best move, with swaps": (partial(calcula.best_moves, n=1), SPEED_SET, {}, (550, 10)),
    "best move, on the boards that allow `cap=999`": (BEST, CAPPED, {}, (250, 9)),
    "the same boards under `cap=999`": (BEST, CAPPED, {"rules": {"cap": 999}}, (250, 8)),
    "ten best moves": (partial(calcula.best_moves, n=10, swaps=False), SPEED_SET, {}, (240, 5)),
    "`move_table`": (calcula.move_table, SPEED_SET, {}, (16, 4)),
    "`count_moves`": (calcula.count_moves, SPEED_SET, {}, (35, 7)),
    "best move under `algebraic`": (BEST, hard("algebraic"), {}, (2000, 110)),
    "best move under `parentheses`": (BEST, hard("parentheses"), {}, (1000, 50)),
}


def ask_once_each(search, positions):
    search(Position(rack="112"))  # Imports are timed apart, in test_costs.py.
    return [timed(lambda data: search(Position.from_dict(data)), data) for data in positions]


def time_both(benchmark, search, positions, baseline, baseline_positions):
    """Our times and the baseline's. The machine's speed drifts, so the two take turns.

    One pass of ours takes milliseconds, so each time is the median of several.
    """
    passes, theirs = [], [0.0] * len(baseline_positions)

    def some_of_the_baseline():
        for index in range(len(passes), len(theirs), PROCESSES):
            theirs[index] = baseline.seconds(Position.from_dict(baseline_positions[index]))

    def one_pass():
        with ProcessPoolExecutor(1, get_context("spawn")) as new_process:
            passes.append(new_process.submit(ask_once_each, search, positions).result())

    benchmark.pedantic(one_pass, setup=some_of_the_baseline, rounds=PROCESSES)
    return [median(times) for times in zip(*passes, strict=True)], theirs


def exact_best(position):
    assert BEST(position).complete


@pytest.mark.parametrize("name", WORK)
def test_against_baseline(benchmark, baseline, report, name):
    search, positions, changes, (mean, least) = WORK[name]
    ours, theirs = time_both(benchmark, search, [data | changes for data in positions], baseline, positions)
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
    assert geometric_mean(ratios) >= mean
    assert min(ratios) >= least


def test_signs_with_parentheses(benchmark, baseline, report):
    ours, theirs = time_both(benchmark, exact_best, hard("both"), baseline, SPEED_SET)
    usual = median(theirs)
    what = f"Slowest of {len(ours)} exact best moves with signs, parentheses and up to two jokers"
    report.add("costs", {"measure": what, "result": duration(max(ours))})
    report.add("costs", {"measure": "The baseline's median on the speed set", "result": duration(usual)})
    assert max(ours) < usual / 10
