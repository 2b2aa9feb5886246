"""Trains the evaluation of `equity` and `sim` by self-play, from nothing. `make train` runs this.

Each generation plays arenas with the newest network, then learns from the latest generations' kept games.
The network for low caps goes on from the standard one. Progress is kept in --folder, and a run that was
stopped goes on from there.
"""

from __future__ import annotations

import argparse
import pickle
import shutil
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np
from training.games import GAMES_AN_ARENA, play_arena, read_games
from training.learner import BATCH, Learner, Model

from calcula.ext.bots.network import LAYERS
from calcula.solver.bots.equity import WEIGHTS
from calcula.solver.learning.evaluation_rows import joined

PASSES = 8  # How often a row is learnt from, on average, while it is among the latest.


class Stage(NamedTuple):
    family: str
    generations: int
    first_seed: int  # Far from the seeds of any match that measures the result.
    fewest_games: int  # In the first generation. There are more in each after it, up to...
    most_games: int
    exploration: int  # Turns in a hundred, until the last generations.
    rate: float  # Of learning, at first.

    def seeds(self, generation: int) -> range:
        """One for each arena."""
        first = self.first_seed + 10**5 * generation
        games = min(self.most_games, self.fewest_games + 200 * generation)
        return range(first, first + games // GAMES_AN_ARENA)


STAGES = (
    Stage("standard", 36, 10**9, 400, 2000, 8, 1.5e-3),
    Stage("capped", 12, 2 * 10**9, 5000, 5000, 3, 1e-3),
)


def train(stage: Stage, learner: Learner | None, folder: Path, pool: Executor, jobs: int) -> Learner:
    folder.mkdir(parents=True, exist_ok=True)
    rng, saved = np.random.default_rng(0), folder / "learner.pickle"
    done, learner = pickle.loads(saved.read_bytes()) if saved.exists() else (0, learner)
    recent = range(done // 3, done) if done < stage.generations else ()
    played = {generation: read_games(folder / str(generation), jobs) for generation in recent}
    for generation in range(done, stage.generations):
        started, progress = perf_counter(), generation / stage.generations
        # An untrained network sees no difference between boards, so the first games go to the highest score.
        model = learner.average if learner else Model.untrained(rng, np.zeros(LAYERS[0], np.float32))
        exploration = stage.exploration if progress < 0.6 else min(stage.exploration, 3)
        games = folder / str(generation)
        shutil.rmtree(games, ignore_errors=True)  # A run may have been stopped in this generation.
        games.mkdir()
        play = partial(play_arena, model.to_bytes(), stage.family, exploration, games)
        list(pool.map(play, stage.seeds(generation)))
        played[generation] = fresh = read_games(games, jobs)
        played = {number: rows for number, rows in played.items() if number >= (generation + 1) // 3}
        learner = learner or Learner(rng, fresh)
        error, latest = learner.brier_score(fresh), joined(list(played.values()))
        for _ in range(PASSES * len(fresh.lead) // BATCH):
            learner.learn(latest, stage.rate * (1 - progress) + 1e-4)
        saved.write_bytes(pickle.dumps((generation + 1, learner)))
        print(
            f"{stage.family}, generation {generation}: {len(fresh.lead) // 2:,} turns,"
            f" Brier score {error:.4f}, {perf_counter() - started:.0f} s",
            flush=True,
        )
    return learner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/training"))
    parser.add_argument("--jobs", type=int, default=2, help="processes that play and read games")
    parser.add_argument("--out", type=Path, help="a folder for the weights, in place of the package's files")
    parser.add_argument(
        "--generations", type=int, nargs="+", metavar="N", help="of each stage that is to run"
    )
    arguments, learner = parser.parse_args(), None
    counts = arguments.generations or [stage.generations for stage in STAGES]
    if len(counts) > len(STAGES) or min(counts) < 1:
        parser.error(f"--generations takes at most {len(STAGES)} numbers, each 1 or more")
    if arguments.out:
        arguments.out.mkdir(parents=True, exist_ok=True)
    elif arguments.generations:
        parser.error("--generations needs --out, so that a trial does not replace the package's weights")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for stage, count in zip(STAGES, counts, strict=False):
            folder, file = arguments.folder / stage.family, WEIGHTS[stage.family]
            learner = train(stage._replace(generations=count), learner, folder, pool, arguments.jobs)
            (arguments.out / file.name if arguments.out else file).write_bytes(learner.average.to_bytes())


if __name__ == "__main__":
    main()
