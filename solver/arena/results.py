"""From the totals of deals to an arena's result."""

from __future__ import annotations

from bisect import insort
from collections import Counter
from dataclasses import asdict, dataclass, field
from math import lcm, sqrt
from typing import Any, NamedTuple

from calcula.board.position_fields import MAX_PLAYERS
from calcula.solver.arena import intervals
from calcula.solver.pickles import opens_older_pickles

_WHOLE = lcm(*range(1, MAX_PLAYERS + 1))  # A win in parts, so that any number of bots can share it.


class Clock(NamedTuple):
    """How long a bot thought, in microseconds."""

    moves: int = 0
    total: int = 0
    longest: int = 0

    def plus(self, other: Clock) -> Clock:
        return Clock(self.moves + other.moves, self.total + other.total, max(self.longest, other.longest))


class PlayedDeal(NamedTuple):
    """One game for each bot to start, all from one bag. Totals and clocks are in the order of the bots."""

    number: int
    seed: int
    scores: tuple[tuple[int, ...], ...]
    clocks: tuple[Clock, ...] = ()  # Older files have none.
    games: tuple[dict[str, Any], ...] = ()  # As JSON, if they are kept.


@opens_older_pickles
@dataclass(frozen=True, slots=True)
class ArenaResult:
    """The games so far, from the first bot's side. Bots that tie for the top share the win.

    Tuples are in the order of `bots`. Times are left out when results are compared.
    """

    bots: tuple[str, ...]
    games: int
    wins: int
    draws: int
    losses: int
    win_rate: float
    interval: tuple[float, float]
    mean_margin: float
    mean_scores: tuple[float, ...]
    complete: bool
    win_rates: tuple[float, ...] = ()
    ms_per_move: tuple[float, ...] = field(default=(), compare=False)
    longest_ms: tuple[float, ...] = field(default=(), compare=False)
    # Of a sequential test.
    target: float | None = None
    verdict: str | None = None
    # Of the totals of a bot that plays alone.
    score_interval: tuple[float, float] | None = None
    score_quartiles: tuple[int, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()
        }


class Tally:
    """Running totals, all of them integers, so that the order in which deals end makes no difference.

    With a `target` it is a sequential test, which takes the deals by number and none after its verdict.
    Otherwise short games would count sooner, and the end would depend on the number of workers.
    """

    def __init__(self, bots: tuple[str, ...], games: int, target: float | None = None) -> None:
        self._bots, self._wanted, self._target = bots, games, target
        self.verdict: str | None = None
        self._early: dict[int, PlayedDeal] = {}
        self._games = [0, 0, 0]  # Lost, drawn, won.
        self._shares: Counter[float] = Counter()
        self._parts = [0] * len(bots)
        self._totals = [0] * len(bots)
        self._clocks = [Clock()] * len(bots)
        self._margin = self._squares = 0
        self._lone_totals: list[int] = []

    def add(self, deal: PlayedDeal) -> None:
        if self._target is None:
            self._count(deal)
            return
        self._early[deal.number] = deal._replace(games=())
        while not self.verdict and (following := self._early.pop(self._shares.total(), None)):
            self._count(following)
            self.verdict = intervals.verdict(self._shares, self._target)

    def _count(self, deal: PlayedDeal) -> None:
        before = self._parts[0]
        for totals in deal.scores:
            ours, top = totals[0], max(totals)
            for bot, total in enumerate(totals):
                self._totals[bot] += total
                self._parts[bot] += _WHOLE // totals.count(top) * (total == top)
            self._games[(ours == top) * (1 + (totals.count(top) == 1))] += 1
            self._margin += ours - max(totals[1:], default=0)
            if len(totals) == 1:
                insort(self._lone_totals, ours)
                self._squares += ours**2
        self._shares[(self._parts[0] - before) / (_WHOLE * len(deal.scores))] += 1
        for bot, clock in enumerate(deal.clocks):
            self._clocks[bot] = self._clocks[bot].plus(clock)

    def result(self) -> ArenaResult:
        losses, draws, wins = self._games
        games = sum(self._games)
        each = max(games, 1)
        rates = [parts / (_WHOLE * games) if games else 1 / len(self._bots) for parts in self._parts]
        clocks = self._clocks if all(clock.moves for clock in self._clocks) else []
        interval = intervals.interval if self._target is None else intervals.running_interval
        lone = self._lone_totals
        return ArenaResult(
            bots=self._bots,
            games=games,
            wins=wins,
            draws=draws,
            losses=losses,
            win_rate=rates[0],
            interval=interval(self._shares),
            mean_margin=self._margin / each,
            mean_scores=tuple([total / each for total in self._totals]),
            complete=games == self._wanted or self.verdict is not None,
            win_rates=tuple(rates),
            ms_per_move=tuple([clock.total / clock.moves / 1000 for clock in clocks]),
            longest_ms=tuple([clock.longest / 1000 for clock in clocks]),
            target=self._target,
            verdict=self.verdict,
            score_interval=self._lone_interval(),
            score_quartiles=tuple([lone[len(lone) * part // 4] for part in (1, 2, 3)]) if lone else None,
        )

    def _lone_interval(self) -> tuple[float, float] | None:
        size, total = len(self._lone_totals), self._totals[0]
        if size < 2:
            return None
        half = intervals.Z * sqrt((size * self._squares - total**2) / (size - 1)) / size
        return total / size - half, total / size + half
