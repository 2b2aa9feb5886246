"""Whole games: how many a second, where the time goes, and what it costs to open a saved one."""

from collections import Counter
from statistics import median
from time import perf_counter

import pytest
from report import duration
from workloads import timed

import calcula
from calcula import Game

GAMES = 500


@pytest.mark.parametrize("rules", ["standard", "cap=999"])
def test_greedy_self_play(report, rules):
    bot, options, spent, turns = calcula.make_bot("greedy"), calcula.Rules.parse(rules), Counter(), 0

    def clocked(part, work, *arguments):
        start = perf_counter()
        result = work(*arguments)
        spent[part] += perf_counter() - start
        return result

    start = perf_counter()
    for seed in range(GAMES):
        game = clocked("deal", Game.deal, options, 2, seed)
        while not game.over:
            action = clocked("choose", bot.choose, clocked("view", game.view), 0)
            game = clocked("act", game.act, action)
        turns += len(game.history)
    seconds = perf_counter() - start
    assert turns > 15 * GAMES
    row = {
        "rules": rules,
        "games a second": f"**{GAMES / seconds:.0f}**",
        "turns a game": f"{turns / GAMES:.0f}",
    }
    parts = {f"`{part}`": duration(spent[part] / turns) for part in ("choose", "act", "view", "deal")}
    report.add("self-play", row | parts)
    # Refereeing a turn and dealing must stay small beside the search for it.
    assert spent["act"] + spent["view"] + spent["deal"] < 0.6 * spent["choose"]


@pytest.mark.parametrize(("players", "passes"), [(2, 0), (6, 17)], ids=["ordinary", "drawn out"])
def test_replay(report, players, passes):
    """The second game has as many passes between its moves as the rules allow."""
    game, bot = Game.deal(players=players, seed=0), calcula.make_bot("easy" if passes else "greedy")
    while not game.over:
        game = game.act("pass" if game.view().passes < passes else bot.choose(game.view(), 0))
    data = game.to_dict()
    assert Game.from_dict(data) == game

    def act_again():
        again = Game.deal(players=players, seed=0)
        for turn in data["history"]:
            again = again.act(turn["action"])

    pairs = [(timed(Game.from_dict, data), timed(act_again)) for _ in range(20)]
    seconds = median(opening for opening, _ in pairs)
    row = {"players": str(players), "turns": str(len(game.history)), "`Game.from_dict`": duration(seconds)}
    report.add("replay", row)
    # Opening a game is one replay of it, however long it is.
    assert median(opening / acting for opening, acting in pairs) < 1.6
