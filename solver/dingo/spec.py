"""How a game and its questions are declared. Checks, flags, help and the manual all follow from this."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from calcula.board.errors import TooLargeError
from calcula.board.messages import Message
from calcula.solver.dingo import fields
from calcula.solver.dingo.cards import Cards
from calcula.solver.dingo.common import check_deal
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.report import Part, Quantity, amount, chance, decimal, large, percent
from calcula.solver.dingo.seating import Seating

if TYPE_CHECKING:
    from calcula.ext.dingo.pulse import Pulse
    from calcula.solver.dingo.reference import State

AnswerKind: TypeAlias = Literal["exact", "numeric", "model", "estimate", "undecided"]


@dataclass(frozen=True, slots=True, eq=False)
class Setup:
    """A game with all its options settled. `setup["name"]` is an option."""

    game: str
    options: Mapping[str, Any]
    deck: Cards
    players: int

    def __getitem__(self, name: str) -> Any:
        return self.options[name]


@dataclass(frozen=True, slots=True)
class Finding:
    """What a solver gives back. `answer` and `details` may hold fractions and tuples."""

    kind: AnswerKind
    answer: Mapping[str, Any]
    report: Sequence[Part]  # For people; the first part is the headline.
    details: Mapping[str, Any] = field(default_factory=dict)
    note: Message | None = None  # What the kind rests on: the model, the tolerance or the sample.
    complete: bool = True


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    unit: Message
    instead: Message


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    french: str  # Another name for it.
    summary: Message
    kinds: tuple[AnswerKind, ...]  # Any question that is stopped may also end undecided.
    solve: Callable[[Request], Finding]
    givens: tuple[InputField, ...] = ()
    example: str = ""  # Flags.
    limit: Limit | None = None
    # The options that some givens call for. They apply only where the user has not stated them.
    suggests: Callable[[dict[str, Any]], dict[str, Any]] | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.french


@dataclass(frozen=True, slots=True)
class Request:
    """A question whose givens have passed the checks that their declarations allow."""

    setup: Setup
    question: Question
    given: dict[str, Any]
    pulse: Pulse
    seconds: float | None = None  # Without it, a hint limits its work by count, and so always answers alike.
    assumed: tuple[str, ...] = ()  # The options that `question.suggests` has settled.

    def __getitem__(self, name: str) -> Any:
        return self.given[name]

    @property
    def shows_fractions(self) -> bool:
        return self.question.name != "hint" or bool(self.given.get("fractions"))

    def chance(self, number: Quantity) -> Message:
        """A hint gives whole percents, unless it is asked for fractions."""
        return chance(number) if self.shows_fractions else percent(number, 0)

    def amount(self, number: Quantity) -> str:
        return amount(number) if self.shows_fractions or number == int(number) else decimal(number, 1)

    def within_limit(self, size: float, most: int | None = None, at_least: bool = False) -> None:
        """Refuse the work if `size` is past the question's limit, or past a lower one for a part of it."""
        limit = self.question.limit
        assert limit is not None
        if size > (most or limit.most):
            message = Message(
                "{question} would take {size} {unit}, and the limit is {most}: {instead}",
                question=self.question.name,
                size=Message("at least {size}", size=large(size)) if at_least else large(size),
                unit=limit.unit,
                most=large(most or limit.most),
                instead=limit.instead,
            )
            raise TooLargeError(message, field="question")


@dataclass(frozen=True, slots=True)
class CardGame:
    """The declaration of one of the twelve games. A game in progress is a `Match`."""

    name: str
    french: tuple[str, ...]  # The booklet's title, then shorter names.
    summary: Message
    rules: Message
    options: tuple[InputField, ...]
    deck: Callable[[dict[str, Any]], Cards]  # Also settles the options whose defaults depend on others.
    start: Callable[[Setup], State]
    questions: tuple[Question, ...]
    seating: Seating

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.french

    def setup(self, options: object, players: int | None = None) -> Setup:
        """`players` is what the givens suggest, should the options not say."""
        declared = [
            replace(option, default=players) if players and option.name == "players" else option
            for option in self.options
        ]
        settled = fields.read(declared, options, "options")
        fields.read(self.options, {"players": settled["players"]}, "options")  # A default is not checked.
        deck = self.deck(settled)
        check_deal(deck, settled["players"])
        return Setup(self.name, settled, deck, settled["players"])
