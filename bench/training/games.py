"""Games of self-play under a mixture of rules, as arrays to learn from."""

from __future__ import annotations

import random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import calcula
from calcula.ext.bots import self_play
from calcula.ext.bots.network import LAYERS, Network
from calcula.solver.bots.arguments import MAX_NODES
from calcula.solver.bots.turn import Budget, Decision

BREADTH = {"plain": 10, "with_jokers": 4, "defences": 3, "short_moves": 2, "passes": 2}

CAPS = [{"cap": 999}] * 8 + [{"cap": cap} for cap in (30, 99, 300, 9999, 99999)]
# Most games that are not standard have one variation, and some have more: (how often, the choices).
VARIATIONS: list[tuple[float, list[dict[str, Any]]]] = [
    (8, CAPS),
    (5, [{"rack_size": size} for size in (3, 3, 4, 4, 4, 4, 6, 6, 6, 7)]),
    (3, [{"sign_rack": size} for size in (1, 2, 3, 3, 3, 4, 5)]),
    (2, [{"open_bag": True, "rack_size": 4}] * 5 + [{"open_bag": True}]),
    (1.5, [{"joker_tiles": count} for count in (0, 0, 2, 4, 12)]),
    (1.5, [{"size": size} for size in (7, 8, 10, 12, 15)]),
    (1.5, [{"digit_copies": count} for count in (3, 5, 5, 7, 14)]),
    (1, [{"chains": False}]),
    (1, [{"free_start": True}]),
    (0.6, [{"max_operators": count} for count in (1, 2)]),
    (0.6, [{"directions": "diagonal"}, {"directions": "all"}]),
    (0.8, [{"algebraic": True}, {"parentheses": True}, {"precedence": "left-to-right"}]),
]
STANDARD_SHARE = 0.42
PLAYERS = {1: 5, 2: 70, 3: 16, 4: 6, 5: 2, 6: 1}
FOR_MARGIN_SHARE = 0.05


class Records(NamedTuple):
    """Two rows for each turn of some games: the mover's viewpoint, then the follower's."""

    features: NDArray[np.uint8]
    lead: NDArray[np.float32]  # Of the player whose viewpoint it is, in hundredths of an ordinary move.
    final_lead: NDArray[np.float32]  # The same player's, when the game ended.
    step: NDArray[np.int32]  # How many rows further on that player's next one is; 0 if the game ends first.


def choose_rules(rng: random.Random, family: str) -> tuple[dict[str, Any], int]:
    rules: dict[str, Any] = {}
    more = rng.random() > STANDARD_SHARE
    while more:
        [(_, choices)] = rng.choices(VARIATIONS, [weight for weight, _ in VARIATIONS])
        rules |= rng.choice(choices)
        more = rng.random() < 0.3
    if family == "capped":
        rules |= rng.choice(CAPS[:-1] + [{"cap": 999}] * 8)
    [players] = rng.choices(list(PLAYERS), list(PLAYERS.values()))
    return rules, players


def play_game(network: Network, family: str, seed: int, exploration: int) -> Records | None:
    """None if the rules that were drawn allow no game."""
    rng = random.Random(seed)
    rules, players = choose_rules(rng, family)
    try:
        decision = Decision(calcula.Game.deal(rules, players, seed).view(), Budget())
    except calcula.CalculaError:
        return None
    decision.begin(MAX_NODES)
    decision.situation.consult(network, [], players > 1 and rng.random() > FOR_MARGIN_SHARE)
    unit, described, by_turn = self_play.play(decision.situation, BREADTH, seed, exploration)
    leads = np.array(by_turn, np.float32) * (100 / unit)
    row = np.arange(2 * len(leads))
    turn, as_follower = row // 2, row % 2
    seat = (turn + as_follower) % players
    # A mover is next seen as the follower of the last rival, and a follower as the mover of the next turn.
    step = np.where(as_follower, 1, 2 * players - 1).astype(np.int32)
    playing = len(row) - 2  # The last turn's rows describe a game that is over.
    step[row + step >= playing] = 0
    features = np.frombuffer(described, np.uint8).reshape(-1, LAYERS[0])
    return Records(features[:playing], leads[turn, seat][:playing], leads[-1, seat][:playing], step[:playing])


def joined(parts: list[Records]) -> Records:
    return Records(*[np.concatenate(column) for column in zip(*parts, strict=True)])


def play_games(weights: bytes, family: str, seeds: range, exploration: int) -> Records:
    network = Network(weights)
    games = [play_game(network, family, seed, exploration) for seed in seeds]
    return joined([game for game in games if game is not None])
