"""The working tree beside release 2052fd4: in one run, taking turns, each turn in a new process.

To add a row, add an entry to SEARCHES or STARTS. To ask for a gain, give the entry a `target`.
"""

import json
from statistics import geometric_mean
from time import perf_counter
from typing import NamedTuple

import pytest
from paths import EXAMPLES
from report import duration
from workloads import SPEED_SET, in_new_process, unseen_racks

ROUNDS = 21
# What noise alone may take from a ratio of times: over many cases, and on a single one.
MEAN_NOISE, CASE_NOISE = 0.93, 0.75
MEMORY_NOISE = 0.95


class Search(NamedTuple):
    """`work` is Python that is timed once for each `case`. It sees the public names and `self_play`."""

    work: str
    cases: list = SPEED_SET
    target: float = 1  # How many times faster than the release it must be, on average.
    in_release: str | None = None  # The same work, where the release has to do it with other calls.


SEARCHES = {
    "best move": Search("best_moves(Position.from_dict(case), 1, swaps=False)"),
    "best move, with swaps": Search("best_moves(Position.from_dict(case), 1)"),
    "ten best moves": Search("best_moves(Position.from_dict(case), 10, swaps=False)"),
    "`count_moves`": Search("count_moves(Position.from_dict(case))", target=2),
    "`move_table`": Search("move_table(Position.from_dict(case))", target=2),
    "a game of `greedy` against itself": Search(
        "self_play('greedy', seed=case)", list(range(10)), target=1.6
    ),
    "`best_scores` of 64 racks": Search(
        "best_scores(Position.from_dict(case[0]), case[1])",
        [(position, unseen_racks(position, 64, seed)) for seed, position in enumerate(SPEED_SET)],
        target=5,
        in_release="p = Position.from_dict(case[0]); [best_moves(p.replace(rack=r), 1) for r in case[1]]",
    ),
}
SEARCHER = """
from time import perf_counter
from calcula import *

def self_play(name, seed):
    bot, game = make_bot(name), Game.deal(seed=seed)
    while not game.over:
        game = game.act(bot.choose(game.view(), 0))

def seconds(case):
    start = perf_counter()
    {work}
    return perf_counter() - start

move_table(Position(rack="112"))  # What is imported at the first use is timed apart.
print([seconds(case) for case in {cases!r}])
"""


class Start(NamedTuple):
    """`code` is a whole program, which must print `shows`."""

    code: str
    shows: str = "8163"
    target: float = 1  # For its time and its memory alike.


def command(*arguments, colour=False):
    return f"""
import os, sys
os.environ["FORCE_COLOR"], sys.argv[1:] = {"1" * colour!r}, {list(arguments)!r}
from calcula.cli import main
try:
    main()
except SystemExit as end:
    assert not end.code
"""


WITH_DECODER = 0.8  # A command that reads a file also loads Beautiful Soup, which the release did not.
MIDGAME = str(EXAMPLES / "midgame.txt")
STARTS = {
    "importing, and a first `best_moves`": Start(
        "from calcula import Position, best_moves\nprint(best_moves(Position(rack='3679'))[0].score)", "63"
    ),
    "`calcula best`, piped": Start(command("best", MIDGAME, "--lang", "en"), target=WITH_DECODER),
    "`calcula best`, in colour": Start(
        command("best", MIDGAME, "--lang", "en", colour=True), target=WITH_DECODER
    ),
    "`calcula best`, in French": Start(command("best", MIDGAME, "--lang", "fr"), target=WITH_DECODER),
}


def in_turns(measure, release):
    """What `measure(site)` gives in each round: for the working tree, then for the release."""
    results = {None: [], release: []}
    for number in range(ROUNDS):
        for site in (None, release) if number % 2 else (release, None):
            results[site].append(measure(site))
    return results[None], results[release]


def gain(ours, theirs):
    """Other work on the machine only ever adds time, so each side's best round is the steadiest measure."""
    return min(theirs) / min(ours)


@pytest.mark.parametrize("name", SEARCHES)
def test_search(report, release, name):
    search = SEARCHES[name]

    def measure(site):
        work = search.in_release if site and search.in_release else search.work
        return json.loads(in_new_process(SEARCHER.format(work=work, cases=search.cases), site)[0])

    # For each case, its time in every round.
    ours, theirs = (list(zip(*side, strict=True)) for side in in_turns(measure, release))
    gains = list(map(gain, ours, theirs))
    row = {
        "work": name,
        "cases": str(len(gains)),
        "calcula": duration(geometric_mean(map(min, ours))),
        "the release": duration(geometric_mean(map(min, theirs))),
        "times faster": f"**{geometric_mean(gains):.2f}**",
        "least": f"{min(gains):.2f}",
    }
    report.add("release-search", row)
    assert geometric_mean(gains) >= search.target * MEAN_NOISE
    assert min(gains) >= CASE_NOISE


@pytest.mark.parametrize("name", STARTS)
def test_start(report, release, name):
    start = STARTS[name]

    def measure(site):
        began = perf_counter()
        output, megabytes = in_new_process(start.code, site)
        assert start.shows in output
        return perf_counter() - began, megabytes

    ours, theirs = in_turns(measure, release)
    (our_times, our_sizes), (their_times, their_sizes) = zip(*ours, strict=True), zip(*theirs, strict=True)
    row = {
        "a whole process": name,
        "calcula": f"{duration(min(our_times))}, {min(our_sizes):.1f} MB",
        "the release": f"{duration(min(their_times))}, {min(their_sizes):.1f} MB",
        "times faster": f"**{gain(our_times, their_times):.2f}**",
    }
    report.add("release-start", row)
    assert gain(our_times, their_times) >= start.target * MEAN_NOISE
    assert gain(our_sizes, their_sizes) >= start.target * MEMORY_NOISE
