"""Translates between the kernel's actions, which make every swap and name no joker's square, and ours."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from calcula.board.move import ActionLike, Move, Pass, as_action
from calcula.board.payment import MAX_EXCHANGE, Payment
from calcula.board.play import settle
from calcula.board.position import Position
from calcula.board.squares import CELLS, names
from calcula.board.tiles import HELD_SIGNS, JOKER, RACK_TILES, without
from calcula.solver.bots.turn import Turn

Packed: TypeAlias = tuple[int, int, str, int, int, int, str]


class Action(NamedTuple):
    """As ext/bots/situation.pyx lays it out. A pass lays nothing, and its text is the tiles given back."""

    cell: int = 0
    direction: int = 0
    text: str = ""
    score: int = 0
    laid: int = 0
    jokers: int = 0
    declined: str = ""


def every_swap(position: Position) -> dict[int, str]:
    """The digit to put on each joker that the mover can take."""
    rack, swaps = position.rack or "", {}
    for cell in position.joker_cells:
        if (digit := chr(position.cells[cell])) in rack:
            rack, swaps[cell] = rack.replace(digit, "", 1), digit
    return swaps


def bare_move(packed: Packed, swaps: tuple[int, ...] = (), draw: str = "") -> Move:
    cell, direction, text, score, laid, jokers, _ = packed
    return Move._from_kernel(cell, direction, text, score, laid, jokers, swaps, None, draw)


def unpack(position: Position, packed: Packed, draw: str = "") -> Move | Pass:
    action, swaps = Action(*packed), every_swap(position)
    jokers = action.jokers
    for index, symbol in enumerate(action.text):
        # Buying a joker with a 7 only to lay it as a 7 is a detour.
        if jokers >> index & 1 and symbol in swaps.values():
            del swaps[next(cell for cell, digit in swaps.items() if digit == symbol)]
            jokers ^= 1 << index
    if not action.laid:
        digits, signs = without(action.text, HELD_SIGNS * 2)[0], without(action.text, RACK_TILES * 2)[0]
        return Pass(digits, names(list(swaps)), signs, draw)
    move = bare_move(action._replace(jokers=jokers), tuple(swaps), draw)
    move = Payment(position).pay_move(move, move._cells())
    move._score = action.score
    return move


def pack(turn: Turn, given: ActionLike) -> tuple[Action, Move | Pass]:
    """Raises if the action is illegal. Also gives it back with all that the position says about it."""
    position = turn.position
    action, score, after = settle(position, as_action(given), turn.lenient)
    made = "".join([chr(position.cells[CELLS[square]]) for square in action.swaps])
    declined = without("".join(every_swap(position).values()), made)[0]
    if isinstance(action, Pass):
        digits = (action.exchange + (after.rack or ""))[: min(MAX_EXCHANGE, turn.bag_size)]
        return Action(text=digits + action.exchange_signs[: turn.sign_bag_size], declined=declined), action
    masks = action._laid_mask, action._joker_mask
    return Action(action._cell, action._direction, action.text, score, *masks, declined), action


def stuck(turn: Turn) -> Pass:
    """The pass of a player who sees no move: twins go first, then low digits and the dullest signs."""
    order = sorted([(tile == JOKER or tile not in turn.rack[:at], tile) for at, tile in enumerate(turn.rack)])
    given = "".join([tile for _, tile in order[: min(MAX_EXCHANGE, turn.bag_size)]])
    return Pass(given, exchange_signs=dull_signs(turn))


def dull_signs(turn: Turn) -> str:
    """The two held signs that are least use, other than `x`."""
    signs = sorted(turn.position.signs.replace("x", ""), key=")(:-+".index)
    return "".join(signs[: min(MAX_EXCHANGE, turn.sign_bag_size)])
