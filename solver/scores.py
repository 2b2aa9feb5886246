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
from calcula.solver.search import SWAPS, SearchControl, require_position, start_search

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_RACKS = 1_000_000
NO_MOVE: Final = scoring.NO_MOVE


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

    rules = require_position(position).rules
    given = checks.items(racks.tolist() if isinstance(racks, np.ndarray) else racks, "racks", MAX_RACKS)
    hands = [read_rack(rack, rules, f"racks[{index}]") for index, rack in enumerate(given)]
    longest = position._with_rack(max(hands, key=len, default=""))
    search, _ = start_search(longest, seconds, threads, lenient, control, filters)
    packed = scoring.Racks(kernel.pack(longest, True), hands)
    if packed.first_excess >= 0:
        kernel.pack(position._with_rack(hands[packed.first_excess]), lenient)  # Says which tile is in excess.
    memory = bytearray(len(hands) * np.int64().itemsize)
    complete = packed.score(search, SWAPS.check(swaps), threads, memory)
    scores = np.frombuffer(memory, np.int64)
    if not complete:
        message = Message("the search was stopped, or ran out of time, before every rack's score was known")
        raise IncompleteSearchError(message, scores)
    return scores
