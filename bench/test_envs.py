"""How many steps a second the learning environments take, with an observation and a mask at each."""

from random import Random
from time import process_time

import numpy as np
import pytest
from report import duration

from calcula.envs import calcula_env, dingo_env
from calcula.solver.dingo import GAMES

SECONDS = 2
RULES = ["", "cap=999", "L E=4", "algebraic parentheses"]


def measure(env, name, report):
    random, times, games = Random(0), [], 0
    env.reset(seed=0)
    while sum(times) < SECONDS:
        started = process_time()
        env.reset()
        while not env.terminations[env.agent_selection]:
            seen = env.last()[0]
            env.step(random.choice(np.flatnonzero(seen["action_mask"])))
            times.append((now := process_time()) - started)
            started = now
        games += 1
    report.add(
        "env-speed",
        {
            "environment": name,
            "actions": f"{len(seen['action_mask']):,}",
            "observation": f"{seen['observation'].size:,}",
            "steps a game": f"{len(times) / games:.0f}",
            "steps a second": f"{float(f'{len(times) / sum(times):.2g}'):,.0f}",
            "slowest step": duration(max(times)),
        },
    )
    return len(times) / sum(times)


@pytest.mark.parametrize("rules", RULES)
def test_calcula(rules, report):
    assert measure(calcula_env(rules), f"Calcula, `{rules}`" if rules else "Calcula", report) > 100


@pytest.mark.parametrize("game", GAMES)
def test_card_game(game, report):
    assert measure(dingo_env(game), f"`{game}`", report) > 2000
