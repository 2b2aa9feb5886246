"""Hunts for slow queries: bots play under many rules, and every turn is asked about in many ways.

`test_tail.py` times one seed for the manual. Run this file to try others, and to keep the slowest queries
in the form of `tests/vectors/tail.jsonl`.
"""

from __future__ import annotations

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from report import duration
from workloads import timed

import calcula
from calcula import Game, Position, Rules
from calcula.board.squares import DIRECTIONS
from calcula.solver.skills import SKILLS

MIXTURES = [
    "",
    "cap=999",
    "G H",
    "cap=999 G H",
    "cap=20 rack_size=6 size=12",
    "rack_size=7",
    "rack_size=7 G",
    "rack_size=7 G H",
    "rack_size=7 cap=999 H",
    "rack_size=7 cap=999 G H",
    "rack_size=7 cap=99 G H",
    "rack_size=7 cap=500 directions=all",
    "rack_size=7 cap=999 G H precedence=left-to-right",
    "rack_size=8 cap=9999 free_start=true",
    "rack_size=8 cap=200 G",
    "rack_size=8 cap=999 H sign_rack=7",
    "rack_size=9",
    "rack_size=9 cap=999",
    "rack_size=9 cap=100",
    "rack_size=9 cap=50 chains=false",
    "rack_size=9 cap=999 max_operators=2",
    "rack_size=9 G H",
    "rack_size=9 cap=999 G H chains=false",
    "rack_size=9 cap=999 G H",
]
PLAYERS = ["greedy", "greedy", "medium", "level-3", "level-7"]
TIME_OUT = 2.0


class Query(NamedTuple):
    """`best_moves(position, 5, **filters)`, or else `hint(position, 4, **filters)`."""

    mixture: str
    position: Position
    is_hint: bool
    filters: dict[str, Any]

    def seconds(self) -> float:
        ask, argument = (calcula.hint, 4) if self.is_hint else (calcula.best_moves, 5)
        return timed(ask, self.position, argument, seconds=TIME_OUT, **self.filters)


def positions(mixture: str, rng: random.Random) -> Iterator[Position]:
    """Every turn of one game."""
    game = Game.deal(Rules.parse(mixture), seed=rng.randrange(10**9))
    bots = [calcula.make_bot(name) for name in rng.sample(PLAYERS, 2)]
    while (seat := game.to_move) is not None:
        yield game.view()
        game = game.act(bots[seat].choose(game.view(), len(game.history)))


def filters(position: Position, rng: random.Random) -> Iterator[dict[str, Any]]:
    """No filter, then each one with a value that someone might ask for, then each skill."""
    rules = position.rules
    values: dict[str, list[Any]] = {
        "through": [f"{rng.choice('ABCDEFGHIJKLMNOPQRST'[: rules.size])}{rng.randint(1, rules.size)}"],
        "direction": [DIRECTIONS[direction] for direction in rules.directions_in_play],
        "min_score": [1, 100, 1000, 5000, 10**6],
        "max_score": [-1, 0, 10, 20, 50, 100, 999, 5000],
        "min_digits": list(range(2, rules.rack_size + 1)),
        "max_digits": list(range(1, rules.rack_size)),
        "distinct": ["score", "leave"],
        "operators": ["+", "+-", "+-x", "x", "x:", "-:", ":"],
        "max_number": [9, 20, 100, 999],
        "max_steps": [1, 2, 3, 4],
        "extend": [False],
    }
    yield {}
    yield from [{name: rng.choice(choices)} for name, choices in values.items()]
    yield from [{"skill": skill} for skill in SKILLS]


def queries(seed: int) -> Iterator[Query]:
    """A game under each mixture. Each question goes to `best_moves` or to `hint`, by chance."""
    for mixture in MIXTURES:
        rng = random.Random(f"{seed} {mixture}")
        for position in positions(mixture, rng):
            for chosen in filters(position, rng):
                yield Query(mixture, position, rng.random() < 0.5, chosen)


def spread(times: list[float]) -> dict[str, str]:
    ordered = sorted(times)
    return {
        "queries": f"{len(times):,}",
        "median": duration(median(ordered)),
        "99th percentile": duration(ordered[len(ordered) * 99 // 100]),
        "worst": "cut off at " * (ordered[-1] >= TIME_OUT) + duration(min(ordered[-1], TIME_OUT)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("--keep", type=Path, help="a file for the slow queries")
    parser.add_argument("--slow", type=float, default=0.013, help="in seconds")
    options = parser.parse_args()
    asked = [(query.seconds(), query) for seed in options.seeds for query in queries(seed)]
    print(spread([seconds for seconds, _ in asked]))
    slow = sorted([pair for pair in asked if pair[0] > options.slow], key=lambda pair: -pair[0])
    for seconds, query in slow[:20]:
        print(duration(seconds), query.mixture, query.position.rack, "hint" * query.is_hint, query.filters)
    if options.keep:
        rows = [
            {"position": query.position.to_dict(), "filters": query.filters, "hint": query.is_hint}
            for _, query in slow
        ]
        options.keep.write_text("".join([json.dumps(row) + "\n" for row in rows]))


if __name__ == "__main__":
    main()
