"""The child processes that answer questions on the card games."""

import os
import signal
import sys
import threading

import pytest
from exchanges import EXAMPLES, check_reply
from service_clients import POSITION, Engine, serving

from calcula import SearchControl
from calcula.service import isolation
from calcula.service.guard import guarded

QUICK = {"op": "dingo", **EXAMPLES["dingo"]}
LONG = {"op": "dingo", "game": "battle-add", "question": "census", "options": {"max_card": 10}}


@pytest.fixture
def children():
    pool = isolation.Children(None)
    yield pool
    pool.close()


def warm_child(children):
    """The process that the next query will go to."""
    assert children.answer(QUICK, SearchControl())["exact"]
    child = children._spare.get_nowait()
    children._spare.put(child)
    return child._process


def test_a_long_question_blocks_nothing_and_can_be_stopped():
    with Engine() as engine:
        engine.send(LONG | {"id": 1})
        assert engine.ask(QUICK | {"id": 2})["answer"]["probability"] == "9/29"
        assert engine.ask({"op": "best", "position": POSITION})["complete"]
        engine.send({"id": 3, "op": "stop", "target": 1})
        reply = min(engine.read(), engine.read(), key=lambda reply: reply["id"])
    assert (reply["kind"], reply["exact"], reply["complete"]) == ("undecided", False, False)


def test_the_servers_time_limit_ends_a_long_question():
    with serving("--max-seconds", "0.3") as server:
        status, reply = server.post("dingo", LONG)
    assert (status, reply["kind"], reply["complete"]) == (200, "undecided", False)


@pytest.mark.parametrize("ended_by", ["seconds", "stop"])
def test_a_child_that_does_not_listen_is_killed_and_replaced(children, ended_by, monkeypatch):
    process = warm_child(children)
    monkeypatch.setattr(isolation, "GRACE", 0.05)
    os.kill(process.pid, signal.SIGSTOP)
    control = SearchControl()
    if ended_by == "stop":
        threading.Timer(0.1, control.stop).start()
    reply = children.answer(QUICK | {"id": 5, "seconds": 0.01 if ended_by == "seconds" else None}, control)
    check_reply("dingo", reply)
    assert (reply["kind"], reply["id"]) == ("undecided", 5)
    assert process.returncode == -signal.SIGKILL and warm_child(children) is not process


def test_an_abandoned_child_gets_no_grace(children):
    process = warm_child(children)
    os.kill(process.pid, signal.SIGSTOP)
    threading.Timer(0.1, children.abandon).start()
    assert children.answer(QUICK, SearchControl())["kind"] == "undecided"
    assert process.returncode == -signal.SIGKILL


@pytest.mark.parametrize(("cause", "code"), [(signal.SIGKILL, "too-large"), (signal.SIGTERM, "internal")])
def test_a_child_that_dies_costs_one_error(children, cause, code):
    threading.Timer(0.2, warm_child(children).send_signal, [cause]).start()
    assert guarded(LONG, lambda: children.answer(LONG, SearchControl()))["error"]["code"] == code
    warm_child(children)


def test_a_child_ends_with_its_parents_pipe(children):
    process = warm_child(children)
    process.stdin.close()
    assert process.wait(30) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="memory is capped on Linux only")
def test_a_question_that_needs_too_much_memory_is_given_up():
    capped = isolation.Children(100 << 20)
    options = {"players": 5, "max_card": 31}  # Two million states.
    hungry = {"op": "dingo", "game": "mistigri-add", "question": "lose_probability", "options": options}
    reply = guarded(hungry, lambda: capped.answer(hungry, SearchControl()))
    assert reply.get("kind") == "undecided" or reply["error"]["code"] == "too-large"
    assert capped.answer(QUICK, SearchControl())["exact"]
    capped.close()
