"""The card games as PettingZoo environments."""

import re
import subprocess
import sys
import zlib

import numpy as np
import pytest
from paths import ROOT
from pettingzoo.test import api_test, seed_test

from calcula import CalculaError, QueryError
from calcula.envs import dingo_env
from calcula.solver.dingo import GAMES, Match
from calcula.solver.learning.rewards import rewards

# PettingZoo advises against a dictionary of observation and mask, except in its own games, which all use one.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")

LARGE = {
    "mistigri-add": {"players": 5, "max_card": 31, "zizanie": True},
    "memory": {"players": 4, "max_card": 23, "zizanie": True},
    "blackjack": {"players": 4, "max_card": 31},
    "rummy": {"players": 4, "variant": "hard"},
    "poker": {"players": 4, "tokens": 6},
    "countdown": {"players": 6},
    "cuckoo": {"players": 4},
}


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_accepts_it(game):
    api_test(dingo_env(game), num_cycles=200)
    seed_test(lambda: dingo_env(game), num_cycles=20)


@pytest.mark.parametrize("game", GAMES)
def test_the_mask_is_the_legal_actions_and_the_game_is_the_seeds(game):
    options = LARGE.get(game, {"players": 3})
    env, twin, paid = dingo_env(game, options), Match(game, options, 5), {}
    env.reset(seed=5)
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        assert env.observation_space(agent).contains(seen) and env.render()
        if over:
            paid[agent] = reward
            env.step(None)
            continue
        allowed = [env.action_of(number) for number in np.flatnonzero(seen["action_mask"])]
        assert agent == f"player_{twin.to_move}" and sorted(allowed, key=repr) == sorted(
            twin.actions, key=repr
        )
        assert not env.observe(f"player_{(twin.to_move + 1) % twin.players}")["action_mask"].any()
        action = twin.bot_action("random")
        env.step(*env.steps_of(action))
        twin.play(action)
    assert [seat for seat in range(twin.players) if paid[f"player_{seat}"] > 0] == list(twin.winners)
    assert sum(paid.values()) == pytest.approx(0)


def test_an_observation_holds_the_seats_own_hand_and_no_other():
    env, deck = dingo_env("rummy"), [*range(21), "S"]
    env.reset(seed=1)
    seen = []
    for order in (deck, [0, 20, *deck[2:20], 1, "S"]):
        env.match = Match("rummy", deck=order)
        seen.append([env.observe(agent)["observation"] for agent in env.agents])
    assert np.array_equal(seen[0][0], seen[1][0]) and not np.array_equal(seen[0][1], seen[1][1])
    assert list(np.flatnonzero(seen[0][0][env.layout["hand"]])) == [0, 2, 4, 6]
    assert list(np.flatnonzero(seen[0][1][env.layout["top"]])) == [8]


def test_seats_are_counted_from_the_one_that_looks():
    env = dingo_env("countdown", {"players": 4})
    env.reset(seed=1)
    seen = env.observe("player_3")["observation"]
    assert list(np.rint(36 * seen[env.layout["sizes"]])) == [5, 6, 5, 5]
    assert list(seen[env.layout["to_move"]]) == [0, 1, 0, 0]


def test_the_encodings_stay_as_trained_policies_know_them():
    checksum = 0
    for game in GAMES:
        env = dingo_env(game, {"players": 3})
        env.reset(seed=2)
        for _ in range(4):
            seen = env.last()[0]
            checksum = zlib.crc32(seen["observation"].tobytes() + seen["action_mask"].tobytes(), checksum)
            if not env.match.over:
                env.step(np.flatnonzero(seen["action_mask"])[-1])
    assert checksum == 3601326907


def test_a_game_that_is_won_at_the_deal_is_dealt_again():
    seed = next(seed for seed in range(100) if Match("rummy", seed=seed).over)
    env = dingo_env("rummy")
    env.reset(seed=seed)
    assert not any(env.terminations.values()) and env.last()[0]["action_mask"].any()


def test_a_mistake_is_refused_and_changes_nothing():
    env = dingo_env("blackjack")
    with pytest.raises(QueryError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    for action in (0, 2, -1, None, "draw", 1.5):
        with pytest.raises(QueryError):
            env.step(action)
    assert env.match.history == ()
    for arguments in (["chess"], ["rummy", {"players": 9}], ["poker", {"max_card": 8}]):
        with pytest.raises(CalculaError):
            dingo_env(*arguments)


def test_rewards():
    assert [rewards(2, winners, ()) for winners in ([1], [0, 1], [])] == [[-1, 1], [0, 0], [0, 0]]
    assert (rewards(3, [0], ()), rewards(3, [0, 2], ())) == ([1, -0.5, -0.5], [0.25, -0.5, 0.25])
    assert rewards(1, [0], [84]) == [84]


def test_the_example_learns_to_beat_random_play():
    printed = subprocess.check_output(
        [sys.executable, ROOT / "examples/learn_blackjack.py"], text=True, timeout=120
    )
    share, margin = map(float, re.findall(r"[\d.]+", printed))
    assert share - margin > 55


def test_without_pettingzoo_the_error_names_the_extra():
    code = "import sys; sys.modules['pettingzoo'] = None; import calcula.envs; calcula.envs.dingo_env"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert "calcula[rl]" in done.stderr
