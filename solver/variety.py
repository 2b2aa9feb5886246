"""Rankings for people to read, in which each sum stands once."""

from __future__ import annotations

import re
from collections.abc import Hashable
from typing import Any

from calcula.board.fields import FLAG, Field
from calcula.board.messages import Message
from calcula.board.move import Move, Pass
from calcula.board.position import Position
from calcula.solver.hints.simplest import new_sums
from calcula.solver.results import BestMoves
from calcula.solver.search import BEST_COUNT, MAX_BEST, best_moves
from calcula.solver.series import SearchSeries

VARIED = Field(
    "varied", FLAG, Message("List each sum once, not again in another place, order or spelling."), False
)

MOST_TIES = 2000  # Signs and parentheses can spell one sum in millions of ways.
_MOVES_PER_SUM = 8  # A first guess, which is mostly enough under the standard rules.
_NUMBER = re.compile("[0-9]+")


def sum_of(position: Position, action: Move | Pass) -> Hashable:
    """What two moves share if they repeat one sum.

    They score the same, and their new operations have the same numbers and results, with as many
    multiplications and divisions. Order, signs and parentheses make no difference.
    """
    if isinstance(action, Pass):
        return action
    return action.score, *map(_ingredients, new_sums(position, action))


def _ingredients(operation: str) -> Hashable:
    *numbers, result = _NUMBER.findall(operation)
    return *sorted(numbers), operation.count("x"), operation.count(":"), result


def varied_moves(position: Position, n: int = BEST_COUNT.default, **options: Any) -> BestMoves:
    """Like `best_moves`, less each move that repeats the sum of a better one.

    Among moves of one score, it may look at only the first `MOST_TIES`. It never skips a score.
    """
    n = BEST_COUNT.check(n)
    if n == 1 or options.get("distinct") is not None:  # That filter says itself what is a repeat.
        return best_moves(position, n, **options)
    series = SearchSeries(position, **options)
    ceiling, asked = options.get("max_score"), min(n * _MOVES_PER_SUM, MAX_BEST)
    kept: dict[Hashable, Move] = {}
    while True:
        found = series.best(asked, max_score=ceiling)
        for move in found:
            kept.setdefault(sum_of(position, move), move)
            if len(kept) == n:
                break
        if len(kept) == n or len(found) < asked or not found.complete:
            return BestMoves(kept.values(), found.complete)
        # Go on from the last score, of which there may be more moves, unless it has had its share.
        ceiling = found[-1].score or 0
        if asked >= MOST_TIES and found[-MOST_TIES].score == ceiling:
            ceiling -= 1
        elif asked < MOST_TIES:
            asked = min(asked * _MOVES_PER_SUM, MOST_TIES)
