from collections.abc import Sequence

from calcula.ext.dingo.pulse import Pulse

class OpenHands:
    def __init__(self, pulse: Pulse, players: int, target: int, stock_size: int) -> None: ...
    @property
    def states(self) -> int: ...
    def value_of_drawing(
        self, stock: int, totals: Sequence[int | None], super_mat: int, fresh: int, dealing: bool
    ) -> tuple[list[int], float]: ...
