"""The arena: bots play each deal once from every seat."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from calcula.board import checks
from calcula.board.errors import CalculaError, FileError, QueryError
from calcula.board.messages import Message, printable
from calcula.board.position_fields import MAX_PLAYERS
from calcula.board.rules import Rules
from calcula.solver.arena import workers
from calcula.solver.arena.contest import Contest
from calcula.solver.arena.journal import Journal, NotExtendedError, has_results
from calcula.solver.arena.kept import ArenaGame, arena_games
from calcula.solver.arena.results import ArenaResult, PlayedDeal, Tally
from calcula.solver.bots.turn import Budget

if TYPE_CHECKING:
    from calcula.solver.bots.players import Bot

__all__ = ["ArenaGame", "ArenaResult", "arena", "arena_games"]

DEFAULT_GAMES = 200
MAX_GAMES = 2_000_000
MAX_JOBS = 256
_DEALS_REPLAYED = 10


def arena(
    first: str | Bot,
    second: str | Bot | Sequence[str | Bot] = (),
    games: int = DEFAULT_GAMES,
    *,
    rules: Rules | Mapping[str, Any] | None = None,
    seed: int = 0,
    nodes: int | None = None,
    seconds: float | None = None,
    threads: int | None = None,
    until_clear: bool = False,
    target: float | None = None,
    out: str | os.PathLike[str] | None = None,
    keep: bool = False,
    jobs: int = 1,
    scheduler: Any = None,
    progress: Callable[[ArenaResult], object] | None = None,
) -> ArenaResult:
    """How the first bot fares against the second, against a list of up to five, or alone.

    A bot is a built-in one's name, `file.py:Name`, `module:Name`, an object, or `name @ COMMAND` for another
    engine's. `nodes`, `seconds` and `threads` serve those that name no budget, as `sim seconds=0.1` does.
    With `until_clear` or a `target`, the run ends once the win rate is clearly above or below the target,
    which is an even share by default. Each deal is added to the file `out` as it ends, with every turn if
    you `keep` the games, and deals that are there already are not played again. `scheduler` is a Dask
    cluster's address or a `Client`. `progress` is given the result so far, at the start and after each deal.
    """
    several = isinstance(second, list | tuple) and not hasattr(second, "choose")  # A bot may be a NamedTuple.
    bots = [first, *cast("Sequence[object]", second)] if several else [first, second]
    budget = Budget.read(nodes, seconds, None, threads)
    length = Length.read(len(bots), games, until_clear, target)
    contest = prepare(bots, rules, seed, budget, keep, out)
    return run(
        contest, length, out, jobs, scheduler, progress, lambda note: warnings.warn(note, stacklevel=4)
    )


class Length(NamedTuple):
    """A run ends after its `games`, or once its win rate is clearly above or below the `target`."""

    games: int
    target: float | None

    @staticmethod
    def read(bots: int, games: int, until_clear: bool, target: float | None) -> Length:
        checks.integer(bots, "players", 1, MAX_PLAYERS)
        if checks.integer(games, "games", bots, MAX_GAMES) == DEFAULT_GAMES:
            games += -games % bots
        if games % bots:
            whole = Message("a multiple of {count}, since each bot starts every deal once", count=bots)
            raise checks.wrong(games, "games", whole)
        if target is not None and not (isinstance(target, float) and 0.001 <= target <= 0.999):
            raise checks.wrong(target, "target", Message("a win rate from 0.001 to 0.999"))
        if checks.flag(until_clear, "until_clear") and target is None:
            target = 1 / bots
        if target is not None and bots == 1:
            raise QueryError(Message("a bot that plays alone has no win rate to test"), field="until_clear")
        return Length(games, target)


def prepare(
    bots: Sequence[object],
    rules: Rules | Mapping[str, Any] | None,
    seed: int,
    budget: Budget,
    keep: bool,
    out: str | os.PathLike[str] | None,
) -> Contest:
    if checks.flag(keep, "keep") and out is None:
        raise QueryError(Message("games are kept in the results file: name one with `out`"), field="out")
    return Contest.between(bots, rules, seed, budget, keep, has_results(out))


def run(
    contest: Contest,
    length: Length,
    out: str | os.PathLike[str] | None,
    jobs: int,
    scheduler: Any,
    progress: Callable[[ArenaResult], object] | None,
    warn: Callable[[Message], object],
) -> ArenaResult:
    jobs = checks.integer(jobs, "jobs", 1, MAX_JOBS)
    tally = Tally(contest.names, *length)

    def report() -> None:
        if progress is not None:
            progress(tally.result())

    with _blaming(contest.fault), closing(contest), Journal(out, contest.settings()) as journal:
        missing = []
        for number in range(length.games // len(contest.entrants)):
            if number in journal.deals:
                tally.add(journal.deals[number])
            else:
                missing.append(number)
        if tally.verdict:
            missing.clear()
        if missing and journal.can_adopt and _plays_alike(contest, journal.deals):
            journal.adopt()
            note = Message(
                "Going on from {path}: {cause}, but its first deals replay with the same totals.",
                path=printable(str(out)),
                cause=journal.outdated,
            )
            warn(note)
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
        report()
        with closing(workers.results(contest, missing, jobs, scheduler)) as played:
            for deal in played:
                journal.add(deal)
                tally.add(deal)
                report()
                if tally.verdict:
                    break
    return tally.result()


def _plays_alike(contest: Contest, deals: Mapping[int, PlayedDeal]) -> bool:
    """Whether today's bots repeat the first of these deals. One other move would all but surely show."""
    sample = sorted(deals)[:_DEALS_REPLAYED]
    return bool(sample) and all(contest.play(number).scores == deals[number].scores for number in sample)


@contextmanager
def _blaming(fault: CalculaError | None) -> Iterator[None]:
    """A misspelt or broken bot is the cause to name, rather than the file that does not match it."""
    try:
        yield
    except FileError as error:
        if fault is None or (isinstance(error, NotExtendedError) and error.partial.games):
            raise
        raise fault from fault.__cause__
