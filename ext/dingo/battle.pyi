from collections.abc import Sequence

from calcula.ext.dingo.piles import PileGame
from calcula.ext.dingo.pulse import Pulse

class Battle(PileGame):
    def __init__(
        self, pulse: Pulse, players: int, rule: str, size: int, table: Sequence[int] = ..., /
    ) -> None: ...
    def captures(self, table: int) -> bool: ...
    def free_sets(self, cards: int) -> list[int]: ...
