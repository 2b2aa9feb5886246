from collections.abc import Sequence

class PileGame:
    @property
    def sizes(self) -> list[int]: ...
    def tally(
        self,
        piles: Sequence[Sequence[int | None]],
        unseen: Sequence[int],
        mover: int,
        games: int,
        sample_seed: int | None,
    ) -> tuple[dict[int, int], int, int]: ...
