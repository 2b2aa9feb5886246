"""Ending a query early: the engine's `stop` operation, and the reply to a query that never got to run."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from calcula.board.fields import ANYTHING, FLAG, needed
from calcula.board.messages import Message
from calcula.operations import OPERATIONS, Reply, answer, echo
from calcula.operations.spec import operation
from calcula.solver.search import SearchControl


@operation(
    takes=[needed("target", ANYTHING, "Its `id`.")],
    gives=[needed("stopped", FLAG, "False if no such query was pending, as when it had just ended.")],
    example={"target": 1},
)
def stop(stop_pending: Callable[[object], bool], target: object) -> Reply:
    """End a query early: it replies with its best so far. Over HTTP, close the connection instead."""
    return {"stopped": stop_pending(target)}


ENGINE_OPERATIONS = OPERATIONS | {stop.name: stop}


def without_time(query: dict[str, Any]) -> Reply:
    """What the solvers themselves reply when they are stopped with nothing to show.

    A hint or a bot always has a play to name, and finds one at once if it is given no time.
    """
    from calcula.solver.dingo.asking import is_hint

    if query["op"] != "dingo" or is_hint(query.get("game"), query.get("question")):
        stopped = SearchControl()
        stopped.stop()
        return answer(query, stopped)
    message = Message("the search was stopped, or ran out of time, before it had an answer")
    text = message.render("fr" if query.get("lang") == "fr" else "en")
    found = {"answer": {"undecided": True}, "exact": False, "kind": "undecided", "complete": False}
    return echo(query) | found | {"text": text}
