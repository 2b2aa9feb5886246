"""Hints: the best move, given away in four steps."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from calcula.board.fields import Field, integer
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.words import action_name, direction_name
from calcula.solver.search import best_moves

LEVELS = 4
LEVEL = Field("level", integer(1, LEVELS), Message("1 the score, 2 where, 3 the pattern, 4 the move."), 1)


@dataclass(frozen=True, slots=True)
class Hint:
    """What a level tells. The fields of higher levels are None, and all are if no move was found."""

    level: int
    message: Message
    complete: bool  # False if the search was cut short, so that a better move may exist.
    score: int | None = None  # From level 1.
    square: str | None = None  # From level 2.
    direction: str | None = None
    pattern: str | None = None  # From level 3.
    move: Move | None = None  # At level 4.

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        told = {
            "score": self.score,
            "square": self.square,
            "direction": self.direction,
            "pattern": self.pattern,
            "move": self.move and self.move.to_dict(),
        }
        head = {"level": self.level, "message": self.message.render(lang), "complete": self.complete}
        return head | {name: value for name, value in told.items() if value is not None}

    def __str__(self) -> str:
        return str(self.message)


def hint(position: Position, level: int = 1, **options: Any) -> Hint:
    """A hint at the best move: 1 its score, 2 its place, 3 its pattern, 4 the move itself.

    `options` are those of `best_moves`, but for `n`.
    """
    level = LEVEL.check(level)
    found = best_moves(position, 1, **options)
    if not found:
        return Hint(level, no_move(found.complete), found.complete)
    move = found[0]
    pattern = re.sub("[0-9]", "_", move.text)
    told: dict[str, Any] = {"score": move.score}
    if level >= 2:
        told |= {"square": move.square, "direction": move.direction}
    if level >= 3:
        told["pattern"] = pattern
    if level == 4:
        told["move"] = move
    message = _sentence(level, move, pattern)
    if not found.complete:
        message = Message("{hint} The search is incomplete: there may be better.", hint=message)
    return Hint(level, message, found.complete, **told)


def no_move(complete: bool) -> Message:
    if complete:
        return Message("There is no such move: the player may pass.")
    return Message("The search is incomplete, and had found no move yet.")


def _sentence(level: int, move: Move, pattern: str) -> Message:
    if level == 4:
        return Message("Play {move}, which scores {score}.", move=action_name(move), score=move.score)
    message = Message("Aim for a score of {score}.", score=move.score)
    if level >= 2:
        message = Message(
            "{hint} The line starts at {square} and runs {direction}.",
            hint=message,
            square=move.square,
            direction=direction_name(move.direction),
        )
    if level == 3:
        message = Message("{hint} It looks like {pattern}", hint=message, pattern=pattern)
        if move.swaps:
            message = Message("{hint} and needs a joker taken from the board.", hint=message)
    return message
