"""The four searches: the best moves, a stream of all moves, a table of them, and their number."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import TYPE_CHECKING, Unpack

from calcula.board import checks, kernel
from calcula.board.errors import QueryError, TooLargeError
from calcula.board.fields import FLAG, SECONDS, Field, integer
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.ext.api.search import Control, Search
from calcula.solver.filters import Filters, read_filters
from calcula.solver.memory import available_bytes
from calcula.solver.results import BestMoves
from calcula.solver.stream import Bookmark, MoveStream, cut_short, listing_name
from calcula.solver.tables import as_table, as_table_with_swaps, row_bytes

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from calcula.ext.api.records import Records

__all__ = ["BestMoves", "SearchControl", "best_moves", "count_moves", "legal_moves", "move_table"]

MAX_BEST = 1_000_000  # Also the most moves that `distinct` keeps.
MAX_RACKS = 100_000
MAX_THREADS = 256
_MAX_TABLE_BYTES = 2 << 30

BEST_COUNT = Field("n", integer(1, MAX_BEST), Message("How many moves to rank."), 5)
SWAPS = Field("swaps", FLAG, Message("Take jokers from the board where it pays."), True)
LISTED_SWAPS = Field("swaps", FLAG, Message("Include the moves that need a swap."), False)
TIME_LIMIT = Field("seconds", SECONDS, Message("Stop after this long, with what was found."))
THREADS = Field(
    "threads", integer(1, MAX_THREADS), Message("Search on this many threads; the answer is the same."), 1
)
LENIENT = Field("lenient", FLAG, Message("Treat old mistakes on the board as warnings."), False)


class SearchControl(Control):
    """Lets another thread `stop()` a search, or read its `progress`: a rough figure from 0 to 1."""

    __slots__ = ()


def require_position(position: Position) -> Position:
    if not isinstance(position, Position):
        raise checks.wrong(position, "position", Message("a Position"))
    return position


def require_rack(position: Position) -> str:
    if (rack := require_position(position)._rack) is None:
        raise QueryError(Message("a search needs the mover's rack"), code="no-rack", field="position.rack")
    return rack


def read_control(control: object) -> SearchControl | None:
    if control is not None and not isinstance(control, SearchControl):
        raise checks.wrong(control, "control", Message("a SearchControl"))
    return control


def start_search(
    position: Position,
    seconds: float | None,
    threads: int,
    lenient: bool,
    control: SearchControl | None,
    filters: Mapping[str, object],
) -> tuple[Search, int]:
    """Checks what all searches share. Gives the search, and the kernel's number for `distinct`."""
    require_rack(position)
    if type(threads) is not int or threads != 1:
        THREADS.check(threads)
    # On an empty board, checking options that were not given would be a visible part of the time.
    if seconds is None and control is None and lenient is False and not filters:
        return Search(kernel.pack(position, False), None, inf), 0
    control = read_control(control)
    limits = read_filters(filters)
    distinct = limits.pop("distinct", 0)
    if "direction" in limits:
        limits["directions"] = limits.pop("direction")
    time = TIME_LIMIT.optional(seconds) or inf
    return Search(kernel.pack(position, LENIENT.check(lenient)), control, time, **limits), distinct


def _best_of_each(search: Search, distinct: int, threads: int, swaps: bool) -> Records:
    records = search.best(MAX_BEST + 1, swaps, distinct, threads, False)
    if len(records) > MAX_BEST:
        message = Message(
            "there are over {count} distinct moves: narrow the search with filters", count=MAX_BEST
        )
        raise TooLargeError(message, field="distinct")
    return records


def best_moves(
    position: Position,
    n: int = 5,
    *,
    swaps: bool = True,
    seconds: float | None = None,
    threads: int = 1,
    lenient: bool = False,
    control: SearchControl | None = None,
    **filters: Unpack[Filters],
) -> BestMoves:
    """The `n` highest-scoring moves. Ties go to fewer swaps, then fewer jokers, then fewer tiles.

    A search that runs out of `seconds` or is stopped gives the best it has found, with `complete` false.
    """
    if type(n) is not int or not 0 < n <= MAX_BEST:
        n = BEST_COUNT.check(n)
    search, distinct = start_search(position, seconds, threads, lenient, control, filters)
    may_stop = seconds is not None or control is not None
    records = search.best(n, swaps is True or SWAPS.check(swaps), distinct, threads, may_stop)
    return BestMoves._from_records(records, search.complete)


