"""The arena: two bots play pairs of games, each from one bag with the seats exchanged."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from calcula.board import checks
from calcula.board.errors import CalculaError, FileError
from calcula.board.messages import Message, printable
from calcula.board.rules import Rules
from calcula.solver.arena import workers
from calcula.solver.arena.contest import Contest
from calcula.solver.arena.journal import Journal, NotExtendedError, has_results
from calcula.solver.arena.results import ArenaResult, Tally

if TYPE_CHECKING:
    from calcula.solver.bots.players import Bot

__all__ = ["ArenaResult", "arena"]

DEFAULT_GAMES = 200
MAX_GAMES = 2_000_000
MAX_JOBS = 256


def arena(
    first: str | Bot,
    second: str | Bot,
    games: int = DEFAULT_GAMES,
    *,
    rules: Rules | Mapping[str, Any] | None = None,
    seed: int = 0,
    nodes: int | None = None,
    out: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    scheduler: Any = None,
    progress: Callable[[ArenaResult], object] | None = None,
) -> ArenaResult:
    """How the first bot fares against the second. The result does not depend on who plays the games.

    A bot is a built-in one's name, `file.py:Name`, `module:Name` or an object. Each pair is added
    to the file `out` as it ends, and pairs that are there already are not played again. `scheduler` is a
    Dask cluster's address or a `Client`. `progress` is given the result so far, at the start and after
    each pair.
    """
    contest = Contest.between(first, second, rules, seed, nodes, has_results(out))
    return run(contest, games, out, jobs, scheduler, progress, lambda note: warnings.warn(note, stacklevel=4))


def run(
    contest: Contest,
    games: int,
    out: str | os.PathLike[str] | None,
    jobs: int,
    scheduler: Any,
    progress: Callable[[ArenaResult], object] | None,
    warn: Callable[[Message], object],
) -> ArenaResult:
    pairs, odd = divmod(checks.integer(games, "games", 2, MAX_GAMES), 2)
    if odd:
        raise checks.wrong(games, "games", Message("an even number, since games come in pairs"))
    jobs = checks.integer(jobs, "jobs", 1, MAX_JOBS)
    report = progress or (lambda result: None)
    tally = Tally(contest.names, games)
    with _blaming(contest.fault), Journal(out, contest.settings()) as journal:
        missing = []
        for number in range(pairs):
            if number in journal.pairs:
                tally.add(journal.pairs[number])
            else:
                missing.append(number)
        if missing:
            journal.require_room(tally.result())
            if contest.fault:
                raise contest.fault
        elif journal.outdated:
            warn(
                Message(
                    "This is the old result in {path}, and no game was played: {cause}.",
                    path=printable(str(out)),
                    cause=journal.outdated,
                )
            )
        report(tally.result())
        with closing(workers.results(contest, missing, jobs, scheduler)) as played:
            for pair in played:
                journal.add(pair)
                tally.add(pair)
                report(tally.result())
    return tally.result()


@contextmanager
def _blaming(fault: CalculaError | None) -> Iterator[None]:
    """A misspelt or broken bot is the cause to name, rather than the file that does not match it."""
    try:
        yield
    except FileError as error:
        if fault is None or (isinstance(error, NotExtendedError) and error.partial.games):
            raise
        raise fault from fault.__cause__
