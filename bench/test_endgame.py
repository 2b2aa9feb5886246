"""What two seconds prove at the moment the bag empties in `equity`'s games against itself.

Times are the process's own processor time, so that other work on the machine counts for little.
"""

import signal
from statistics import median
from time import process_time

from report import duration

import calcula
from calcula import Game
from calcula.solver.bots.arguments import DEFAULT_NODES

SEEDS = range(5_000_000, 5_000_300)
SECONDS = 2
SIGNAL_DELAY = 0.05  # The kernel runs signal handlers this often.


def endgames():
    bot = calcula.make_bot("equity")
    for seed in SEEDS:
        game = Game.deal(seed=seed)
        while not game.over and game.bag_size:
            game = game.act(bot.choose(game.view(), len(game.history)))
        if not game.over:
            yield game.view()


def solve_in_time(position):
    control = calcula.SearchControl()
    handler = signal.signal(signal.SIGPROF, lambda *_: control.stop())
    start = process_time()
    signal.setitimer(signal.ITIMER_PROF, SECONDS - SIGNAL_DELAY)
    try:
        return calcula.solve_endgame(position, control=control), process_time() - start
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)


def share(flags):
    return f"**{sum(flags) / len(flags):.1%}** ({sum(flags)} of {len(flags)})"


def test_endgames(report):
    positions = list(endgames())
    quick = [calcula.solve_endgame(position, nodes=DEFAULT_NODES) for position in positions]
    long, times = zip(*map(solve_in_time, positions), strict=True)
    for budget, found in ((f"{DEFAULT_NODES:,} nodes, `sim`'s default", quick), (f"{SECONDS} s", long)):
        row = {
            "budget": budget,
            "outcome proved": share([endgame.outcome is not None for endgame in found]),
            "margin proved": share([endgame.complete for endgame in found]),
            "margin right, where known": share(
                [
                    ours.margin == exact.margin
                    for ours, exact in zip(found, long, strict=True)
                    if exact.complete
                ]
            )
            if found is quick
            else "",
        }
        report.add("endgames", row)
    report.add(
        "endgame times",
        {
            "median": duration(median(times)),
            "nine in ten": duration(sorted(times)[len(times) * 9 // 10]),
            "longest": duration(max(times)),
        },
    )
    assert all(ours.outcome in (None, exact.outcome) for ours, exact in zip(quick, long, strict=True))
    assert all(endgame.outcome for endgame in long)
    assert sum(endgame.complete for endgame in long) >= 0.95 * len(long)
