from collections.abc import Mapping, Sequence

from calcula.ext.dingo.pulse import Pulse

def ranks(pulse: Pulse, kept: int, others: int, ceiling: int = ...) -> dict[int, int]: ...
def total_best_strength(pulse: Pulse, numbers: int, strengths: Mapping[int, int]) -> int: ...

class HiddenHands:
    def __init__(
        self,
        kept: int,
        unseen: int,
        swaps: Sequence[int],
        strengths: Mapping[int, int],
        whole: float,
        samples: int,
        seed: int,
    ) -> None: ...
    def weigh(self, least: Sequence[float], discounts: Sequence[float]) -> None: ...
    def winnings(
        self, pot: float, least: Sequence[float], payments: Sequence[float]
    ) -> tuple[float, float]: ...
