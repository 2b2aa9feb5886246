"""From the scores of pairs to a win rate and its interval."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from math import sqrt
from typing import Any, NamedTuple

_Z = 1.959964  # A normal variable lies within this many deviations 95% of the time.


class Pair(NamedTuple):
    """Two games from one deal. In each of `scores` the first bot comes first; it starts the first game."""

    number: int
    seed: int
    scores: tuple[tuple[int, int], tuple[int, int]]


@dataclass(frozen=True, slots=True)
class ArenaResult:
    """The games so far, from the first bot's side. A draw counts as half a win."""

    bots: tuple[str, str]
    games: int
    wins: int
    draws: int
    losses: int
    win_rate: float
    interval: tuple[float, float]
    mean_margin: float
    mean_scores: tuple[float, float]
    complete: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()
        }


class Tally:
    """Running totals, all of them integers, so that the order in which pairs end makes no difference."""

    def __init__(self, bots: tuple[str, str], games: int) -> None:
        self._bots, self._wanted = bots, games
        self._games = [0, 0, 0]  # Lost, drawn, won.
        self._pairs = [0] * 5  # By half-points won in the two games.
        self._our_total = self._their_total = 0

    def add(self, pair: Pair) -> None:
        halves = 0
        for ours, theirs in pair.scores:
            outcome = (ours >= theirs) + (ours > theirs)
            self._games[outcome] += 1
            self._our_total += ours
            self._their_total += theirs
            halves += outcome
        self._pairs[halves] += 1

    def result(self) -> ArenaResult:
        losses, draws, wins = self._games
        games, ours, theirs = sum(self._games), self._our_total, self._their_total
        each = max(games, 1)
        return ArenaResult(
            bots=self._bots,
            games=games,
            wins=wins,
            draws=draws,
            losses=losses,
            win_rate=(wins + draws / 2) / games if games else 0.5,
            interval=interval(self._pairs),
            mean_margin=(ours - theirs) / each,
            mean_scores=(ours / each, theirs / each),
            complete=games == self._wanted,
        )


def interval(pairs: list[int]) -> tuple[float, float]:
    """A 95% interval for the win rate, from how many pairs gave 0, 1/4, 1/2, 3/4 and all of their points.

    The two games of a pair share their luck, so the pair is the unit of the sample. As in Agresti and
    Coull's interval, about two pairs are added at each extreme; otherwise a short or one-sided run would
    show no spread, and claim certainty.
    """
    weights = [count + _Z**2 / 2 * (quarters in (0, 4)) for quarters, count in enumerate(pairs)]
    size = sum(weights)
    mean = sum(weight * quarters / 4 for quarters, weight in enumerate(weights)) / size
    variance = sum(weight * (quarters / 4 - mean) ** 2 for quarters, weight in enumerate(weights)) / size
    half = _Z * sqrt(variance / (size - 1))
    return max(0.0, mean - half), min(1.0, mean + half)
