from collections.abc import Sequence

from calcula.ext.bots.situation import Situation, _Action

def play_out(
    situation: Situation,
    actions: list[_Action],
    deal: tuple[int, Sequence[str], str],
    rounds: int,
    nodes: int,
) -> tuple[int, list[tuple[int, int, _Action | None, int, bool]] | None]: ...
def trace(
    situation: Situation, seed: int, turns: int
) -> list[tuple[_Action, list[str], str, list[int], bool]]: ...
