"""An answer: its figures, what kind of truth they are, and the same for people."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import deepcopy
from decimal import Decimal
from fractions import Fraction
from typing import Any

from calcula.board.messages import Message
from calcula.solver.dingo.report import lines_of
from calcula.solver.dingo.spec import AnswerKind, Finding, Request

KINDS: dict[AnswerKind, Message] = {
    "exact": Message("exact"),
    "numeric": Message("numeric"),
    "model": Message("model"),
    "estimate": Message("estimate"),
    "undecided": Message("undecided"),
}


def as_json(value: Any) -> Any:
    """As JSON holds it, with fractions as strings."""
    if isinstance(value, Fraction):
        # Python refuses to print a very long int, but not a Decimal.
        return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    return [as_json(item) for item in value] if isinstance(value, list | tuple) else value


class Answer:
    """What `ask` returns. `answer`, `details`, `options` and `given` hold only JSON's types."""

    __slots__ = (
        "_note",
        "_report",
        "answer",
        "complete",
        "details",
        "game",
        "given",
        "kind",
        "options",
        "question",
    )

    def __init__(self, request: Request, finding: Finding) -> None:
        self.game: str = request.setup.game
        self.question: str = request.question.name
        self.options: dict[str, Any] = as_json(request.setup.options)
        self.given: dict[str, Any] = as_json({k: v for k, v in request.given.items() if v is not None})
        self.answer: dict[str, Any] = as_json(finding.answer)
        self.details: dict[str, Any] = as_json(finding.details)
        self.kind: AnswerKind = finding.kind
        self.complete: bool = finding.complete
        self._note, self._report = finding.note, finding.report

    @property
    def exact(self) -> bool:
        return self.kind == "exact"

    def _lines(self, lang: str) -> Iterator[tuple[str, str]]:
        """Each line, with its style in a terminal."""
        yield from lines_of(self._report, lang)
        label = KINDS[self.kind]
        if self._note is not None:
            label = Message("{kind}: {note}", kind=label, note=self._note)
        if not self.complete and self.kind != "undecided":
            label = Message("{label}; stopped early", label=label)
        yield f"[{label.render(lang)}]", "green" if self.exact else "yellow"

    def render(self, lang: str = "en") -> str:
        """The answer as the command line prints it, in English (`en`) or French (`fr`)."""
        return "\n".join(line for line, _ in self._lines(lang))

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        names = ("answer", "exact", "kind", "complete", "details", "game", "question", "options", "given")
        return {name: deepcopy(getattr(self, name)) for name in names} | {"text": self.render(lang)}

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<Answer {self.game} {self.question}, {self.kind}: {self.answer}>"
