"""The bot `sim`: solves an endgame, searches a game with no hidden tile, or else races the best actions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from calcula.board.move import Move, Pass
from calcula.ext.bots.situation import CHANCE_STEPS
from calcula.solver.bots import endgame, equity, lookahead
from calcula.solver.bots.actions import Action, Candidate, as_reply, unpack
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import DEFAULT_NODES
from calcula.solver.bots.equity import Forecast
from calcula.solver.bots.registry import SIM_FIELD
from calcula.solver.bots.runner import MARGIN, WIN, Runner
from calcula.solver.bots.simulation import Simulation
from calcula.solver.bots.turn import Decision


def advise(decision: Decision, n: int, included: Sequence[Candidate], seed: int) -> Advice:
    """Falls back on `equity`'s advice if the budget is too small for any of the three."""
    decision.begin(DEFAULT_NODES)
    is_endgame = endgame.obstacle(decision) is None
    ranked, advice = equity.rank(decision, equity.QUICK if is_endgame else equity.THOROUGH), None
    if decision.situation.running:
        if is_endgame:
            advice = endgame.advise(decision, n, included)
        elif lookahead.applies(decision):
            advice = lookahead.advise(decision, n, ranked, included)
        else:
            advice = _by_simulation(decision, n, ranked, included, seed)
    return advice or equity.as_advice(decision, n, ranked, included, complete=False)


def _choice(race: Simulation, named: Move | Pass, runner: Runner, first: Runner) -> Choice:
    choice = equity.as_choice(race.decision, named, runner.action.score, race.forecast(runner))
    in_points, in_chances = race.noise(runner, MARGIN), race.noise(runner, WIN)
    if in_points is not None:
        choice = replace(
            choice, interval=(round(choice.value - in_points, 1), round(choice.value + in_points, 1))
        )
    if in_chances is not None and choice.win is not None:
        reach = ceil(in_chances * CHANCE_STEPS) / CHANCE_STEPS
        low, high = max(0, round(choice.win - reach, 3)), min(1, round(choice.win + reach, 3))
        choice = replace(choice, win_interval=(float(low), float(high)))
    reply = as_reply(runner.reply)
    return replace(choice, playouts=runner.deals, reply=reply, close=race.is_close(runner, first))


def _by_simulation(
    decision: Decision, n: int, ranked: dict[Action, Forecast], included: Sequence[Candidate], seed: int
) -> Advice | None:
    runners = {action: Runner(action, prior) for action, prior in list(ranked.items())[: max(n, SIM_FIELD)]}
    field = list(runners.values())
    asked = [equity.evaluate(decision, action) for action, _ in included]
    guests = [runners.setdefault(action, Runner(action, prior)) for action, prior in asked]
    race = Simulation(decision, field, guests, seed)
    race.run()
    if not race.weights:
        return None
    leaders = sorted(field, key=race.merit, reverse=True)[:n]
    choices = [
        _choice(race, unpack(decision.position, runner.action), runner, leaders[0]) for runner in leaders
    ]
    others = [
        _choice(race, named, runner, leaders[0]) for (_, named), runner in zip(included, guests, strict=True)
    ]
    return Advice("simulation", tuple(choices), tuple(others), not decision.cut_short, (), decision.objective)
