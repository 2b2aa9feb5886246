"""Several searches of one position that answer one question, and so share one time limit."""

from __future__ import annotations

from time import monotonic
from typing import Any

from calcula.board.position import Position
from calcula.solver.results import BestMoves
from calcula.solver.search import TIME_LIMIT, best_moves


class SearchSeries:
    """`options` are those of `best_moves`, but for `n`. Their `seconds` count from the first search."""

    def __init__(self, position: Position, seconds: float | None = None, **options: Any) -> None:
        self.position = position
        self.options = options
        self._seconds: float | None = TIME_LIMIT.optional(seconds)
        self._deadline: float | None = None

    def best(self, n: int, **changed: Any) -> BestMoves:
        """The first search always runs. A later one that has no time left is empty and incomplete."""
        seconds = self._seconds
        if self._deadline is not None:
            seconds = self._deadline - monotonic()
            if seconds <= 0:
                return BestMoves((), complete=False)
        elif seconds is not None:
            self._deadline = monotonic() + seconds
        return best_moves(self.position, n, seconds=seconds, **self.options | changed)
