from collections.abc import Sequence

from calcula.ext.dingo.pulse import Pulse

class MemorySearch:
    def __init__(
        self,
        pulse: Pulse,
        knowledge: tuple[int, int, int, int],
        scores: Sequence[int],
        passes: int,
        replay: bool,
        gain: bool,
        expected_states: float,
    ) -> None: ...
    @property
    def one(self) -> int: ...
    @property
    def states(self) -> int: ...
    def value(self) -> list[int]: ...
    def options(self, first: int = ...) -> list[int | None]: ...
