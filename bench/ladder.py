"""Measures the levels in self-play and `companion` against them, and writes the manual's two tables.

It fails if a step of the ladder or a win rate is outside the band that the manual promises.
"""

from __future__ import annotations

import argparse
from statistics import median, quantiles

from report import Report

import calcula
from calcula.solver.skills import SKILLS

FIRST_SEED = 1_000_000  # The aims were tuned on seeds below 1,000.
STEPS = (1.2, 2.5)
WIN_RATES = (0.35, 0.65)
COMPANION_LEVELS = range(1, 9)


def finished(names: list[str], seed: int) -> calcula.Game:
    game, bots = calcula.Game.deal(seed=seed), [calcula.make_bot(name) for name in names]
    while (seat := game.to_move) is not None:
        game = game.act(bots[seat].choose(game.view(), 1000 * seed + len(game.history)))
    return game


def ladder(report: Report, games: int) -> list[str]:
    """Adds the table, and gives the steps that are uneven."""
    faults, below = [], None
    for name in [*[f"level-{level}" for level in SKILLS], "easy", "medium", "greedy"]:
        played = [finished([name, name], FIRST_SEED + number) for number in range(games)]
        low, middle, high = quantiles([total for game in played for total in game.scores])
        step = middle / below if below and name.startswith("level") else None
        if step and not STEPS[0] <= step <= STEPS[1]:
            faults.append(f"{name} scores {step:.2f} times as much as the level below")
        row = {
            "bot": f"`{name}`",
            "games": f"{games:,}",
            "median total": f"**{middle:,.0f}**",
            "middle half": f"{low:,.0f} to {high:,.0f}",
            "step": f"x{step:.2f}" if step else "",
        }
        report.add("ladder", row)
        below = middle
    return faults


def companion(report: Report, games: int) -> list[str]:
    """Adds the table, and gives the win rates that are lopsided. The seats alternate."""
    faults = []
    for level in COMPANION_LEVELS:
        names, totals = ["companion", f"level-{level}"], []
        for number in range(games):
            order = -1 if number % 2 else 1
            totals.append(finished(names[::order], FIRST_SEED + number).scores[::order])
        rate = sum([(ours > theirs) + (ours == theirs) / 2 for ours, theirs in totals]) / games
        if not WIN_RATES[0] <= rate <= WIN_RATES[1]:
            faults.append(f"companion wins {rate:.1%} against level-{level}")
        gap = median([abs(ours - theirs) / max(ours, theirs, 1) for ours, theirs in totals])
        row = {"against": f"`level-{level}`", "games": f"{games:,}", "`companion` wins": f"**{rate:.1%}**"}
        report.add("companion", row | {"median gap": f"{gap:.0%}"})
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each row")
    games, report = parser.parse_args().games, Report()
    faults = ladder(report, games) + companion(report, games)
    print(*map(report.markdown, report.tables), sep="\n\n")
    report.write_docs()
    if faults:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
