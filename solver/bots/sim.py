"""The bot `sim`: solves an endgame, and before that races equity's best actions."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from calcula.board.move import Move, Pass
from calcula.solver.bots import endgame, equity, simulation
from calcula.solver.bots.actions import Action, Candidate, bare_move, named
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import DEFAULT_NODES
from calcula.solver.bots.simulation import Runner
from calcula.solver.bots.turn import Decision


def advise(decision: Decision, n: int, included: Sequence[Candidate], seed: int) -> Advice:
    """Falls back on equity if the budget is too small for one sample, or for one pass of the endgame."""
    decision.begin(DEFAULT_NODES)
    ranked, advice = equity.rank(decision), None
    if decision.situation.running:
        if endgame.obstacle(decision) is None:
            advice = endgame.advise(decision, n, included)
        else:
            advice = _by_simulation(decision, n, ranked, included, seed)
    return advice or equity.as_advice(decision, n, ranked, included, complete=False)


def _by_simulation(
    decision: Decision, n: int, ranked: dict[Action, int], included: Sequence[Candidate], seed: int
) -> Advice | None:
    situation = decision.situation
    own = list(islice(ranked, simulation.field_size(decision)))
    asked = [candidate.action for candidate in included]
    runners = {action: Runner(action, situation.equity(action) / 1000) for action in own + asked}
    field, guests = [runners[action] for action in own], [runners[action] for action in asked]
    winner, favourite = simulation.race(decision, field, guests, seed), field[0]
    if not favourite.margins:
        return None

    def choice(action: Move | Pass, runner: Runner) -> Choice:
        value, interval = simulation.estimate(runner, favourite)
        if interval is not None:
            low, high = interval
            interval = round(low, 1), round(high, 1)
        reply = None if runner.reply is None else bare_move(runner.reply)
        return Choice(action, runner.action.score, round(value, 1), interval, len(runner.margins), reply)

    def standing(runner: Runner) -> tuple[bool, int, float]:
        return runner is winner, len(runner.margins), runner.promise()

    leaders = sorted(field, key=standing, reverse=True)[:n]
    first, *rest = [choice(named(decision, runner.action), runner) for runner in leaders]
    rest.sort(key=lambda choice: -choice.value)
    others = [choice(candidate.named, runners[candidate.action]) for candidate in included]
    # Running out of time is the usual end when time is the only allowance.
    control = decision.budget.control
    cut_short = situation.stopped and (decision.budget.nodes is not None or bool(control and control.stopped))
    return Advice("simulation", (first, *rest), tuple(others), not cut_short)
