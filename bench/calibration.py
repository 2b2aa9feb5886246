"""Checks the chances that the bots state against how their games end, and rewrites the manual's table.

A chance supposes that everyone plays as the bot does, so each bot plays against itself.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from report import Report

import calcula

FIRST_SEED = 20270000  # Used for neither training nor tuning.


class Column(NamedTuple):
    bot: str
    games: int
    rules: str = ""
    players: int = 2
    nodes: int | None = None


COLUMNS = {
    "`sim`": Column("sim", 1000, nodes=400_000),
    "`equity`": Column("equity", 2000),
    "`cap=999`": Column("equity", 1000, "cap=999"),
    "`E=4 I=3`": Column("equity", 1000, "E=4 I=3"),
    "three players": Column("equity", 1000, players=3),
}

Turn = tuple[float, float]  # The chance that the mover stated, and their share of the win.


def play(column: Column, seed: int) -> list[Turn]:
    game, chances = calcula.Game.deal(calcula.Rules.parse(column.rules), column.players, seed), []
    while not game.over:
        [best] = calcula.advise(
            game.view(), column.bot, 1, nodes=column.nodes, seed=seed + len(chances)
        ).choices
        chances.append(best.win)
        game = game.act(best.action)
    winners = [seat for seat, total in enumerate(game.scores) if total == max(game.scores)]
    share = 1 if len(winners) == 1 else 0.5
    return [(chance, share * (turn % column.players in winners)) for turn, chance in enumerate(chances)]


def gaps(games: Iterable[list[Turn]]) -> dict[int, tuple[float, float]]:
    """By tenth of the stated chance: the share won less that chance, and the 95% margin of this gap.

    The turns of a game share their luck, so the margin comes from the spread between games.
    """
    tenths: dict[int, dict[int, list[float]]] = {}
    for number, turns in enumerate(games):
        for chance, share in turns:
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
    rows = [{"stated chance": f"{10 * tenth} to {10 * tenth + 10}%"} for tenth in range(10)]
    counts = {"stated chance": "games; turns"}
    with ProcessPoolExecutor(parser.parse_args().jobs) as pool:
        for title, column in COLUMNS.items():
            seeds = range(FIRST_SEED, FIRST_SEED + column.games)
            games = list(pool.map(partial(play, column), seeds, chunksize=10))
            counts[title] = f"{len(games):,}; {sum(map(len, games)):,}"
            for tenth, (gap, margin) in gaps(games).items():
                rows[tenth][title] = f"{100 * gap:+.1f} ± {100 * margin:.1f}"
    report = Report({"calibration": [*rows, counts]})
    print(report.markdown("calibration"))
    report.write_docs()


if __name__ == "__main__":
    main()
