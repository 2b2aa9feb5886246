"""Every error that bad input can cause.

To raise one that can be translated, give it a `Message` with a literal English template:

    raise QueryError(Message("{name} must be even, not {value}", name="n", value=quote(n)), field="n")
    raise IncompleteSearchError(Message("time ran out after {count} moves", count=7), partial=7)

`Message` and `quote` (a short, printable form of a caller's value) are in `calcula.board.messages`. The
French goes in `locale/`; a test fails until it is there. `code=` overrides the class's code.
`calcula.board.checks` has ready-made checks of integers, flags, seconds and choices.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from calcula.board.messages import Message, joined, render

if TYPE_CHECKING:
    from calcula.board.position import Position
    from calcula.board.reports import Problem

_PROBLEMS_QUOTED = 5


class CalculaError(ValueError):
    """Bad input. `code` is stable; `field` names the argument or JSON field at fault, if one is.

    `line` and `column` count from 1, and are None unless the fault is in a text.
    """

    code = "error"
    line: int | None = None
    column: int | None = None

    def __init__(self, message: Message, *, code: str | None = None, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        if code is not None:
            self.code = code

    def __str__(self) -> str:
        return str(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses take other arguments than they pass on, so __init__ cannot be replayed.
        return type(self).__new__, (type(self), *self.args), self.__dict__

    def render(self, lang: str = "en") -> str:
        """The message in English (`en`) or French (`fr`)."""
        return render(self.message, lang)

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        place = {} if self.line is None else {"line": self.line, "column": self.column}
        return {"code": self.code, "message": self.render(lang), "field": self.field, **place}

    def locate(self, line: int, column: int) -> Self:
        """Say where in a text the fault is, and return the error."""
        self.line, self.column = line, column
        self.message = Message(
            "line {line}, column {column}: {cause}", line=line, column=column, cause=self.message
        )
        self.args = (self.message,)
        return self


class NotationError(CalculaError):
    """The text or JSON does not spell a position, square, rack or move."""

    code = "bad-notation"

    @classmethod
    def at(cls, line: int, column: int, cause: Message, *, code: str | None = None) -> CalculaError:
        return cls(cause, code=code).locate(line, column)


class RulesError(CalculaError):
    """An option is unknown, of the wrong type or out of range."""

    code = "bad-rules"


class QueryError(CalculaError):
    """An argument of a search or another query is missing, of the wrong type or out of range."""

    code = "bad-query"


class TooLargeError(CalculaError):
    """The input or the answer is past a stated limit."""

    code = "too-large"


class FileError(CalculaError):
    """A file cannot be read or written."""

    code = "bad-file"


class BotError(CalculaError):
    """A bot cannot be loaded, or failed in a game. Then `view` and `seed` are what it had been given."""

    code = "bad-bot"
    view: Position | None = None
    seed: int | None = None


class ClusterError(CalculaError):
    """The processes or the cluster that play an arena's games have failed."""

    code = "bad-cluster"


class IncompleteSearchError(CalculaError):
    """A search ran out of time or was stopped; `partial` is what it had found."""

    code = "incomplete"

    def __init__(self, message: Message, partial: Any = None, *, code: str | None = None) -> None:
        super().__init__(message, code=code)
        self.partial = partial


class RefusalError(CalculaError):
    """The input was understood, and breaks the rules of the game in each of `problems`."""

    problems: tuple[Problem, ...]

    def _summary(self) -> Message:
        messages = [problem.message for problem in self.problems[:_PROBLEMS_QUOTED]]
        if (more := len(self.problems) - len(messages)) > 0:
            messages.append(Message("and {count} more", count=more))
        return joined(messages or [Message("the referee gives no reason")])

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return super().to_dict(lang) | {"problems": [problem.to_dict(lang) for problem in self.problems]}


class InvalidPositionError(RefusalError):
    """The position could not have come from legal play."""

    code = "invalid-position"

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        message = Message(
            "the position is invalid: {problems}. To play on all the same, use lenient=True (--lenient)",
            problems=self._summary(),
        )
        super().__init__(message, field="position")


class IllegalMoveError(RefusalError):
    """The move may not be played in this position."""

    code = "illegal-move"

    def __init__(self, move: str, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        message = Message("{move} is illegal: {problems}", move=move, problems=self._summary())
        super().__init__(message, field="move")


def missing_extra(feature: str, extra: str) -> QueryError:
    message = Message(
        "{feature} needs more packages: in calcula's checkout, run pip install '.[{extra}]'",
        feature=feature,
        extra=extra,
    )
    return QueryError(message, code="missing-extra")
