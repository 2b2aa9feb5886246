from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")

ROW_BYTES: int

class Records:
    def __len__(self) -> int: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...
    def moves(self, make: Callable[[int, int, str, int, int, int, tuple[int, ...], str], _T]) -> list[_T]: ...
