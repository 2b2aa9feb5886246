"""Runs a heavy query about a card game in a child process, which can be capped in memory and killed.

The card games' exact arithmetic can hold the GIL for many seconds in one call that
nothing interrupts, and their tables can take gigabytes.
"""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from calcula.operations import Reply
from calcula.service import wire
from calcula.service.guard import out_of_memory
from calcula.service.stopping import without_time
from calcula.solver.search import SearchControl

GRACE = 1.0  # For a stopped child to give its best so far.

_POLL = 0.02
_SPARE_CHILDREN = 2
_LONGEST_REUSED = 3.0  # A child that worked for longer may hold much memory, and costs little to replace.
# How a process ends when the system kills it for its size, or a C library cannot allocate.
_OUT_OF_MEMORY = (-getattr(signal, "SIGKILL", 9), -signal.SIGABRT)


class Children:
    def __init__(self, max_bytes: int | None) -> None:
        self._max_bytes = max_bytes
        self._spare: SimpleQueue[_Child] = SimpleQueue()
        self._abandoned = threading.Event()

    def answer(self, query: dict[str, Any], control: SearchControl) -> Reply:
        if control.stopped:
            return without_time(query)
        child, started, reusable = self._take(), monotonic(), False
        try:
            reply = child.ask(query, control, self._abandoned)
            if reply is None:
                return without_time(query)
            reusable = monotonic() - started < _LONGEST_REUSED and self._spare.qsize() < _SPARE_CHILDREN
            return reply
        finally:
            self._spare.put(child) if reusable else child.kill()

    def abandon(self) -> None:
        """Have the children that are at work killed, with no grace."""
        self._abandoned.set()

    def close(self) -> None:
        while not self._spare.empty():
            self._spare.get().kill()

    def _take(self) -> _Child:
        with suppress(Empty):
            while not (child := self._spare.get_nowait()).alive:
                child.kill()
            return child
        return _Child(self._max_bytes)


class _Child:
    def __init__(self, max_bytes: int | None) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "calcula.service.child", str(max_bytes or 0)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Each thread's buffer would count as memory.
            start_new_session=True,  # Ctrl-C is for the parent, which knows how to wind down.
        )
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, query: dict[str, Any], control: SearchControl, abandoned: threading.Event) -> Reply | None:
        """None if the child outlasts its grace or is abandoned; it is then of no more use."""
        self._send(wire.encode(query))
        seconds, deadline = query.get("seconds"), inf
        # The child keeps to `seconds` itself if it can, but first it has to start.
        due = monotonic() + seconds + GRACE if isinstance(seconds, int | float) and seconds > 0 else inf
        while monotonic() < deadline and not abandoned.is_set():
            try:
                line = self._lines.get(timeout=_POLL)
            except Empty:
                if deadline == inf and (control.stopped or monotonic() > due):
                    self._send(b"\n")
                    deadline = monotonic() + GRACE
                continue
            if line.endswith(b"\n"):
                reply: Reply = json.loads(line)
                return reply
            if (status := self._process.wait()) in _OUT_OF_MEMORY:
                raise out_of_memory()
            raise RuntimeError(f"the child process ended with status {status}")
        return None

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()

    def _send(self, data: bytes) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):  # The child has died, as the listener will tell.
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")
