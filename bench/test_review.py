"""Whether a review by `sim` says the same under another seed, and what a turn of it costs."""

from itertools import pairwise
from time import process_time

from report import duration

import calcula
from calcula import Game
from calcula.solver.bots.arguments import DEFAULT_NODES

# Bots that make real mistakes. None of these deals was used to choose the thresholds or the looks.
PLAYERS = [("greedy", "greedy"), ("level-9", "greedy"), ("level-8", "level-8")]
FIRST_DEAL = 7000
GAMES = 9
SEEDS = (1, 2)


def played(deal):
    bots = [calcula.make_bot(name) for name in PLAYERS[deal % len(PLAYERS)]]
    game = Game.deal(seed=deal)
    while not game.over:
        game = game.act(bots[game.to_move].choose(game.view(), deal * 100 + len(game.history)))
    return game


def agreement(games, nodes):
    """For each turn, how many of the two seeds call it serious; and the seconds that each judgement took."""
    votes, seconds = [], []
    for game in games:
        serious = []
        for seed in SEEDS:
            clock = [process_time()]
            found = calcula.review(
                game, "sim", nodes=nodes, seed=seed, progress=lambda _, at=clock: at.append(process_time())
            )
            seconds += [after - before for before, after in pairwise(clock)]
            serious.append([turn.grade == "serious" for turn in found.turns])
        votes += map(sum, zip(*serious, strict=True))
    return votes, seconds


def test_two_seeds_agree_on_the_serious_mistakes(report):
    games = [played(FIRST_DEAL + number) for number in range(GAMES)]
    for looks, nodes in [("One look", DEFAULT_NODES), ("The default", None)]:
        votes, seconds = agreement(games, nodes)
        both, disputed = votes.count(2), votes.count(1)
        row = {
            "search": looks,
            "turns": str(len(votes)),
            "agreed, of all turns": f"{1 - disputed / len(votes):.1%}",
            "serious for either seed": str(both + disputed),
            "agreed, of those": f"**{both / (both + disputed):.0%}**",
            "mean a turn": duration(sum(seconds) / len(seconds)),
            "longest": duration(max(seconds)),
        }
        report.add("review-agreement", row)
    # Most turns are not serious, so agreement over all of them would be high even by luck.
    assert both + disputed >= 30
    assert both >= 0.9 * (both + disputed)
