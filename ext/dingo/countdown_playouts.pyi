from collections.abc import Sequence

def wins(
    layouts: Sequence[Sequence[int]],
    plays: Sequence[tuple[int, int]],
    low: int,
    high: int,
    rounds: int,
    seed: int,
) -> list[int]: ...
