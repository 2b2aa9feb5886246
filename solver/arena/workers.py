"""Where deals are played: in this process, in local processes, or on a Dask cluster."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import nullcontext
from functools import partial
from itertools import islice
from typing import Any

from calcula.board import checks
from calcula.board.errors import CalculaError, ClusterError, missing_extra
from calcula.board.messages import Message, printable
from calcula.solver.arena import processes
from calcula.solver.arena.contest import Contest
from calcula.solver.arena.results import PlayedDeal

_CONNECT_SECONDS = 10
_QUEUED_PER_WORKER = 4
_QUEUED_ON_CLUSTER = 256  # At the least, since workers may join later.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def results(
    contest: Contest, numbers: Sequence[int], jobs: int, scheduler: Any
) -> Generator[PlayedDeal, None, None]:
    """The deals, in the order in which they end. Closing the generator abandons those under way."""
    if not numbers:
        return
    if scheduler is not None:
        yield from _on_cluster(contest.packed(local=False), numbers, scheduler)
    elif jobs > 1:
        yield from _in_processes(contest.packed(local=True), numbers, min(jobs, len(numbers)))
    else:
        yield from map(contest.play, numbers)


def _as_completed(
    submit: Callable[[int], Future[PlayedDeal]], numbers: Sequence[int], window: int
) -> Iterator[PlayedDeal]:
    """Keeps at most `window` deals queued, so that a long run takes no more memory than a short one."""
    waiting = iter(numbers)
    queued: set[Future[PlayedDeal]] = set()
    while queued := queued | {submit(number) for number in islice(waiting, window - len(queued))}:
        done, queued = wait(queued, return_when=FIRST_COMPLETED)
        # Failures come last, so that they cost no deal that has ended.
        for future in sorted(done, key=lambda future: future.cancelled() or future.exception() is not None):
            yield future.result()


def _in_processes(contest: Contest, numbers: Sequence[int], jobs: int) -> Iterator[PlayedDeal]:
    lifeline, held = processes.SPAWN.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, processes.SPAWN, processes.prepare, (lifeline,))

    def submit(number: int) -> Future[PlayedDeal]:
        with processes.starting(contest):
            return pool.submit(processes.play, contest, number)

    try:
        yield from _as_completed(submit, numbers, jobs * _QUEUED_PER_WORKER)
    except BrokenExecutor as error:
        raise processes.died(contest) from error
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


def _on_cluster(contest: Contest, numbers: Sequence[int], scheduler: Any) -> Iterator[PlayedDeal]:
    """Dask itself plays a deal again if its worker dies."""
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra("--scheduler", "dask") from error
    if not isinstance(scheduler, str | Client) or not scheduler:  # Given nothing, Dask would start a cluster.
        raise checks.wrong(scheduler, "scheduler", Message("a Dask scheduler's address, or a Client"))
    play = partial(processes.play_apart, run=os.urandom(8).hex()) if contest.has_users_bot else processes.play
    connect: Any = Client if isinstance(scheduler, str) else lambda client, **_: nullcontext(client)
    try:
        with connect(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False) as client:
            pool = client.get_executor(pure=False)
            window = max(_QUEUED_ON_CLUSTER, sum(client.nthreads().values()) * _QUEUED_PER_WORKER)
            try:
                yield from _as_completed(partial(pool.submit, play, contest), numbers, window)
            finally:
                pool.shutdown(wait=False)  # This cancels what is queued.
    except CalculaError:
        raise
    except Exception as error:
        cause = printable(f"{type(error).__name__}: {error}")
        if isinstance(error, CancelledError):
            cause = Message("its scheduler has gone, or has cancelled the games")
        raise ClusterError(
            Message("the Dask cluster failed: {cause}", cause=cause), field="scheduler"
        ) from error
