"""Split a main line into its operations, and tell the new ones, which score, from the old."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from calcula.board.runs import standing_parts
from calcula.board.squares import names

_RESULT = re.compile(r"=([+-]?[0-9]+)")


class Operation(NamedTuple):
    """One `sum=result` of a main line. Only a `new` one scores."""

    text: str
    result: int
    new: bool
    squares: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "result": self.result, "new": self.new, "squares": list(self.squares)}

    def __str__(self) -> str:
        return self.text


def operations(
    board: str, cells: tuple[int, ...], text: str, is_line: Callable[[str], bool]
) -> list[Operation]:
    """The operations of the line `text`, about to be laid on `cells`.

    The caller brings the judge of what already stands: the referee's own, or the kernel's where
    loading SymPy would cost more than the search did.
    """
    old = {
        (offset + equals, result)
        for offset, part in standing_parts(board, cells)
        if is_line(part)
        for equals, _, result in _results(part)
    }
    found, start = [], 0
    for equals, stop, result in _results(text):
        found.append(
            Operation(text[start:stop], result, (equals, result) not in old, names(cells[start:stop]))
        )
        start = equals + 1
    return found


def _results(line: str) -> Iterator[tuple[int, int, int]]:
    """For each `=`: its index, the index after its result, and the result."""
    for match in _RESULT.finditer(line):
        yield match.start(), match.end(), int(match[1])
