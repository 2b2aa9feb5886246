"""Typer words its complaints in English only; the common ones are recognised and said again."""

from __future__ import annotations

import re

from calcula.board.errors import QueryError
from calcula.board.messages import Message


def usage_error(complaint: str) -> QueryError:
    return QueryError(Message("{cause}; see calcula --help", cause=_cause(complaint)), code="bad-usage")


def _cause(complaint: str) -> str:
    if found := re.match(r"No such (?:option|command):? (\S+?)\.?(?: \D+?(--[a-z, -]+|'.*').*)?$", complaint):
        unknown = Message("there is no {name}", name=found[1])
        return Message("{unknown} (try {names})", unknown=unknown, names=found[2]) if found[2] else unknown
    if found := re.match(r"Invalid value for (\S+).*?: (.*) is not a valid (int|float)", complaint):
        expected = Message("a whole number") if found[3] == "int" else Message("a number")
        return Message(
            "{field} must be {expected}, not {value}", field=found[1], expected=expected, value=found[2]
        )
    if found := re.match(r"Option (\S+) requires an argument", complaint):
        return Message("{name} needs a value", name=found[1])
    if found := re.match(r"Got unexpected extra argument\S* (.*)", complaint):
        return Message("too many arguments {text}: quote a value that has spaces", text=found[1])
    if found := re.match(r"Missing (?:argument (\S+)|command)\.", complaint):
        return Message("{field} is missing", field=found[1] or "COMMAND")
    return complaint.rstrip(".")
