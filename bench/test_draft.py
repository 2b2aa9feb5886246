"""The time of `check_draft` beside that of a best move in the same position, under standard rules."""

import random
from functools import cache
from itertools import islice
from statistics import geometric_mean, median

import pytest
from report import duration
from workloads import SPEED_SET, timed

import calcula
from calcula import Position

ROUNDS = 7
MOVES_A_POSITION = 4


def as_tiles(move):
    return [{"square": at, "symbol": symbol, "joker": at in move.jokers} for at, symbol in move.laid]


@cache
def drafts():
    """By state: some moves of each position, laid a tile at a time, and each stage with a wrong last tile."""
    rng, found = random.Random(1), {"legal": [], "unfinished": [], "dead": []}
    for data in SPEED_SET:
        position = Position.from_dict(data)
        moves = list(islice(calcula.legal_moves(position), 20_000))
        chosen = [*calcula.best_moves(position, 1, swaps=False), *rng.choices(moves, k=MOVES_A_POSITION - 1)]
        tried = [[]]
        for tiles in map(as_tiles, chosen):
            for count, last in enumerate(tiles):
                slip = {"square": last["square"], "symbol": rng.choice(position.rack.strip("?") + "+-x:=")}
                tried += [[*tiles[:count], last], [*tiles[:count], slip]]
        for tiles in tried:
            found[calcula.check_draft(position, tiles).state].append((position, tiles))
    return found


@pytest.mark.parametrize("state", ["legal", "unfinished", "dead"])
def test_beside_a_best_move(benchmark, report, state):
    cases, passes = drafts()[state], []

    def one_pass():  # The machine's speed drifts, so the two take turns.
        passes.append(
            [
                (timed(calcula.check_draft, position, tiles), timed(calcula.best_moves, position, 1))
                for position, tiles in cases
            ]
        )

    benchmark.pedantic(one_pass, rounds=ROUNDS)
    medians = [map(median, zip(*pairs, strict=True)) for pairs in zip(*passes, strict=True)]
    ours, best = zip(*medians, strict=True)
    ratios = [draft / search for draft, search in zip(ours, best, strict=True)]
    row = {
        "state": f"`{state}`",
        "drafts": f"{len(cases):,}",
        "`check_draft`": duration(geometric_mean(ours)),
        "slowest": duration(max(ours)),
        "best move": duration(geometric_mean(best)),
        "slowest best move": duration(max(best)),
        "ratio": f"**{geometric_mean(ratios):.2f}**",
        "worst ratio": f"{max(ratios):.1f}",
    }
    report.add("draft", row)
    assert geometric_mean(ratios) <= 2
    assert max(ours) <= 3 * max(best)
