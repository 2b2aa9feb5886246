"""Read a JSON document, within limits."""

from __future__ import annotations

import json
import re
from typing import Any

from calcula.board.errors import NotationError, TooLargeError
from calcula.board.messages import Message, quote

MAX_NESTING = 8
_LONGEST_NUMBER = 40

# A string left open runs to the end, so that the scan never goes back.
_TOKENS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]|[0-9]+', re.DOTALL)


def parse_json(text: str) -> Any:
    _check_limits(text)
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        cause = Message("this is not valid JSON ({cause})", cause=error.msg)
        raise NotationError.at(error.lineno, error.colno, cause, code="bad-json") from None


def _check_limits(text: str) -> None:
    depth = 0
    for token in _TOKENS.finditer(text):
        first = token[0][0]
        depth += (first in "[{") - (first in "]}")
        if depth > MAX_NESTING:
            message = Message("JSON may be nested {count} levels deep at most", count=MAX_NESTING)
        elif first.isdigit() and len(token[0]) > _LONGEST_NUMBER:
            message = Message("a number may have {count} digits at most", count=_LONGEST_NUMBER)
        else:
            continue
        at = token.start()
        raise TooLargeError(message).locate(text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at))


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise NotationError(Message("{name} is given twice", name=quote(key)), code="bad-json")
            seen.add(key)
    return data
