"""Runs queries on threads, so that quick ones never wait long for slow ones.

Nobody can tell beforehand whether a search will take microseconds or hours, so every task is tried:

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
class Task:
    """`work` must not raise. `done` is called exactly once: with its reply, or None if it is turned away."""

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
        self._fresh: deque[Task] = deque()
        self._waiting: deque[Task] = deque()
        self._trying: list[Task] = []
        self._running: list[Task] = []
        self._threads = ThreadPoolExecutor(limits.trials + limits.searches, "calcula")
        self._lock = threading.Condition()
        self._next_look = inf
        self._closed = False
        threading.Thread(target=self._watch, name="calcula-watch", daemon=True).start()

    def submit(self, task: Task) -> None:
        with self._lock:
            queue = self._waiting if task.slow else self._fresh
            if accepted := len(queue) < self._limits.queue and not self._closed:
                queue.append(task)
                self._advance()
        if not accepted:
            task.done(None)

    def run_here(self, task: Task, relieve: Callable[[], None]) -> bool:
        """Like `submit`, but tries the task on this thread: waking another costs more than a search.

        If the task outlasts PATIENCE, `relieve` must hand this thread's duties on; the result is then False.
        """
        with self._lock:
            if here := len(self._trying) < self._limits.trials and not (task.slow or self._closed):
                task.relieve = relieve
                self._start(task, self._trying)
        if not here:
            self.submit(task)
            return True
        self._run(task)
        return task.relieve is not None

    def stop(self, task: Task) -> None:
        """End a task as soon as possible, with its best so far. Harmless once it is done."""
        with self._lock:
            task.stopped = True
            task.control.stop()
            if task not in self._waiting:
                return
            self._waiting.remove(task)
            if task.partial is None:  # Its work is brief, now that its control is stopped.
                self._fresh.append(task)
                self._advance()
                return
        task.done(task.partial)

    def close(self) -> None:
        """Stop every task, and return once all are done."""
        with self._lock:
            self._closed = True
            tasks = [*self._waiting, *self._fresh, *self._trying, *self._running]
            for task in tasks:  # All at once, or one's end would start another.
                task.stopped = True
        for task in tasks:
            self.stop(task)
        with self._lock:
            self._lock.wait_for(lambda: not (self._fresh or self._trying or self._running))
            self._lock.notify_all()
        self._threads.shutdown()

    def abandon(self) -> None:
        """Turn away the queued tasks and stop the others, when nobody is left to read their replies.

        `close` would run each queued task for its best so far, which adds up when there are hundreds.
        """
        with self._lock:
            self._closed = True
            queued = [*self._waiting, *self._fresh]
            self._waiting.clear()
            self._fresh.clear()
            for task in (*self._trying, *self._running):
                task.stopped = True
                task.control.stop()
            self._lock.notify_all()
        for task in queued:
            task.done(None)

    def load(self) -> dict[str, int]:
        with self._lock:
            return {"searching": len(self._running), "queued": len(self._fresh) + len(self._waiting)}

    def _advance(self) -> None:
        """Fill the free places. The lock is held."""
        while self._waiting and len(self._running) < self._limits.searches:
            self._start(self._waiting.popleft(), self._running)
        while self._fresh and len(self._trying) < self._limits.trials:
            self._start(self._fresh.popleft(), self._trying)

    def _start(self, task: Task, place: list[Task]) -> None:
        if not task.stopped and task.control.stopped:
            task.control = SearchControl()
        task.started = monotonic()
        place.append(task)
        if task.relieve is None:
            self._threads.submit(self._run, task)
        if task.started + PATIENCE < self._next_look:  # Seldom, when queries come thick and fast.
            self._lock.notify_all()

    def _run(self, task: Task) -> None:
        reply: Reply | None = task.work(task.control)
        with self._lock:
            again = task.control.stopped and not task.stopped and not (reply and reply.get("complete"))
            if again and len(self._waiting) < self._limits.queue:
                task.partial = reply
                self._waiting.append(task)
                self._leave(task)
                return
        # The place is kept until the reply is out, so that the next task's reply cannot overtake it.
        try:
            task.done(None if again else reply)
        finally:
            with self._lock:
                self._leave(task)

    def _leave(self, task: Task) -> None:
        (self._trying if task in self._trying else self._running).remove(task)
        self._advance()
        if self._closed:
            self._lock.notify_all()

    def _watch(self) -> None:
        seconds = self._limits.seconds or inf
        with self._lock:
            while not self._closed or self._trying or self._running:
                now = monotonic()
                for task in list(self._trying):
                    self._judge_trial(task, now - task.started)
                self._advance()
                looks = [now + PATIENCE / 2] if self._trying else [inf]
                for task in (*self._trying, *self._running):
                    if now < task.started + seconds:
                        looks.append(task.started + seconds)
                    else:
                        task.stopped = True
                        task.control.stop()
                self._next_look = min(looks)
                self._lock.wait(None if self._next_look == inf else self._next_look - now)

    def _judge_trial(self, task: Task, age: float) -> None:
        if age < PATIENCE or (task.control.stopped and not task.stopped):
            return
        if task.relieve is not None:
            relieve, task.relieve = task.relieve, None
            relieve()
        if len(self._running) < self._limits.searches:
            self._trying.remove(task)
            self._running.append(task)
        elif age >= TRIAL and task.stoppable:
            task.control.stop()
