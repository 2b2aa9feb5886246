"""Play a move and explain its score, on the kernel's word. The referee is asked only about a refusal."""

from __future__ import annotations

from calcula.board import checks, kernel, scoring
from calcula.board.errors import IllegalMoveError
from calcula.board.move import ActionLike, Move, Pass, as_action
from calcula.board.payment import Payment
from calcula.board.position import Position
from calcula.board.position_fields import MAX_PASSES
from calcula.board.reports import Operation
from calcula.board.rules import MAX_COPIES, Rules
from calcula.board.runs import with_tiles
from calcula.board.squares import path
from calcula.board.tiles import SIGNS


def play(position: Position, move: ActionLike, lenient: bool = False) -> tuple[Position, int]:
    """The position after a move or pass, and what it scored."""
    action = as_action(move)
    kernel.require_valid(position, checks.flag(lenient, "lenient"))
    payment = Payment(position)
    board, score, passes = position.cells, None, 0
    if isinstance(action, Pass):
        payment.pay_pass(action)
        score, passes = 0, min(position.passes + 1, MAX_PASSES)
    elif len(cells := path(action._cell, action._direction, len(action.text), position.rules.size)) == len(
        action.text
    ):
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


def operations(position: Position, move: Move) -> list[Operation]:
    """The operations, new and old, of a move that is known to be legal."""
    board = position.cells.decode()
    cells = move._cells()
    return scoring.operations(board, cells, move.text, lambda text: _is_line(text, position.rules))


def _is_line(text: str, rules: Rules) -> bool:
    """A run is a line if it could be the first move, given all the signs it needs."""
    if "=" not in text:
        return False
    plenty = dict.fromkeys(SIGNS, MAX_COPIES)
    free = rules.replace(directions="straight", max_operators=None, sign_rack=None, sign_tiles=plenty)
    return kernel.score_move(Position(rules=free), 0, 0, text) is not None
