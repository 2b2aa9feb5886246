"""Seeded games for the bots' tests."""

import calcula
from calcula.solver.bots.arguments import MAX_NODES
from calcula.solver.bots.turn import Budget, Decision

GREEDY = calcula.make_bot("greedy")
OPTIONS = {
    "algebraic": (0.2, [True]),
    "parentheses": (0.2, [True]),
    "chains": (0.15, [False]),
    "free_start": (0.4, [True]),
    "open_bag": (0.2, [True]),
    "precedence": (0.2, ["left-to-right"]),
    "directions": (0.3, ["diagonal", "all"]),
    "cap": (0.3, [30, 99, 999]),
    "max_operators": (0.2, [1, 2]),
    "sign_rack": (0.25, [3, 4]),
    "sign_tiles": (0.3, [{"x": 2}, {"=": 5}, {"+": 3, "-": 2}]),
    "rack_size": (0.4, [3, 4]),
    "joker_tiles": (0.4, [0, 3]),
    "digit_copies": (0.6, [3, 4]),
    "size": (0.6, [7, 9, 12]),
}


def mixed_rules(rng):
    options = {name: rng.choice(values) for name, (odds, values) in OPTIONS.items() if rng.random() < odds}
    return calcula.Rules.from_dict(options)


def played(game, turns):
    """The game after so many greedy turns, or at its last."""
    for _ in range(turns):
        after = game.act(GREEDY.choose(game.view(), 0))
        if after.over:
            break
        game = after
    return game


def midgame(seed, turns=6, **options):
    return played(calcula.Game.deal(options, 2, seed), turns).view()


def unlimited(position):
    decision = Decision(position, Budget())
    decision.begin(MAX_NODES)
    return decision
