"""The operations that make up a move's score.

The kernel judges the lines here, so that showing a best move does not load the referee, which is slow
to import.
"""

from __future__ import annotations

from calcula.board import kernel, scoring
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.rules import MAX_COPIES, Rules
from calcula.board.scoring import Operation
from calcula.board.tiles import SIGNS


def operations(position: Position, move: Move) -> list[Operation]:
    """The operations, new and old, of a move that is known to be legal."""
    board = position.cells.decode()
    cells = move._cells()
    return scoring.operations(board, cells, move.text, lambda text: _is_line(text, position.rules))


def _is_line(text: str, rules: Rules) -> bool:
    """A run is a line if it could be the first move, given all the signs it needs."""
    if "=" not in text:
        return False
    plenty = dict.fromkeys(SIGNS, MAX_COPIES)
    free = rules.replace(directions="straight", max_operators=None, sign_rack=None, sign_tiles=plenty)
    return kernel.score_move(Position(rules=free), 0, 0, text) is not None
