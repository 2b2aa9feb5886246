"""The bot `greedy`: ranks actions by their score alone."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from calcula.board import kernel
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.ext.api.search import Search
from calcula.solver.bots.actions import Candidate, stuck
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import MAX_NODES
from calcula.solver.bots.turn import Decision
from calcula.solver.search import require_rack


def top_move(view: Position) -> Move | None:
    """None if the bot passes, since what it gives back depends on the bag."""
    require_rack(view)
    records = Search(kernel.pack(view, False), None, inf).best(1, True, 0, 1, False)
    move = records.move(0, Move._from_kernel) if len(records) else None
    return move if move is not None and (move._score or 0) >= 0 else None


def advise(decision: Decision, n: int, included: Sequence[Candidate], seed: int) -> Advice:
    decision.begin(MAX_NODES)
    moves = decision.situation.best_moves(n, Move._from_kernel)
    choices = [Choice(move, move.score or 0, move.score or 0) for move in moves]
    gaining = sum([choice.score >= 0 for choice in choices])
    if gaining < n:  # A pass comes before the moves that lose points.
        choices.insert(gaining, Choice(stuck(decision), 0, 0))
    others = [Choice(named, action.score, action.score) for action, named in included]
    return Advice("score", tuple(choices[:n]), tuple(others), decision.situation.running)
