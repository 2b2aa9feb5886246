"""Runs queries on threads, so that quick ones never wait long for slow ones.

Nobody can tell beforehand whether a search will take microseconds or hours, so every job is tried:

    fresh -> trying -> done
               |-> running -> done    It outlasted PATIENCE, and a search's place was free.
               '-> waiting -> running    It outlasted TRIAL with no place free: it is stopped, to start anew.
"""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from math import inf
from time import monotonic

from calcula.operations import Reply
from calcula.service.limits import Limits
from calcula.solver.search import SearchControl

PATIENCE = 0.02
TRIAL = 0.05


@dataclass(eq=False, slots=True)
class Job:
    """`work` must not raise. `done` is called exactly once: with its reply, or None if a queue was full."""

    work: Callable[[SearchControl], Reply]
    done: Callable[[Reply | None], None]
    stoppable: bool = False
    slow: bool = False  # Known to need a search's place, so not worth trying.

    control: SearchControl = field(default_factory=SearchControl)
    started: float = inf
    stopped: bool = False  # For good, whereas the end of a trial stops only the control.
    partial: Reply | None = None  # What its trial found.
    relieve: Callable[[], None] | None = None  # See `Scheduler.run_here`.


class Scheduler:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._fresh: deque[Job] = deque()
        self._waiting: deque[Job] = deque()
        self._trying: list[Job] = []
        self._running: list[Job] = []
        self._threads = ThreadPoolExecutor(limits.trials + limits.searches, "calcula")
        self._lock = threading.Condition()
        self._next_look = inf
        self._closed = False
        threading.Thread(target=self._watch, name="calcula-watch", daemon=True).start()

    def submit(self, job: Job) -> None:
        with self._lock:
            queue = self._waiting if job.slow else self._fresh
            if accepted := len(queue) < self._limits.queue and not self._closed:
                queue.append(job)
                self._advance()
        if not accepted:
            job.done(None)

    def run_here(self, job: Job, relieve: Callable[[], None]) -> bool:
        """Like `submit`, but tries the job on this thread if it can: waking another costs more than a search.

        If the job outlasts PATIENCE, `relieve` must hand this thread's duties on; the result is then False.
        """
        with self._lock:
            if here := len(self._trying) < self._limits.trials and not (job.slow or self._closed):
                job.relieve = relieve
                self._start(job, self._trying)
        if not here:
            self.submit(job)
            return True
        self._run(job)
        return job.relieve is not None

    def stop(self, job: Job) -> None:
        """End a job as soon as possible, with its best so far. Harmless once it is done."""
        with self._lock:
            job.stopped = True
            job.control.stop()
            if job not in self._waiting:
                return
            self._waiting.remove(job)
            if job.partial is None:  # Its work is brief, now that its control is stopped.
                self._fresh.append(job)
                self._advance()
                return
        job.done(job.partial)

    def close(self) -> None:
        """Stop every job, and return once all are done."""
        with self._lock:
            self._closed = True
            jobs = [*self._waiting, *self._fresh, *self._trying, *self._running]
            for job in jobs:  # All at once, or one's end would start another.
                job.stopped = True
        for job in jobs:
            self.stop(job)
        with self._lock:
            self._lock.wait_for(lambda: not (self._fresh or self._trying or self._running))
            self._lock.notify_all()
        self._threads.shutdown()

    def load(self) -> dict[str, int]:
        with self._lock:
            return {"searching": len(self._running), "queued": len(self._fresh) + len(self._waiting)}

    def _advance(self) -> None:
        """Fill the free places. The lock is held."""
        while self._waiting and len(self._running) < self._limits.searches:
            self._start(self._waiting.popleft(), self._running)
        while self._fresh and len(self._trying) < self._limits.trials:
            self._start(self._fresh.popleft(), self._trying)

    def _start(self, job: Job, place: list[Job]) -> None:
        if not job.stopped and job.control.stopped:
            job.control = SearchControl()
        job.started = monotonic()
        place.append(job)
        if job.relieve is None:
            self._threads.submit(self._run, job)
        if job.started + PATIENCE < self._next_look:  # Seldom, when queries come thick and fast.
            self._lock.notify_all()

    def _run(self, job: Job) -> None:
        reply: Reply | None = job.work(job.control)
        with self._lock:
            again = job.control.stopped and not job.stopped and not (reply and reply.get("complete"))
            if again and len(self._waiting) < self._limits.queue:
                job.partial = reply
                self._waiting.append(job)
                self._leave(job)
                return
        # The place is kept until the reply is out, so that the next job's reply cannot overtake it.
        try:
            job.done(None if again else reply)
        finally:
            with self._lock:
                self._leave(job)

    def _leave(self, job: Job) -> None:
        (self._trying if job in self._trying else self._running).remove(job)
        self._advance()
        if self._closed:
            self._lock.notify_all()

    def _watch(self) -> None:
        seconds = self._limits.seconds or inf
        with self._lock:
            while not self._closed or self._trying or self._running:
                now = monotonic()
                for job in list(self._trying):
                    self._judge_trial(job, now - job.started)
                self._advance()
                looks = [now + PATIENCE / 2] if self._trying else [inf]
                for job in (*self._trying, *self._running):
                    if now < job.started + seconds:
                        looks.append(job.started + seconds)
                    else:
                        job.stopped = True
                        job.control.stop()
                self._next_look = min(looks)
                self._lock.wait(None if self._next_look == inf else self._next_look - now)

    def _judge_trial(self, job: Job, age: float) -> None:
        if age < PATIENCE or (job.control.stopped and not job.stopped):
            return
        if job.relieve is not None:
            relieve, job.relieve = job.relieve, None
            relieve()
        if len(self._running) < self._limits.searches:
            self._trying.remove(job)
            self._running.append(job)
        elif age >= TRIAL and job.stoppable:
            job.control.stop()
