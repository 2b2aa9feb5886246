"""Other programs as entrants: calcula's own engine, and small ones that misbehave."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

import calcula
from calcula.solver.arena import engines
from calcula.solver.arena.terms import Terms

SHORT = {"digit_copies": 2, "joker_tiles": 2}
PYTHON = shlex.quote(sys.executable)
# It passes, and logs its queries. `fault` runs at its third, which is its second turn of a game.
ENGINE = """
import json, os, sys, time
for line in sys.stdin:
    query = json.loads(line)
    with open("log", "a") as log:
        print(json.dumps(query | {{"pid": os.getpid()}}), file=log)
    reply = {{"id": query["id"], "action": {{"pass": True}}}}
    if "seen" in query.get("position", ()):
        reply = {{"id": query["id"], "error": {{"message": "position has no 'seen'"}}}}
    if query["id"] == 3:
        {fault}
    print(json.dumps(reply), flush=True)
"""


@pytest.fixture(autouse=True)
def no_engine_outlives_its_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    for pid in {query["pid"] for query in logged()}:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def logged():
    return [json.loads(line) for line in Path("log").read_text().splitlines()] if Path("log").exists() else []


def engine(fault="pass", terms=""):
    Path("engine.py").write_text(ENGINE.format(fault=fault))
    return f"mine {terms} @ {PYTHON} -S engine.py"


def test_calculas_engine_plays_as_its_bot_does():
    rules = SHORT | {"open_bag": True}
    theirs = calcula.arena(f"equity @ {PYTHON} -m calcula engine", "easy", 4, rules=rules)
    assert theirs.mean_scores == calcula.arena("equity", "easy", 4, rules=rules).mean_scores


def test_an_engine_is_kept_between_games_and_told_its_budget():
    result = calcula.arena(engine(terms="seconds=0.5 threads=2"), "easy", 6, rules=SHORT, nodes=99)
    turns = [query for query in logged() if query["op"] == "bot"]
    assert (result.losses, len({query["pid"] for query in turns})) == (6, 2)  # One was its trial.
    told = {(query["bot"], query["seconds"], query["threads"], query.get("nodes")) for query in turns}
    assert told == {("mine", 0.5, 2, None)}


def test_an_engine_that_refuses_seen_is_sent_it_only_once():
    view = calcula.Position(rack="123", opponents=[5], seen=["?"])
    program = engines.EngineProcess(Terms.parse(engine()).command, 30)
    try:
        assert [program.action(view, {}) for _ in range(2)] == [{"pass": True}] * 2
    finally:
        program.close()
    assert ["seen" in query["position"] for query in logged()] == [True, False, False]


def test_an_engine_may_write_much_on_standard_error():
    assert calcula.arena(engine("sys.stderr.write('x' * 500_000); print()"), "easy", 2, rules=SHORT).complete


@pytest.mark.parametrize(
    ("fault", "code", "said"),
    [
        ("sys.exit('out of ideas')", "bot-crashed", "ended with status 1, after writing: out of ideas"),
        ("reply['error'] = {'message': '\\x1b[2Jno'}", "bot-crashed", "refused the query: \\x1b[2Jno"),
        ("print('thinking')", "bot-illegal", "wrote 'thinking', which is not a reply"),
        ("print('x' * 2_000_000, end='')", "bot-illegal", "which is not a reply"),
        ("reply['id'] = 1", "bot-illegal", "which is not a reply"),
        ("del reply['action']", "bot-illegal", "which is not a reply"),
        ("reply['action'] = 'T20 across 1+1=2'", "bot-illegal", "T20 across 1+1=2 is illegal"),
        ("reply['action'] = [7]", "bot-illegal", "chose an action that is refused"),
    ],
)
def test_an_engine_that_fails_is_named_with_what_it_saw(fault, code, said):
    with pytest.raises(calcula.BotError, match="in deal 0, at turn 3, the bot mine @ ") as caught:
        calcula.arena(engine(fault), "easy", 2, rules=SHORT)
    assert (caught.value.code, said in str(caught.value), bool(caught.value.view.rack)) == (code, True, True)


def test_an_engine_that_hangs_is_ended(monkeypatch):
    monkeypatch.setattr(engines, "_SECONDS_TO_QUIT", 0)
    with pytest.raises(calcula.BotError, match=r"did not answer within its timeout of 0\.5 s"):
        calcula.arena(engine("time.sleep(99)", "timeout=0.5"), "easy", 2, rules=SHORT)


def test_an_engines_fault_comes_back_from_another_process():
    with pytest.raises(calcula.BotError, match="ended with status 7"):
        calcula.arena(engine("sys.exit(7)"), "easy", 2, rules=SHORT, jobs=2)


def test_workers_end_an_engine_that_will_not_quit():
    stubborn = engine("import atexit; atexit.register(time.sleep, 99)")
    assert calcula.arena(stubborn, "easy", 4, rules=SHORT, jobs=2).losses == 4


def test_an_edited_engine_does_not_inherit_its_results():
    for games, terms in (2, ""), (4, "timeout=99"):
        assert calcula.arena(engine(terms=terms), "easy", games, rules=SHORT, out="out").complete
    with pytest.raises(calcula.FileError, match="has been edited"):
        calcula.arena(engine("0"), "easy", 6, rules=SHORT, out="out")
