"""Races candidates against each other on the same samples of the unseen tiles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt

from calcula.solver.bots.actions import Packed
from calcula.solver.bots.turn import Turn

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
    action: Packed
    equity: float
    margins: list[float] = field(default_factory=list)
    total: float = 0
    reply: Packed | None = None  # The highest-scoring one met.

    def record(self, points: list[int], kept: list[int], reply: Packed | None) -> None:
        own, *others = [score + worth / 1000 for score, worth in zip(points, kept, strict=True)]
        self.margins.append(own - fsum(others) / max(1, len(others)))
        self.total += self.margins[-1]
        if reply is not None and others and (self.reply is None or reply[3] > self.reply[3]):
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


def _nears_the_end(turn: Turn) -> bool:
    """Who gets the last turn then outweighs the rest."""
    return turn.bag_size <= _LAST_RACKS * turn.position.rules.rack_size


def field_size(turn: Turn) -> int:
    """How many of equity's actions race. Long playouts leave time for fewer."""
    return 6 if _nears_the_end(turn) else 10


def _cut(alive: list[Runner], room: int) -> list[Runner]:
    ranked = sorted(alive, key=Runner.promise, reverse=True)
    kept = [runner.action for runner in ranked[:room] if not _leads(ranked[0], runner, _HOPELESS)]
    return [alive[0], *[runner for runner in alive[1:] if runner.action in kept]]


def race(turn: Turn, runners: list[Runner], guests: list[Runner], seed: int, nodes: int) -> Runner:
    """Plays samples until the allowance is gone, and gives the winner. The first runner is equity's choice.

    It and the `guests` play every sample. The rest of the field halves with each quarter of the allowance.
    """
    favourite, alive, next_cut = runners[0], runners, _FIRST_CUT
    plies = turn.players + (_LAST_TURNS if _nears_the_end(turn) else 0)
    for sample in range(MAX_SAMPLES):
        playing = {runner.action: runner for runner in alive + guests}
        outcomes = turn.situation.play_out(list(playing), seed, sample, plies)
        if outcomes is None:
            break
        for runner, outcome in zip(playing.values(), outcomes, strict=True):
            runner.record(*outcome)
        spent = turn.spent(nodes)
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
    error = sqrt(variance / played + later * _mean_and_variance(favourite.margins)[1] / everything)
    half = (1.96 + 3 / (played - 1)) * error  # Within 1% of Student's t from five degrees of freedom on.
    return mean, (mean - half, mean + half)
