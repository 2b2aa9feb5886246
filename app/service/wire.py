"""From bytes to a query, within limits, and from a reply to bytes."""

from __future__ import annotations

import json
import math
import re
from typing import Any, NamedTuple

from calcula.board import checks
from calcula.board.errors import CalculaError, NotationError, TooLargeError
from calcula.board.messages import Message, quote
from calcula.board.notation.json_text import without_repeats
from calcula.operations import Reply

MAX_BYTES = 1 << 20
MAX_NESTING = 16
MAX_NUMBER = 40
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
        text = data.decode("utf-8-sig")
        query = _DECODER.decode(text)
        if not isinstance(query, dict):
            return Received({}, checks.wrong(query, "query", Message("a JSON object")))
        if _nested_beyond(query, MAX_NESTING):
            raise _too_deep()
        return Received(query)
    except CalculaError as caught:
        error = caught
    except UnicodeDecodeError as caught:
        error = _bad_json(Message("this is not text in UTF-8"))
        data = caught.object[: caught.start]
    except json.JSONDecodeError as caught:
        error = _bad_json(Message("this is not valid JSON ({cause})", cause=caught.msg))
        error.locate(caught.lineno, caught.colno)
    except RecursionError:
        error = _too_deep()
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
            key, at = _DECODER.raw_decode(text, start.end())
            field = key if 0 < len(key) <= _LONGEST_FIELD else "query"
            if key in fields or not (colon := _BEFORE_VALUE.match(text, at)):
                break
            value, at = _DECODER.raw_decode(text, colon.end())
            # A number at the end of a text that was cut may have lost digits.
            if not _AFTER_VALUE.match(text, at) or _nested_beyond(value, MAX_NESTING - 1):
                break
            fields[key], field = value, "query"
    except (ValueError, RecursionError):
        pass
    return fields, field


def _count_values(data: bytes) -> int:
    """Each value within a document follows one of these."""
    return data.count(b",") + data.count(b"[") + data.count(b"{")


def _nested_beyond(value: object, most: int) -> bool:
    level: list[Any] = [value]
    for _ in range(most + 1):
        level = [item for item in level if type(item) in (dict, list)]
        if not level:
            return False
        level = [item for outer in level for item in (outer.values() if type(outer) is dict else outer)]
    return True


def _bad_json(message: Message) -> CalculaError:
    return NotationError(message, code="bad-json")


def _too_deep() -> CalculaError:
    return TooLargeError(Message("JSON may be nested {count} levels deep at most", count=MAX_NESTING))


def _integer(text: str) -> int:
    if len(text.lstrip("-")) > MAX_NUMBER:
        raise TooLargeError(Message("a number may have {count} digits at most", count=MAX_NUMBER))
    return int(text)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):  # Python reads NaN and 1e999, but no reply could echo them.
        raise _bad_json(Message("{text} is not a finite number", text=quote(text)))
    # JSON has one kind of number, and some languages write every one with a point.
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


_DECODER = json.JSONDecoder(
    object_pairs_hook=without_repeats, parse_int=_integer, parse_float=_finite, parse_constant=_finite
)
