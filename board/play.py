"""Play a move, on the kernel's word. The referee is asked only about a refusal."""

from __future__ import annotations

from calcula.board import checks, kernel
from calcula.board.errors import IllegalMoveError
from calcula.board.move import ActionLike, Pass, as_action
from calcula.board.payment import Payment
from calcula.board.position import Position
from calcula.board.position_fields import MAX_PASSES
from calcula.board.runs import with_tiles


def play(position: Position, move: ActionLike, lenient: bool = False) -> tuple[Position, int]:
    """The position after a move or pass, and what it scored."""
    action = as_action(move)
    kernel.require_valid(position, checks.flag(lenient, "lenient"))
    payment = Payment(position)
    board, score, passes = position.cells, None, 0
    if isinstance(action, Pass):
        payment.pay_pass(action)
        score, passes = 0, min(position.passes + 1, MAX_PASSES)
    elif len(cells := action._cells(position.rules.size)) == len(action.text):
        score = kernel.score_move(_as_judged(position), action._cell, action._direction, action.text, lenient)
        payment.pay_move(action, cells)
        board = with_tiles(board.decode(), cells, action.text).encode()
    if score is None or payment.problems:
        from calcula.board.referee import check_move

        raise IllegalMoveError(str(action), check_move(position, action, lenient=lenient).problems)
    jokers = tuple(sorted(payment.joker_cells))
    return position._after(board, payment.rack, jokers, payment.signs, score, passes), score


def _as_judged(position: Position) -> Position:
    """A position that shows neither rack nor signs is not held to the signs of its mover."""
    if position.rules.sign_rack is None or position.rack is not None or position.signs:
        return position
    return position.replace(rules=position.rules.replace(sign_rack=None))
