"""The referee: a plain judge that says why. It never calls the kernel, so each tests the other."""

from __future__ import annotations

from dataclasses import replace

from calcula.board import checks
from calcula.board.messages import Message
from calcula.board.move import ActionLike, Move, as_action
from calcula.board.payment import Payment
from calcula.board.position import Position
from calcula.board.referee.line import is_line
from calcula.board.referee.move import judge_move
from calcula.board.referee.position import position_problems
from calcula.board.reports import MoveReport, PositionReport

__all__ = ["check_move", "is_line", "verify"]


def verify(position: Position, *, lenient: bool = False) -> PositionReport:
    """Every problem of a position. With `lenient` they are warnings, and the position counts as valid."""
    if not isinstance(position, Position):
        raise checks.wrong(position, "position", Message("a Position"))
    problems = position_problems(position)
    return PositionReport(warnings=problems) if checks.flag(lenient, "lenient") else PositionReport(problems)


def check_move(position: Position, move: ActionLike, *, lenient: bool = False) -> MoveReport:
    """Whether a move or pass is legal, with its score or else every problem.

    No move is legal in an invalid position, unless `lenient`. Without a rack, all else is judged.
    """
    standing = verify(position, lenient=lenient)
    action = as_action(move)
    if isinstance(action, Move):
        report = judge_move(position, action)
    else:
        payment = Payment(position)
        payment.pay_pass(action)
        report = MoveReport(action, None if payment.problems else 0, problems=tuple(payment.problems))
    if standing.problems:
        return MoveReport(action, problems=standing.problems + report.problems)
    return replace(report, warnings=standing.warnings) if standing.warnings else report
