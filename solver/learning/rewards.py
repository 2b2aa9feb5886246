"""What a finished game is worth to each seat, in the environments and in self-play data alike."""

from collections.abc import Sequence


def rewards(players: int, winners: Sequence[int], scores: Sequence[int]) -> list[float]:
    """A sole winner gets 1, which the others pay equally. Ties share it. A lone player gets their total."""
    if players == 1:
        return [float(scores[0])]
    if not winners:
        return [0.0] * players
    return [((seat in winners) * players / len(winners) - 1) / (players - 1) for seat in range(players)]
