"""The engine within a JavaScript worker, where there is no thread and no child process.

The worker hands over one query at a time. To stop it, it raises SIGINT, which the kernels already look for.
app/site/engine/ holds the other half: the queue, the time limit, and the replacing of a worker that has died.
"""

from __future__ import annotations

import json
import signal
import sys
from collections.abc import Collection
from functools import partial
from math import inf
from typing import Any

from calcula.board.errors import CalculaError, TooLargeError
from calcula.board.messages import Message
from calcula.operations import OPERATIONS, Reply, answer, failure, read_query
from calcula.service import wire
from calcula.service.guard import guarded
from calcula.service.limits import ENGINE
from calcula.service.stopping import ENGINE_OPERATIONS, without_time
from calcula.solver.search import MAX_THREADS, SearchControl


class WorkerEngine:
    """`lang` and `seconds` hold for queries that name none. The `awaited` libraries are still to arrive."""

    def __init__(self, lang: str, seconds: float, awaited: Collection[str]) -> None:
        self._lang, self._awaited = lang, awaited
        self._limits = ENGINE._replace(searches=2, seconds=seconds if seconds < inf else None)
        self._control = SearchControl()
        self._must_wait = False

    def stop_on_interrupt(self) -> None:
        signal.signal(signal.SIGINT, lambda number, frame: self._control.stop())

    def add_libraries(self, archive: str) -> None:
        sys.path.append(archive)
        self._awaited = ()

    def reply(self, line: str, stopped: bool, searching: int, queued: int) -> str | None:
        """The reply to a line of JSON, or None if it must be asked again once the libraries have arrived."""
        query, error = self._read(line)
        self._control, self._must_wait = SearchControl(), False
        if stopped:
            self._control.stop()
        reply = failure(query, error, self._lang) if error else guarded(query, partial(self._answer, query))
        if "error" not in reply and query["op"] == "info":
            reply["operations"] = list(ENGINE_OPERATIONS)
            reply["limits"] |= self._limits.to_dict() | {"queue": None}
            reply["load"] = {"searching": searching, "queued": queued}
        return None if self._must_wait else json.dumps(reply)

    def give_up(self, line: str) -> str:
        """The reply to a query that no worker has survived."""
        message = Message("the answer needs more time or memory than this device allows")
        return json.dumps(failure(self._read(line).query, TooLargeError(message), self._lang))

    def _read(self, line: str) -> wire.Received:
        received = wire.decode(line.encode())
        if received.query.get("lang") is None:
            received.query["lang"] = self._lang
        return received

    def _answer(self, query: dict[str, Any]) -> Reply:
        if not isinstance(op := query.get("op"), str) or op not in OPERATIONS:
            read_query(query, ENGINE_OPERATIONS)  # This raises, since a sound `stop` is not passed on.
        if type(threads := query.get("threads")) is int and 1 < threads <= MAX_THREADS:
            query["threads"] = 1  # The answer is the same.
        try:
            if self._control.stopped and OPERATIONS[query["op"]].isolated(query):
                return without_time(query)
            return answer(query, self._control)
        except ModuleNotFoundError as missing:
            self._must_wait = missing.name in self._awaited
            message = Message(
                "this needs {library}, which calcula.mjs lacks: ask calcula engine or calcula serve",
                library=missing.name,
            )
            raise CalculaError(message, code="missing-library") from missing
