"""Races actions against each other on the same deals of the hidden tiles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import hypot
from typing import Any

from calcula.ext.bots.playout import play_out
from calcula.ext.bots.situation import CERTAINTY, CHANCE_STEPS
from calcula.solver.bots.actions import Action
from calcula.solver.bots.correction import Correction
from calcula.solver.bots.deals import HiddenTiles, every_deal, sampled_deals
from calcula.solver.bots.equity import Forecast
from calcula.solver.bots.runner import FEWEST, MARGIN, SIGNIFICANCE, TRUST, WIN, Runner, estimate
from calcula.solver.bots.turn import Decision

MAX_DEALS = 100_000
_UNOPPOSED = 100  # Deals for an action that has no rival left.
_HOPELESS = 2.5  # The lag, in standard errors, at which an action drops out...
_SLIGHT = 0.01  # ... beyond this much of a chance, which one rare reply could make up.
_LAST_TILES = 5  # With no more than this in the bag, playouts go on to the end of the game.
_TO_THE_END = 100  # Rounds.


class Simulation:
    """The first of the `field` is the network's favourite. It and the `guests` play every deal."""

    def __init__(self, decision: Decision, field: list[Runner], guests: list[Runner], seed: int) -> None:
        self.decision, self.field, self.guests, self.favourite = decision, field, guests, field[0]
        self.weights: list[int] = []  # Of the deals played.
        self.rounds = _TO_THE_END if decision.bag_size <= _LAST_TILES else 1
        # A playout to the end of the game is a far better guide than the network's forecast.
        self.trust = 2 if self.rounds == _TO_THE_END else TRUST
        self._correction = Correction.of(decision)
        for runner in {*field, *guests}:
            runner.prior = runner.prior._replace(win=self._corrected(runner.prior.win))
        listed = every_deal(decision, seed)
        self.total_deals = None if listed is None else len(listed)
        self.deals: Iterator[tuple[HiddenTiles, int]] = iter(
            listed or islice(sampled_deals(decision, seed), MAX_DEALS)
        )

    def _corrected(self, chance: float) -> float:
        """Playouts are corrected one by one: no skill makes up for a huge reply."""
        return chance if self.rounds == _TO_THE_END else self._correction.applied(chance)

    def run(self) -> None:
        if self.decision.budget.threads == 1:
            return self._run(map)
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(self.decision.budget.threads) as pool:
            try:
                return self._run(pool.map)
            except BaseException:
                self.decision.situation.stop()  # Or leaving the pool would wait for every playout.
                raise

    def _run(self, each: Callable[..., Iterable[Any]]) -> None:
        """Plays heats until the allowance is gone. Their sizes never depend on the number of threads."""
        alive = self.field
        while heat := list(islice(self.deals, 4 + min(len(self.weights) // 4, 250))):
            playing = list(dict.fromkeys([self.favourite, *alive, *self.guests]))
            if not self._play_heat(playing, heat, each):
                return
            if len(playing) == 1 and len(self.weights) >= _UNOPPOSED and self.total_deals is None:
                return
            # The field halves with each quarter of the allowance.
            alive = self._survivors(alive, max(2, len(self.field) >> int(4 * self.decision.spent())))

    def _play_heat(
        self, playing: list[Runner], heat: list[tuple[HiddenTiles, int]], each: Callable[..., Iterable[Any]]
    ) -> bool:
        situation, actions = self.decision.situation, [runner.action for runner in playing]
        nodes_left = self.decision.nodes_left

        def play(deal: HiddenTiles) -> tuple[int, list[tuple[int, int, Any, int, bool]] | None]:
            return play_out(situation, list(actions), deal, self.rounds, nodes_left)

        for (_, weight), (nodes, outcomes) in zip(heat, each(play, [deal for deal, _ in heat]), strict=True):
            situation.charge(nodes)
            if outcomes is None:
                return False
            self.weights.append(weight)
            for runner, (win, margin, reply, _, by_chance) in zip(playing, outcomes, strict=True):
                runner.by_chance |= by_chance
                is_feared = reply is not None and self.decision.players > 1
                feared = Action._make(reply) if is_feared else None
                runner.record(self._corrected(win / CERTAINTY), margin, feared)
            if not situation.running:
                return False
        return True

    def _survivors(self, alive: list[Runner], room: int) -> list[Runner]:
        leader, *others = sorted(alive, key=self.merit, reverse=True)[:room]
        measure, ahead = self._measure(leader), self.forecast(leader)

        def has_hope(runner: Runner) -> bool:
            noise = leader.gain_over(runner, measure, self.weights).error
            lag = ahead[measure] - self.forecast(runner)[measure]
            return runner.deals < FEWEST or lag <= _HOPELESS * noise + (_SLIGHT if measure == WIN else 0)

        return [leader, *filter(has_hope, others)]

    def _measure(self, leader: Runner) -> int:
        """What tells actions apart: the margin, once the chance is all but settled."""
        undecided = 2 / CHANCE_STEPS < self.forecast(leader).win < 1 - 2 / CHANCE_STEPS
        return WIN if self.decision.objective == "win" and undecided else MARGIN

    def _is_exhaustive(self, runner: Runner) -> bool:
        return runner.deals == self.total_deals and not runner.by_chance

    def _blend(self, sampled: float, prior: float, runner: Runner) -> float:
        trust = 0 if self._is_exhaustive(runner) and self.rounds == _TO_THE_END else self.trust
        return (runner.deals * sampled + trust * prior) / (runner.deals + trust)

    def _mean(self, runner: Runner, measure: int) -> float:
        """A runner that dropped out is put on the footing of the rest, by its gain over the favourite."""
        favourite = self.favourite
        level = estimate(favourite.results[measure], self.weights).mean
        gain = runner.gain_over(favourite, measure, self.weights).mean
        return self._blend(level, favourite.prior[measure], favourite) + self._blend(
            gain, runner.prior[measure] - favourite.prior[measure], runner
        )

    def forecast(self, runner: Runner) -> Forecast:
        if runner.ends_game:
            return runner.prior
        least = 1 / CHANCE_STEPS
        return Forecast(max(least, min(self._mean(runner, WIN), 1 - least)), self._mean(runner, MARGIN))

    def merit(self, runner: Runner) -> tuple[float, ...]:
        return self.forecast(runner).merit(self.decision.objective)

    def noise(self, runner: Runner, measure: int) -> float | None:
        """Half the width of a 95% interval for the sampling noise. None if its deals were too few to tell."""
        if self._is_exhaustive(runner) or runner.ends_game:
            return 0
        if runner.deals < FEWEST:
            return None
        # The favourite played every deal, and shows how lucky those were that this runner played.
        later = 1 - runner.deals / self.favourite.deals
        pairs = zip(runner.results[measure], self.favourite.results[measure], strict=False)
        own = estimate([ours - later * theirs for ours, theirs in pairs], self.weights)
        luck = estimate(self.favourite.results[measure], self.weights).error
        reach = own._replace(error=hypot(own.error, later**0.5 * luck)).reach(0.025)
        if measure == WIN and self.rounds == _TO_THE_END:
            # Games that all ended one way show no spread, yet may have missed three in as many.
            return max(reach, 3 / (runner.deals + 3))
        return reach

    def is_close(self, runner: Runner, first: Runner) -> bool:
        """Whether the deals fail to show that `runner` is worse.

        The first was picked for doing well, so the test allows for every pair that could have been compared.
        """
        if runner is first:
            return False
        measure = self._measure(first)
        if measure == MARGIN and self.merit(runner)[:-1] < self.merit(first)[:-1]:
            measure = WIN
        lead = first.gain_over(runner, measure, self.weights)
        if self._is_exhaustive(runner) and self._is_exhaustive(first):
            return lead.mean <= 0
        count = len({*self.field, *self.guests})
        return lead.deals < FEWEST or lead.mean <= lead.reach(SIGNIFICANCE / (count * (count - 1)))
