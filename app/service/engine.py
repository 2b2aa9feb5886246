"""`calcula engine`: one JSON query a line in, one JSON reply a line out."""

from __future__ import annotations

import select
import threading
from collections.abc import Iterator
from typing import Any, BinaryIO

from calcula.board.errors import CalculaError
from calcula.operations import Reply, echo, failure, read_query
from calcula.service import wire
from calcula.service.dispatcher import Dispatcher
from calcula.service.limits import ENGINE
from calcula.service.scheduler import Task
from calcula.service.stopping import ENGINE_OPERATIONS, stop

_CHUNK = 1 << 16
_LOOK_FOR_CLIENT = 0.1


def read_lines(source: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. Of one that is too long, only enough is kept to show that it is."""
    while line := source.readline(wire.MAX_BYTES + len(b"\r\n")):
        if len(line.removesuffix(b"\n").removesuffix(b"\r")) <= wire.MAX_BYTES:
            if line := line.rstrip():
                yield line
            continue
        yield line  # Refused at once, however much is still to come.
        while line and not line.endswith(b"\n"):
            line = source.readline(_CHUNK)


class Engine:
    """`lang` is the language of the queries that name none.

    One thread at a time reads the input. It answers quick queries itself; held up by a slow one, it is
    relieved by a new thread. The main thread only waits, so that Ctrl-C always reaches it.
    """

    def __init__(self, source: BinaryIO, sink: BinaryIO, lang: str) -> None:
        self._lines, self._sink, self._lang = read_lines(source), sink, lang
        self._dispatcher = Dispatcher(ENGINE, (stop.name,))
        self._pending: dict[Task, Any] = {}  # With each one's id.
        self._changed = threading.Condition()
        self._writing = threading.Lock()
        self._ended = threading.Event()
        self._unheard = False  # The output has failed, so replies are of no more use.
        self._fault: Exception | None = None

    def run(self) -> None:
        """Serve until the input ends and every query is answered. Raises if a stream has failed."""
        try:
            self._start_reader()
            while not self._ended.wait(_LOOK_FOR_CLIENT):
                if _is_abandoned(self._sink):  # Or a client that has crashed would leave a search running.
                    self._give_up(BrokenPipeError())
        finally:
            self._ended.set()
            self._dispatcher.close()
        if self._fault:
            raise self._fault

    def _start_reader(self) -> None:
        threading.Thread(target=self._read, name="calcula-reader", daemon=True).start()

    def _read(self) -> None:
        try:
            for line in self._lines:
                # A full queue holds the input back, so that no query of a long batch is refused.
                self._wait_for_fewer(ENGINE.queue)
                if self._ended.is_set():
                    return
                task = self._receive(line)
                if task and not self._dispatcher.scheduler.run_here(task, self._start_reader):
                    return
            self._wait_for_fewer(1)
        except Exception as fault:  # For the main thread to report.
            self._fault = fault
        self._ended.set()

    def _receive(self, line: bytes) -> Task | None:
        """The task that answers a line, unless it has been answered already."""
        query, error = wire.decode(line)
        if query.get("lang") is None:
            query["lang"] = self._lang

        def deliver(reply: Reply) -> None:
            with self._changed:
                del self._pending[task]
                self._changed.notify()
            self._write(reply)  # Closing the dispatcher waits for this.

        try:
            if error is not None:
                raise error
            spec, _, fields = read_query(query, ENGINE_OPERATIONS)
            if spec is stop:
                self._write(echo(query) | spec.run(self.stop, **fields))
                return None
            task = self._dispatcher.task(query, deliver)
        except CalculaError as refusal:
            self._write(failure(query, refusal, self._lang))
            return None
        with self._changed:
            self._pending[task] = query.get("id")
        return task

    def stop(self, target: object) -> bool:
        """End the pending queries with this id. False if there is none."""
        with self._changed:
            tasks = [task for task, name in self._pending.items() if _same(name, target)]
        for task in tasks:
            self._dispatcher.scheduler.stop(task)
        return bool(tasks)

    def _write(self, reply: Reply) -> None:
        if self._unheard:
            return
        line = wire.encode(reply)
        try:
            with self._writing:
                self._sink.write(line)
                self._sink.flush()
        except OSError as fault:
            self._give_up(fault)

    def _give_up(self, fault: OSError) -> None:
        self._unheard, self._fault = True, fault
        self._dispatcher.abandon()
        self._ended.set()

    def _wait_for_fewer(self, count: int) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._pending) < count)


def _is_abandoned(sink: BinaryIO) -> bool:
    """Whether the other end of a pipe is closed. Windows tells only when it is written to."""
    if not hasattr(select, "poll"):
        return False
    watch = select.poll()
    watch.register(sink, select.POLLERR | select.POLLHUP)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in watch.poll(0))


def _same(first: object, second: object) -> bool:
    """Whether two JSON values are equal. To Python, but not to JSON, true is 1."""
    return first == second and isinstance(first, bool) == isinstance(second, bool)
