"""A lazy listing, fetched from the kernel a page at a time, and its cursors."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from calcula.board.errors import IncompleteSearchError, QueryError
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.solver.filters import MAX_DIGITS, MAX_SCORE

# Small at first, so that the first moves come at once.
_FIRST_PAGE = 256
_LARGEST_PAGE = 1 << 15
_CURSOR = re.compile(r"([0-9a-f]{8})\.((?:[01][0-9a-f]){0,48})\.([0-9]{1,18})")

_ORDER = 1  # Raised whenever the order of a listing changes, so that older cursors are refused.
# The filters that every listing's name spells out, with their values when they are off.
_ALWAYS_NAMED = {
    "direction": 15,
    "through": -1,
    "min_score": -MAX_SCORE,
    "max_score": MAX_SCORE,
    "min_digits": 1,
    "max_digits": MAX_DIGITS,
}


class Bookmark(NamedTuple):
    """Where a listing goes on."""

    path: bytes  # Through the planner's tree, to a formula.
    skip: int  # How many moves on from there.


# From a size and a bookmark: the moves, the next page's bookmark if one follows, and whether time ran out.
Fetch = Callable[[int, Bookmark], tuple[list[Move], Bookmark | None, bool]]


def listing_name(position: Position, filters: Mapping[str, int], swaps: bool) -> str:
    """What a cursor is signed with. It is spelt so that a new filter leaves the cursors in use valid."""
    board = position.rules.to_dict(), position.cells, position.rack, position.signs
    limits = {**_ALWAYS_NAMED, **dict(sorted(filters.items()))}
    distinct = limits.pop("distinct", 0)
    spelt = ", ".join([f"{name}={value}" for name, value in limits.items()]).replace(
        "direction", "directions"
    )
    return f"({_ORDER}, {board!r}, (Limits({spelt}), {distinct}))" + (" with swaps" if swaps else "")


def cut_short(partial: object, count: int) -> IncompleteSearchError:
    message = Message("the search was stopped, or ran out of time, after {count} moves", count=count)
    return IncompleteSearchError(message, partial)


class MoveStream(Iterator[Move]):
    """An iterator of moves. Its `cursor`, given to the same query, goes on after the last move yielded."""

    def __init__(self, fetch: Fetch, query: Callable[[], str], cursor: str | None) -> None:
        self._fetch = fetch
        self._query = query
        self._start: Bookmark = Bookmark(b"", 0) if cursor is None else self._read(cursor)
        self._following: Bookmark | None = self._start
        self._page: list[Move] = []
        self._taken = 0  # From this page...
        self._before = 0  # ... and from those before it.
        self._size = _FIRST_PAGE
        self._stopped = False

    @property
    def cursor(self) -> str:
        path, skip = self._start
        return self._signed(path.hex(), str(skip + self._taken))

    def __next__(self) -> Move:
        while self._taken == len(self._page):
            if self._stopped:
                raise cut_short(self._before + self._taken, self._before + self._taken)
            if self._following is None:
                raise StopIteration
            start = self._following
            self._page, self._following, self._stopped = self._fetch(self._size, start)
            self._start, self._before, self._taken = start, self._before + self._taken, 0
            self._size = min(4 * self._size, _LARGEST_PAGE)
        self._taken += 1
        return self._page[self._taken - 1]

    def _signed(self, path: str, skip: str) -> str:
        from zlib import crc32

        return f"{crc32(f'{self._query()} {path} {skip}'.encode()):08x}.{path}.{skip}"

    def _read(self, cursor: object) -> Bookmark:
        match = _CURSOR.fullmatch(cursor) if isinstance(cursor, str) else None
        if match is None or self._signed(match[2], match[3]) != cursor:
            message = Message("the cursor does not come from a listing of this position with these filters")
            raise QueryError(message, code="bad-cursor", field="cursor")
        return Bookmark(bytes.fromhex(match[2]), int(match[3]))


class Page:
    """Up to `limit` moves of a listing. Once they are read, `ending` says how to go on, as JSON."""

    def __init__(self, moves: MoveStream, limit: int | None) -> None:
        self._moves, self._limit = moves, limit
        self.ending: dict[str, Any] = {}

    def __iter__(self) -> Iterator[Move]:
        try:
            yield from islice(self._moves, self._limit)
            cursor = self._moves.cursor
            more = next(self._moves, None) is not None
            self.ending = {"next_cursor": cursor if more else None, "complete": True}
        except IncompleteSearchError:
            self.ending = {"next_cursor": self._moves.cursor, "complete": False}
