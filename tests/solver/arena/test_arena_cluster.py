"""The arena on a real Dask cluster, on loopback."""

import json
import socket
import sys
from pathlib import Path

import pytest

import calcula
from calcula.solver.arena import workers

distributed = pytest.importorskip("distributed")

SHORT = {"digit_copies": 2, "joker_tiles": 2}
# Plays as greedy does. The first worker to find the file `fuse` is killed, in the middle of a game.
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
                os.kill(os.getpid(), signal.SIGKILL)
        return calcula.make_bot("greedy").choose(view, seed)
"""


def local_cluster(size):
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    # Even with no dashboard, the scheduler serves health checks, by default on a fixed port.
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return distributed.LocalCluster(n_workers=size, threads_per_worker=1, scheduler_kwargs=quiet, **loopback)


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as made:
        yield made


def lines(path):
    return sorted(Path(path).read_text().splitlines())


def test_a_cluster_gives_the_same_results_as_local_processes(cluster, run):
    arguments = "arena", "sim", "medium", "-n", 12, "--nodes", 20_000, "--rules", "A F=3", "--json"
    remote = run(*arguments, "--out", "remote", "--scheduler", cluster.scheduler_address)
    assert remote[:2] == run(*arguments, "--out", "local")[:2]
    assert (remote[0], json.loads(remote[1])["games"], lines("remote")) == (0, 12, lines("local"))


def test_a_killed_worker_costs_no_game(cluster, tmp_path):
    fuse, source = tmp_path / "fuse", tmp_path / "mortal.py"
    source.write_text(MORTAL.format(fuse=str(fuse)))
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
        assert not fuse.exists() and len(before - set(client.nthreads())) == 1
    assert (remote, lines(tmp_path / "remote")) == (local, lines(tmp_path / "local"))


def test_a_bots_fault_comes_back_from_the_cluster(cluster, run):
    Path("own.py").write_text("class Own:\n    def choose(self, view, seed):\n        return {}[3]\n")
    status, _, err = run(
        "arena", "easy", "own.py:Own", "--scheduler", cluster.scheduler_address, "--lang", "fr"
    )
    assert (status, "a échoué sur KeyError: 3" in err, "chevalet : " in err) == (2, True, True)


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
