from collections.abc import Sequence

from calcula.ext.dingo.pulse import Pulse

class Countdown:
    steps_left: int
    def __init__(
        self, pulse: Pulse, players: int, low: int, high: int, table_bits: int, steps: int, each_layout: bool
    ) -> None: ...
    def forces_win(
        self, hands: Sequence[int], plays: Sequence[tuple[int, int]], mover: int = 0
    ) -> list[bool]: ...
    def tally(
        self,
        hands: Sequence[int],
        unseen: Sequence[int],
        missing: Sequence[int],
        count: int,
        mover: int,
        by_move: bool,
        layouts: int,
        sample_seed: int | None,
    ) -> tuple[int, list[int]]: ...
