"""From bytes to a query, within limits, and from a reply to bytes."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple

from calcula.board import checks
from calcula.board.errors import CalculaError, NotationError, TooLargeError
from calcula.board.messages import Message
from calcula.board.notation.json_text import parse_json, value_at
from calcula.operations import Reply

MAX_BYTES = 1 << 20
MAX_NESTING = 16
MAX_VALUES = 50_000  # Twice the longest game. A megabyte of `[],` would take 30 MB, and half a second.

_LONGEST_FIELD = 40
_SALVAGED_BYTES = 1 << 15
_SALVAGED_FIELDS = 32  # More than any query has.
_STRINGS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BEFORE_KEY = re.compile(r'[ \t\r\n]*[{,][ \t\r\n]*(?=")')
_BEFORE_VALUE = re.compile(r"[ \t\r\n]*:[ \t\r\n]*")
_AFTER_VALUE = re.compile(r"[ \t\r\n]*[,}]")


class Received(NamedTuple):
    """A query; or an `error`, with the fields that came before the fault, since `id` may be among them."""

    query: dict[str, Any]
    error: CalculaError | None = None


def decode(data: bytes) -> Received:
    try:
        if len(data) > MAX_BYTES:
            data = data[:_SALVAGED_BYTES]
            raise oversize()
        if _count_values(data) > MAX_VALUES and _count_values(_STRINGS.sub(b"", data)) > MAX_VALUES:
            data = data[:_SALVAGED_BYTES]
            raise TooLargeError(Message("a query may hold {count} values at most", count=MAX_VALUES))
        query = parse_json(data.decode("utf-8-sig"), MAX_NESTING)
        if not isinstance(query, dict):
            return Received({}, checks.wrong(query, "query", Message("a JSON object")))
        return Received(query)
    except CalculaError as caught:
        error = caught
    except UnicodeDecodeError as caught:
        error = NotationError(Message("this is not text in UTF-8"), code="bad-json")
        data = caught.object[: caught.start]
    query, error.field = _salvage(data.decode("utf-8-sig", "replace"))
    return Received(query, error)


def encode(reply: Reply) -> bytes:
    """One line of ASCII, which any client can read whatever its locale."""
    return json.dumps(reply).encode() + b"\n"


def oversize() -> CalculaError:
    return TooLargeError(
        Message("a query may take {count} KiB at most", count=MAX_BYTES // 1024), field="query"
    )


def _salvage(text: str) -> tuple[dict[str, Any], str]:
    """The sound fields at the start of a broken query, and the field in which the fault lies."""
    fields: dict[str, Any] = {}
    at, field = 0, "query"
    try:
        while len(fields) < _SALVAGED_FIELDS and (start := _BEFORE_KEY.match(text, at)):
            key, at = value_at(text, start.end())
            field = key if 0 < len(key) <= _LONGEST_FIELD else "query"
            if key in fields or not (colon := _BEFORE_VALUE.match(text, at)):
                break
            value, at = value_at(text, colon.end(), MAX_NESTING - 1)
            # A number at the end of a text that was cut may have lost digits.
            if not _AFTER_VALUE.match(text, at):
                break
            fields[key], field = value, "query"
    except ValueError:
        pass
    return fields, field


def _count_values(data: bytes) -> int:
    """At least the number of values in a document, since each follows a comma or an opening bracket."""
    return data.count(b",") + data.count(b"[") + data.count(b"{")
