"""Races candidates against each other on the same samples of the unseen tiles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt
from typing import Any

from calcula.solver.bots.actions import Action
from calcula.solver.bots.turn import Decision

MAX_SAMPLES = 100_000
_FIRST_CUT = 6  # Samples before any candidate is dropped.
_TRUST = 4  # Equity counts for this many samples in deciding whom to drop.
_UNOPPOSED = 100  # Samples for an action that has no rival left.
# In standard errors: the lead that displaces equity's choice (10%, one-sided), and the lag that is fatal.
_SIGNIFICANT = 1.28
_HOPELESS = 3.0
_LAST_RACKS = 5  # With no more than this in the bag...
_LAST_TURNS = 10  # ... playouts are longer by this many turns, which ends nearly every game.


@dataclass
class Runner:
    action: Action
    equity: float
    margins: list[float] = field(default_factory=list)
    total: float = 0
    reply: Action | None = None  # The highest-scoring one met.

    def record(self, points: list[int], kept: list[int], packed_reply: tuple[Any, ...] | None) -> None:
        """One playout, as the kernel gives it. `kept` is the worth of each seat's tiles, in thousandths."""
        own, *others = [score + worth / 1000 for score, worth in zip(points, kept, strict=True)]
        self.margins.append(own - fsum(others) / max(1, len(others)))
        self.total += self.margins[-1]
        if packed_reply is not None and others:
            reply = Action._make(packed_reply)
            if self.reply is None or reply.score > self.reply.score:
                self.reply = reply

    def promise(self) -> float:
        return (self.total + _TRUST * self.equity) / (len(self.margins) + _TRUST)


def _mean_and_variance(values: Sequence[float]) -> tuple[float, float]:
    mean = fsum(values) / len(values)
    return mean, fsum([(value - mean) * (value - mean) for value in values]) / max(1, len(values) - 1)


def _leads(first: Runner, second: Runner, errors: float) -> bool:
    """Whether `first` is ahead by so many standard errors, on the samples that both played."""
    gains = [ours - theirs for ours, theirs in zip(first.margins, second.margins, strict=False)]
    mean, variance = _mean_and_variance(gains)
    return len(gains) >= _FIRST_CUT and mean > errors * sqrt(variance / len(gains))


def _nears_the_end(decision: Decision) -> bool:
    """Who gets the last turn then outweighs the rest."""
    return decision.bag_size <= _LAST_RACKS * decision.position.rules.rack_size


def field_size(decision: Decision) -> int:
    """How many of equity's actions race. Long playouts leave time for fewer."""
    return 6 if _nears_the_end(decision) else 10


def _cut(alive: list[Runner], room: int) -> list[Runner]:
    favourite, *rivals = alive
    ranked = sorted(alive, key=Runner.promise, reverse=True)
    leader = ranked[0]
    kept = [runner.action for runner in ranked[:room] if not _leads(leader, runner, _HOPELESS)]
    return [favourite, *[runner for runner in rivals if runner.action in kept]]


def race(decision: Decision, runners: list[Runner], guests: list[Runner], seed: int) -> Runner:
    """Plays samples until the allowance is gone, and gives the winner. The first runner is equity's choice.

    It and the `guests` play every sample. The rest of the field halves with each quarter of the allowance.
    """
    favourite, alive, next_cut = runners[0], runners, _FIRST_CUT
    plies = decision.players + (_LAST_TURNS if _nears_the_end(decision) else 0)
    for sample in range(MAX_SAMPLES):
        playing = {runner.action: runner for runner in alive + guests}
        outcomes = decision.situation.play_out(list(playing), seed, sample, plies)
        if outcomes is None:
            break
        for runner, outcome in zip(playing.values(), outcomes, strict=True):
            runner.record(*outcome)
        spent = decision.spent()
        if len(playing) == 1 and sample + 1 >= _UNOPPOSED:
            break
        if sample + 1 >= next_cut:
            next_cut += 1 + next_cut // 8
            alive = _cut(alive, max(2, len(runners) >> int(4 * spent)))
    best = max(alive, key=Runner.promise)
    return best if favourite.margins and _leads(best, favourite, _SIGNIFICANT) else favourite


def estimate(runner: Runner, favourite: Runner) -> tuple[float, tuple[float, float] | None]:
    """The expected margin and its 95% interval.

    A runner that was dropped is put on the footing of the rest: the favourite played every sample, and shows
    how lucky the early ones were.
    """
    played, everything = len(runner.margins), len(favourite.margins)
    later = 1 - played / everything
    paired = [own - later * other for own, other in zip(runner.margins, favourite.margins, strict=False)]
    mean, variance = _mean_and_variance(paired)
    mean += fsum(favourite.margins[played:]) / everything
    if played < _FIRST_CUT:
        return mean, None
    _, favourite_variance = _mean_and_variance(favourite.margins)
    error = sqrt(variance / played + later * favourite_variance / everything)
    half = (1.96 + 3 / (played - 1)) * error  # Within 1% of Student's t from five degrees of freedom on.
    return mean, (mean - half, mean + half)
