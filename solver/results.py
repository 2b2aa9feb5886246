"""The ranking that a search for the best moves returns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any, overload

from calcula.board.move import Move

if TYPE_CHECKING:
    from calcula.ext.api.records import Records

_FEW_MOVES = 1000  # So many take about a millisecond to make.


class _MovesOnDemand(Sequence[Move]):
    """Makes each move when it is read, since making a million would outlast a search's time limit."""

    def __init__(self, records: Records) -> None:
        self._records = records

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return tuple(self._make(chosen))
        return self._records.move(chosen, Move._from_kernel)

    def __iter__(self) -> Iterator[Move]:
        return self._make(range(len(self)))

    def __len__(self) -> int:
        return len(self._records)

    def _make(self, indices: range) -> Iterator[Move]:
        return map(self._records.move, indices, repeat(Move._from_kernel))


class BestMoves(Sequence[Move]):
    """Moves, the best first. If not `complete`, they are only the best found before the search stopped."""

    __slots__ = ("_complete", "_moves")

    def __init__(self, moves: Iterable[Move], complete: bool) -> None:
        self._moves: tuple[Move, ...] | _MovesOnDemand = tuple(moves)
        self._complete = complete

    @staticmethod
    def _from_records(records: Records, complete: bool) -> BestMoves:
        if len(records) <= _FEW_MOVES:
            return BestMoves(records.moves(Move._from_kernel), complete)
        best = BestMoves((), complete)
        best._moves = _MovesOnDemand(records)
        return best

    @property
    def complete(self) -> bool:
        return self._complete

    def to_dict(self) -> dict[str, Any]:
        return {"moves": [move.to_dict() for move in self._moves], "complete": self._complete}

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        return self._moves[index]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._moves)

    def __len__(self) -> int:
        return len(self._moves)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BestMoves):
            return NotImplemented
        return (self[:], self._complete) == (other[:], other._complete)

    def __hash__(self) -> int:
        return hash(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        return BestMoves, (self[:], self._complete)

    def __repr__(self) -> str:
        return f"BestMoves({list(self._moves)}, complete={self._complete})"
