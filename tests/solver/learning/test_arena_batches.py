"""An arena's kept games load as the steps that the environment would take."""

import json
import subprocess
import sys
from dataclasses import fields
from itertools import count

import numpy as np
import pytest

import calcula
from calcula.envs import ArenaBatch, arena_batches
from calcula.solver.arena import workers

SHORT = {"digit_copies": 3, "joker_tiles": 4}


def keep(path, *bots, rules=SHORT, games=6):
    calcula.arena(bots[0], bots[1:], games, rules=rules, out=path, keep=True)
    return path


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    return keep(tmp_path_factory.mktemp("kept") / "games.jsonl", "greedy", "easy")


def columns(batches):
    batches = list(batches)
    names = [field.name for field in fields(ArenaBatch) if getattr(batches[0], field.name) is not None]
    return {name: np.concatenate([getattr(batch, name) for batch in batches]).tolist() for name in names}


def edited(kept, path, edit):
    """A copy in which the last game has been changed."""
    *lines, last = kept.read_text().splitlines()
    edit((deal := json.loads(last))["games"][-1]["game"])
    path.write_text("\n".join([*lines, json.dumps(deal), ""]))
    return path


@pytest.mark.parametrize(
    ("bots", "rules"),
    [
        (["greedy", "easy"], SHORT),
        (["greedy"], SHORT | {"sign_rack": 3}),
        (["equity", "easy", "greedy"], SHORT | {"open_bag": True, "rack_size": 4}),
    ],
)
def test_the_rows_replay_in_the_environment(tmp_path, bots, rules):
    pytest.importorskip("pettingzoo")
    path = keep(tmp_path / "games", *bots, rules=rules, games=len(bots))
    [batch] = arena_batches(path, masks=True)
    env = calcula.envs.calcula_env(rules, len(bots))
    for number, game in enumerate(calcula.arena_games(path)):
        env.reset(seed=game.record["seed"])
        rows = np.flatnonzero(batch.games == number)
        for row in rows:
            seen = env.last()[0]
            assert env.agent_selection == env.possible_agents[batch.seats[row]]
            assert batch.turns[row] == len(env.unwrapped.game.history)
            assert (seen["observation"] == batch.observations[row]).all()
            assert (seen["action_mask"] == batch.masks[row]).all()
            env.step(batch.actions[row])
        assert env.unwrapped.game == game.replay()
        assert batch.outcomes[rows].tolist() == [
            env.rewards[env.possible_agents[s]] for s in batch.seats[rows]
        ]


def test_batches_are_full_and_their_size_changes_no_row(kept):
    [whole] = arena_batches(kept, batch_size=10**6)
    assert whole.masks is None
    for size in (7, len(whole) - 1, len(whole)):
        *full, last = batches = list(arena_batches(kept, batch_size=size))
        assert all(len(batch) == size for batch in full) and 0 < len(last) <= size
        assert columns(batches) == columns([whole])


def test_games_are_numbered_through_the_files(kept, tmp_path):
    (unplayed := tmp_path / "unplayed").write_text(kept.read_text().splitlines(keepends=True)[0])
    assert list(arena_batches(unplayed)) == []
    assert sorted(set(columns(arena_batches(iter([unplayed, kept, str(kept)])))["games"])) == [*range(12)]


def test_local_processes_give_the_same_rows(kept):
    assert columns(arena_batches([kept] * 2, jobs=2)) == columns(arena_batches([kept] * 2))


@pytest.mark.slow
def test_a_cluster_gives_the_same_rows_and_errors(kept, tmp_path):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(2, threads_per_worker=2, scheduler_kwargs=quiet, **loopback) as cluster:
        address = cluster.scheduler_address
        expected = columns(arena_batches([kept] * 4, masks=True))
        assert columns(arena_batches([kept] * 4, masks=True, scheduler=address)) == expected
        damaged = edited(kept, tmp_path / "damaged", lambda game: game["history"].pop())
        with pytest.raises(calcula.FileError, match="deal 2 of"):
            list(arena_batches(damaged, scheduler=address))


def test_workers_read_only_a_little_ahead_and_a_fault_waits_its_turn():
    taken = count()

    def tasks():
        while (number := next(taken)) < 100:
            yield -number
        calcula.Game.deal(players=0)

    results = workers.in_order(abs, tasks(), 2, None)
    assert next(results) == 0
    assert next(taken) == 8
    assert [next(results) for _ in range(98)] == [*range(1, 8), *range(9, 100)]
    with pytest.raises(calcula.QueryError, match="players"):
        next(results)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda game: game["history"].pop(), "does not end with the totals"),
        (lambda game: game["history"][0].update(score=-1), "turn 1 of the game does not replay"),
        (lambda game: game["rules"].update(turn_seconds=9), "rules or number of players differ"),
        (lambda game: game.pop("seed"), "seed is missing"),
    ],
)
def test_a_damaged_game_is_named(kept, tmp_path, edit, cause):
    with pytest.raises(calcula.FileError, match=f"deal 2 of .*damaged.*{cause}"):
        list(arena_batches(edited(kept, tmp_path / "damaged", edit)))


def test_a_wrong_file_is_refused_before_any_batch(kept, tmp_path):
    calcula.arena("greedy", "easy", 2, rules=SHORT, out=tmp_path / "totals")
    (tmp_path / "text").write_text("rack: 123\n")
    for path, cause in [
        (tmp_path / "totals", "did not keep the games"),
        (tmp_path / "text", "something other than an arena's results"),
        (tmp_path / "absent", "absent"),
        (keep(tmp_path / "capped", "greedy", "easy", rules=SHORT | {"cap": 99}, games=2), "capped.* differ"),
        (keep(tmp_path / "alone", "greedy", games=1), "alone.* differ"),
    ]:
        with pytest.raises(calcula.FileError, match=cause):
            arena_batches([kept, path])


@pytest.mark.parametrize(
    "wrong", [{"paths": []}, {"paths": 3}, {"paths": [3]}, {"batch_size": 0}, {"jobs": 0}, {"masks": "yes"}]
)
def test_a_wrong_argument_is_named(kept, wrong):
    with pytest.raises(calcula.QueryError, match=f"{next(iter(wrong))} must be"):
        arena_batches(**{"paths": kept} | wrong)


def test_it_needs_no_pettingzoo(kept):
    script = (
        "import sys; sys.modules.update(pettingzoo=None, gymnasium=None)\n"
        "from calcula.envs import arena_batches\n"
        "print(len(next(arena_batches(sys.argv[1], batch_size=5, masks=True))))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, kept], text=True) == "5\n"
