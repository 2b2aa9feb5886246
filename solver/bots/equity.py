"""The bot `equity`: ranks a shortlist of actions by the learnt evaluation, and plays no further turn."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from calcula.board.move import Move, Pass
from calcula.board.rules import Rules
from calcula.ext.bots.network import HIGHEST_LOW_CAP, Network
from calcula.ext.bots.situation import CERTAINTY, CHANCE_STEPS
from calcula.solver.bots.actions import Action, Candidate, unpack
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import DEFAULT_NODES
from calcula.solver.bots.turn import Decision

# A game under a low cap turns on a few points, which a network that must also foresee huge scores would blur.
WEIGHTS = {family: Path(__file__).with_name(f"{family}.bin") for family in ("standard", "capped")}
_OUT_OF_REACH = 2**42  # No game makes up such a gap, and the kernel could not count a far wider one.

# How many actions of each kind are judged; ext/bots/shortlist.pxd explains the kinds.
QUICK = {"plain": 16, "with_jokers": 4, "defences": 4, "short_moves": 4, "passes": 2}
THOROUGH = {"plain": 60, "with_jokers": 20, "defences": 16, "short_moves": 16, "passes": 10}


class Forecast(NamedTuple):
    win: float  # From 0 to 1.
    margin: float  # The points that the mover gains on the best rival, from now to the end of the game.

    def shown(self) -> Forecast:
        """As advice gives it and ranks it. Chances that round alike leave the choice to the margin."""
        return Forecast(int(self.win * CHANCE_STEPS + 0.5) / CHANCE_STEPS, round(self.margin, 1))

    def merit(self, objective: str) -> tuple[float, ...]:
        return self.shown() if objective == "win" else (self.margin,)


def family_of(rules: Rules) -> str:
    return "capped" if rules.cap is not None and rules.cap <= HIGHEST_LOW_CAP else "standard"


@cache
def network(family: str) -> Network:
    return Network(WEIGHTS[family].read_bytes())


def rank(decision: Decision, breadth: dict[str, int] = QUICK, limit: int = 100) -> dict[Action, Forecast]:
    """The likely actions, the best first."""
    scores = decision.position.scores if decision.knows_totals else ()
    totals = [max(-_OUT_OF_REACH, min(total - scores[0], _OUT_OF_REACH)) for total in scores]
    decision.situation.consult(
        network(family_of(decision.position.rules)), totals, decision.objective == "win"
    )
    options = decision.situation.rank(breadth, limit)
    return {Action._make(action): Forecast(win / CERTAINTY, margin) for action, win, margin in options}


def evaluate(decision: Decision, action: Action) -> tuple[Action, Forecast]:
    """Any action, once `rank` has been called. Under open_bag it comes back with a full draw."""
    filled, win, margin = decision.situation.evaluate(action)
    return action._replace(draw=Action._make(filled).draw), Forecast(win / CERTAINTY, margin)


def as_choice(decision: Decision, named: Move | Pass, score: int, forecast: Forecast) -> Choice:
    win, margin = forecast.shown()
    return Choice(named, score, margin, win=win if decision.knows_totals else None)


def as_advice(
    decision: Decision, n: int, ranked: dict[Action, Forecast], included: Sequence[Candidate], complete: bool
) -> Advice:
    choices = [
        as_choice(decision, unpack(decision.position, action), action.score, forecast)
        for action, forecast in list(ranked.items())[:n]
    ]
    others = [
        as_choice(decision, named, action.score, evaluate(decision, action)[1]) for action, named in included
    ]
    return Advice("equity", tuple(choices), tuple(others), complete, objective=decision.objective)


def advise(decision: Decision, n: int, included: Sequence[Candidate], seed: int) -> Advice:
    decision.begin(DEFAULT_NODES)
    ranked = rank(decision, QUICK, n)
    return as_advice(decision, n, ranked, included, complete=decision.situation.running)
