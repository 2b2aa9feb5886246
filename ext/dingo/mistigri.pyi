from collections.abc import Iterable, Sequence

from calcula.ext.dingo.pulse import Pulse

class Chain:
    def __init__(self, pulse: Pulse, players: int, zizanie: bool, lay_all: bool, budget: float) -> None: ...
    def start_at(self, couples: Iterable[tuple[int, int]], odd_seats: Sequence[int], mover: int) -> None: ...
    def start_from(
        self,
        sizes: Sequence[int],
        odd_seats: Sequence[int],
        mover: int,
        viewer: int,
        viewer_pairs: int,
        bare: bool,
    ) -> None: ...
    @property
    def layouts(self) -> int: ...
    def start_states(self) -> list[tuple[tuple[int, int], int]]: ...
    def successors(self, node: int, mover: int) -> list[tuple[tuple[int, int], int]]: ...
    def losers(self, node: int, mover: int) -> set[int]: ...
    def solve(self) -> tuple[list[float], float, float, int]: ...

def sample_games(
    pulse: Pulse,
    sizes: Sequence[int],
    viewer: int,
    own: Sequence[int],
    others: Sequence[int],
    mover: int,
    lay_all: bool,
    bare: bool,
    wanted: int,
) -> tuple[int, list[int], int]: ...
