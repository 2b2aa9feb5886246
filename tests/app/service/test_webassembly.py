"""The Python half of the static site's engine, run natively. tests/app/site/ runs it in WebAssembly."""

import json
import sys

import pytest
from service_clients import ENDLESS, POSITION

from calcula.board.referee.line import faults
from calcula.service.webassembly import WorkerEngine


def ask(engine, query, stopped=False):
    reply = engine.reply(json.dumps(query), stopped, 0, 0)
    return reply and json.loads(reply)


@pytest.fixture
def needs_sympy(monkeypatch):
    """A query that needs SymPy, which is then missing."""
    faults.cache_clear()
    monkeypatch.setitem(sys.modules, "sympy", None)
    return {"id": 4, "op": "verify", "position": {"board": ["917+4=921"], "rack": "7"}}


def test_a_query_waits_for_a_library_that_is_on_its_way(needs_sympy):
    engine = WorkerEngine("en", 10, ["sympy"])
    assert ask(engine, needs_sympy) is None
    assert ask(engine, {"op": "count", "position": POSITION})["complete"]


def test_a_library_that_is_not_shipped_is_named(needs_sympy):
    reply = ask(WorkerEngine("fr", 10, ["networkx"]), needs_sympy)
    assert (reply["id"], reply["error"]["code"]) == (4, "missing-library")
    assert reply["error"]["message"].startswith("il faut sympy")


def test_a_query_that_is_stopped_beforehand_does_no_long_work():
    engine = WorkerEngine("en", 10, [])
    assert not ask(engine, {"op": "count", "position": ENDLESS}, stopped=True)["complete"]
    census = {"op": "dingo", "game": "cuckoo", "question": "census"}
    assert ask(engine, census, stopped=True)["kind"] == "undecided"


@pytest.mark.parametrize(
    ("query", "field"),
    [
        (None, "query"),
        ({}, "op"),
        ({"op": ["best"]}, "op"),
        ({"op": "stop"}, "target"),
        ({"op": "stop", "target": 1, "now": True}, "now"),
        ({"op": "best", "position": POSITION, "threads": 999}, "threads"),
        ({"op": "parse", "text": "x" * (1 << 20)}, "text"),
    ],
)
def test_a_bad_query_is_refused_by_its_field(query, field):
    assert ask(WorkerEngine("en", 10, []), query)["error"]["field"].endswith(field)
