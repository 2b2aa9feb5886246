"""Says what is wrong with a command line. Typer's own complaints are in English only."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import typer

# Typer exports only BadParameter; pyproject.toml holds it to the versions that have the rest here.
from typer._click.exceptions import BadOptionUsage, MissingParameter, NoSuchOption

from calcula.board.errors import NotationError, QueryError
from calcula.board.messages import Message, printable, quote
from calcula.board.spelling import read_number


class _NotANumberError(typer.BadParameter):
    def __init__(self, written: str, expected: Message) -> None:
        super().__init__(written)
        self.expected = expected


class _AmbiguousNumberError(typer.BadParameter):
    def __init__(self, error: NotationError) -> None:
        super().__init__(error.message)
        self.cause = error.message


def _parser(number: type, expected: Message) -> Callable[[Any], Any]:
    def parse(written: Any) -> Any:
        with suppress(ValueError):
            return number(written)
        try:
            value = read_number(written, whole=number is int)
        except NotationError as error:  # Typer would catch it, and complain in English.
            raise _AmbiguousNumberError(error) from None
        if not isinstance(value, int | number):
            raise _NotANumberError(written, expected)
        return value

    return parse


NUMBER_PARSERS = {int: _parser(int, Message("a whole number")), float: _parser(float, Message("a number"))}


def refusal(cause: str) -> QueryError:
    return QueryError(Message("{cause}; see calcula --help", cause=cause), code="bad-usage")


def too_many(arguments: Sequence[str]) -> QueryError:
    text = printable(" ".join(arguments))
    return refusal(Message("too many arguments ({text}): quote a value that has spaces", text=text))


def unknown(name: str, similar: Sequence[str] | None) -> QueryError:
    cause = Message("there is no {name}", name=printable(name))
    return refusal(
        Message("{unknown} (try {names})", unknown=cause, names=", ".join(similar)) if similar else cause
    )


def missing(name: str) -> QueryError:
    return refusal(Message("{field} is missing", field=name))


def from_typer(error: typer.TyperException, arguments: Sequence[str]) -> QueryError:
    match error:
        case NoSuchOption():
            return unknown(error.option_name, sorted(error.possibilities or ()))
        case BadOptionUsage() if any(word.startswith(f"{error.option_name}=") for word in arguments):
            return refusal(Message("{name} takes no value", name=quote(error.option_name)))
        case BadOptionUsage():
            return refusal(Message("{name} needs a value", name=quote(error.option_name)))
        case MissingParameter() if error.param:
            return missing(quote(error.param.human_readable_name))
        case _AmbiguousNumberError():
            return refusal(error.cause)
        case _NotANumberError() if error.param:
            return refusal(
                Message(
                    "{field} must be {expected}, not {value}",
                    field=quote(error.param.opts[0]),
                    expected=error.expected,
                    value=quote(error.message),
                )
            )
    return refusal(error.format_message().rstrip("."))
