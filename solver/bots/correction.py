"""Turns the network's chances into those of players who are as strong as `sim`.

The network learnt from `equity`'s games. `sim` closes the board better, so a lead is safer than the network
thinks. And the best of several noisy samples tends to have been lucky. `bench/calibration.py --fit` measures
both.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import exp, log, sqrt
from operator import mul
from typing import NamedTuple

from calcula.board.game import box
from calcula.solver.bots.equity import family_of
from calcula.solver.bots.turn import Decision

STAGES = (0.05, 0.35, 0.7)  # Shares of the tiles that are still in the bag.
# For each stage, the part by which an advantage grows; then for each stage, what is added to the log-odds.
FITTED: dict[str, Sequence[float]] = {
    "standard": (1.6, 2.0, 0.0, -0.3, -0.38, -0.03),
    "capped": (0.6, 0.5, 0.33, -0.05, 0.0, -0.08),
}


def log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


class Correction(NamedTuple):
    """For one turn. It keeps the order of chances, and fades as they near 0 or 1."""

    family: str
    players: int
    stage: float

    @staticmethod
    def of(decision: Decision) -> Correction:
        rules = decision.position.rules
        return Correction(family_of(rules), decision.players, decision.bag_size / len(box.digit_tiles(rules)))

    def terms(self, chance: float) -> list[float]:
        """What each of the fitted numbers multiplies."""
        late, middle, early = STAGES
        is_late = min(max((middle - self.stage) / (middle - late), 0), 1)
        is_early = min(max((self.stage - middle) / (early - middle), 0), 1)
        # With more rivals, each player has less say in how open the board is.
        doubt = 2 * sqrt(chance * (1 - chance)) / (self.players - 1)
        weights = [doubt * weight for weight in (is_late, 1 - is_late - is_early, is_early)]
        advantage = log_odds(chance) - log_odds(1 / self.players)
        return [*[advantage * weight for weight in weights], *weights]

    def applied(self, chance: float) -> float:
        if not 0 < chance < 1 or chance == 0.5 or self.players == 1:  # One half is a drawn game.
            return chance
        return 1 / (1 + exp(-log_odds(chance) - sum(map(mul, FITTED[self.family], self.terms(chance)))))
