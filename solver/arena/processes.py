"""Starting a process that plays deals, and getting their results or faults back from it."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.util import Finalize
from types import ModuleType
from typing import TYPE_CHECKING

from calcula.board.errors import CalculaError, ClusterError
from calcula.board.messages import Message
from calcula.solver.arena import engines
from calcula.solver.arena.contest import Contest
from calcula.solver.arena.results import PlayedDeal
from calcula.solver.arena.sources import script_is_guarded

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

SPAWN = multiprocessing.get_context("spawn")  # A fork would copy the locks of the caller's threads.

_STARTING = threading.Lock()
_ATTEMPTS = 3
_IDLE_SECONDS = 30
_of_thread = threading.local()


@contextmanager
def starting(needs_script: bool) -> Iterator[None]:
    """Surrounds whatever may start a process, which imports the caller's script only if it must."""
    this = multiprocessing.current_process()
    with _STARTING:
        script, daemon = sys.modules["__main__"], this.daemon
        # The new process inherits the mask, so that Ctrl-C cannot make it print a traceback as it starts.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        # A Dask worker is a daemon, which may have no children lest it orphan them. Ours have a lifeline.
        this.daemon = False
        if not needs_script:  # It would run the script again, and so start an arena of its own.
            sys.modules["__main__"] = ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"], this.daemon = script, daemon
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def deferring_interrupts() -> Iterator[None]:
    """Ctrl-C and SIGTERM take effect after this block, which must be short.

    Raised within concurrent.futures, an interrupt can leave a lock held, and the pool then never shuts down.
    """
    is_main = threading.current_thread() is threading.main_thread()  # No other thread is interrupted.
    numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()
    handlers = {number: handler for number in numbers if callable(handler := signal.getsignal(number))}
    arrived: list[signal.Signals] = []
    try:
        for number in handlers:
            signal.signal(number, lambda received, frame: arrived.append(signal.Signals(received)))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in arrived:
            handlers[number](number, None)


def prepare(lifeline: Connection) -> None:
    """Runs first in a new process, which ends once its parent lets go of the lifeline or is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        try:
            engines.close_all()
        finally:
            os._exit(0)

    Finalize(None, engines.close_all, exitpriority=0)  # If it is dismissed first. `atexit` would not run.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # What a bot prints must not get into the arena's own output.
    sys.stdout = sys.stderr
    threading.Thread(target=watch, daemon=True).start()


def play(contest: Contest, number: int) -> PlayedDeal:
    """For another process. A bot's own exception may not survive pickling, so only its text goes back."""
    try:
        return contest.play(number)
    except CalculaError as error:
        bare = type(error).__new__(type(error), *error.args)
        vars(bare).update(vars(error))
        if error.__cause__ is not None:
            bare.add_note("".join(traceback.format_exception(error.__cause__)))
    raise bare  # Outside the handler, which would attach the original.


def died(contest: Contest) -> ClusterError:
    message = Message("a worker process died: a bot may have ended it, or run out of memory")
    if contest.needs_script and not script_is_guarded():
        message = Message(
            "a worker process died. Each must import your script to make its bot, "
            'so call the arena under `if __name__ == "__main__":`'
        )
    return ClusterError(message, code="worker-died")


def play_apart(contest: Contest, number: int, run: str) -> PlayedDeal:
    """Plays in a process that the calling thread keeps to itself for this run.

    A Dask worker's own process will not do for a user's bot: its other threads, Dask's included, draw from
    the generator that `random.seed` sets, and it still holds the modules of earlier runs.
    """
    for _ in range(_ATTEMPTS):
        if getattr(_of_thread, "run", None) != run:
            _of_thread.child, _of_thread.run = _Child(contest), run  # The old one loses its lifeline.
        try:
            _of_thread.child.pipe.send(number)
            outcome: PlayedDeal | CalculaError = _of_thread.child.pipe.recv()
        except (EOFError, OSError):
            _of_thread.run = None
            continue
        if isinstance(outcome, CalculaError):
            raise outcome
        return outcome
    raise died(contest)


class _Child:
    def __init__(self, contest: Contest) -> None:
        self.pipe, far_end = SPAWN.Pipe()
        lifeline, self._held = SPAWN.Pipe(duplex=False)
        with far_end, lifeline, starting(contest.needs_script):
            SPAWN.Process(target=_answer, args=(contest, far_end, lifeline), daemon=True).start()


def _answer(contest: Contest, pipe: Connection, lifeline: Connection) -> None:
    """Nobody says when a run is over, so the process ends once it is left idle."""
    prepare(lifeline)
    multiprocessing.current_process().daemon = False  # As with local jobs, a bot may start processes.
    with suppress(EOFError, OSError):
        while pipe.poll(_IDLE_SECONDS):
            try:
                pipe.send(play(contest, pipe.recv()))
            except CalculaError as error:
                pipe.send(error)
