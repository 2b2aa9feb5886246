"""Plays the card games' `best` bot against the other two, and rewrites the manual's table."""

from __future__ import annotations

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
from time import process_time
from typing import Any, NamedTuple

from report import Report

from calcula.solver.arena.intervals import interval
from calcula.solver.dingo import Match

FIRST_SEED = 7_000_000  # No bot was tuned on these deals.


class Row(NamedTuple):
    game: str
    players: int
    deals: int
    options: dict[str, Any] | None = None


ROWS = [
    Row("memory", 2, 200),
    Row("memory", 4, 50),
    Row("blackjack", 2, 300),
    Row("blackjack", 3, 200),
    Row("rummy", 2, 300),
    Row("rummy", 4, 100),
    Row("poker", 2, 60),
    Row("poker", 3, 30),
    Row("countdown", 2, 200),
    Row("countdown", 2, 200, {"calculine": "none"}),
    Row("countdown", 4, 50),
    Row("countdown", 4, 50, {"calculine": "none"}),
    Row("cuckoo", 3, 300),
    Row("cuckoo", 4, 300),
]


def play_deal(row: Row, rival: str, seed: int) -> tuple[float, list[float]]:
    """The share that `best` wins, playing once from each seat, and how long each of its choices took."""
    shares, times = [], []
    for seat in range(row.players):
        match = Match(row.game, {"players": row.players, **(row.options or {})}, seed)
        while not match.over:
            started = process_time()
            action = match.bot_action("best" if match.to_move == seat else rival, seed=seed)
            if match.to_move == seat and len(match.actions) > 1:
                times.append(process_time() - started)
            match.play(action)
        shares.append((seat in match.winners) / max(1, len(match.winners)))
    return fmean(shares), times


def measured(pool: ProcessPoolExecutor, row: Row) -> dict[str, str]:
    name = " ".join([row.game, *[f"--{option} {value}" for option, value in (row.options or {}).items()]])
    cells = {"game": f"`{name}`", "players": str(row.players), "matches": f"{row.deals * row.players:,}"}
    cells["an even share"], times = f"{1 / row.players:.0%}", []
    for rival in ("random", "easy"):
        deals = list(pool.map(partial(play_deal, row, rival), range(FIRST_SEED, FIRST_SEED + row.deals)))
        shares = [share for share, _ in deals]
        low, high = interval(Counter(shares))
        cells[f"against `{rival}`"] = f"**{fmean(shares):.0%}** ({100 * low:.0f} to {100 * high:.0f})"
        times += [time for _, taken in deals for time in taken]
    return cells | {"ms a choice (longest)": f"{1000 * fmean(times):.1f} ({1000 * max(times):.0f})"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    report = Report()
    with ProcessPoolExecutor(parser.parse_args().jobs) as pool:
        for row in ROWS:
            report.add("dingo-bots", cells := measured(pool, row))
            print(*cells.values(), sep=" | ", flush=True)
    report.write_docs()


if __name__ == "__main__":
    main()
