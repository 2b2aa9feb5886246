"""Play a move. The kernel decides whether it is legal; the referee is loaded only to explain a refusal."""

from __future__ import annotations

from calcula.board import checks, kernel
from calcula.board.errors import IllegalMoveError
from calcula.board.move import ActionLike, Move, Pass, as_action
from calcula.board.payment import Payment
from calcula.board.position import Position
from calcula.board.position_fields import MAX_PASSES
from calcula.board.runs import with_tiles


def play(position: Position, move: ActionLike, lenient: bool = False) -> tuple[Position, int]:
    """The position after a move or pass, and what it scored."""
    _, score, after = settle(position, as_action(move), checks.flag(lenient, "lenient"))
    return after, score


def settle(
    position: Position, action: Move | Pass, lenient: bool = False
) -> tuple[Move | Pass, int, Position]:
    """The action as a search would give it, its score, and the position that it leaves."""
    packed = kernel.pack(position, lenient)
    payment = Payment(position)
    board, score, passes, paid = position._cells, None, 0, action
    if isinstance(action, Pass):
        payment.pay_pass(action)
        score, passes = 0, min(position._passes + 1, MAX_PASSES)
    elif len(cells := action._cells(position._rules.size)) == len(action._text):
        if (judged := as_judged(position)) is not position:
            packed = kernel.pack(judged, lenient)
        score = packed.score_move(action._cell, action._direction, action._text)
        paid = payment.pay_move(action, cells, score)
        board = with_tiles(board.decode(), cells, action._text).encode()
    if score is None or payment.problems:
        from calcula.board.referee import check_move

        raise IllegalMoveError(str(action), check_move(position, action, lenient=lenient).problems)
    jokers, totals = tuple(sorted(payment.joker_cells)), position._scores
    totals = totals and (totals[0] + score, *totals[1:])
    after = Position._of(
        position._rules, board, payment.rack, jokers, payment.signs, totals, position._opponents, passes
    )
    return paid, score, after


def as_judged(position: Position) -> Position:
    """The position to judge a move in. If it shows neither rack nor signs, any sign may be laid."""
    if position.rules.sign_rack is None or position.rack is not None or position.signs:
        return position
    return position.replace(rules=position.rules.replace(sign_rack=None))
