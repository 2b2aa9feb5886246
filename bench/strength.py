"""Plays the manual's strength table against the release.

An interrupted run resumes. Each build of the bots has its own folder of games, so that none are mixed.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from report import Report

import calcula
from calcula.solver.arena import journal
from calcula.solver.arena.results import Tally
from calcula.solver.arena.workers import cores

ROOT = Path(__file__).resolve().parents[1]
RESULTS = ROOT / "build" / "strength"
RELEASE = (ROOT / os.environ.get("CALCULA_RELEASE", "build/release/site")).resolve()
# -P keeps the current folder off the path.
RELEASE_PYTHON = ["env", f"PYTHONPATH={RELEASE}", sys.executable, "-P"]
FIRST_SEED = 20260000  # No seed from here up is used for training or tuning.
SECONDS = 0.1
# The code and data that decide how a bot plays, within a `calcula` package.
BOTS_FILES = ("solver/bots/**/*", "board/game/game.py", "ext/**/*.so", "ext/bots/**/*")
NOT_RUN = (".pyc", ".pyi", ".pyx", ".pxd", ".h", ".c", ".cpp")


class Row(NamedTuple):
    bot: str
    rival: str
    games: int
    goal: float
    seed: int  # Added to FIRST_SEED. Give a row a new one if its games have guided a change to the bots.
    rules: str = ""
    released_rivals: int = 1  # With none, the rival is today's.

    @property
    def rivals(self) -> list[str]:
        engine = shlex.join([*RELEASE_PYTHON, "-m", "calcula", "engine"])
        return [f"{self.rival} @ {engine}"] * self.released_rivals or [self.rival]

    @property
    def against(self) -> str:
        return ("", "the release's ", "two of the release's ")[self.released_rivals] + f"`{self.rival}`"


ROWS = {
    "sim": Row("sim", "sim", 600, 0.68, 0),
    "cap": Row("sim", "sim", 600, 0.60, 6, "cap=999"),
    "open": Row("sim", "sim", 200, 0.85, 2, "L E=4"),
    "greedy": Row("sim", "greedy", 400, 0.90, 3, released_rivals=0),
    "three": Row("sim", "sim", 300, 0.42, 4, released_rivals=2),
    "equity": Row("equity", "equity", 4000, 0.62, 5),
}


def build_name() -> str:
    """Changes with today's bots, with the release's, and with the terms of the games."""
    digest = hashlib.sha256(repr((FIRST_SEED, SECONDS, RELEASE_PYTHON)).encode())
    for package in ROOT, RELEASE / "calcula":
        for path in sorted({path for pattern in BOTS_FILES for path in package.glob(pattern)}):
            name = path.relative_to(package)
            if path.is_file() and path.suffix not in NOT_RUN and "dingo" not in name.parts:
                digest.update(bytes(name) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:8]


def require_release() -> None:
    """Without this, a wrong folder would have today's bots play themselves."""
    command = [*RELEASE_PYTHON, "-c", "import calcula; print(calcula.__file__)"]
    found = subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    if not Path(found).is_relative_to(RELEASE):
        raise SystemExit(
            f"{RELEASE} does not hold the release's calcula; see CALCULA_RELEASE in the Makefile."
        )


def play(name: str, folder: Path, most_games: int | None, jobs: int) -> None:
    row = ROWS[name]
    games = min(row.games, most_games or row.games)
    games += -games % (1 + len(row.rivals))

    def progress(result: calcula.ArenaResult) -> None:
        if sys.stderr.isatty():
            print(f"\r{name}: {result.games}/{games}, {result.win_rate:.1%}\033[K", end="", file=sys.stderr)

    folder.mkdir(parents=True, exist_ok=True)
    result = calcula.arena(
        row.bot,
        row.rivals,
        games,
        rules=calcula.Rules.parse(row.rules),
        seed=FIRST_SEED + row.seed,
        # A time limit would replace the nodes that `equity` allows itself.
        seconds=SECONDS if row.bot == "sim" else None,
        out=folder / f"{name}.jsonl",
        keep=True,
        jobs=jobs,
        progress=progress,
    )
    print(f"\r{name}: {result.win_rate:.1%} of {result.games} games", file=sys.stderr)


def result_in(path: Path, games: int) -> calcula.ArenaResult:
    """Of all the deals in a file, which may have gaps and may be in use."""
    with path.open("rb") as lines:
        header = journal.read_header(next(lines))
        tally = Tally(tuple(header["bots"]), games)
        for line in lines:
            if not journal.is_cut_off(line):
                tally.add(journal.read_deal(line, header["seed"], len(header["bots"])))
    return tally.result()


def strength_row(row: Row, result: calcula.ArenaResult) -> dict[str, str]:
    low, high = result.interval
    ours, *theirs = result.ms_per_move
    return {
        "bot": f"`{row.bot}`",
        "against": row.against,
        "rules": f"`{row.rules}`" if row.rules else "standard",
        "games": f"{result.games:,}" + ("" if result.complete else f" of {row.games:,}"),
        "won": f"**{result.win_rate:.1%}** ({100 * low:.1f} to {100 * high:.1f})",
        "goal": f"{row.goal:.0%}",
        "ms a move (longest)": f"{ours:.1f} ({result.longest_ms[0]:.0f})",
        "the rival's": f"{fmean(theirs):.1f} ({max(result.longest_ms[1:]):.0f})",
    }


def tables(folder: Path, names: list[str]) -> tuple[Report, bool]:
    """From the games played so far, and whether these are all the games of every row."""
    report, finished = Report(), set()
    for name in names:
        path, row = folder / f"{name}.jsonl", ROWS[name]
        if journal.has_results(path) and (result := result_in(path, row.games)).games:
            report.add("strength", strength_row(row, result))
            finished |= {name} if result.complete else set()
    return report, finished == set(ROWS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS), help="by default, all")
    parser.add_argument("--games", type=int, help="play only this many games of each row, for now")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument(
        "--show",
        nargs="?",
        const="",
        metavar="BUILD",
        help="play nothing: print today's tables, or a build's",
    )
    options = parser.parse_args()
    build = options.show or build_name()
    folder = RESULTS / build
    print(f"Build {build}, in {folder}", file=sys.stderr)
    if others := sorted(set(RESULTS.glob("*/")) - {folder}, key=os.path.getmtime, reverse=True):
        names = " ".join(other.name for other in others)
        print(f"The games of other builds are not counted. Newest first: {names}", file=sys.stderr)
    if options.show is None:
        require_release()
        try:
            for name in options.rows:
                if build_name() != build:  # The processes of the next row would import the new bots.
                    raise SystemExit(
                        f"The bots have changed during the run. See its games with --show {build}."
                    )
                play(name, folder, options.games, options.jobs)
        except KeyboardInterrupt:
            print("\nInterrupted; run it again to go on.", file=sys.stderr)
        except calcula.CalculaError as error:
            raise SystemExit(str(error)) from error
    report, finished = tables(folder, options.rows)
    print("\n\n".join(map(report.markdown, report.tables)) or "This build has played no game.")
    if finished and options.show is None:
        report.write_docs()


if __name__ == "__main__":
    main()
