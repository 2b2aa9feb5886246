"""Moves as the rows of a NumPy array, and back."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Any

from calcula.board import checks
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.squares import DIRECTIONS, SQUARES, WIDTH
from calcula.ext.api.records import MAX_SWAPS, ROW_BYTES, WIDE_ROW_BYTES, Records

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The layout of `Record` in ext/search/keeper.pxd, and what `WideRecord` in ext/api/records.pyx shows besides.
_COLUMNS = (
    ("score", "i8", 0),
    ("text", "S20", 8),
    ("row", "u1", 28),
    ("column", "u1", 29),
    ("direction", "u1", 30),
    ("laid", "u4", 32),
    ("jokers", "u4", 36),
)
_SWAP_COLUMNS = (("swaps", "u1", 31), ("taken", f"({MAX_SWAPS},)i2", ROW_BYTES))

_ROWS_AT_ONCE = 1 << 12  # So many stay in the processor's cache.
_GRACE = 0.02  # Seconds in which rows are still made, even if time has run out.


def row_bytes(swaps: bool) -> int:
    return WIDE_ROW_BYTES if swaps else ROW_BYTES


def _row_type(swaps: bool) -> np.dtype[np.void]:
    import numpy as np

    # NumPy cannot save an array whose columns are out of order.
    columns = sorted([*_COLUMNS, *(_SWAP_COLUMNS if swaps else ())], key=lambda column: column[2])
    names, formats, offsets = zip(*columns, strict=True)
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": row_bytes(swaps)})


def as_table(records: Records) -> NDArray[np.void]:
    """The records as a structured array that shares their memory."""
    import numpy as np

    return np.frombuffer(memoryview(records), _row_type(False))


def as_table_with_swaps(records: Records, is_overdue: Callable[[], bool]) -> NDArray[np.void]:
    """A copy of the records with the jokers that each takes, or of only the first if time runs out."""
    import numpy as np

    table, earliest_end = np.empty(len(records), _row_type(True)), monotonic() + _GRACE
    memory = table.view(np.uint8).data
    for start in range(0, len(table), _ROWS_AT_ONCE):
        if start and is_overdue() and monotonic() > earliest_end:
            return table[:start]
        end = min(start + _ROWS_AT_ONCE, len(table))
        memory[start * WIDE_ROW_BYTES : end * WIDE_ROW_BYTES] = records.widen(start, end - start)
    return table


def move_from_row(row: np.void) -> Move:
    """The move in one row of a `move_table`, with its jokers and swaps, ready to be played."""
    import numpy as np

    names = (row.dtype.names or ()) if isinstance(row, np.void) else ()
    needed = {"text", "row", "column", "direction", "jokers", *(["taken"] if "swaps" in names else [])}
    if not needed <= set(names):
        raise checks.wrong(row, "row", Message("one row of a move_table, with all its columns"))

    def below(limit: int, name: str, value: Any) -> int:
        return checks.integer(value.item(), f"row.{name}", 0, limit - 1)

    cell = below(WIDTH, "row", row["row"]) * WIDTH + below(WIDTH, "column", row["column"])
    direction = below(len(DIRECTIONS), "direction", row["direction"])
    text = bytes(row["text"]).decode("latin-1")
    jokers = below(1 << len(text), "jokers", row["jokers"])
    taken = [below(len(SQUARES), "taken", at) for at in row["taken"] if at != -1] if "taken" in names else []
    return Move(
        SQUARES[cell],
        DIRECTIONS[direction],
        "".join(["?" * (jokers >> index & 1) + symbol for index, symbol in enumerate(text)]),
        swaps=[SQUARES[at] for at in taken],
    )
