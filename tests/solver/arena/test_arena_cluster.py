"""The arena on a real Dask cluster, on loopback."""

import json
import re
import shlex
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import calcula
from calcula.solver.arena import workers

distributed = pytest.importorskip("distributed")

SHORT = {"digit_copies": 2, "joker_tiles": 2}
# Plays as greedy does. The first to find the file `fuse` kills its own process or its worker, in mid-game.
MORTAL = """
import os, signal, calcula

class Mortal:
    def choose(self, view, seed):
        if view.board:
            try:
                os.unlink({fuse!r})
            except FileNotFoundError:
                pass
            else:
                os.kill(os.{victim}(), signal.SIGKILL)
        return calcula.make_bot("greedy").choose(view, seed)
"""


def local_cluster(size):
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    # Even with no dashboard, the scheduler serves health checks, by default on a fixed port.
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return distributed.LocalCluster(n_workers=size, threads_per_worker=3, scheduler_kwargs=quiet, **loopback)


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as made:
        yield made


def untimed(text):
    return re.sub(r'"(clocks|ms_per_move|longest_ms)": [][\d., e-]+', "", text)


def lines(path):
    return sorted(untimed(Path(path).read_text()).splitlines())


def test_a_cluster_gives_the_same_results_as_local_processes(cluster, run):
    arguments = "arena", "sim", "medium", "-n", 12, "--nodes", 20_000, "--rules", "A F=3", "--json"
    remote = run(*arguments, "--out", "remote", "--scheduler", cluster.scheduler_address)
    assert untimed(remote[1]) == untimed(run(*arguments, "--out", "local")[1])
    assert (remote[0], json.loads(remote[1])["games"], lines("remote")) == (0, 12, lines("local"))


def test_an_engine_plays_on_a_cluster(cluster):
    engine = f"medium @ {shlex.quote(sys.executable)} -m calcula engine"
    remote = calcula.arena(engine, "easy", 2, rules=SHORT, scheduler=cluster.scheduler_address)
    assert remote.mean_scores == calcula.arena("medium", "easy", 2, rules=SHORT).mean_scores


@pytest.mark.parametrize(("victim", "workers_lost"), [("getpid", 0), ("getppid", 1)])
def test_a_killed_process_costs_no_game(cluster, tmp_path, victim, workers_lost):
    fuse, source = tmp_path / "fuse", tmp_path / "mortal.py"
    source.write_text(MORTAL.format(fuse=str(fuse), victim=victim))
    bot = f"{source}:Mortal"
    local = calcula.arena(bot, "easy", 60, rules=SHORT, out=tmp_path / "local")

    def progress(result):
        source.unlink(missing_ok=True)  # The workers need no copy of the bot's file.
        if result.games == 0:
            fuse.touch()

    with distributed.Client(cluster) as client:
        before = set(client.nthreads())
        remote = calcula.arena(
            bot, "easy", 60, rules=SHORT, out=tmp_path / "remote", scheduler=client, progress=progress
        )
        assert not fuse.exists() and len(before - set(client.nthreads())) == workers_lost
    assert (remote, lines(tmp_path / "remote")) == (local, lines(tmp_path / "local"))


def test_a_bot_that_always_ends_its_process_stops_the_run(cluster, run):
    write({"own.py": bot_that("import os; os._exit(1)")})
    status, _, err = run("arena", "easy", "own.py:Bot", "-n", 2, "--scheduler", cluster.scheduler_address)
    assert (status, "a worker process died" in err) == (2, True)


def test_a_bots_fault_comes_back_from_the_cluster(cluster, run):
    Path("own.py").write_text("class Own:\n    def choose(self, view, seed):\n        return {}[3]\n")
    status, _, err = run(
        "arena", "easy", "own.py:Own", "--scheduler", cluster.scheduler_address, "--lang", "fr"
    )
    assert (status, "a échoué sur KeyError: 3" in err, "chevalet : " in err) == (2, True, True)


