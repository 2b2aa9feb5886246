"""Where deals are played or encoded: in this process, in local processes, or on a Dask cluster."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from calcula.board import checks
from calcula.board.errors import CalculaError, ClusterError, missing_extra
from calcula.board.messages import Message, printable
from calcula.solver.arena import processes
from calcula.solver.arena.contest import Contest
from calcula.solver.arena.results import PlayedDeal

_CONNECT_SECONDS = 10
_WAKE_SECONDS = 0.05  # The longest that Ctrl-C is kept waiting.
_QUEUED_PER_WORKER = 4
_QUEUED_ON_CLUSTER = 256  # At the least, since workers may join later.

_Result = TypeVar("_Result")
_Submit: TypeAlias = Callable[..., Future[Any]]  # Takes a function and its arguments.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def results(
    contest: Contest, numbers: Sequence[int], jobs: int, scheduler: Any
) -> Generator[PlayedDeal, None, None]:
    """The deals, in the order in which they end. Closing the generator abandons those under way."""
    if not numbers:
        return
    if scheduler is not None:
        contest, run = contest.packed(local=False), os.urandom(8).hex()
        play = partial(processes.play_apart, run=run) if contest.has_users_bot else processes.play
        with _cluster(scheduler) as (submit, threads):
            window = max(_QUEUED_ON_CLUSTER, threads * _QUEUED_PER_WORKER)
            yield from _as_completed(partial(submit, play, contest), numbers, window)
    elif jobs > 1:
        contest, jobs = contest.packed(local=True), min(jobs, len(numbers))
        try:
            with _local_processes(jobs, contest.needs_script) as submit:
                window = jobs * _QUEUED_PER_WORKER
                yield from _as_completed(partial(submit, processes.play, contest), numbers, window)
        except BrokenExecutor as error:
            raise processes.died(contest) from error
    else:
        yield from map(contest.play, numbers)


def in_order(
    work: Callable[[Any], _Result], tasks: Iterable[object], jobs: int, scheduler: Any
) -> Generator[_Result, None, None]:
    """Like `map`, with a few tasks for each worker under way. Workers must be able to import `work`."""
    if scheduler is not None:
        with _cluster(scheduler) as (submit, threads):
            # Results wait in this process, so the window is far smaller than that of deals.
            yield from _as_submitted(partial(submit, work), tasks, max(2, threads) * _QUEUED_PER_WORKER)
    elif jobs > 1:
        try:
            with _local_processes(jobs, needs_script=False) as submit:
                yield from _as_submitted(partial(submit, work), tasks, jobs * _QUEUED_PER_WORKER)
        except BrokenExecutor as error:
            message = Message("a worker process died: it may have run out of memory")
            raise ClusterError(message, code="worker-died") from error
    else:
        yield from map(work, tasks)


def _as_submitted(
    submit: Callable[[object], Future[_Result]], tasks: Iterable[object], window: int
) -> Iterator[_Result]:
    queued: deque[Future[_Result]] = deque()

    def futures() -> Iterator[Future[_Result]]:
        try:
            yield from map(submit, tasks)
        except CalculaError as error:
            # A task that cannot be read fails in its turn, as it would with no workers.
            failed: Future[_Result] = Future()
            failed.set_exception(error)
            yield failed

    waiting = futures()
    while True:
        queued.extend(islice(waiting, window - len(queued)))
        if not queued:
            return
        _await_any({queued[0]})
        yield queued.popleft().result()


def _as_completed(
    submit: Callable[[int], Future[PlayedDeal]], numbers: Sequence[int], window: int
) -> Iterator[PlayedDeal]:
    """Keeps at most `window` deals queued, so that a long run takes no more memory than a short one."""
    waiting = iter(numbers)
    queued: set[Future[PlayedDeal]] = set()
    while queued := queued | {submit(number) for number in islice(waiting, window - len(queued))}:
        done = _await_any(queued)
        queued -= done
        # Failures come last, so that they cost no deal that has ended.
        for future in sorted(done, key=lambda future: future.cancelled() or future.exception() is not None):
            yield future.result()


def _await_any(futures: set[Future[_Result]]) -> set[Future[_Result]]:
    """Those that have ended, once there is one."""
    while True:
        with processes.deferring_interrupts():
            if done := wait(futures, _WAKE_SECONDS, FIRST_COMPLETED).done:
                return done


@contextmanager
def _local_processes(jobs: int, needs_script: bool) -> Iterator[_Submit]:
    lifeline, held = processes.SPAWN.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, processes.SPAWN, processes.prepare, (lifeline,))

    def submit(*call: Any) -> Future[Any]:
        with processes.deferring_interrupts(), processes.starting(needs_script):
            return pool.submit(*call)

    try:
        yield submit
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _cluster(scheduler: Any) -> Iterator[tuple[_Submit, int]]:
    """Also gives the number of its threads. Dask itself runs a task again if its worker dies."""
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra("--scheduler", "dask") from error
    if not isinstance(scheduler, str | Client) or not scheduler:  # Given nothing, Dask would start a cluster.
        raise checks.wrong(scheduler, "scheduler", Message("a Dask scheduler's address, or a Client"))
    connect: Any = Client if isinstance(scheduler, str) else lambda client, **_: nullcontext(client)
    try:
        with connect(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False) as client:
            pool = client.get_executor(pure=False)
            try:
                yield pool.submit, sum(client.nthreads().values())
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
