"""Hints: the best move, or the best of a skill, given away in four steps."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields
from typing import Any

from calcula.board.fields import Field, integer
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.words import action_name, direction_name
from calcula.solver.filters import FILTERS
from calcula.solver.series import SearchSeries
from calcula.solver.skills import EVERY_MOVE, SKILL

LEVELS = 4
LEVEL = Field("level", integer(1, LEVELS), Message("1 the score, 2 where, 3 the pattern, 4 the move."), 1)


@dataclass(frozen=True)  # With slots, Python 3.11.3 and older would replace __setstate__.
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

    # Only a hint at a skill has the rest.
    skill: int | None = field(default=None, repr=False)
    uses: tuple[str, ...] | None = field(default=None, repr=False)  # The board's squares to look at.
    digits: int | None = field(default=None, repr=False)  # How many tiles come from the rack.
    next_skill: int | None = field(default=None, repr=False)  # The lowest with a move, if `skill` has none.
    exchange: str | None = field(default=None, repr=False)  # The tiles to give back, if no skill has one.

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        told = {
            "score": self.score,
            "square": self.square,
            "direction": self.direction,
            "pattern": self.pattern,
            "move": self.move and self.move.to_dict(),
            "skill": self.skill,
            "uses": None if self.uses is None else list(self.uses),
            "digits": self.digits,
            "next_skill": self.next_skill,
            "exchange": self.exchange,
        }
        head = {"level": self.level, "message": self.message.render(lang), "complete": self.complete}
        return head | {name: value for name, value in told.items() if value is not None}

    def __str__(self) -> str:
        return str(self.message)

    def __getstate__(self) -> list[Any]:
        return [getattr(self, declared.name) for declared in fields(self)]

    def __setstate__(self, state: list[Any]) -> None:
        """A pickle lists the fields in order. An old one stops short, and the rest take their defaults."""
        Hint.__init__(self, *state)


def hint(position: Position, level: int = 1, **options: Any) -> Hint:
    """A hint at the best move: 1 its score, 2 its place, 3 its pattern, 4 the move itself.

    `options` are those of `best_moves`, but for `n`. With a `skill`, the hint leads to the simplest of
    that skill's best moves, in words that a child can follow.
    """
    level, skill = LEVEL.check(level), SKILL.optional(options.get("skill"))
    series = SearchSeries(position, **options)
    found = series.best(1)
    if not found:
        if skill is not None and found.complete:
            return _way_out(series, level, skill)
        return Hint(level, no_move(found.complete), found.complete, skill=skill)
    move = found[0]
    told: dict[str, Any] = {}
    if skill is None:
        message = _sentence(level, move)
    else:
        from calcula.solver.hints import words
        from calcula.solver.hints.simplest import simplest

        move = simplest(series, move, skill) if found.complete else move
        message = words.teach(position, move, level)
        told = {
            "skill": skill,
            "uses": words.standing_squares(move),
            "digits": words.tiles_needed(move),
        }
    if not found.complete:
        message = Message("{hint} The search is incomplete: there may be better.", hint=message)
    return Hint(level, message, found.complete, **told, **_revealed(move, level))


def _revealed(move: Move, level: int) -> dict[str, Any]:
    told: dict[str, Any] = {"score": move.score}
    if level >= 2:
        told |= {"square": move.square, "direction": move.direction}
    if level >= 3:
        told["pattern"] = _pattern(move)
    if level == 4:
        told["move"] = move
    return told


def _pattern(move: Move) -> str:
    return re.sub("[0-9]", "_", move.text)


def _way_out(series: SearchSeries, level: int, skill: int) -> Hint:
    """What to do when a skill has no move: try a higher one, or pass."""
    from calcula.solver.hints import words

    for higher in range(skill + 1, EVERY_MOVE + 1):
        found = series.best(1, skill=higher)
        if found:
            return Hint(level, words.try_skill(skill, higher), True, skill=skill, next_skill=higher)
        if not found.complete:
            return Hint(level, words.higher_skills_unknown(skill), False, skill=skill)
    options = series.options
    narrowing = FILTERS.keys() - {"skill", "distinct"}
    if options.get("swaps") is False or any(options.get(name) is not None for name in narrowing):
        return Hint(level, no_move(True), True, skill=skill)  # There may be moves that were not asked for.

    from calcula.solver.bots.actions import stuck
    from calcula.solver.bots.turn import Budget, Decision

    action = stuck(Decision(series.position, Budget.read(None, None, None), options.get("lenient", False)))
    tiles = action.exchange + action.exchange_signs
    return Hint(level, words.must_pass(tiles), True, skill=skill, exchange=tiles or None)


def no_move(complete: bool) -> Message:
    if complete:
        return Message("There is no such move: the player may pass.")
    return Message("The search is incomplete, and had found no move yet.")


def _sentence(level: int, move: Move) -> Message:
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
        message = Message("{hint} It looks like {pattern}", hint=message, pattern=_pattern(move))
        if move.swaps:
            message = Message("{hint} and needs a joker taken from the board.", hint=message)
    return message
