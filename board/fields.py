"""How an option, a filter, an argument or a part of a reply is declared.

A `Field` is declared once, beside the code that uses it. Its check, its flag on the command line, its JSON
Schema and its row in the manual all follow from that declaration.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from calcula.board import checks
from calcula.board.checks import ErrorMaker
from calcula.board.errors import QueryError
from calcula.board.messages import listed
from calcula.board.squares import DIRECTIONS, SQUARES, parse_direction, parse_square

Schema: TypeAlias = dict[str, Any]


class Kind(NamedTuple):
    """The values that a field takes.

    `check(value, name, error=...)` gives the value in its usual form, or raises. It is None where only the
    code that uses the value can judge it. A `Shape` stands in `schema` for a reference to itself.
    """

    schema: Schema
    check: Callable[..., Any] | None = None
    metavar: str | None = None  # What the command line's help calls a value.
    words: tuple[str, ...] = ()  # Those to choose from. One that is a `Term` is also taken in French.

    def unchecked(self) -> Kind:
        return self._replace(check=None)


class Field(NamedTuple):
    """`help` is a `Message` if the field has a flag, since the command line's help is translated."""

    name: str
    kind: Kind
    help: str
    default: Any = None
    required: bool = False

    def check(self, value: object, error: ErrorMaker = QueryError) -> Any:
        return value if self.kind.check is None else self.kind.check(value, self.name, error=error)

    def optional(self, value: object) -> Any:
        """Like `check`, but None stands for the default."""
        return self.default if value is None else self.check(value)


class Shape(NamedTuple):
    """A JSON object that has a name in the schema. One that clients send has no fields but these."""

    name: str
    summary: str
    fields: Sequence[Field]
    sent: bool = False

    def kind(self, check: Callable[..., Any] | None = None) -> Kind:
        return Kind({"$ref": self}, check)


def needed(name: str, kind: Kind, help: str) -> Field:
    return Field(name, kind, help, required=True)


def integer(low: int, high: int) -> Kind:
    schema = {"type": "integer", "minimum": low, "maximum": high}
    return Kind(schema, partial(checks.integer, low=low, high=high))


def one_of(*words: str) -> Kind:
    schema = {"type": "string", "enum": list(map(str, words))}
    return Kind(schema, partial(checks.choice, choices=words), listed(words, "|"), words)


def matching(pattern: str, **more: int) -> Kind:
    """Text as replies spell it. The readers take more spellings, and check it themselves."""
    return Kind({"type": "string", "pattern": pattern, **more})


def list_of(item: Kind, most: int | None = None) -> Kind:
    return Kind({"type": "array", "items": item.schema} | ({} if most is None else {"maxItems": most}))


def object_of(value: Kind) -> Kind:
    return Kind({"type": "object", "additionalProperties": value.schema or True})


def either(*kinds: Kind) -> Kind:
    return Kind({"anyOf": [part for kind in kinds for part in kind.schema.get("anyOf", [kind.schema])]})


def _square(value: object, name: str, error: ErrorMaker) -> str:
    return SQUARES[parse_square(value, name)]


def _direction(value: object, name: str, error: ErrorMaker) -> str:
    return DIRECTIONS[parse_direction(value, name)]


ANYTHING = Kind({})
NULL = Kind({"type": "null"})
TEXT = Kind({"type": "string"})
WHOLE_NUMBER = Kind({"type": "integer"})
NUMBER = Kind({"type": "number"})
FLAG = Kind({"type": "boolean"}, checks.flag)
SECONDS = Kind({"type": "number", "exclusiveMinimum": 0, "maximum": checks.MAX_SECONDS}, checks.seconds)
SQUARE = Kind(matching("^[A-T]([1-9]|1[0-9]|20)$").schema, _square, "SQUARE")
DIRECTION = Kind(one_of(*DIRECTIONS).schema, _direction, "WORD")
