"""Where pairs are played: in this process, in local processes, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager, nullcontext, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from calcula.board import checks
from calcula.board.errors import CalculaError, ClusterError, missing_extra
from calcula.board.messages import Message, printable
from calcula.solver.arena.results import Pair

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Play: TypeAlias = Callable[[int], Pair]

_CONNECT_SECONDS = 10
_QUEUED_PER_WORKER = 4
_QUEUED_ON_CLUSTER = 256  # At the least, since workers may join later.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def results(play: Play, numbers: Sequence[int], jobs: int, scheduler: Any) -> Generator[Pair, None, None]:
    """The pairs, in the order in which they end. Closing the generator abandons those under way."""
    if not numbers:
        return
    if scheduler is not None:
        yield from _on_cluster(play, numbers, scheduler)
    elif jobs > 1:
        yield from _in_processes(play, numbers, min(jobs, len(numbers)))
    else:
        yield from map(play, numbers)


def _as_completed(
    submit: Callable[[int], Future[Pair]], numbers: Sequence[int], window: int
) -> Iterator[Pair]:
    """Keeps at most `window` pairs queued, so that a long run takes no more memory than a short one."""
    waiting = iter(numbers)
    queued: set[Future[Pair]] = set()
    while queued := queued | {submit(number) for number in islice(waiting, window - len(queued))}:
        done, queued = wait(queued, return_when=FIRST_COMPLETED)
        # Failures come last, so that they cost no pair that has ended.
        for future in sorted(done, key=lambda future: future.cancelled() or future.exception() is not None):
            yield future.result()


def _in_processes(play: Play, numbers: Sequence[int], jobs: int) -> Iterator[Pair]:
    context = multiprocessing.get_context("spawn")  # A fork would copy the locks of the caller's threads.
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (lifeline,))

    def submit(number: int) -> Future[Pair]:
        with _ctrl_c_held():  # A worker may be started here.
            return pool.submit(play, number)

    try:
        yield from _as_completed(submit, numbers, jobs * _QUEUED_PER_WORKER)
    except BrokenExecutor as error:
        message = Message("a worker process died: a bot may have ended it, or run out of memory")
        raise ClusterError(message, code="worker-died") from error
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A new process inherits the mask, so that Ctrl-C cannot make it print a traceback as it starts."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(lifeline: Connection) -> None:
    """A worker ends as soon as its parent lets go of the lifeline, even by being killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # What a bot prints must not get into the arena's own output.
    sys.stdout = sys.stderr
    threading.Thread(target=watch, daemon=True).start()


def _on_cluster(play: Play, numbers: Sequence[int], scheduler: Any) -> Iterator[Pair]:
    """Dask itself plays a pair again if its worker dies."""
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
            window = max(_QUEUED_ON_CLUSTER, sum(client.nthreads().values()) * _QUEUED_PER_WORKER)
            try:
                yield from _as_completed(lambda number: pool.submit(play, number), numbers, window)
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
