"""A lazy listing, fetched from the kernel a page at a time, and its cursors."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from calcula.board.errors import IncompleteSearchError, QueryError
from calcula.board.messages import Message
from calcula.board.move import Move

# Small at first, so that the first moves come at once.
_FIRST_PAGE = 256
_LARGEST_PAGE = 1 << 15
_CURSOR = re.compile(r"([0-9a-f]{8})\.((?:[01][0-9a-f]){0,48})\.([0-9]{1,18})")

Place = tuple[bytes, int]  # A path through the planner's tree, and how many moves on from there.
# From a size and a place: the moves, the next page's place if one follows, and whether time ran out.
Fetch = Callable[[int, Place], tuple[list[Move], Place | None, bool]]


def cut_short(partial: object, count: int) -> IncompleteSearchError:
    message = Message("the search was stopped, or ran out of time, after {count} moves", count=count)
    return IncompleteSearchError(message, partial)


class MoveStream(Iterator[Move]):
    """An iterator of moves. Its `cursor`, given to the same query, goes on after the last move yielded."""

    def __init__(self, fetch: Fetch, query: Callable[[], str], cursor: str | None) -> None:
        self._fetch = fetch
        self._query = query
        self._place: Place = (b"", 0) if cursor is None else self._read(cursor)
        self._following: Place | None = self._place
        self._page: list[Move] = []
        self._taken = 0  # From this page...
        self._before = 0  # ... and from those before it.
        self._size = _FIRST_PAGE
        self._stopped = False

    @property
    def cursor(self) -> str:
        path, skip = self._place
        return self._signed(path.hex(), str(skip + self._taken))

    def __next__(self) -> Move:
        while self._taken == len(self._page):
            if self._stopped:
                raise cut_short(self._before + self._taken, self._before + self._taken)
            if self._following is None:
                raise StopIteration
            place = self._following
            self._page, self._following, self._stopped = self._fetch(self._size, place)
            self._place, self._before, self._taken = place, self._before + self._taken, 0
            self._size = min(4 * self._size, _LARGEST_PAGE)
        self._taken += 1
        return self._page[self._taken - 1]

    def _signed(self, path: str, skip: str) -> str:
        from zlib import crc32

        return f"{crc32(f'{self._query()} {path} {skip}'.encode()):08x}.{path}.{skip}"

    def _read(self, cursor: object) -> Place:
        match = _CURSOR.fullmatch(cursor) if isinstance(cursor, str) else None
        if match is None or self._signed(match[2], match[3]) != cursor:
            message = Message("the cursor does not come from a listing of this position with these filters")
            raise QueryError(message, code="bad-cursor", field="cursor")
        return bytes.fromhex(match[2]), int(match[3])
