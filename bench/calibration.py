"""Checks the chances that the bots state against how their games end, and rewrites the manual's table.

A chance supposes that everyone plays as the bot does, so each bot plays against itself. With --fit,
it plays other deals, and prints better numbers for solver/bots/correction.py. Repeat that until they settle.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from report import Report

import calcula
from calcula.solver.bots import correction
from calcula.solver.bots.turn import Budget, Decision

FIRST_SEED = 20290000  # Used for neither training nor tuning.
FIRST_FITTED_SEED = 500000
NODES = 400_000


class Column(NamedTuple):
    bot: str
    games: int
    rules: str = ""
    players: int = 2


COLUMNS = {
    "`sim`": Column("sim", 1000),
    "`sim`, `cap=999`": Column("sim", 500, "cap=999"),
    "`equity`": Column("equity", 2000),
    "`cap=999`": Column("equity", 1000, "cap=999"),
    "`E=4 I=3`": Column("equity", 1000, "E=4 I=3"),
    "three players": Column("equity", 1000, players=3),
}
FITTED_ON = {"standard": Column("sim", 600), "capped": Column("sim", 300, "cap=999")}


class StatedTurn(NamedTuple):
    chance: float
    share: float  # The mover's, of the win.
    correction: correction.Correction | None  # If the chance came from a simulation.


def play(column: Column, seed: int) -> list[StatedTurn]:
    game, stated = calcula.Game.deal(calcula.Rules.parse(column.rules), column.players, seed), []
    while not game.over:
        view, nodes = game.view(), NODES if column.bot == "sim" else None
        advice = calcula.advise(view, column.bot, 1, nodes=nodes, seed=seed + len(stated))
        applied = correction.Correction.of(Decision(view, Budget())) if advice.kind == "simulation" else None
        stated.append((advice.choices[0].win, applied))
        game = game.act(advice.choices[0].action)
    winners = [seat for seat, total in enumerate(game.scores) if total == max(game.scores)]
    share = 1 if len(winners) == 1 else 0.5
    return [
        StatedTurn(chance, share * (turn % column.players in winners), applied)
        for turn, (chance, applied) in enumerate(stated)
    ]


def play_all(pool: ProcessPoolExecutor, column: Column, first_seed: int) -> list[list[StatedTurn]]:
    return list(pool.map(partial(play, column), range(first_seed, first_seed + column.games), chunksize=10))


def refitted(family: str, games: Iterable[list[StatedTurn]]) -> tuple[float, ...]:
    """Today's numbers, moved by a logistic regression on the error that they leave.

    No advantage may shrink, or actions that differ would be shown as equal.
    """
    turns = [
        (correction.log_odds(turn.chance), turn.share, turn.correction.terms(turn.chance))
        for game in games
        for turn in game
        if turn.correction and turn.correction.stage > correction.STAGES[0] and 0 < turn.chance < 1
    ]
    odds, shares, terms = map(np.array, zip(*turns, strict=True))
    numbers, stages = np.zeros(terms.shape[1]), len(correction.STAGES)
    # The curvature is never more than this, so that each step improves the fit.
    steps = 4 / (terms**2).sum(axis=0) / len(numbers)
    for _ in range(5000):
        numbers += steps * (terms.T @ (shares - 1 / (1 + np.exp(-odds - terms @ numbers))))
    today = np.array(correction.FITTED[family])
    gains = ((1 + today[:stages]) * (1 + numbers[:stages]) - 1).clip(0)
    return tuple(np.r_[gains, today[stages:] + numbers[stages:]].round(2).tolist())


def gaps(games: Iterable[list[StatedTurn]]) -> dict[int, tuple[float, float]]:
    """By tenth of the stated chance: the share won less that chance, and the 95% margin of this gap.

    The turns of a game share their luck, so the margin comes from the spread between games.
    """
    tenths: dict[int, dict[int, list[float]]] = {}
    for number, turns in enumerate(games):
        for chance, share, *_ in turns:
            tenths.setdefault(min(int(chance * 10), 9), {}).setdefault(number, []).append(share - chance)
    found = {}
    for tenth, by_game in tenths.items():
        count = sum(map(len, by_game.values()))
        gap = sum(map(sum, by_game.values())) / count
        squares = sum((sum(errors) - gap * len(errors)) ** 2 for errors in by_game.values())
        found[tenth] = gap, 1.96 * squares**0.5 / count
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    parser.add_argument("--fit", action="store_true", help="fit the correction of sim's chances")
    arguments = parser.parse_args()
    if arguments.fit:
        with ProcessPoolExecutor(arguments.jobs) as pool:
            for family, column in FITTED_ON.items():
                numbers = refitted(family, play_all(pool, column, FIRST_FITTED_SEED))
                print(f'"{family}": {numbers},', flush=True)
        return
    rows = [{"stated chance": f"{10 * tenth} to {10 * tenth + 10}%"} for tenth in range(10)]
    counts = {"stated chance": "games; turns"}
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for title, column in COLUMNS.items():
            games = play_all(pool, column, FIRST_SEED)
            counts[title] = f"{len(games):,}; {sum(map(len, games)):,}"
            for tenth, (gap, margin) in gaps(games).items():
                rows[tenth][title] = f"{100 * gap:+.1f} ± {100 * margin:.1f}"
            print(title, *[row.get(title) for row in rows], sep=" | ", flush=True)
    report = Report({"calibration": [*rows, counts]})
    print(report.markdown("calibration"))
    report.write_docs()


if __name__ == "__main__":
    main()
