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
    # The kernel plays the usual move by itself. What follows is for passes, unknown racks and held signs.
    if isinstance(action, Move) and position._rack is not None and position._rules.sign_rack is None:
        cell, direction, text, swaps = action._cell, action._direction, action._text, action._swap_cells
        if played := packed.play(position._cells, cell, direction, text, action._joker_mask, swaps):
            gain, laid, marks, after, leave, jokers = played
            move = Move._from_kernel(cell, direction, text, gain, laid, marks, swaps, leave, action._draw)
            return move, gain, _after(position, gain, after, leave, jokers, "", 0)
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
    jokers = tuple(sorted(payment.joker_cells))
    return paid, score, _after(position, score, board, payment.rack, jokers, payment.signs, passes)


def _after(
    before: Position,
    score: int,
    cells: bytes,
    rack: str | None,
    jokers: tuple[int, ...],
    signs: str,
    passes: int,
) -> Position:
    totals = before._scores and (before._scores[0] + score, *before._scores[1:])
    return Position._of(
        before._rules, cells, rack, jokers, signs, totals, before._opponents, passes, before._seen
    )


def as_judged(position: Position) -> Position:
    """The position to judge a move in. If it shows neither rack nor signs, any sign may be laid."""
    if position.rules.sign_rack is None or position.rack is not None or position.signs:
        return position
    return position.replace(rules=position.rules.replace(sign_rack=None))
