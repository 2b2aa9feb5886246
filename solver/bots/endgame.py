"""The exact end of a two-player game, once the bag is empty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from calcula.board.errors import QueryError
from calcula.board.game.game import is_passed_out
from calcula.board.messages import Message, Plural
from calcula.board.move import Move, Pass
from calcula.board.position import Position
from calcula.board.tiles import HELD_SIGNS, RACK_TILES
from calcula.ext.bots.endgame_solver import EndgameSolver
from calcula.solver.bots import equity
from calcula.solver.bots.actions import Action, Candidate, bare_move, unpack
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import MAX_NODES
from calcula.solver.bots.turn import Budget, Decision
from calcula.solver.search import SearchControl

# How many moves of a position each pass of the search may try.
_WIDTHS = (1, 4, 16, 128, 2048, 1 << 20)


@dataclass(frozen=True, slots=True)
class Endgame:
    """`margin` is the mover's points to come less the opponent's, along the `variation`.

    If `complete`, that is best play by both. Otherwise it is the best play of a narrower search, and if
    not even one of those ended, only its first action.
    """

    margin: int
    variation: tuple[Move | Pass, ...]
    complete: bool
    nodes: int

    @property
    def action(self) -> Move | Pass:
        return self.variation[0]


class Continuation(NamedTuple):
    """Both players' actions to the end of the game, as one pass of the search found them."""

    margin: int
    actions: list[Action]
    exact: bool


def obstacle(decision: Decision) -> Message | None:
    """Why the turn is not one of an endgame."""
    if decision.players != 2:
        return Message("an endgame needs two players, not {count}", count=decision.players)
    if decision.bag_size:
        return Plural(
            "an endgame needs an empty bag, and it holds {count} tile",
            "an endgame needs an empty bag, and it holds {count} tiles",
            count=decision.bag_size,
        )
    if decision.sign_bag_size:
        return Plural(
            "an endgame needs every symbol tile to be known, and {count} is face down",
            "an endgame needs every symbol tile to be known, and {count} are face down",
            count=decision.sign_bag_size,
        )
    opponent = decision.next_player
    both_hold_tiles = decision.rack and (opponent.known or opponent.hidden_digits)
    if not both_hold_tiles or is_passed_out(decision.position, decision.players):
        return Message("the game is over")
    return None


def search(decision: Decision, openings: Sequence[Action] = ()) -> list[Continuation]:
    """The best play, then the best after each opening, from the widest pass that ended. Empty if none did."""
    starts: list[list[Action]] = [[], *[[action] for action in openings]]
    widest: list[Continuation] = []
    solver = EndgameSolver(decision.situation)
    for width in _WIDTHS:
        found = [_solve(solver, width, start) for start in starts]
        if None in found:
            break
        widest = [continuation for continuation in found if continuation is not None]
        decision.spent()
        if all(continuation.exact for continuation in widest):
            break
    return widest


def _solve(solver: EndgameSolver, width: int, start: Sequence[Action]) -> Continuation | None:
    if (solved := solver.solve(width, list(start))) is None:
        return None
    margin, actions, exact = solved
    return Continuation(margin, list(map(Action._make, actions)), exact)


def variation(decision: Decision, actions: Sequence[Action]) -> tuple[Move | Pass, ...]:
    """The actions with their swaps, which takes following the jokers from square to square."""
    position, named = decision.position, []
    hidden = "".join([tile * decision.unseen[tile] for tile in RACK_TILES])
    next_rack = decision.next_player.known or hidden
    next_signs = "".join([sign * decision.unseen[sign] for sign in HELD_SIGNS])
    for action in actions:
        named.append(unpack(position, action))
        after = position.play(named[-1], lenient=True)
        position = after.replace(rack=next_rack, signs=next_signs, opponents=[after.rack], scores=[])
        next_rack, next_signs = after.rack or "", after.signs
    return tuple(named)


def advise(decision: Decision, n: int, included: Sequence[Candidate]) -> Advice | None:
    """None if the budget was too small for anything."""
    found = search(decision, [candidate.action for candidate in included])
    if not found:
        return None
    best, *asked = found
    line = variation(decision, best.actions)

    def choice(action: Move | Pass, continuation: Continuation) -> Choice:
        own, *later = continuation.actions
        reply = bare_move(later[0]) if later and later[0].laid else None
        return Choice(action, own.score, continuation.margin, reply=reply)

    others = [choice(candidate.named, after) for candidate, after in zip(included, asked, strict=True)]
    exact = all(continuation.exact for continuation in found)
    return Advice("endgame", (choice(line[0], best),), tuple(others), exact, line)


def solve_endgame(
    position: Position,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    lenient: bool = False,
    control: SearchControl | None = None,
) -> Endgame:
    """Best play to the end of the game. The opponent holds every tile that the mover cannot see."""
    decision = Decision(position, Budget.read(nodes, seconds, control), lenient)
    if (reason := obstacle(decision)) is not None:
        raise QueryError(reason, code="no-endgame", field="position")
    decision.begin(MAX_NODES)
    if found := search(decision):
        [best] = found
    else:
        first = next(iter(equity.rank(decision)))
        best = Continuation(first.score, [first], exact=False)
    return Endgame(best.margin, variation(decision, best.actions), best.exact, decision.situation.nodes)
