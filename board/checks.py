"""Checks of the plain values that callers and JSON documents hand over."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from calcula.board.errors import CalculaError, QueryError
from calcula.board.messages import Message, Plural, Term, listed, quote
from calcula.board.words import fold

MAX_SECONDS = 10**9

# An error class, or anything else that makes an error of a message and `field=`.
ErrorMaker = Callable[..., CalculaError]


def wrong(value: object, field: str, expected: Message, error: ErrorMaker = QueryError) -> CalculaError:
    """The error for a value that is not what its field takes."""
    message = Message(
        "{field} must be {expected}, not {value}", field=field, expected=expected, value=quote(value)
    )
    return error(message, field=field)


def integer(value: object, field: str, low: int, high: int, error: ErrorMaker = QueryError) -> int:
    """`value` as an int from `low` to `high`. NumPy's integers pass; a bool does not."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        try:
            number: int = value.__index__()
        except TypeError:  # An array has the method but is no number.
            pass
        else:
            if low <= number <= high:
                return number
    raise wrong(value, field, Message("a whole number from {low} to {high}", low=low, high=high), error)


def flag(value: object, field: str, error: ErrorMaker = QueryError) -> bool:
    if isinstance(value, bool):
        return value
    raise wrong(value, field, Message("true or false"), error)


def seconds(value: object, field: str, error: ErrorMaker = QueryError) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 < value <= MAX_SECONDS:
        return value
    raise wrong(value, field, Message("a number of seconds above 0, up to {high}", high=MAX_SECONDS), error)


def choice(value: object, field: str, choices: Collection[str], error: ErrorMaker = QueryError) -> str:
    """One of `choices`, in English. A choice that is a `Term` may be given in French."""
    if isinstance(value, str):
        if value in choices:
            return str(value)
        for word in choices:
            if isinstance(word, Term) and fold(word.render("fr")) == fold(value):
                return str(word)
    raise wrong(value, field, Message("one of {choices}", choices=listed(choices)), error)


def string(value: object, field: str, longest: int, error: ErrorMaker = QueryError) -> str:
    if isinstance(value, str) and len(value) <= longest:
        return value
    raise wrong(value, field, Message("a string of at most {count} characters", count=longest), error)


def items(value: object, field: str, most: int, error: ErrorMaker = QueryError) -> Sequence[Any]:
    if isinstance(value, list | tuple) and len(value) <= most:
        return value
    raise wrong(
        value,
        field,
        Plural("a list of at most {count} item", "a list of at most {count} items", count=most),
        error,
    )


def fields(
    value: object, field: str, known: Collection[str], error: ErrorMaker = QueryError
) -> Mapping[str, Any]:
    """`value` as a mapping with none but the `known` keys."""
    if not isinstance(value, Mapping):
        raise wrong(value, field, Message("a JSON object"), error)
    for key in value:
        if key not in known:
            message = Message(
                "{field} has no {key}: {advice}", field=field, key=quote(key), advice=advice(key, known)
            )
            raise error(message, field=key if isinstance(key, str) and len(key) <= 40 else None)
    return value


def advice(word: object, known: Collection[str]) -> Message:
    """What to write in place of an unknown word. A known word that is a `Term` is also sought in French."""
    from difflib import get_close_matches

    spellings: dict[str, str] = {fold(name.render("fr")): name for name in known if isinstance(name, Term)}
    spellings |= {name: name for name in known}
    if isinstance(word, str) and (close := get_close_matches(word[:40].lower(), spellings, n=1)):
        return Message("did you mean {word}?", word=quote(spellings[close[0]]))
    return Message("choose from {choices}", choices=listed(known))
