"""Run CFR+ until best responses prove a narrow enough bracket. Black Jack and Poker's betting share it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from calcula.board.messages import Message
from calcula.ext.dingo.cfr import RegretSolver, Tree
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo.fields import InputField

# A best response adds a few thousand terms that total at most 1 along any path, each rounded by 1e-16.
_ROUNDING = 1e-11
TREMBLE = 1e-5
_WARM_UP = 50


def gap_field(default: float) -> InputField:
    return InputField("gap", "number", Message("The widest bracket to accept."), default, 1e-6, 0.5)


@dataclass(frozen=True, slots=True)
class Subgame:
    tree: Tree
    root: int
    priors: Sequence[float]  # Of each secret, for both players.
    weight: float  # Of all the pairs of secrets that can meet at the root.
    second_priors: Sequence[float] | None = None  # Seat 1's, if they differ.

    def brackets(self, pulse: Pulse, gap: float) -> Iterator[tuple[float, float]]:
        """Ever narrower proven bounds on seat 0's share, until they are at most `gap` apart."""
        solver = RegretSolver(pulse, self.tree, self.root, self.priors, (), 0, self.second_priors)
        low, high = 0.0, 1.0
        while high - low > gap or not solver.iterations:
            # Best responses cost as much as an iteration, so they are spaced out.
            solver.learn(max(6, solver.iterations // 4), 2)
            low = max(low, 1 - solver.best_response(1) / self.weight - _ROUNDING)
            high = min(high, solver.best_response(0) / self.weight + _ROUNDING)
            yield low, high

    def mix(
        self, pulse: Pulse, path: Sequence[int], secret: int, iterations: int
    ) -> tuple[list[float], float]:
        """The strategy of a secret at the end of `path`, and the gap of the strategies that it is part of."""
        solver = RegretSolver(pulse, self.tree, self.root, self.priors, path, TREMBLE, self.second_priors)
        while solver.iterations < iterations:
            pulse.check(solver.iterations / iterations)
            solver.learn(10, _WARM_UP)
        return solver.mix(path, secret), self.gap(solver)

    def gap(self, solver: RegretSolver) -> float:
        return max((solver.best_response(0) + solver.best_response(1)) / self.weight - 1, 0) + 2 * _ROUNDING
