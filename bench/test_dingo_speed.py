"""How long the card games' largest questions take, and Black Jack beside OpenSpiel."""

import json
from time import process_time

import pytest
from report import duration
from workloads import in_new_process

from calcula.solver.dingo import ask

MOST_MEMORY = 2000  # MB
SLACK = 3  # A question may take this many times its usual time.
GAP = 1e-4

# Each runs in a process of its own, so that its peak memory is its own.
CHILD = """
import json, time
import numpy, sympy, calcula.solver.dingo
from calcula.solver.dingo import ask
start = time.process_time()
complete = ask(*{arguments!r}).complete
print(json.dumps([complete, time.process_time() - start]))
"""

# The usual seconds on the manual's machine, the size in words, then the arguments of `ask`.
TASKS = [
    (0.3, "4 players, fractions", "mistigri-add", "lose_probability", {"players": 4}, {"fractions": True}),
    (3, "5 players, fractions", "mistigri-add", "lose_probability", {"players": 5}, {"fractions": True}),
    (3, "5 players, 0..31", "mistigri-add", "lose_probability", {"players": 5, "max_card": 31}, {}),
    (0.2, "4 players, harder", "memory", "value", {"players": 4, "max_card": 23, "zizanie": True}, {}),
    (22, "gap 1e-4", "blackjack", "equilibrium", {}, {}),
    (0.7, "largest subgame", "blackjack", "equilibrium", {}, {"up": "0/1"}),
    (0.02, "2 players", "blackjack", "open_value", {}, {}),
    (0.9, "3 players", "blackjack", "open_value", {"players": 3}, {}),
    (4, "0..19", "blackjack", "open_value", {"max_card": 19}, {}),
    (1, "10! deals", "battle-add", "census", {"max_card": 8}, {}),
    (1, "10! deals", "battle-double", "census", {"max_card": 8}, {}),
    (1.4, "10! deals", "battle-run", "census", {"max_card": 8}, {}),
    (0.2, "33 cards", "battle-add", "first_capture", {}, {}),
    (0.8, "200,000 deals", "battle-add", "estimate", {}, {}),
    (0.2, "hard", "rummy", "census", {"variant": "hard"}, {}),
    (0.2, "all hands, 4 turns", "rummy", "race", {}, {"turns": 4}),
    (4, "one hand, 18 turns", "rummy", "race", {}, {"hand": "2,5,9,18", "turns": 18}),
    (0.05, "4,272,048 hands", "poker", "census", {}, {}),
    (1, "4,272,048 hands", "poker", "mean_best_strength", {}, {}),
    (2, "10 tokens, gap 1e-3", "poker", "betting_model", {}, {"gap": 1e-3}),
    (11, "352,716 deals", "countdown", "census", {}, {}),
    (3.5, "200 hard deals", "countdown", "estimate", {"variant": "hard"}, {}),
    (6, "11! deals", "cuckoo", "census", {"max_card": 9}, {}),
    (0.6, "200,000 deals", "cuckoo", "estimate", {}, {}),
]


@pytest.mark.parametrize("task", TASKS, ids=[" ".join([*task[2:4], task[1]]) for task in TASKS])
def test_question(task, report):
    usual, size, game, question, *_ = task
    output, peak = in_new_process(CHILD.format(arguments=task[2:]))
    complete, seconds = json.loads(output)
    row = {"question": f"`{game} {question}`", "size": size, "time": duration(seconds)}
    report.add("dingo-speed", row | {"peak memory": f"{peak:.0f} MB"})
    assert complete
    assert seconds < SLACK * usual
    assert peak < MOST_MEMORY


def test_black_jack_beside_open_spiel(report):
    """OpenSpiel is timed on its iterations alone; `ask` also builds the tree and proves the gap."""
    pyspiel = pytest.importorskip("pyspiel")
    from dingo_spiel import black_jack

    options = {"max_card": 5, "target": 9}
    game = pyspiel.load_efg_game(black_jack(options))
    solver, theirs, iterations = pyspiel.CFRPlusSolver(game), 0.0, 0
    while iterations % 5 or pyspiel.nash_conv(game, solver.average_policy()) > GAP:
        start = process_time()
        solver.evaluate_and_update_policy()
        theirs += process_time() - start
        iterations += 1
    start, repeats = process_time(), 10
    for _ in range(repeats):
        low, high = ask("blackjack", "equilibrium", options, {"gap": GAP}).answer["seat0_share_between"]
    ours = (process_time() - start) / repeats
    report.add(
        "dingo-open-spiel",
        {
            "deck": f"S and 0..{options['max_card']}, target {options['target']}",
            "OpenSpiel's CFR+": f"{duration(theirs)} ({iterations} iterations)",
            "calcula": duration(ours),
            "ratio": f"{theirs / ours:.0f}",
        },
    )
    assert high - low <= GAP
    assert theirs > 30 * ours
