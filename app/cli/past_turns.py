"""A score sheet or a saved game, given to a command that asks about one position."""

from __future__ import annotations

from typing import Any

from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.game.game import Game
from calcula.board.game.scoresheet import Scoresheet
from calcula.board.messages import Message
from calcula.board.notation.rules_text import merge_options
from calcula.board.position import Position


def position_at(
    record: Game | Scoresheet, turn: int | None, rack: str | None, rules: dict[str, Any], needs_rack: bool
) -> tuple[Position, bool]:
    """The position before a turn, by default the next, and whether a wrong move was left on its board."""
    played = len(record.history if isinstance(record, Game) else record.turns)
    turn = played + 1 if turn is None else checks.integer(turn, "turn", 1, played + 1)
    if isinstance(record, Game):
        position, has_mistake = record.undo(played + 1 - turn).view(), False
    else:
        position, has_mistake = record.position(turn), record.lenient
    position = position.replace(
        rules=merge_options(position.rules.to_dict(), rules), rack=position.rack if rack is None else rack
    )
    if needs_rack and position.rack is None:
        message = Message("the sheet notes no rack for turn {number}: give it with --rack", number=turn)
        raise QueryError(message, code="no-rack", field="rack")
    return position, has_mistake
