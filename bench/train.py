"""Trains the evaluation of `equity` and `sim` by self-play, from nothing. `make train` runs this.

Each generation plays games with the newest network, then learns from the latest generations' games.
Progress is kept in --folder, and a run that was stopped goes on from there.
"""

from __future__ import annotations

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from time import perf_counter

import numpy as np
from training.games import Records, joined, play_games
from training.learner import BATCH, Learner, Model

from calcula.ext.bots.network import LAYERS
from calcula.solver.bots.equity import WEIGHTS

GENERATIONS = 36
GAMES_A_TASK = 100
FIRST_SEED = 10**9  # Far from the seeds of any match that measures the result.
PASSES = 8  # How often a row is learnt from, on average, while it is among the latest.


def schedule(generation: int, generations: int) -> tuple[int, int, float]:
    """The games to play, the turns in a hundred that explore, and the rate of learning."""
    progress = generation / generations
    return min(2000, 400 + 200 * generation), 8 if progress < 0.6 else 3, 1.5e-3 * (1 - progress) + 1e-4


def train(folder: Path, generations: int, jobs: int) -> bytes:
    folder.mkdir(parents=True, exist_ok=True)
    rng, saved = np.random.default_rng(0), folder / "learner.pickle"
    done, learner = pickle.loads(saved.read_bytes()) if saved.exists() else (0, None)
    # The untrained network sees no difference between boards, so the first games go to the highest score.
    model = learner.average if learner else Model.untrained(rng, np.zeros(LAYERS[0], np.float32))
    played = [Records(**np.load(folder / f"{generation}.npz")) for generation in range(done)]
    with ProcessPoolExecutor(jobs) as pool:
        for generation in range(done, generations):
            games, exploration, rate = schedule(generation, generations)
            started, first = perf_counter(), FIRST_SEED + 10**5 * generation
            tasks = [range(seed, seed + GAMES_A_TASK) for seed in range(first, first + games, GAMES_A_TASK)]
            played.append(
                joined(list(pool.map(play_games, repeat(model.to_bytes()), tasks, repeat(exploration))))
            )
            np.savez(folder / f"{generation}.npz", **played[-1]._asdict())
            learner = learner or Learner(rng, played[-1])
            error, rows, playing = (
                learner.brier_score(played[-1]),
                len(played[-1].lead),
                perf_counter() - started,
            )
            latest = joined(played[len(played) // 3 :])
            for _ in range(PASSES * rows // BATCH):
                learner.learn(latest, rate)
            model = learner.average
            saved.write_bytes(pickle.dumps((generation + 1, learner)))
            (folder / f"{generation}.bin").write_bytes(model.to_bytes())
            print(
                f"generation {generation}: {rows // 2:,} turns in {playing:.0f} s, Brier score {error:.4f};"
                f" learnt in {perf_counter() - started - playing:.0f} s",
                flush=True,
            )
    return model.to_bytes()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/training"))
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--jobs", type=int, default=2, help="processes that play")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    arguments.out.write_bytes(train(arguments.folder, arguments.generations, arguments.jobs))
