"""`calcula engine`, as a process."""

import io
import json
import os
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path
from time import sleep

import pytest
from paths import ROOT
from service_clients import CALCULA, ENDLESS, ENGLISH, POSITION, Engine

import calcula
from calcula.service import engine as service
from calcula.service.limits import ENGINE
from calcula.service.wire import MAX_BYTES, MAX_NESTING, MAX_VALUES

BEST = {"op": "best", "position": POSITION, "n": 1}
COUNT_FOR_EVER = {"op": "count", "position": ENDLESS}


@pytest.fixture(scope="module")
def engine():
    with Engine() as running:
        yield running


def run(lines, *arguments):
    """The replies of an engine that is given all its input at once."""
    command = [*CALCULA, "engine", *arguments]
    done = subprocess.run(command, input=lines, capture_output=True, env=ENGLISH, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def as_lines(queries):
    return "".join(json.dumps(query) + "\n" for query in queries).encode()


@pytest.mark.parametrize("name", [1, 0, -2.5, "é\ud800", None, [1, {"a": True}], 2**70])
def test_any_id_is_echoed(engine, name):
    moves = [move.to_dict() for move in calcula.best_moves(calcula.Position(**POSITION), 1)]
    assert engine.ask(BEST | {"id": name}) == {"id": name, "moves": moves, "complete": True}


def test_a_whole_number_may_have_a_point(engine):
    assert engine.ask(BEST | {"n": 1.0}) == engine.ask(BEST)
    assert engine.ask(BEST | {"n": 1.5})["error"]["field"] == "n"


def nested(depth):
    return b"[" * depth + b"]" * depth


BROKEN = {
    "not JSON": (b"best please", None, "bad-json", "query"),
    "cut short": (b'{"id": 7, "op": "best", "position": {"rack": "12', 7, "bad-json", "position"),
    "id cut short": (b'{"id": 7', None, "bad-json", "id"),
    "two on a line": (b'{"id": 7, "op": "info"} {"id": 8}', 7, "bad-json", "query"),
    "not an object": (b"[1]", None, "bad-query", "query"),
    "Latin-1": (b'{"id": 7, "op": "parse", "text": "r\xe8gles"}', 7, "bad-json", "text"),
    "zero bytes": (b"\0\0\0", None, "bad-json", "query"),
    "NaN": (b'{"id": 7, "seconds": NaN}', 7, "bad-json", "seconds"),
    "infinite id": (b'{"id": 1e999}', None, "bad-json", "id"),
    "repeated key": (b'{"id": 7, "n": 1, "n": 2}', 7, "bad-json", "n"),
    "long number": (b'{"id": 7, "n": ' + b"9" * 5000 + b"}", 7, "too-large", "n"),
    "deep": (b'{"id": 7, "position": ' + nested(MAX_NESTING) + b"}", 7, "too-large", "position"),
    "very deep": (b'{"id": 7, "position": ' + nested(20_000) + b"}", 7, "too-large", "position"),
    "many values": (b'{"id": 7, "position": [' + b"[]," * MAX_VALUES + b"1]}", 7, "too-large", "position"),
    "oversize": (b'{"id": 7, "text": "' + b"." * (5 * MAX_BYTES) + b'"}', 7, "too-large", "text"),
    "no op": (b'{"id": 7}', 7, "bad-query", "op"),
    "unknown field": (b'{"id": 7, "op": "info", "x": 1}', 7, "bad-query", "x"),
    "wrong language": (b'{"id": 7, "op": "info", "lang": []}', 7, "bad-query", "lang"),
    "no target": (b'{"id": 7, "op": "stop"}', 7, "bad-query", "target"),
    "bad rack": (b'{"id": 7, "op": "best", "position": {"rack": "a"}}', 7, "bad-rack", "position.rack"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_line_gets_one_error_and_the_next_is_served(engine, case):
    line, name, code, field = BROKEN[case]
    engine.send(line)
    engine.send(BEST | {"id": "next"})
    reply = engine.read()
    assert (reply.get("id"), reply["error"]["code"], reply["error"]["field"]) == (name, code, field)
    assert engine.read()["id"] == "next"


@pytest.mark.parametrize("ending", [b"", b"\r"])
def test_the_limits_themselves_are_allowed(engine, ending):
    line = b'{"op": "info", "id": ' + nested(MAX_NESTING - 1)
    assert "versions" in engine.ask(line.ljust(MAX_BYTES - 1) + b"}" + ending)
    assert engine.ask(line.ljust(MAX_BYTES) + b"}" + ending)["error"]["code"] == "too-large"


def test_commas_in_a_text_are_no_values(engine):
    assert "versions" in engine.ask({"op": "info", "id": '\\",' * 2 * MAX_VALUES})


@pytest.mark.parametrize("searches", [1, ENGINE.searches + 2])
def test_long_searches_block_neither_queries_nor_stop(engine, searches):
    for name in range(searches):
        engine.send(COUNT_FOR_EVER | {"id": name})
    assert engine.ask(BEST | {"id": "quick"})["id"] == "quick"
    assert engine.ask({"op": "stop", "target": False}) == {"stopped": False}  # Which Python takes for 0.
    for name in reversed(range(searches)):
        engine.send({"id": "stop", "op": "stop", "target": name})
        replies = {reply["id"]: reply for reply in (engine.read(), engine.read())}
        assert replies["stop"]["stopped"] and replies[name]["complete"] is False
    assert engine.ask({"op": "stop", "target": 0}) == {"stopped": False}


@pytest.mark.parametrize("op", ["best", "hint", "bot", "advise"])
def test_a_stopped_query_gives_its_best_so_far(engine, op):
    thinking = (
        {"bot": "sim", "seconds": 1000} if op in ("bot", "advise") else {"max_score": 0, "min_digits": 9}
    )
    engine.send({"id": 1, "op": op, "position": ENDLESS, **thinking})
    engine.send({"id": 2, "op": "stop", "target": 1})
    reply = min(engine.read(), engine.read(), key=lambda reply: reply["id"])
    assert reply["complete"] is False
    if op == "bot":
        assert calcula.check_move(calcula.Position(**ENDLESS), reply["action"]).legal


def test_pending_queries_are_answered_at_the_end_of_input():
    queries = [COUNT_FOR_EVER | {"id": 0, "seconds": 0.5}, *[BEST | {"id": n} for n in range(1, 500)]]
    replies = run(b"\xef\xbb\xbf" + as_lines(queries).replace(b"\n", b"\r\n \n").rstrip())
    assert sorted(reply["id"] for reply in replies) == list(range(500))
    assert [reply["id"] for reply in replies if not reply["complete"]] == [0]


def test_every_query_of_a_jumble_gets_one_reply():
    chance = random.Random(1)
    kinds = [BEST, BEST, {"op": "best"}, COUNT_FOR_EVER | {"seconds": 0.025}, COUNT_FOR_EVER, {"op": "stop"}]
    queries = [chance.choice(kinds) | {"id": name} for name in range(200)]
    for query in queries:
        query |= {"target": query["id"] - chance.randrange(6)} if query["op"] == "stop" else {}
    queries += [{"id": 200 + name, "op": "stop", "target": name} for name in range(200)]
    assert sorted(reply["id"] for reply in run(as_lines(queries))) == list(range(400))


def test_a_client_may_write_all_its_queries_before_it_reads(engine):
    for name in range(2000):  # More than the pipes hold, each way.
        engine.send(BEST | {"id": name})
    assert sorted(engine.read()["id"] for _ in range(2000)) == list(range(2000))


def test_queries_that_load_libraries_may_overlap():
    game = calcula.Game.deal(seed=1).to_dict()
    queries = [
        {"op": "verify", "position": POSITION},
        {"op": "check", "position": POSITION, "move": "C5 across 9x2=18"},
        {"op": "bot", "game": game},
        {"op": "parse", "text": "3x?=21"},
        {"op": "act", "game": game, "action": "pass"},
        {"op": "info"},
    ]
    assert ["error" in reply for reply in run(as_lines(queries * 3))] == [False] * 18


def test_the_language_is_the_querys_or_else_the_engines():
    lines = as_lines([{"id": 1, "op": "best"}, {"id": 2, "op": "best", "lang": "en"}]) + b"{"
    first, second, third = (reply["error"]["message"] for reply in run(lines, "--lang", "fr"))
    assert ("manque" in first, second, "ligne 1" in third) == (True, "position is missing", True)


@pytest.mark.parametrize("input_closed", [False, True])
def test_ctrl_c_answers_what_is_pending(input_closed):
    with Engine() as engine:
        engine.send(COUNT_FOR_EVER | {"id": 1})
        engine.ask(BEST)
        if input_closed:
            engine.process.stdin.close()
        engine.process.send_signal(signal.SIGINT)
        assert engine.read()["complete"] is False
        assert (engine.process.wait(), engine.process.stderr.read()) == (130, b"")


@pytest.mark.parametrize("others", [[], [BEST]])
def test_a_closed_pipe_ends_the_searches_quietly(others):
    with Engine() as engine:
        engine.process.stdout.close()
        for query in (COUNT_FOR_EVER, *others):
            engine.send(query)
        engine.process.stdin.close()
        assert (engine.process.wait(), engine.process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("noticed_by", ["looking", "writing"])
def test_queries_that_nobody_will_read_are_not_started(monkeypatch, noticed_by):
    reader, writer = os.pipe()
    started, left = [], threading.Event()

    class Input(io.BytesIO):
        def readline(self, size):
            if not (line := super().readline(size)):
                os.close(reader)
                left.set()
            return line

    def answer(query, control):
        started.append(query["id"])
        left.wait()
        while noticed_by == "looking" and not control.stopped:
            sleep(0.001)
        return {"complete": True}

    monkeypatch.setattr("calcula.service.dispatcher.answer", answer)
    queries = [{"id": name, "op": "moves", "position": POSITION, "limit": 1000} for name in range(300)]
    with open(writer, "wb", buffering=0) as output, pytest.raises(BrokenPipeError):
        service.Engine(Input(as_lines(queries)), output, "en").run()
    assert 0 < len(started) < 100


def test_closing_only_the_input_loses_no_page():
    query = {"op": "moves", "position": {"rack": "123??"}, "limit": 1000}
    count = 2 * ENGINE.searches
    replies = run(as_lines([query | {"id": name} for name in range(count)]))
    pages = sorted((reply["id"], len(reply["moves"]), reply["complete"]) for reply in replies)
    assert pages == [(name, 1000, True) for name in range(count)]


def test_the_engine_loads_no_pydantic():
    code = "import sys, calcula.cli.service, calcula.service.engine; sys.exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0


def test_the_node_example_plays_a_whole_game(node):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    script = ROOT / "examples/whole-game.mjs"
    output = subprocess.check_output([node, script, "7"], env=ENGLISH | {"PATH": path}, text=True, timeout=60)
    *turns, result = output.splitlines()
    game = calcula.Game.deal(seed=7)
    for turn in turns:
        game = game.act(turn.partition(": ")[2].rpartition(" (")[0])
    assert game.over and result.startswith(f"Scores: {game.scores[0]} to {game.scores[1]}.")
