"""The exact end of a two-player game, once the bag is empty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from calcula.board.errors import QueryError
from calcula.board.game.game import is_passed_out
from calcula.board.messages import Message
from calcula.board.move import Move, Pass
from calcula.board.position import Position
from calcula.board.tiles import HELD_SIGNS, RACK_TILES
from calcula.solver.bots import equity
from calcula.solver.bots.actions import Packed, unpack
from calcula.solver.bots.turn import MAX_NODES, Budget, Turn
from calcula.solver.search import SearchControl

# How many moves of a position each pass of the search may try.
_WIDTHS = (1, 4, 16, 128, 2048, 1 << 20)


@dataclass(frozen=True, slots=True)
class Endgame:
    """`margin` is the mover's points to come less the opponent's, along the `variation`.

    If `complete`, that is best play by both. Otherwise it is the best line of a narrower search, and if
    not even one of those ended, only its first action.
    """

    margin: int
    variation: tuple[Move | Pass, ...]
    complete: bool
    nodes: int

    @property
    def action(self) -> Move | Pass:
        return self.variation[0]


class Line(NamedTuple):
    margin: int
    actions: list[Packed]
    exact: bool


def obstacle(turn: Turn) -> Message | None:
    """Why the turn is not one of an endgame."""
    if turn.players != 2:
        return Message("an endgame needs two players, not {count}", count=turn.players)
    if turn.bag_size:
        return Message("an endgame needs an empty bag, and it holds {count} tiles", count=turn.bag_size)
    if turn.sign_bag_size:
        return Message(
            "an endgame needs every sign to be known, and {count} are face down", count=turn.sign_bag_size
        )
    known, hidden, _ = turn.seats[1]
    if not turn.rack or not (known or hidden) or is_passed_out(turn.position, turn.players):
        return Message("the game is over")
    return None


def search(turn: Turn, nodes: int, openings: Sequence[Packed] = ()) -> list[Line]:
    """The best line, then that after each opening, from the widest pass that ended. Empty if none did."""
    lines: list[Line] = []
    for width in _WIDTHS:
        found = [turn.situation.solve(width, start) for start in [[], *[[action] for action in openings]]]
        if None in found:
            break
        lines = [Line(*line) for line in found if line is not None]
        turn.spent(nodes)
        if all(line.exact for line in lines):
            break
    return lines


def variation(turn: Turn, actions: Sequence[Packed]) -> tuple[Move | Pass, ...]:
    """The actions with their swaps, which takes following the jokers from square to square."""
    position, named = turn.position, []
    hidden = "".join([tile * turn.unseen[tile] for tile in RACK_TILES])
    waiting = turn.seats[1][0] or hidden, "".join([sign * turn.unseen[sign] for sign in HELD_SIGNS])
    for action in actions:
        named.append(unpack(position, action))
        after = position.play(named[-1], lenient=True)
        position = after.replace(rack=waiting[0], signs=waiting[1], opponents=[after.rack], scores=[])
        waiting = after.rack or "", after.signs
    return tuple(named)


def solve_endgame(
    position: Position,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    lenient: bool = False,
    control: SearchControl | None = None,
) -> Endgame:
    """Best play to the end of the game. The opponent holds every tile that the mover cannot see."""
    turn = Turn(position, Budget.read(nodes, seconds, control), lenient)
    if (reason := obstacle(turn)) is not None:
        raise QueryError(reason, code="no-endgame", field="position")
    allowance = turn.budget.allowance(MAX_NODES)
    turn.situation.allow(allowance)
    if not (lines := search(turn, allowance)):
        first = next(iter(equity.rank(turn)))
        lines = [Line(first[3], [first], False)]
    return Endgame(lines[0].margin, variation(turn, lines[0].actions), lines[0].exact, turn.situation.nodes)
