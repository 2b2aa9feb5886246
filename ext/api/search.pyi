from calcula.ext.api.position import PackedPosition
from calcula.ext.api.records import Records

class Control:
    def stop(self) -> None: ...
    @property
    def stopped(self) -> bool: ...
    @property
    def progress(self) -> float: ...
    def report(self, fraction: float) -> None: ...

class Search:
    def __init__(
        self,
        position: PackedPosition,
        control: Control | None,
        seconds: float,
        directions: int = ...,
        through: int = ...,
        min_score: int = ...,
        max_score: int = ...,
        min_digits: int = ...,
        max_digits: int = ...,
        operators: int = ...,
        max_number: int = ...,
        max_steps: int = ...,
        extend: int = ...,
        chains: int = ...,
        padding: int = ...,
        swaps: int = ...,
    ) -> None: ...
    @property
    def complete(self) -> bool: ...
    @property
    def full(self) -> bool: ...
    def count(self, threads: int) -> int: ...
    def can_lay(self, tiles: dict[int, str]) -> bool: ...
    def best(self, limit: int, swaps: bool, distinct: int, threads: int, may_stop: bool) -> Records: ...
    def table(self, limit: int, threads: int) -> Records: ...
    def page(self, limit: int, path: bytes, skip: int) -> tuple[Records, bytes, int]: ...
