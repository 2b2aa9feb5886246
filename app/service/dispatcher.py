"""What the engine and the server share: a query goes in, and exactly one reply comes out."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from calcula.board.errors import CalculaError
from calcula.board.messages import Message
from calcula.operations import OPERATIONS, Reply, answer, failure
from calcula.service.guard import guarded
from calcula.service.isolation import Children
from calcula.service.limits import Limits
from calcula.service.scheduler import Scheduler, Task
from calcula.solver.search import SearchControl

# A thread that wants the GIL waits this long, 5 ms by default, and a query wants it several times.
_SWITCH_INTERVAL = 0.0005


def busy() -> CalculaError:
    return CalculaError(Message("too many queries are waiting: try again shortly"), code="busy")


class Dispatcher:
    """`extra_operations` are those that the transport serves itself, for `info` to list."""

    def __init__(self, limits: Limits, extra_operations: tuple[str, ...] = ()) -> None:
        sys.setswitchinterval(_SWITCH_INTERVAL)
        self.scheduler = Scheduler(limits)
        self.limits = limits
        self._extra_operations = extra_operations
        self._children = Children(limits.dingo_bytes)

    def task(self, query: dict[str, Any], deliver: Callable[[Reply], None]) -> Task:
        """The task, for the scheduler, of a query with a known `op`. Raises if it asks for too much."""
        spec = OPERATIONS[query["op"]]
        self.limits.check(spec.name, query)
        isolated = spec.isolated(query)
        work = self._children.answer if isolated else self._answer
        return Task(
            work=lambda control: guarded(query, partial(work, query, control)),
            done=lambda reply: deliver(failure(query, busy()) if reply is None else reply),
            stoppable=spec.searches,
            slow=isolated,
        )

    def abandon(self) -> None:
        """Spend no more work on any query, since nobody will read the replies. `close` must follow."""
        self.scheduler.abandon()
        self._children.abandon()

    def close(self) -> None:
        """Stop every query, and return once all are answered."""
        self.scheduler.close()
        self._children.close()

    def _answer(self, query: dict[str, Any], control: SearchControl) -> Reply:
        reply = answer(query, control)
        if query.get("op") == "info" and "error" not in reply:
            reply["operations"] += self._extra_operations
            reply["limits"] |= self.limits.to_dict()
            reply["load"] = self.scheduler.load()
        return reply
