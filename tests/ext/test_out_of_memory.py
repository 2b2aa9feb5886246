"""A kernel that runs out of memory raises, and the process goes on. Each case runs in a capped child."""

import json
import os
import subprocess
import sys
import weakref

import pytest
from service_clients import ENDLESS, ENGLISH, POSITION, TIMEOUT

from calcula.service import guard
from calcula.solver.dingo import asking

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS"),
    pytest.mark.skipif("libasan" in os.environ.get("LD_PRELOAD", ""), reason="the sanitizer maps terabytes"),
]

CAP = """
import os, resource

def leave_room(megabytes):
    with open("/proc/self/statm") as file:
        used = int(file.read().split()[0]) * resource.getpagesize()
    hard = resource.getrlimit(resource.RLIMIT_AS)[1]
    resource.setrlimit(resource.RLIMIT_AS, (used + int(megabytes * 2**20), hard))
"""

# Each cap makes a different allocation fail. They are tried in forks, which share the cost of the imports.
SWEEP = """
import numpy, signal
from calcula import *
from calcula.solver.dingo import ask

easy, endless, ending = map(Position.from_dict, {positions!r})
{warm_up}
for megabytes in {caps!r}:
    if not os.fork():
        signal.alarm(20)  # A fork that hangs must not outlive the test.
        leave_room(megabytes)
        try:
            outcome = {work}
        except (MemoryError, TooLargeError) as error:
            outcome = type(error).__name__
        leave_room(1000)
        print(outcome, best_moves(easy, 1)[0].score, flush=True)
        os._exit(0)
    assert os.wait()[1] == 0, f"the process died with {{megabytes}} MB to spare"
"""

ENDING = {
    "rules": {"cap": 99, "digit_copies": 3, "joker_tiles": 2},
    "board": ["1+96=97+3-40=60", "..2", "..+", "..51+44=95", "..=", ".29x3=87-1=86", "..7"],
    "rack": "02589",
    "jokers": ["F1", "I4"],
    "opponents": [1],
}


def run(code, *arguments, **options):
    command = [sys.executable, "-c", CAP + code, *arguments]
    # NumPy's own threads would make forking unsafe.
    environment = ENGLISH | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(
        command, capture_output=True, text=True, timeout=TIMEOUT, env=environment, **options
    )


def outcomes(work, caps, warm_up=""):
    """What an expression gives or raises with so many megabytes to spare, once for each of `caps`."""
    positions = [POSITION, ENDLESS, ENDING]
    child = run(SWEEP.format(positions=positions, warm_up=warm_up, caps=caps, work=work))
    assert (child.returncode, child.stderr) == (0, "")
    found, scores = zip(*[line.split() for line in child.stdout.splitlines()], strict=True)
    assert scores == ("729",) * len(caps)
    return list(found)


def test_the_endgame():
    work, warm_up = "solve_endgame(ending).complete", "solve_endgame(ending, nodes=1000)"
    assert outcomes(work, [0, 0.6, 1.3, 1.6, 2, 100], warm_up) == ["MemoryError"] * 5 + ["True"]


@pytest.mark.parametrize("threads", [1, 2, 8])
def test_the_best_moves(threads):
    # The smaller caps leave no room for a thread's stack, and the largest for only some of them.
    work = f"best_moves(endless, 10**6, threads={threads}).complete"
    assert outcomes(work, [0, 1, 3, 12, 24]) == ["MemoryError"] * 5


@pytest.mark.parametrize("threads", [1, 2])
def test_the_best_move_of_each_score(threads):
    work = f"best_moves(endless, 10**6, distinct='score', threads={threads}).complete"
    assert outcomes(work, [0, 0.5, 1]) == ["MemoryError"] * 3


@pytest.mark.parametrize("threads", [1, 2, 8])
def test_a_table(threads):
    assert outcomes(f"len(move_table(endless, threads={threads}))", [4, 12, 40]) == ["TooLargeError"] * 3


def test_a_table_blames_memory_and_not_max_bytes():
    child = run(
        f"import numpy; from calcula import *; leave_room(10); move_table(Position.from_dict({ENDLESS}))"
    )
    assert "TooLargeError: the table does not fit in memory" in child.stderr


def test_a_search_does_without_the_threads_that_cannot_start():
    work = "best_moves(easy, 50, threads=4) == best and (move_table(easy, threads=4) == table).all()"
    warm_up = "best, table = best_moves(easy, 50), move_table(easy)"
    assert outcomes(work, [6], warm_up) == ["True"]


def test_a_thread_with_room_for_its_stack_alone_does_not_hang():
    caps = [8 + step / 64 for step in range(128)]  # A stack is usually 8 MB.
    found = outcomes("best_moves(easy, threads=2) == best", caps, "best = best_moves(easy)")
    assert set(found) <= {"True", "MemoryError"}
    assert "True" in found


QUESTIONS = [
    ("mistigri-add", "lose_probability", {"players": 5}, {}),
    ("blackjack", "equilibrium", {}, {}),
    ("blackjack", "open_value", {"max_card": 19}, {}),
    ("rummy", "race", {}, {"hand": "2,5,9,18", "turns": 18}),
    ("poker", "mean_best_strength", {}, {}),
]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: " ".join(question[:2]))
def test_a_card_game_is_left_incomplete(question):
    warm_up = f"ask(*{question}, seconds=0.001)"
    assert outcomes(f"ask(*{question}).complete", [0.5, 1, 2, 3], warm_up) == ["False"] * 4


class Table:
    """Stands for what a solver holds."""


@pytest.mark.parametrize(
    ("module", "wording", "catch"),
    [(asking, "_undecided", asking._solve), (guard, "out_of_memory", guard.guarded)],
    ids=["a card game", "a service"],
)
def test_what_filled_the_memory_is_freed_before_the_reply_is_worded(monkeypatch, module, wording, catch):
    alive, still_alive, word = weakref.WeakSet(), [], getattr(module, wording)

    def work(*arguments):
        table = Table()
        alive.add(table)
        raise MemoryError

    monkeypatch.setattr(module, wording, lambda *given: still_alive.append(len(alive)) or word(*given))
    catch({}, work)
    assert still_alive == [0]


PROGRAM = """
import calcula.cli, calcula.operations, calcula.service.engine
leave_room({megabytes})
calcula.cli.main()
"""


def test_the_engine_replies_with_an_error_and_goes_on():
    queries = [
        {"id": 1, "op": "best", "position": ENDLESS, "n": 10**6},
        {"id": 2, "op": "best", "position": POSITION, "n": 1},
    ]
    child = run(PROGRAM.format(megabytes=60), "engine", input="\n".join(map(json.dumps, queries)) + "\n")
    assert (child.returncode, child.stderr) == (0, "")
    replies = {reply["id"]: reply for reply in map(json.loads, child.stdout.splitlines())}
    assert replies[1]["error"]["code"] == "too-large"
    assert "more memory" in replies[1]["error"]["message"]
    assert replies[2]["moves"][0]["score"] == 729


@pytest.mark.parametrize("megabytes", [30, 100])  # The kernel runs short, or else the making of the moves.
def test_the_command_line_names_the_cause(megabytes):
    arguments = "best", "-", "-n", "1000000", "--seconds", "2", "--json"
    child = run(PROGRAM.format(megabytes=megabytes), *arguments, input=json.dumps(ENDLESS))
    assert child.stderr == "calcula: the answer needs more memory than this query may use\n"
    assert (child.returncode, json.loads(child.stdout)["error"]["code"]) == (2, "too-large")
