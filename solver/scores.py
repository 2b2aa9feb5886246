"""The best score of each of many racks on one board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, Unpack

from calcula.board import checks, kernel
from calcula.board.errors import IncompleteSearchError
from calcula.board.messages import Message
from calcula.board.position import Position
from calcula.board.position_fields import read_rack
from calcula.ext.api import scores as scoring
from calcula.solver.filters import Filters
from calcula.solver.search import MAX_RACKS, SWAPS, SearchControl, require_position, start_search

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

NO_MOVE: Final = scoring.NO_MOVE

_SCORE_BYTES = 8


def best_scores(
    position: Position,
    racks: Sequence[str],
    *,
    swaps: bool = True,
    seconds: float | None = None,
    threads: int = 1,
    lenient: bool = False,
    control: SearchControl | None = None,
    **filters: Unpack[Filters],
) -> NDArray[np.int64]:
    """For each rack in place of the position's own, the score of its best move, or `NO_MOVE` if it has none.

    A search that runs out of `seconds` or is stopped raises `IncompleteSearchError`, whose `partial` has
    the best scores found by then.
    """
    import numpy as np

    given = racks.tolist() if isinstance(racks, np.ndarray) else racks
    found, complete = score_racks(position, given, swaps, seconds, threads, lenient, control, **filters)
    scores = np.frombuffer(found, np.int64)
    if not complete:
        message = Message("the search was stopped, or ran out of time, before it had an answer")
        raise IncompleteSearchError(message, scores)
    return scores


def score_racks(
    position: Position,
    racks: Sequence[str],
    swaps: bool = True,
    seconds: float | None = None,
    threads: int = 1,
    lenient: bool = False,
    control: SearchControl | None = None,
    **filters: Unpack[Filters],
) -> tuple[memoryview, bool]:
    """The scores, without loading NumPy, and whether the search was whole."""
    rules = require_position(position).rules
    given = checks.items(racks, "racks", MAX_RACKS)
    hands = [read_rack(rack, rules, f"racks[{index}]") for index, rack in enumerate(given)]
    longest = position._with_rack(max(hands, key=len, default=""))
    search, _ = start_search(longest, seconds, threads, lenient, control, filters)
    packed = scoring.Racks(kernel.pack(longest, True), hands)
    if packed.first_excess >= 0:
        kernel.pack(position._with_rack(hands[packed.first_excess]), lenient)  # Says which tile is in excess.
    memory = bytearray(len(hands) * _SCORE_BYTES)
    return memoryview(memory).cast("q"), packed.score(search, SWAPS.check(swaps), threads, memory)
