"""Fits the equity bot's weights by self-play, and writes them to solver/bots/weights.py.

Each round plays games with the weights of the round before. At every turn, a dozen actions are played
out on the same samples of the unseen tiles, and ridge regression explains by their features how the outcomes
differ.
"""

from __future__ import annotations

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from calcula import Game, Rules
from calcula.ext.bots.equity import FEATURES
from calcula.solver.bots import equity
from calcula.solver.bots.actions import unpack
from calcula.solver.bots.arguments import MAX_NODES
from calcula.solver.bots.simulation import Runner
from calcula.solver.bots.turn import Budget, Decision

TARGET = Path(__file__).parents[1] / "solver" / "bots" / "weights.py"
FAMILIES = {"standard": Rules(), "capped": Rules(cap=999)}
FIRST_SEED = 9_000_000_000  # Far from the seeds that strength is measured on.
LEADERS, OTHERS, SAMPLES, PLIES = 6, 6, 3, 2
USUAL_SCORE = 1000
RIDGE = 1e-3


def observe(rules: Rules, weights: list[int], seed: int) -> NDArray[np.float64]:
    """One game's rows: an action's features, then its outcome, each less the mean for its turn."""
    game, rng, rows = Game.deal(rules, 2, seed), random.Random(seed), []
    while not game.over:
        decision = Decision(game.view(), Budget())
        decision.begin(MAX_NODES)
        ranked = list(equity.rank(decision, weights))
        rest = ranked[LEADERS:]
        actions = ranked[:LEADERS] + rng.sample(rest, min(OTHERS, len(rest)))
        runners = [Runner(action, 0) for action in actions]
        for _ in range(SAMPLES):
            outcomes = decision.situation.play_out(list(actions), seed, rng.getrandbits(32), PLIES)
            for runner, outcome in zip(runners, outcomes or (), strict=True):
                runner.record(*outcome)
        table = np.array(
            [[*decision.situation.features(r.action), r.total / SAMPLES - r.action.score] for r in runners]
        )
        # Scores span three orders of magnitude; unweighted, a few turns would decide everything.
        stakes = USUAL_SCORE + np.abs(table[:, -1]).mean()
        rows.append((table - table.mean(axis=0)) / stakes)
        game = game.act(unpack(decision.position, ranked[0]))
    return np.concatenate(rows)


def regress(rows: NDArray[np.float64]) -> list[int]:
    features, outcomes = rows[:, :-1], rows[:, -1]
    gram = features.T @ features
    weights = np.linalg.solve(gram + np.diag(RIDGE * gram.diagonal() + 1e-6), features.T @ outcomes)
    return [round(1000 * weight) for weight in weights]


def fit(rules: Rules, games: int, rounds: int, jobs: int | None) -> list[int]:
    weights, rows = [0] * len(FEATURES), []
    with ProcessPoolExecutor(jobs) as pool:
        for number in range(rounds):
            seeds = range(FIRST_SEED + number * games, FIRST_SEED + (number + 1) * games)
            rows.append(np.concatenate(list(pool.map(partial(observe, rules, weights), seeds, chunksize=10))))
            weights = regress(np.concatenate(rows[1:] or rows))  # The first round knew nothing.
            print(f"{rules}: round {number + 1} of {rounds}, {len(rows[-1])} actions", flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=250, help="in each round")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    lines = ['"""Written by bench/fit_equity.py. In thousandths of a point."""', "", "WEIGHTS = {"]
    for family, rules in FAMILIES.items():
        weights = fit(rules, arguments.games, arguments.rounds, arguments.jobs)
        entries = [f'        "{name}": {weight},' for name, weight in zip(FEATURES, weights, strict=True)]
        lines += [f'    "{family}": {{', *entries, "    },"]
    TARGET.write_text("\n".join([*lines, "}", ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