@pytest.fixture(params=["here", "cluster"])
def where(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    address = request.getfixturevalue("cluster").scheduler_address if request.param == "cluster" else None
    return {"scheduler": address, "rules": SHORT}


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


PLAYS = "import calcula\nact = calcula.make_bot('greedy').choose\n"
PASSES = "def act(view, seed):\n    return 'pass'\n"


def bot_that(imports):
    lines = "import importlib", "class Bot:", " def choose(self, view, seed):", f"  {imports}"
    return "\n".join([*lines, "  return act(view, seed)"])


@pytest.mark.parametrize("name", ["mine.py:Bot", "mine:Bot"])
@pytest.mark.parametrize(
    ("imports", "edited"),
    [
        ("from helper import act", "helper.py"),
        ("from kit import act", "kit/deep.py"),
        ("from plain.deep import act", "plain/deep.py"),
        ("act = importlib.import_module('hel' + 'per').act", "helper.py"),
    ],
)
def test_an_edited_module_plays_and_is_noticed(where, name, imports, edited):
    write({"mine.py": bot_that(imports), "kit/__init__.py": "from .deep import act", edited: PASSES})
    assert calcula.arena(name, "easy", 2, out="out", **where).wins == 0
    write({edited: PLAYS})
    assert calcula.arena(name, "greedy", 2, **where).mean_scores[0] > 0
    with pytest.raises(calcula.FileError, match="has been edited"):
        calcula.arena(name, "easy", 4, out="out", **where)


def test_two_bots_each_have_their_own_helper(where):
    bot = bot_that("from helper import act")
    write({"a/bot.py": bot, "a/helper.py": PLAYS, "b/bot.py": bot, "b/helper.py": PASSES})
    assert calcula.arena("a/bot.py:Bot", "b/bot.py:Bot", 4, out="out", **where).wins == 4
    write({"a/unrelated.py": ""})
    assert calcula.arena("a/bot.py:Bot", "b/bot.py:Bot", 6, out="out", **where).wins == 6
    assert "helper" not in sys.modules


SEEDER = """
import random, time, numpy, calcula

class Bot:
    def choose(self, view, seed):
        random.seed(seed)
        numpy.random.seed(seed % 2**32)
        time.sleep(0.001)
        moves = calcula.best_moves(view, n=9) or ["pass"]
        return moves[(random.randrange(99) + numpy.random.randint(99)) % len(moves)]
"""


def test_threads_do_not_share_a_global_seed(cluster, tmp_path):
    write({tmp_path / "seeder.py": SEEDER})
    match = f"{tmp_path}/seeder.py:Bot", "easy", 16
    remote = calcula.arena(*match, rules=SHORT, scheduler=cluster.scheduler_address)
    assert remote == calcula.arena(*match, rules=SHORT)


@pytest.mark.parametrize("base", ["Exception", "BaseException"])
def test_an_exception_that_cannot_be_pickled_is_the_bots_fault(where, base):
    odd = f"import threading\nclass Odd({base}):\n def __init__(self, a, b):\n  self.a = threading.Lock()\n"
    write({"mine.py": odd + bot_that("raise Odd(1, 2)")})
    with pytest.raises(calcula.BotError, match="crashed with Odd") as caught:
        calcula.arena("mine.py:Bot", "easy", 2, **where)
    assert caught.value.view.rack


SCRIPT = """
import functools, random, sys, calcula, helper
from random import choice

@functools.cache
def width():
    return helper.WIDTH

class Bot:
    def choose(self, view, seed):
        random.seed(seed)
        return choice(calcula.best_moves(view, n=width()) or ["pass"]) if MOOD in {"keen", "bold"} else "pass"

def match(games=4, **where):
    return calcula.arena(Bot(), "easy", games, rules={"digit_copies": 2}, **where)

MOOD = "keen"
if len(sys.argv) > 1:
    assert match(out="out") == match(jobs=2) == match(scheduler=sys.argv[1])
    MOOD = "idle"
    assert match(scheduler=sys.argv[1]).wins == 0
else:
    assert match(6, out="out").complete
print("done")
"""


def test_a_bot_of_a_script_without_a_guard_plays_anywhere_and_resumes(cluster, tmp_path):
    write({tmp_path / "script.py": SCRIPT, tmp_path / "helper.py": "WIDTH = 5"})
    for arguments in [cluster.scheduler_address], []:
        command = [sys.executable, "script.py", *arguments]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert ended.stdout == "done\n", ended.stderr


def test_a_worker_of_another_release_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("calcula.board.version.VERSION", "0.0")
    with pytest.raises(calcula.ClusterError, match="a worker has calcula"):
        calcula.arena("easy", "easy", 2, scheduler=cluster.scheduler_address)


def test_a_scheduler_that_goes_away_costs_no_finished_game(tmp_path):
    def progress(result):
        if result.games == 4:
            doomed.close()

    with local_cluster(1) as doomed, pytest.raises(calcula.ClusterError):
        address = doomed.scheduler_address
        calcula.arena("easy", "easy", 2000, out=tmp_path / "out", scheduler=address, progress=progress)
    assert len(lines(tmp_path / "out")) >= 3


def test_a_scheduler_that_does_not_answer(run, monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        status, _, err = run(
            "arena", "easy", "easy", "--scheduler", f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        )
    assert (status, "the Dask cluster failed" in err) == (2, True)
    assert "scheduler must be" in run("arena", "easy", "easy", "--scheduler", "")[2]


def test_without_dask_the_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install '.[dask]'" in run("arena", "easy", "easy", "--scheduler", "unused")[2]
