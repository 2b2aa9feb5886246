"""Referee one turn of a score sheet, where the rack may be unknown and a wrong move may stand."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from calcula.board import checks, kernel, scoring
from calcula.board.errors import IllegalMoveError
from calcula.board.game import box
from calcula.board.messages import Message
from calcula.board.move import ActionLike, Move, Pass, as_action
from calcula.board.notation.placings import Jotting, placings
from calcula.board.notation.short_moves import ReadAction, read_scored
from calcula.board.payment import MAX_EXCHANGE, Payment
from calcula.board.play import settle
from calcula.board.position import Position
from calcula.board.position_fields import MAX_PASSES, read_rack, read_signs
from calcula.board.reports import Problem
from calcula.board.rules import Rules
from calcula.board.runs import with_tiles
from calcula.board.seen import common, seen_after
from calcula.board.tiles import DIGITS, EMPTY, HELD_SIGNS, JOKER, RACK_TILES, SIGNS, respell

# No table can let these stand: the tiles have nowhere to go, or there is no joker to take.
_IMPOSSIBLE = ("square-taken", "off-board", "not-whole-run", "no-joker", "bad-draw")
_LARGEST_SIGN_RACK = 100


@dataclass(frozen=True, slots=True)
class SheetTurn:
    """What a seat did. `rack` is None, and `signs` empty, unless they were noted.

    A turn is `kept` if it broke a rule and the table let it stand.
    """

    player: int
    action: Move | Pass
    score: int
    rack: str | None = None
    kept: bool = False
    signs: str = ""
    comment: str = ""


def read_hand(written: object, rules: Rules) -> tuple[str | None, str]:
    """The rack and the held signs in a text such as `1279? +x`."""
    if written is None:
        return None, ""
    tiles = respell(checks.string(written, "rack", 400))
    signs = "".join([tile for tile in tiles if tile in HELD_SIGNS])
    rack = read_rack("".join([tile for tile in tiles if tile not in HELD_SIGNS]), rules)
    return rack or None, read_signs(signs, rules)


def unseen(board: Position) -> dict[str, int]:
    """How many of each digit, and how many jokers, are not on the board."""
    tiles = Counter(box.digit_tiles(board.rules))
    tiles.subtract([JOKER if cell in board.joker_cells else chr(n) for cell, n in enumerate(board.cells)])
    return {tile: max(0, tiles[tile]) for tile in RACK_TILES}


def signs_left(board: Position) -> dict[str, int]:
    """How many of each sign in play are not on the board."""
    rules = board.rules
    in_play = [sign for sign in SIGNS if rules.parentheses or sign not in "()"]
    return {sign: max(0, rules.sign_tiles[sign] - board.cells.count(ord(sign))) for sign in in_play}


def holding(board: Position, rack: str | None, signs: str, rules: Rules | None = None) -> Position:
    rules = rules or board.rules
    return Position._of(rules, board.cells, rack, board.joker_cells, signs, board.scores, (), board.passes)


def signs_shown(turn: SheetTurn) -> str:
    """The signs that a turn laid or gave back, which its player must have held."""
    if isinstance(turn.action, Pass):
        return turn.action.exchange_signs
    laid = [tile.symbol for tile in turn.action.laid if tile.symbol in HELD_SIGNS]
    return "".join(sorted(laid, key=HELD_SIGNS.index))


def still_seen(seen: str, turn: SheetTurn, board: Position) -> str:
    """What the table knows of a rack after a turn. A noted rack is public only under `open_bag`."""
    rules, exchanged = board.rules, 0
    if turn.kept:
        return ""
    if turn.rack is not None:
        seen = turn.rack if rules.open_bag else common(seen, turn.rack)
    if isinstance(turn.action, Pass) and (seen or turn.action.swaps):
        # Every rack is full for as long as the bag holds a tile.
        bag_size = sum(unseen(board).values()) - len(board.scores) * rules.rack_size
        exchanged = max(min(MAX_EXCHANGE, bag_size), len(turn.action.exchange))
    return seen_after(seen, turn.action, board, exchanged)


def laid_again(action: Move | Pass, board: Position) -> Move | Pass:
    """The move that the same tiles make on a corrected board, where the rest of their line may differ."""
    if isinstance(action, Pass):
        return action
    cells = action._cells()
    laid = [index for index in range(len(cells)) if action._laid_mask >> index & 1]
    jokers = sum([(action._joker_mask >> index & 1) << place for place, index in enumerate(laid)])
    text = "".join([action.text[index] for index in laid])
    jotting = Jotting(cells[laid[0]], action._direction, text, jokers, action._swap_cells, action.draw)
    squares = {cells[index] for index in laid}
    for placing in placings(board, jotting):
        if {cell for cell in placing.move._cells() if chr(board.cells[cell]) == EMPTY} == squares:
            return placing.move
    return action


def judge(position: Position, action: ActionLike, lenient: bool, keep: bool) -> tuple[ReadAction, Position]:
    """The action with its score and its problems, and the board that it leaves."""
    position = _with_any_signs(position)
    if isinstance(action, str):
        read = read_scored(position, action, lenient=lenient, keep=keep)
    else:
        read = ReadAction(as_action(action))
    done, problems = read.action, read.problems
    if not problems:
        try:
            done, after = _legally(position, done, lenient)
        except IllegalMoveError as error:
            problems = error.problems
    if done.draw and not position.rules.open_bag:
        message = Message("players choose what they draw only under the open_bag option")
        problems = (*problems, Problem("bad-draw", message, (), "sheet"))
    if problems:
        if (
            not keep
            or any(problem.code in _IMPOSSIBLE for problem in problems)
            or _lays_nothing(position, done)
        ):
            raise IllegalMoveError(str(done), problems)
        done, after = _as_it_stands(position, done)
    return ReadAction(done, read.written_score, problems), after


def _with_any_signs(position: Position) -> Position:
    """Whoever notes a rack but not the signs beside it may hold any sign that is left."""
    if position.rules.sign_rack is None or position.rack is None or position.signs:
        return position
    most = _LARGEST_SIGN_RACK // len(HELD_SIGNS)
    signs = "".join([sign * min(left, most) for sign, left in signs_left(position).items() if sign != "="])
    return holding(position, position.rack, signs, position.rules.replace(sign_rack=_LARGEST_SIGN_RACK))


def _legally(position: Position, action: Move | Pass, lenient: bool) -> tuple[Move | Pass, Position]:
    done, _, after = settle(position, action, lenient)
    if position.rack is not None or lenient or kernel.pack(after, lenient=True).valid:
        return done, after
    # The box has no more of some digit. If the move marks no joker, that digit must have been one.
    if isinstance(done, Move):
        payment = Payment(position)
        payment.rack = "".join([tile * count for tile, count in unseen(position).items()])
        marked = payment.pay_move(done, done._cells())
        if not payment.problems:
            done, _, after = settle(position, marked)
            return done, after
    raise IllegalMoveError(str(action), after._problems())


def _lays_nothing(position: Position, action: Move | Pass) -> bool:
    return isinstance(action, Move) and all(chr(position.cells[cell]) != EMPTY for cell in action._cells())


def _as_it_stands(position: Position, action: Move | Pass) -> tuple[Move | Pass, Position]:
    """A wrong move scores the results that it shows, as if its sums and those before it were true."""
    board, passes = position.cells.decode(), 0
    for payer in (position, holding(position, None, "")):  # The rack may be the very thing that is wrong.
        payment, done = Payment(payer), action
        if isinstance(action, Pass):
            payment.pay_pass(action)
        else:
            operations = scoring.operations(board, action._cells(), action.text, _shows_a_result)
            score = sum(operation.result for operation in operations if operation.new)
            done = payment.pay_move(action, action._cells(), score)
        if not payment.problems:
            break
    if isinstance(action, Pass):
        passes = min(position.passes + 1, MAX_PASSES)
    else:
        board = with_tiles(board, action._cells(), action.text)
    jokers = tuple(sorted(payment.joker_cells))
    return done, Position._of(position.rules, board.encode(), None, jokers, "", (), (), passes)


def _shows_a_result(run: str) -> bool:
    return "=" in run and run[-1] in DIGITS
