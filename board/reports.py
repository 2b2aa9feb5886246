"""What the referee answers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from calcula.board.messages import Message
from calcula.board.move import Move, Pass
from calcula.board.scoring import Operation

Source = Literal["sheet", "ruling"]


@dataclass(frozen=True, slots=True)
class Problem:
    """One broken rule. `source` says whether the printed sheet decides it, or a ruling of this project."""

    code: str
    message: Message
    squares: tuple[str, ...]
    source: Source

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "code": self.code,
            "message": self.message.render(lang),
            "squares": list(self.squares),
            "source": self.source,
        }

    def __str__(self) -> str:
        return str(self.message)


@dataclass(frozen=True, slots=True)
class PositionReport:
    """The verdict on a position, true if it is valid. Lenient mode turns problems into `warnings`."""

    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()

    @property
    def valid(self) -> bool:
        return not self.problems

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "valid": self.valid,
            "problems": [problem.to_dict(lang) for problem in self.problems],
            "warnings": [warning.to_dict(lang) for warning in self.warnings],
        }

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True, slots=True)
class MoveReport:
    """The verdict on a move or pass, true if it is legal.

    If it is, `score` is the sum of the results of `operations`, which are the new ones of the main line,
    and `move` knows its score, jokers, laid tiles and leave. If not, `score` is None.
    """

    move: Move | Pass
    score: int | None = None
    operations: tuple[Operation, ...] = ()
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()

    @property
    def legal(self) -> bool:
        return not self.problems

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "legal": self.legal,
            "score": self.score,
            "operations": [operation.to_dict() for operation in self.operations],
            "problems": [problem.to_dict(lang) for problem in self.problems],
            "warnings": [warning.to_dict(lang) for warning in self.warnings],
        }

    def __bool__(self) -> bool:
        return self.legal
