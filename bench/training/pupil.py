"""The bot that plays in training: `equity`, with the newest weights and a few turns at a venture."""

from __future__ import annotations

import random
from dataclasses import dataclass
from functools import lru_cache

from calcula import Move, Pass, Position
from calcula.ext.bots.network import Network
from calcula.solver.bots.actions import Action, unpack
from calcula.solver.bots.turn import Budget, Decision

BREADTH = {"plain": 10, "with_jokers": 4, "defences": 3, "short_moves": 2, "passes": 2}
NODES_A_TURN = 300_000
EVERY_OPTION = 400

network_of = lru_cache(maxsize=2)(Network)


@dataclass(frozen=True)
class Pupil:
    """An arena plays each deal once for each bot. Equal bots would play one game again and again, so each
    has a `number`, which sets its luck and how far down its list it opens."""

    weights: bytes
    exploration: int = 0  # Turns in a hundred.
    number: int = 0

    for_margin = False

    def choose(self, view: Position, seed: int) -> Move | Pass:
        decision = Decision(view, Budget(), objective="margin" if self.for_margin else None)
        decision.begin(NODES_A_TURN)
        situation, rng = decision.situation, random.Random(seed + self.number)
        situation.consult(network_of(self.weights), list(view.scores), decision.objective == "win")
        venturing = rng.randrange(100) < self.exploration
        place = 0 if view.passes or any(view.scores) else self.number
        ranked = situation.rank(BREADTH, EVERY_OPTION if venturing else place + 1)
        options = [Action._make(action) for action, _, _ in ranked]
        if not venturing:
            return unpack(view, options[-1])
        # It plays any option, or the highest score, to learn what comes of actions that it thinks bad.
        highest = max(options, key=lambda action: action.score)
        return unpack(view, rng.choice([rng.choice(options), highest]))


class MarginPupil(Pupil):
    """Plays for the margin, as advice does when it is given no totals."""

    for_margin = True
