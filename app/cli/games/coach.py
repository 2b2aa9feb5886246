"""The hints of a terminal game: what a player asks for, and the skill that suits them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from statistics import median_low
from typing import NamedTuple

from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.runs import standing_parts
from calcula.board.working import operations
from calcula.solver.hints import LEVELS
from calcula.solver.skills import EVERY_MOVE, lowest_skill

_MOVES_WEIGHED = 5
_NAMED = re.compile(r"(?:--)?(?:(?P<skill>skill|palier)|level|niveau)[\s=:]*(?P<number>\S*)", re.IGNORECASE)
_RACK_WORD = re.compile(r"(?:--)?(?:rack|chevalet)[\s=:]*", re.IGNORECASE)


class HintRequest(NamedTuple):
    """What follows the word `hint`. What was not said is None."""

    level: int | None = None
    skill: int | None = None
    rack: str | None = None

    @staticmethod
    def parse(text: str) -> HintRequest:
        """A lone number is a level. A skill is always named, and any other tiles are a rack."""
        level = skill = None
        for named in _NAMED.finditer(text):
            if named["skill"]:
                skill = _up_to(EVERY_MOVE, named["number"], "skill")
            else:
                level = _up_to(LEVELS, named["number"], "hint")
        rest, says_rack = _RACK_WORD.subn(" ", _NAMED.sub(" ", text))
        words = rest.strip(" []").split()
        is_alone = len(words) == 1 and not says_rack
        follows_a_rack = len(words) > 1 and len(words[0]) > 2  # As in `1279? 4`, but not in `1 2 7 9 4`.
        if (is_alone or follows_a_rack) and re.fullmatch("[0-9]|10", words[-1]):
            level = _level(words.pop())
        if any(letter.isalpha() and letter not in "xX" for letter in "".join(words)):
            raise QueryError(Message("write hint, hint 4 for the whole move, or hint skill 5"), field="hint")
        return HintRequest(level, skill, " ".join(words).strip("[]") or None)


def _up_to(most: int, word: str, field: str) -> int:
    return checks.integer(int(word) if re.fullmatch("[0-9]{1,9}", word) else word, field, 1, most)


def _level(word: str) -> int:
    if int(word) > LEVELS:
        message = Message(
            "a hint has {levels} levels. For harder sums, type hint skill {number}",
            levels=LEVELS,
            number=word,
        )
        raise QueryError(message, field="hint")
    return _up_to(LEVELS, word, "hint")


def shown_skill(latest_first: Iterable[tuple[Position, Move]]) -> int:
    """The middle skill of someone's last few moves, so that one lucky move does not decide. At first, 1."""
    return median_low([skill_of(*played) for played in islice(latest_first, _MOVES_WEIGHED)] or [1])


def skill_of(position: Position, move: Move) -> int:
    """The lowest skill that holds a legal move."""
    new = " ".join([operation.text for operation in operations(position, move) if operation.new])
    extends = any("=" in part[1:-1] for _, part in standing_parts(position.cells.decode(), move._cells()))
    return lowest_skill(move.text, new, swaps=bool(move.swaps), extends=extends)
