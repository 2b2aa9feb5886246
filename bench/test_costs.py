"""Threads, deadlines, memory and start-up. Each bound leaves room for a noisy machine."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pytest
from paths import EXAMPLES
from report import duration
from workloads import SPEED_SET, in_new_process, timed

import calcula
from calcula import Position

RICH = {"algebraic": True, "parentheses": True, "rack_size": 9, "digit_copies": 20}
MIDGAME = Position.from_dict(SPEED_SET[8])
EXAMPLE = str(EXAMPLES / "midgame.txt")
LONG = {
    "best_moves": Position.from_dict(SPEED_SET[3]).replace(rules=RICH | {"cap": 999}, rack="01234567"),
    "count_moves": MIDGAME.replace(rules={"algebraic": True}),
    "move_table": MIDGAME.replace(rules={"algebraic": True}),
}
LEAST_GAIN_ON_TWO_THREADS = {"best_moves": 1.5, "count_moves": 1.5, "move_table": 1.1}


def note(report, measure, result):
    report.add("costs", {"measure": measure, "result": result})


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
@pytest.mark.parametrize("name", LONG)
def test_two_threads(report, name):
    search = partial(getattr(calcula, name), LONG[name], seconds=60)
    assert np.array_equal(search(threads=1), search(threads=2))
    pairs = [(timed(search, threads=1), timed(search, threads=2)) for _ in range(25)]
    alone, gain = median(one for one, _ in pairs), median(one / two for one, two in pairs)
    note(report, f"`{name}` on two threads, against {duration(alone)} on one", f"{gain:.2f} times faster")
    assert gain >= LEAST_GAIN_ON_TWO_THREADS[name]


def test_deadlines(report):
    def cut_short(search, position, **options):
        with suppress(calcula.IncompleteSearchError):
            return search(position, **options)

    late, empty = [], 0
    for data in SPEED_SET[:4]:
        for rack in ("012345678", "0123457??", "0347?????"):
            position = Position.from_dict(data | {"rules": RICH | {"cap": 999}, "rack": rack, "jokers": []})
            for threads in (1, 2):
                for search in (partial(calcula.best_moves, n=50), calcula.count_moves, calcula.move_table):
                    late.append(timed(cut_short, search, position, seconds=0.05, threads=threads) - 0.05)
            empty += not calcula.best_moves(position, seconds=0.005)
    assert not empty
    what = f"Longest overrun of `seconds=0.05` in {len(late)} searches: nine tiles, signs, parentheses, cap"
    note(report, what, duration(max(late)))
    assert median(late) < 0.01
    assert max(late) < 0.1


def test_deadline_of_a_long_ranking(report):
    late = []
    for data in SPEED_SET[:4]:
        position = Position.from_dict(data | {"rules": RICH, "rack": "0123457??", "jokers": []})
        for threads in (1, 2):
            late.append(timed(calcula.best_moves, position, 10**6, seconds=0.5, threads=threads) - 0.5)
    what = f"Longest overrun of `best_moves(n=10**6, seconds=0.5)` in {len(late)} searches"
    note(report, what, duration(max(late)))
    assert max(late) < 0.15


def test_streaming_memory(report):
    position = MIDGAME.replace(rules=RICH)
    code = f"from calcula import *; from itertools import islice; p = {position!r}\n"
    count, megabytes = in_new_process(code + "print(sum(1 for _ in islice(legal_moves(p), 10**7)))")
    assert int(count) == 10**7
    note(report, "Peak memory of a process that streams ten million moves", f"{megabytes:.0f} MB")
    assert megabytes < 70  # Keeping even four bytes of each move would exceed this.


def test_first_call(report):
    code = f"""
from time import perf_counter as now
start = now()
from calcula import Position, best_moves
loaded = now()
best_moves(Position.from_dict({SPEED_SET[8]}), 1, swaps=False)
print(loaded - start, now() - loaded)"""
    runs = [map(float, in_new_process(code)[0].split()) for _ in range(9)]
    loading, first = map(median, zip(*runs, strict=True))
    note(
        report,
        "Importing `best_moves`, then a process's first search",
        f"{duration(loading)}, {duration(first)}",
    )
    assert first < loading / 10  # The first search builds no table, and imports nothing more.


@pytest.mark.parametrize("coloured", [False, True])
def test_command_line(report, coloured):
    # Each side loads what it takes to write such output: colour needs Rich's console.
    imports = "import typer, rich.console" if coloured else "import typer, rich"
    run = partial(
        subprocess.run, check=True, capture_output=True, env=os.environ | {"FORCE_COLOR": "1" * coloured}
    )
    ours, theirs = (
        [Path(sys.executable).with_name("calcula"), "best", EXAMPLE],
        [sys.executable, "-c", imports],
    )
    command, bare = map(
        median, zip(*[(timed(run, ours), timed(run, theirs)) for _ in range(21)], strict=True)
    )
    what = f"`calcula best` on the example, {'in colour' if coloured else 'piped'}, against `{imports}`"
    note(report, what, f"{duration(command)}, {command / bare:.2f} times")
    assert command / bare < 1.6
