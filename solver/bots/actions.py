"""Translates between the kernel's actions, which make every swap and name no joker's square, and ours."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from calcula.board.move import ActionLike, Move, Pass, as_action
from calcula.board.payment import MAX_EXCHANGE, Payment
from calcula.board.play import settle
from calcula.board.position import Position
from calcula.board.squares import CELLS, DIRECTIONS, names
from calcula.board.tiles import HELD_SIGNS, JOKER, RACK_TILES, without
from calcula.solver.bots.turn import Decision


class Action(NamedTuple):
    """As ext/bots/situation.pyx lays it out. A pass lays nothing, and its text is the tiles given back."""

    cell: int = 0
    direction: int = 0
    text: str = ""
    score: int = 0
    laid: int = 0  # Bit i is set if the move lays symbol i of its text...
    jokers: int = 0  # ... and here, if it lays a joker for it.
    declined: str = ""  # The digits that the mover could swap for jokers, and does not.
    draw: str = ""  # Under open_bag, the tiles that it takes afterwards.


class Candidate(NamedTuple):
    """An action that a bot is asked to judge, in both forms."""

    action: Action
    named: Move | Pass


def _among(tiles: str, kinds: Container[str]) -> str:
    return "".join([tile for tile in tiles if tile in kinds])


def every_swap(position: Position) -> dict[int, str]:
    """The digit to put on each joker that the mover can take."""
    rack, swaps = position.rack or "", {}
    for cell in position.joker_cells:
        if (digit := chr(position.cells[cell])) in rack:
            rack, swaps[cell] = rack.replace(digit, "", 1), digit
    return swaps


def bare_move(action: Action, swaps: tuple[int, ...] = ()) -> Move:
    cell, direction, text, score, laid, jokers, _, draw = action
    return Move._from_kernel(cell, direction, text, score, laid, jokers, swaps, None, draw)


def as_reply(action: Action | None) -> Move | None:
    """The next player's action as advice shows it: a pass is no reply, and its draw is left out."""
    return bare_move(action._replace(draw="")) if action is not None and action.laid else None


def unpack(position: Position, action: Action) -> Move | Pass:
    swaps, jokers = every_swap(position), action.jokers
    for index, symbol in enumerate(action.text):
        # Buying a joker with a 7 only to lay it as a 7 is a detour.
        if jokers >> index & 1 and symbol in swaps.values():
            del swaps[next(cell for cell, digit in swaps.items() if digit == symbol)]
            jokers ^= 1 << index
    if not action.laid:
        digits, signs = _among(action.text, RACK_TILES), _among(action.text, HELD_SIGNS)
        return Pass(digits, names(list(swaps)), signs, action.draw)
    move = bare_move(action._replace(jokers=jokers), tuple(swaps))
    return Payment(position).pay_move(move, move._cells(), action.score)


def variation(
    position: Position, holdings: Sequence[str], actions: Iterable[Action]
) -> tuple[Move | Pass, ...]:
    """The actions with their swaps, which takes following the jokers from square to square.

    `holdings` are the players' tiles, held signs included, in turn order from the mover.
    """
    waiting, named = list(holdings), []
    for action in actions:
        tiles = waiting.pop(0)
        rack, signs = _among(tiles, RACK_TILES), _among(tiles, HELD_SIGNS)
        position = position.replace(rack=rack, signs=signs, opponents=[], scores=[])
        named.append(unpack(position, action))
        position = position.play(named[-1], lenient=True)
        waiting.append((position.rack or "") + position.signs + action.draw)
    return tuple(named)


def pack(decision: Decision, given: ActionLike) -> Candidate:
    """Raises if the action is illegal. Also gives it back with all that the position says about it."""
    position = decision.position
    action, score, after = settle(position, as_action(given), decision.lenient)
    made = "".join([chr(position.cells[CELLS[square]]) for square in action.swaps])
    declined, _ = without("".join(every_swap(position).values()), made)
    if isinstance(action, Pass):
        digits = (action.exchange + (after.rack or ""))[: min(MAX_EXCHANGE, decision.bag_size)]
        signs = action.exchange_signs[: decision.sign_bag_size]
        return Candidate(Action(text=digits + signs, declined=declined, draw=action.draw), action)
    cell, direction = CELLS[action.square], DIRECTIONS.index(action.direction)
    masks = action._laid_mask, action._joker_mask
    return Candidate(Action(cell, direction, action.text, score, *masks, declined, action.draw), action)


def stuck(decision: Decision) -> Pass:
    """The pass of a player who sees no move: twins go first, then low digits and the dullest symbols."""
    order = sorted(
        [(tile == JOKER or tile not in decision.rack[:at], tile) for at, tile in enumerate(decision.rack)]
    )
    given = "".join([tile for _, tile in order[: min(MAX_EXCHANGE, decision.bag_size)]])
    return Pass(given, exchange_signs=dull_signs(decision))


def dull_signs(decision: Decision) -> str:
    """The two held symbol tiles that are least use, other than `x`."""
    signs = sorted(decision.position.signs.replace("x", ""), key=")(:-+".index)
    return "".join(signs[: min(MAX_EXCHANGE, decision.sign_bag_size)])
