"""`calcula arena`: a progress bar while bots play, then the verdict."""

from __future__ import annotations

import json
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from hashlib import sha256

from calcula.board.errors import BotError, CalculaError
from calcula.board.messages import Message, Plural, listed, printable
from calcula.board.rules import Rules
from calcula.cli import screens, terminal
from calcula.cli.options import DONE, INTERRUPTED
from calcula.solver import arena
from calcula.solver.arena.contest import Contest
from calcula.solver.arena.journal import NotExtendedError
from calcula.solver.arena.results import ArenaResult
from calcula.solver.arena.workers import cores
from calcula.solver.bots.arguments import bot_name
from calcula.solver.bots.turn import Budget


def run(
    bots: list[str],
    length: arena.Length,
    rules: Rules,
    seed: int,
    budget: Budget,
    out: str | None,
    keep: bool,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    lang: str,
) -> int:
    with redirect_stdout(sys.stderr):  # Whatever a user's bot prints, the output is the verdict alone.
        contest = arena.prepare(bots, rules, seed, budget, keep, out)
    path = _checkpoint(contest, length.games) if out is None else out
    latest: ArenaResult | None = None

    def warn(note: Message) -> None:
        terminal.write([[(note, "yellow")]], lang, sys.stderr)

    if scheduler is not None:  # Dask logs a traceback for a lost connection, which is reported in one line.
        logging.getLogger("distributed.client").disabled = True
        logging.getLogger("distributed.utils").disabled = True
    try:
        with redirect_stdout(sys.stderr), _kill_as_ctrl_c(), _bar(length.games, lang) as show:

            def progress(result: ArenaResult) -> None:
                nonlocal latest
                latest = result
                show(result)

            jobs = min(cores(), arena.MAX_JOBS) if jobs is None else jobs
            arena.run(contest, length, path, jobs, scheduler, progress, warn)
    except (KeyboardInterrupt, CalculaError) as error:
        if isinstance(error, NotExtendedError) and error.partial.games and not as_json:
            terminal.write(_verdict(error.partial), lang)
        if isinstance(error, BotError) and error.view is not None:
            seen = Message("The bot was given this view, and the seed {seed}:", seed=error.seed)
            terminal.write([[seen], *screens.board(error.view)], lang, sys.stderr)
        if latest and latest.games:
            note = Plural(
                "{count} game is kept in {path}. The same command goes on from there.",
                "{count} games are kept in {path}. The same command goes on from there.",
                count=latest.games,
                path=printable(path),
            )
            warn(note)
        elif latest and out is None:
            _discard(path)
        if isinstance(error, CalculaError):
            raise
    if latest is None or not latest.games:
        return INTERRUPTED
    print(json.dumps(latest.to_dict())) if as_json else terminal.write(_verdict(latest), lang)
    sys.stdout.flush()
    if latest.complete and out is None:
        _discard(path)
    return DONE if latest.complete else INTERRUPTED


@contextmanager
def _kill_as_ctrl_c() -> Iterator[None]:
    """Task schedulers end a run with SIGTERM, which deserves the same last words."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _checkpoint(contest: Contest, games: int) -> str:
    """Where a run without --out keeps its results until it ends. The same command finds the same name."""
    return f"arena-{sha256(json.dumps([contest.settings(), games]).encode()).hexdigest()[:8]}.jsonl"


def _discard(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)


def _verdict(result: ArenaResult) -> Iterator[terminal.StyledLine]:
    names = [bot_name(printable(name)) for name in result.bots]
    games = Plural("{count} game", "{count} games", count=result.games)
    yield from _match(result, names, games) if names[1:] else _alone(result, names[0], games)
    for name, mean, longest in zip(names, result.ms_per_move, result.longest_ms, strict=False):
        yield [
            Message(
                "{mean:.2f} ms a move, at most {longest:.1f}: {name}", mean=mean, longest=longest, name=name
            )
        ]
    if result.target is not None and result.complete:
        said = {
            "above": Message("The win rate is clearly above {target:.1%}.", target=result.target),
            "below": Message("The win rate is clearly below {target:.1%}.", target=result.target),
            None: Message("These games do not tell the win rate from {target:.1%}.", target=result.target),
        }
        yield [(said[result.verdict], "bold")]
    if not result.complete:
        yield [(Message("The run is incomplete."), "bold yellow")]


def _match(result: ArenaResult, names: list[str], games: Message) -> Iterator[terminal.StyledLine]:
    low, high = result.interval
    yield [
        Message(
            "{first} against {second}, {games}: {wins}, {draws}, {losses}",
            first=names[0],
            second=listed(names[1:]),
            games=games,
            wins=Plural("{count} won", "{count} won", count=result.wins),
            draws=Plural("{count} drawn", "{count} drawn", count=result.draws),
            losses=Plural("{count} lost", "{count} lost", count=result.losses),
        )
    ]
    yield [
        (Message("Win rate: {rate:.1%}", rate=result.win_rate), "bold"),
        " ",
        Message("(95% interval: {low:.1%} to {high:.1%})", low=low, high=high),
    ]
    if len(names) == 2:
        ours, theirs = result.mean_scores
        yield [
            Message(
                "Mean margin: {margin:+.0f} ({ours:.0f} to {theirs:.0f})",
                margin=result.mean_margin,
                ours=ours,
                theirs=theirs,
            )
        ]
        return
    for name, rate, total in zip(names, result.win_rates, result.mean_scores, strict=True):
        yield [Message("{rate:.1%} won, mean total {total:.0f}: {name}", rate=rate, total=total, name=name)]


def _alone(result: ArenaResult, name: str, games: Message) -> Iterator[terminal.StyledLine]:
    yield [Message("{name} alone, {games}", name=name, games=games)]
    mean = Message("Mean total: {total:.0f}", total=result.mean_scores[0]), "bold"
    if result.score_interval is None or result.score_quartiles is None:
        yield [mean]
        return
    low, high = result.score_interval
    yield [mean, " ", Message("(95% interval: {low:.0f} to {high:.0f})", low=low, high=high)]
    low, median, high = result.score_quartiles
    yield [
        Message(
            "Median: {median:.0f} (quartiles: {low:.0f} and {high:.0f})", median=median, low=low, high=high
        )
    ]


@contextmanager
def _bar(games: int, lang: str) -> Iterator[Callable[[ArenaResult], None]]:
    if not sys.stderr.isatty():
        yield lambda result: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=games, start=False)

        def show(result: ArenaResult) -> None:
            low, high = result.interval
            rate = Message(
                "wins {rate:.1%} ({low:.1%} to {high:.1%})", rate=result.win_rate, low=low, high=high
            )
            if len(result.bots) == 1:
                rate = Message("Mean total: {total:.0f}", total=result.mean_scores[0])
            if not bar.tasks[0].started:  # Games from an earlier run say nothing of this one's pace.
                bar.reset(task, completed=result.games)
            bar.update(task, completed=result.games, description=rate.render(lang) if result.games else "")

        yield show
