from calcula.ext.api.position import PackedPosition
from calcula.ext.api.search import Search

NO_MOVE: int

class Racks:
    def __init__(self, position: PackedPosition, racks: list[str]) -> None: ...
    @property
    def first_excess(self) -> int: ...
    def score(self, search: Search, swaps: bool, threads: int, scores: bytearray) -> bool: ...