def legal_moves(
    position: Position,
    *,
    swaps: bool = False,
    seconds: float | None = None,
    lenient: bool = False,
    control: SearchControl | None = None,
    cursor: str | None = None,
    **filters: Unpack[Filters],
) -> MoveStream:
    """Every legal move with the rack as it is, once each, lazily and in bounded memory.

    `swaps` adds the moves that need a swap, each with the fewest that will do. If `seconds` run out,
    counted from this call, the iterator raises `IncompleteSearchError` after the last move found.
    """
    swaps = swaps is not False and LISTED_SWAPS.check(swaps)
    search, distinct = start_search(position, seconds, 1, lenient, control, filters)

    def fetch(size: int, start: Bookmark) -> tuple[list[Move], Bookmark | None, bool]:
        if distinct:  # No move is known to be the best of its kind before the search has ended.
            moves = _best_of_each(search, distinct, 1, swaps).moves(Move._from_kernel)
            return moves[start.skip :] if search.complete else [], None, not search.complete
        records, path, skip = search.page(size, *start, swaps)
        following = Bookmark(path, skip) if search.full else None
        return records.moves(Move._from_kernel), following, not (search.complete or search.full)

    return MoveStream(fetch, lambda: listing_name(position, read_filters(filters), swaps), cursor)


def move_table(
    position: Position,
    *,
    swaps: bool = False,
    seconds: float | None = None,
    threads: int = 1,
    lenient: bool = False,
    control: SearchControl | None = None,
    max_bytes: int | None = None,
    **filters: Unpack[Filters],
) -> NDArray[np.void]:
    """The moves of `legal_moves`, in the same order, as a NumPy structured array.

    With `swaps`, two more columns say which jokers a move takes. `move_from_row` makes a row's `Move`.

    A table of over `max_bytes` is refused with `TooLargeError`. The default is 2 GiB, or less when
    memory is short.
    """
    swaps = swaps is not False and LISTED_SWAPS.check(swaps)
    search, distinct = start_search(position, seconds, threads, lenient, control, filters)
    if max_bytes is None:
        # Each thread may fill its own table before they are joined into one more.
        max_bytes = min(_MAX_TABLE_BYTES, available_bytes() // (threads + 1))
    rows = checks.integer(max_bytes, "max_bytes", row_bytes(swaps), 1 << 60) // row_bytes(swaps)
    try:
        if distinct:
            records = _best_of_each(search, distinct, threads, swaps)
        else:
            records = search.table(rows, threads, swaps)
        if search.full or len(records) > rows:
            message = Message(
                "the table does not fit in {size} bytes: stream the moves with legal_moves, narrow the search"
                " with filters, or raise max_bytes",
                size=max_bytes,
            )
            raise TooLargeError(message, field="max_bytes")
        table = as_table_with_swaps(records, search.is_overdue) if swaps else as_table(records)
    except MemoryError:
        message = Message(
            "the table does not fit in memory: stream the moves with legal_moves, or narrow the search"
            " with filters"
        )
        raise TooLargeError(message) from None
    if not search.complete or len(table) < len(records):
        raise cut_short(table, len(table))
    return table


def count_moves(
    position: Position,
    *,
    swaps: bool = False,
    seconds: float | None = None,
    threads: int = 1,
    lenient: bool = False,
    control: SearchControl | None = None,
    **filters: Unpack[Filters],
) -> int:
    """The number of moves that `legal_moves` gives, without making them."""
    swaps = swaps is not False and LISTED_SWAPS.check(swaps)
    search, distinct = start_search(position, seconds, threads, lenient, control, filters)
    count = len(_best_of_each(search, distinct, threads, swaps)) if distinct else search.count(threads, swaps)
    if not search.complete:
        raise cut_short(count, count)
    return count
