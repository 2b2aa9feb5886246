"""The one reader of JSON, for files and for queries: it keeps to limits, and its errors say where."""

from __future__ import annotations

import json
import math
import re
from typing import Any

from calcula.board.errors import NotationError, TooLargeError
from calcula.board.messages import Message, quote

MAX_NESTING = 8
MAX_DIGITS = 40

_LARGEST_EXACT_FLOAT = 2**53
# Strings are matched so that their brackets and digits are skipped. One left open runs to the end of the
# text, so that the scan never goes back.
_TOKENS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]|[0-9][0-9.eE+-]*', re.DOTALL)


def parse_json(text: str, max_nesting: int = MAX_NESTING) -> Any:
    """The value of a whole document. `9.0` reads as 9; NaN, infinities and repeated keys are refused."""
    try:
        value = _DECODER.decode(text)
        _check_nesting(value, max_nesting)
    except json.JSONDecodeError as error:
        _refuse_first_excess(text[: error.pos], max_nesting)
        cause = Message("this is not valid JSON ({cause})", cause=error.msg)
        raise NotationError.at(error.lineno, error.colno, cause, code="bad-json") from None
    except (TooLargeError, RecursionError):
        _refuse_first_excess(text, max_nesting)
        raise
    return value


def value_at(text: str, start: int, max_nesting: int = MAX_NESTING) -> tuple[Any, int]:
    """The value that starts at an index, and the index after it. Any fault raises a ValueError."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        raise _too_deep(max_nesting) from None
    _check_nesting(value, max_nesting)
    return value, end


def _check_nesting(value: object, most: int) -> None:
    level: list[Any] = [value]
    for _ in range(most + 1):
        level = [item for item in level if type(item) in (dict, list)]
        if not level:
            return
        level = [item for outer in level for item in (outer.values() if type(outer) is dict else outer)]
    raise _too_deep(most)


def _refuse_first_excess(text: str, max_nesting: int) -> None:
    """Raise, with its line and column, for the first bracket or whole number that is past a limit.

    The decoder cannot say where that is. This scan is slower, so it runs only on a text already refused.
    """
    depth = 0
    for token in _TOKENS.finditer(text):
        written = token[0]
        depth += (written in "[{") - (written in "]}")
        if depth > max_nesting:
            error = _too_deep(max_nesting)
        elif written.isdigit() and len(written) > MAX_DIGITS:
            error = _too_many_digits()
        else:
            continue
        at = token.start()
        raise error.locate(text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)) from None


def _too_deep(most: int) -> TooLargeError:
    return TooLargeError(Message("JSON may be nested {count} levels deep at most", count=most))


def _too_many_digits() -> TooLargeError:
    return TooLargeError(Message("a number may have {count} digits at most", count=MAX_DIGITS))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise NotationError(Message("{name} is given twice", name=quote(key)), code="bad-json")
            seen.add(key)
    return data


def _integer(text: str) -> int:
    if len(text.lstrip("-")) > MAX_DIGITS:
        raise _too_many_digits()
    return int(text)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):  # Python reads NaN and 1e999, but JSON cannot write them.
        raise NotationError(Message("{text} is not a finite number", text=quote(text)), code="bad-json")
    # JSON has one kind of number, and some languages write every one with a point.
    return int(number) if number.is_integer() and abs(number) <= _LARGEST_EXACT_FLOAT else number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_finite, parse_constant=_finite
)
