"""A bot of your own. Try it: calcula arena examples/thrifty_bot.py:Thrifty greedy"""

import calcula

JOKER_WORTH = 300


class Thrifty:
    """Plays for the score, but keeps a joker that would earn too little."""

    def choose(self, view: calcula.Position, seed: int) -> calcula.Move | calcula.Pass:
        moves = calcula.best_moves(view, n=50)
        return max(moves, key=worth) if moves else calcula.Pass()


def worth(move: calcula.Move) -> int:
    return (move.score or 0) + JOKER_WORTH * (move.leave or "").count("?")
