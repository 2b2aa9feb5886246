from collections.abc import Iterable

class PlayOuts:
    def __init__(
        self,
        players: int,
        cards: int,
        target: int,
        draws: Iterable[tuple[int, int, int]],
        mover: int,
        hidden: int,
        seed: int,
    ) -> None: ...
    @property
    def call(self) -> float: ...
    def draw(self, samples: int) -> float: ...
