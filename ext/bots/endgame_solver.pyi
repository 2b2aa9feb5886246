from calcula.ext.bots.situation import Situation, _Action

UNBOUNDED: int
FULL_WIDTH: int

class EndgameSolver:
    def __init__(self, situation: Situation) -> None: ...
    def is_over(self, opening: list[_Action]) -> bool: ...
    def rank(
        self, opening: list[_Action], alpha: int, beta: int, width: int, n: int
    ) -> tuple[list[tuple[int, _Action]], bool]: ...
