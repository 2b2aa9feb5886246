"""Plays the bots against each other, and writes the manual's table. An interrupted run resumes."""

from __future__ import annotations

import argparse
import os
import shutil
from pathlib import Path

from report import Report

import calcula

RESULTS = Path(__file__).parents[1] / "build" / "strength"
RULES = {"standard rules": {}, "`cap=999`": {"cap": 999}}
MATCHES = [
    ("medium", "easy", 2000),
    ("greedy", "medium", 2000),
    ("equity", "greedy", 2000),
    ("sim", "greedy", 400),
    ("sim", "equity", 400),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    jobs = parser.parse_args().jobs
    RESULTS.mkdir(parents=True, exist_ok=True)
    report = Report()
    for first, second, games in MATCHES:
        row = {"bot": f"`{first}`", "against": f"`{second}`", "games": f"{games:,}"}
        for number, (label, rules) in enumerate(RULES.items()):
            out = RESULTS / f"{first}-{second}-{number}.jsonl"
            result = calcula.arena(first, second, games, rules=rules, out=out, jobs=jobs)
            if not result.complete:
                raise SystemExit("Interrupted; run it again to go on.")
            low, high = result.interval
            row[label] = f"**{result.win_rate:.1%}** ({100 * low:.1f} to {100 * high:.1f})"
            print(first, second, label, row[label], flush=True)
        report.add("strength", row)
    report.write_docs()
    shutil.rmtree(RESULTS)  # They would be taken for the games of the next version of a bot.


if __name__ == "__main__":
    main()
