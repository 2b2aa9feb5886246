"""How long the card games' hints take, in the positions that matches really reach."""

import json
import subprocess
import sys
from statistics import fmean
from time import perf_counter, process_time

import pytest
from report import duration

from calcula import RulesError
from calcula.solver.dingo import GAMES, Match, describe

MATCHES, ACTIONS = 2, 14
LARGEST = {"max_card": 31}
VARIANTS = {
    "mistigri-add": [{**LARGEST, "zizanie": True}],
    "mistigri-sub": [LARGEST],
    "memory": [{"max_card": 23, "zizanie": True}],
    "blackjack": [{"max_card": 19}, LARGEST],
    "battle-add": [{"max_terms": 4}, {"max_card": 15}],
    "battle-double": [{"factor": 3}],
    "battle-run": [{"min_card": 0, **LARGEST, "run_length": 3}],
    "rummy": [{"variant": "easy"}, {"variant": "hard"}],
    "countdown": [{"variant": "easy"}, {"variant": "hard"}],
    "cuckoo": [{"max_card": 9}, {"min_card": 0, **LARGEST}],
}


def matches(game):
    for variant in [{}, *VARIANTS.get(game, [])]:
        for players in range(2, describe(game)["options"][0]["high"] + 1):
            try:
                yield from [Match(game, variant | {"players": players}, seed) for seed in range(MATCHES)]
            except RulesError:  # A basic deck that is too small for four.
                continue


def flags(values):
    for name, value in values.items():
        name = name.replace("_", "-")
        if isinstance(value, bool):
            yield f"--{name}" if value else f"--no-{name}"
        else:
            text = json.dumps(value).replace("], [", "/").replace("null", "x")
            yield f"--{name}={text.translate(str.maketrans('', '', '[] ' + chr(34)))}"


@pytest.mark.parametrize("game", GAMES)
def test_hints(game, report):
    timed = []
    for match in matches(game):
        while not match.over and len(match.history) < ACTIONS:
            started = process_time()
            hint = match.hint()
            timed.append((process_time() - started, hint))
            match.play(match.bot_action("random"))
    longest, hint = max(timed, key=lambda pair: pair[0])
    command = [sys.executable, "-m", "calcula", "dingo", game, "hint", *flags(hint.options | hint.given)]
    started = perf_counter()
    printed = subprocess.check_output([*command, "--json"], timeout=60)
    whole = perf_counter() - started
    row = {"game": f"`{game}`", "hints": str(len(timed)), "mean": duration(fmean(time for time, _ in timed))}
    report.add("dingo-hints", row | {"slowest": duration(longest), "as a command": duration(whole)})
    assert json.loads(printed)["answer"] == hint.answer
    assert whole < 1
