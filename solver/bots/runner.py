"""One action's record in a simulation, and what may honestly be said of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

from calcula.solver.bots.actions import Action
from calcula.solver.bots.equity import Forecast

FEWEST = 6  # Deals, for any statement about noise.
# The network's own forecast counts for this many deals. It knows the rare, huge replies that they miss.
TRUST = 6
SIGNIFICANCE = 0.05
WIN, MARGIN = 0, 1


class Estimate(NamedTuple):
    mean: float
    error: float  # Its standard error.
    deals: int

    def reach(self, tail: float) -> float:
        """How far noise alone goes to one side, in this share of simulations."""
        # Student's t, from the first terms of its expansion around the normal law.
        normal, freedom = NormalDist().inv_cdf(1 - tail), self.deals - 1
        first, second = (normal**2 + 1) / 4, (5 * normal**4 + 16 * normal**2 + 3) / 96
        return self.error * normal * (1 + first / freedom + second / freedom**2)


def estimate(values: Sequence[float], weights: Sequence[int]) -> Estimate:
    pairs = list(zip(values, weights, strict=False))
    total = sum([weight for _, weight in pairs])
    mean = fsum([value * weight for value, weight in pairs]) / total
    spread = fsum([((value - mean) * weight) ** 2 for value, weight in pairs])
    return Estimate(mean, sqrt(spread * len(pairs) / max(1, len(pairs) - 1)) / total, len(pairs))


@dataclass(eq=False)
class Runner:
    action: Action
    prior: Forecast
    results: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))  # By WIN and MARGIN.
    reply: Action | None = None  # The highest-scoring one met.
    by_chance: bool = False  # Whether a playout drew a tile that its deal did not name.

    @property
    def deals(self) -> int:
        return len(self.results[WIN])

    @property
    def ends_game(self) -> bool:
        """No other action has a forecast that is certain."""
        return self.prior.win in (0, 1)

    def record(self, win: float, margin: float, reply: Action | None) -> None:
        self.results[WIN].append(win)
        self.results[MARGIN].append(margin)
        if reply is not None and (self.reply is None or reply.score > self.reply.score):
            self.reply = reply

    def gain_over(self, other: Runner, measure: int, weights: Sequence[int]) -> Estimate:
        """On the deals that both played, so that their luck cancels."""
        pairs = zip(self.results[measure], other.results[measure], strict=False)
        return estimate([own - theirs for own, theirs in pairs], weights)
