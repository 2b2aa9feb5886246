"""How time and memory grow with the rack, its jokers and the board."""

import random
from statistics import geometric_mean

import pytest
from report import duration
from workloads import SPEED_SET, in_new_process

LIMIT = 3  # Seconds a search.
MOST_GROWTH = 60  # Of the best move's time, over the first point of its curve.
MOST_MEMORY = 1.5  # Times that of a process that searches three tiles.
ROOMY = {"rack_size": 9, "digit_copies": 20, "joker_tiles": 20}
SEARCHES = {
    "best move": ("best_moves(p, 1, swaps=False, seconds=LIMIT).complete", {}),
    "best move, signs and parentheses": (
        "best_moves(p, 1, swaps=False, seconds=LIMIT).complete",
        {"algebraic": True, "parentheses": True},
    ),
    "count": ("count_moves(p, seconds=LIMIT) >= 0", {}),
}
PROGRAM = """
from time import perf_counter
from calcula import IncompleteSearchError, Position, best_moves, count_moves
LIMIT = {limit}
best_moves(Position(rack="112"))
for data in {positions}:
    start = perf_counter()
    p = Position.from_dict(data)
    try:
        finished = {search}
    except IncompleteSearchError:
        finished = False
    print(perf_counter() - start, finished)
"""


def fill(data):
    return sum(symbol != "." for row in data["board"] for symbol in row)


def nearest(tiles):
    return sorted(SPEED_SET, key=lambda data: abs(fill(data) - tiles))[:4]


def dealt(boards, tiles, jokers):
    rng = random.Random(1)
    racks = ["".join(rng.choices("0123456789", k=9)) for _ in boards]
    return [
        data | {"rack": rack[: tiles - jokers] + "?" * jokers}
        for data, rack in zip(boards, racks, strict=True)
    ]


SERIES = {
    "tiles in the rack": {size: dealt(nearest(70), size, 0) for size in range(5, 10)},
    "jokers among five tiles": {count: dealt(nearest(70), 5, count) for count in range(6)},
    "tiles on the board": {tiles: dealt(nearest(tiles), 5, 0) for tiles in (10, 40, 70, 100, 150)},
}


@pytest.mark.parametrize("series", SERIES)
def test_growth(report, series):
    idle = in_new_process(PROGRAM.format(limit=LIMIT, positions=[], search=None))[1]
    peaks = []
    for x, positions in SERIES[series].items():
        row, peak = {"varying": f"{x} {series}"}, 0
        for name, (search, options) in SEARCHES.items():
            asked = [data | {"rules": ROOMY | options} for data in positions]
            output, megabytes = in_new_process(PROGRAM.format(limit=LIMIT, positions=asked, search=search))
            runs = [line.split() for line in output.splitlines()]
            assert len(runs) == len(positions)
            seconds = geometric_mean(float(time) for time, _ in runs)
            finished = all(done == "True" for _, done in runs)
            report.curves.setdefault(series, {}).setdefault(name, []).append((x, seconds, finished))
            row[name], peak = ("" if finished else "over ") + duration(seconds), max(peak, megabytes)
        report.add("growth", row | {"peak memory": f"{peak:.0f} MB"})
        peaks.append(peak)
    assert max(peaks) < MOST_MEMORY * idle
    for name, points in report.curves[series].items():
        _, times, finished = zip(*points, strict=True)
        if name == "count":  # It must grow with the number of moves, and may be cut off.
            assert finished[0]
        else:
            assert all(finished) and max(times) < MOST_GROWTH * times[0], name
