"""The exact end of a two-player game, once the bag is empty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from calcula.board.errors import QueryError
from calcula.board.game.game import is_passed_out
from calcula.board.messages import Message, Plural
from calcula.board.move import Move, Pass
from calcula.board.position import Position
from calcula.solver.bots import equity
from calcula.solver.bots.actions import Action, Candidate, as_reply, unpack, variation
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import ENDGAME_CHOICES, MAX_NODES
from calcula.solver.bots.endgame_proof import Proof, Verdict
from calcula.solver.bots.turn import Budget, Decision
from calcula.solver.pickles import opens_older_pickles
from calcula.solver.search import SearchControl

OUTCOMES: dict[float | None, str] = {1: "win", 0.5: "draw", 0: "loss"}
_UNPROVED = (0.0, 1.0)


@opens_older_pickles
@dataclass(frozen=True, slots=True)
class Endgame:
    """`margin` is the mover's points to come less the opponent's, and `variation` the play that leads to it.

    If `complete`, that is best play by both, and the `choices` are the best actions with their exact margins.
    Otherwise margins are estimates, and the variation may be only its first action. The `outcome` is the
    mover's "win", "draw" or "loss" once that is proved, which takes the totals.
    """

    margin: int
    variation: tuple[Move | Pass, ...]
    complete: bool
    nodes: int
    outcome: str | None = None
    choices: tuple[Choice, ...] = ()

    @property
    def action(self) -> Move | Pass:
        return self.variation[0]

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": self.action.to_dict(),
            "outcome": self.outcome,
            "margin": self.margin,
            "complete": self.complete,
            "variation": [action.to_dict() for action in self.variation],
            "choices": [choice.to_dict() for choice in self.choices],
            "nodes": self.nodes,
        }


def obstacle(decision: Decision) -> Message | None:
    """Why the turn is not one of an endgame. With nothing to draw, the opponent holds all that is unseen."""
    if decision.players != 2:
        return Message("an endgame needs two players, not {count}", count=decision.players)
    if decision.bag_size:
        return Plural(
            "an endgame needs an empty bag, and it holds {count} tile",
            "an endgame needs an empty bag, and it holds {count} tiles",
            count=decision.bag_size,
        )
    if decision.sign_bag_size:
        return Plural(
            "an endgame needs every symbol tile to be known, and {count} is face down",
            "an endgame needs every symbol tile to be known, and {count} are face down",
            count=decision.sign_bag_size,
        )
    opponent = decision.next_player
    both_hold_tiles = decision.rack and (opponent.known or opponent.hidden_digits)
    if not both_hold_tiles or is_passed_out(decision.position, decision.players):
        return Message("the game is over")
    return None


def _variation(decision: Decision, actions: Sequence[Action]) -> tuple[Move | Pass, ...]:
    hidden = "".join([tile * count for tile, count in decision.unseen.items()])
    return variation(
        decision.position, [decision.seats[0].known, decision.next_player.known + hidden], actions
    )


def _choice(proof: Proof, verdict: Verdict, action: Move | Pass) -> Choice:
    _, *later = verdict.variation
    reply = as_reply(later[0]) if later else None
    win = proof.result(verdict.margin)
    win_interval = None if win is None or proof.is_decided(verdict) else _UNPROVED
    return Choice(
        action, verdict.action.score, verdict.margin, reply=reply, win=win, win_interval=win_interval
    )


def _choices(decision: Decision, proof: Proof) -> tuple[Choice, ...]:
    first, *rest = [_choice(proof, best, unpack(decision.position, best.action)) for best in proof.best]
    if first.win is not None and proof.outcome is None:  # The first choice speaks for the position.
        first = replace(first, win_interval=_UNPROVED)
    return first, *rest


def advise(decision: Decision, n: int, included: Sequence[Candidate]) -> Advice | None:
    """For a decision that has begun and has no `obstacle`. None if the budget was too small for a guess."""
    proof = Proof(decision, n, [candidate.action for candidate in included])
    if not proof.best:
        return None
    others = [
        _choice(proof, verdict, given.named) for verdict, given in zip(proof.asked, included, strict=True)
    ]
    line = _variation(decision, proof.best[0].variation)
    return Advice(
        "endgame", _choices(decision, proof), tuple(others), proof.complete, line, decision.objective
    )


def solve_endgame(
    position: Position,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    lenient: bool = False,
    control: SearchControl | None = None,
    n: int = ENDGAME_CHOICES.default,
) -> Endgame:
    """Best play to the end of the game, and the `n` best actions.

    The opponent holds every tile that the mover cannot see.
    """
    n = ENDGAME_CHOICES.check(n)
    decision = Decision(position, Budget.read(nodes, seconds, control), lenient)
    if (reason := obstacle(decision)) is not None:
        raise QueryError(reason, code="no-endgame", field="position")
    decision.begin(MAX_NODES)
    proof = Proof(decision, n, [])
    if proof.best:
        best, choices = proof.best[0], _choices(decision, proof)
    else:
        first = next(iter(equity.rank(decision)))
        best = Verdict(first, first.score)
        choices = (_choice(proof, best, unpack(position, first)),)
    line, outcome = _variation(decision, best.variation), OUTCOMES.get(proof.outcome)
    return Endgame(best.margin, line, proof.complete, decision.situation.nodes, outcome, choices)
