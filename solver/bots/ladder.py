"""The bots `level-1` to `level-10`. Each plays moves of the skill with its number, and aims at a score."""

from __future__ import annotations

from calcula.board.move import Move, Pass
from calcula.solver.bots.actions import stuck
from calcula.solver.bots.aiming import chance, nearest_move, thrifty_move
from calcula.solver.bots.turn import Decision

# The points that each level wants from a turn. The top level wants all that it can get.
# They are chosen to make the steps even, which `make ladder` measures.
AIMS = {1: 9, 2: 20, 3: 40, 4: 90, 5: 195, 6: 350, 7: 600, 8: 1000, 9: 2500}
_VARIETY = 0.4  # A turn's aim is up to this fraction more or less.
_TOP_NODES = 20_000_000  # Keeps the top level quick under rules that `greedy` needs minutes for.


def play(level: int, decision: Decision, seed: int) -> Move | Pass:
    """Tries harder skills only when its own has no move, and passes only when no move at all scores."""
    if level not in AIMS:
        return _highest(decision)
    aim = AIMS[level] * (1 + _VARIETY * (2 * chance(seed) - 1))
    own = thrifty_move(decision, seed) if level == 1 else nearest_move(decision, aim, level, hardest=level)
    return own or nearest_move(decision, aim, level + 1) or stuck(decision)


def _highest(decision: Decision) -> Move | Pass:
    decision.begin(_TOP_NODES)
    moves: list[Move] = decision.situation.best_moves(1, Move._from_kernel)
    if moves and (moves[0].score or 0) > 0:
        return moves[0]
    # A search that was cut short has not shown that nothing scores.
    return nearest_move(decision, max(AIMS.values()), 1) or stuck(decision)
