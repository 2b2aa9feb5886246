"""Calcula as a PettingZoo environment."""

from itertools import count

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from calcula import Game, IllegalMoveError, QueryError, Rules, RulesError, make_bot
from calcula.envs import calcula_env

# PettingZoo advises against a dictionary of observation and mask, except in its own games, which all use one.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        (None, 2),
        ({"size": 9, "algebraic": True, "parentheses": True, "rack_size": 4}, 1),
        ("open_bag sign_rack=3 directions=all free_start cap=99 size=8", 6),
        (Rules(digit_copies=300, size=6, directions="diagonal", rack_size=9), 3),
    ],
)
def test_pettingzoo_accepts_it(rules, players):
    api_test(calcula_env(rules, players), num_cycles=100)
    seed_test(lambda: calcula_env(rules, players), num_cycles=20)


def test_a_bot_plays_the_seeds_game_and_beats_random_steps():
    env, bot, paid = calcula_env("size=9"), make_bot("greedy"), {}
    env.reset(seed=4)
    env.action_space("player_0").seed(1)
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        if over:
            paid[agent] = reward
            env.step(None)
        elif agent == "player_0":
            env.step(env.action_space(agent).sample(seen["action_mask"]))
        else:
            for step in env.steps_of(bot.choose(env.game.view(), seed=0)):
                env.step(step)
    assert paid == {"player_0": -1, "player_1": 1}
    assert Game.from_dict(env.game.to_dict()) == env.game and env.game.seed == 4


def test_deals_that_look_alike_give_the_same_observation():
    env, first = calcula_env("rack_size=3 size=5"), {}
    for seed in count():
        env.reset(seed=seed)
        racks, seen = first.setdefault(env.game.racks[0], (env.game.racks, env.observe("player_0")))
        if racks != env.game.racks:
            break
    assert all(np.array_equal(seen[key], value) for key, value in env.observe("player_0").items())


def test_only_the_mover_sees_the_turn_so_far():
    env = calcula_env({"cap": 999})
    env.reset(seed=4)
    waiting, seen = env.observe("player_1"), [env.observe("player_0")["observation"].tobytes()]
    for step in env.steps_of("pass 13")[:-1]:
        env.step(step)
        seen.append(env.observe("player_0")["observation"].tobytes())
        assert np.array_equal(env.observe("player_1")["observation"], waiting["observation"])
    assert len(set(seen)) == 4 and not waiting["action_mask"].any()
    assert env.render().endswith("pass; exchange 1; exchange 3")


def test_each_step_has_a_name_of_its_own():
    env = calcula_env("size=5 directions=all")
    names = [env.action_of(number) for number in range(env.action_space("player_0").n)]
    assert len(set(names)) == len(names) == 57 + 5 * 25
    assert [names[number] for number in (0, 1, 2, 18, 19, 29, 45, 46, 57, 83, -1)] == [
        *("done", "pass", "lay 0", "lay =", "lay ?0", "exchange 0", "exchange )", "draw 0", "swap A1"),
        *("start B1 across", "start E5 down-left"),
    ]


def test_bad_input_is_refused():
    with pytest.raises(RulesError, match="no game can be played"):
        calcula_env("rack_size=2")
    with pytest.raises(QueryError, match="players"):
        calcula_env(players=7)
    env = calcula_env()
    with pytest.raises(QueryError, match="reset"):
        env.steps_of("pass")
    env.reset(seed=4)
    with pytest.raises(QueryError, match="action"):
        env.action_of(1257)
    with pytest.raises(QueryError, match="mask"):
        env.step(0)
    for action in ("A1 across 1+1=3", "pass; draw 9"):
        with pytest.raises(IllegalMoveError):
            env.steps_of(action)
    assert env.steps == ()
