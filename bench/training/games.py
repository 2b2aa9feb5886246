"""Games of self-play under a mixture of rules: arenas play and keep them, and the loader reads them back."""

from __future__ import annotations

import random
from functools import partial
from pathlib import Path
from typing import Any

import calcula
from calcula.solver.learning.evaluation_rows import TrainingRows, joined, records_of
from calcula.solver.learning.loader import encoded_games
from training.pupil import MarginPupil, Pupil

GAMES_AN_ARENA = 12  # Few, so that a generation meets many sets of rules. Five players get 10.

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


def play_arena(weights: bytes, family: str, exploration: int, folder: Path, seed: int) -> None:
    """Keeps the games of one set of rules in a new file, unless the rules that were drawn allow no game."""
    rng = random.Random(seed)
    rules, players = choose_rules(rng, family)
    try:
        calcula.Game.deal(rules, players, seed)
    except calcula.CalculaError:
        return
    kind = MarginPupil if rng.random() < FOR_MARGIN_SHARE else Pupil
    first, *others = [kind(weights, exploration, number) for number in range(players)]
    games, out = GAMES_AN_ARENA // players * players, folder / f"{seed}.jsonl"
    calcula.arena(first, others, games, rules=rules, seed=seed, out=out, keep=True)


def read_games(folder: Path, jobs: int = 1) -> TrainingRows:
    encode = partial(records_of, for_margin=MarginPupil.__name__)
    return joined(list(encoded_games(sorted(folder.glob("*.jsonl")), encode, jobs)))
