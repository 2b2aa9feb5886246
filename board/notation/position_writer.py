"""Write a position as text that `Position.parse` reads back."""

from __future__ import annotations

from calcula.board.messages import Message
from calcula.board.notation.rules_text import format_options
from calcula.board.position import Position
from calcula.board.rules import Rules
from calcula.board.squares import COLUMNS, WIDTH


def rules_line(rules: Rules) -> Message | None:
    """The options that differ from the standard game, if any do."""
    options = format_options(rules)
    return Message("rules: {value}", value=options) if options else None


def key_lines(position: Position) -> list[Message]:
    """All but the board, one line for each field that is set."""
    lines = []
    if rules := rules_line(position.rules):
        lines.append(rules)
    if position.rack is not None:
        lines.append(Message("rack: {value}", value=position.rack))
    if position.signs:
        lines.append(Message("signs: {value}", value=position.signs))
    if position.jokers:
        lines.append(Message("jokers: {value}", value=" ".join(position.jokers)))
    if position.scores:
        lines.append(Message("scores: {value}", value=" ".join(map(str, position.scores))))
    if position.opponents:
        racks = [
            f"[{rack}]" if isinstance(rack, str) and len(rack) < 2 else str(rack)
            for rack in position.opponents
        ]
        lines.append(Message("opponents: {value}", value=" ".join(racks)))
    if position.seen:
        lines.append(Message("seen: {value}", value=" ".join([tiles or "[]" for tiles in position.seen])))
    if position.passes:
        lines.append(Message("passes: {value}", value=position.passes))
    return lines


def format_position(position: Position, lang: str = "en") -> str:
    size, board = position.rules.size, position.cells.decode()
    header = "   " + " ".join(COLUMNS[:size])
    rows = [f"{row + 1:2} " + " ".join(board[row * WIDTH : row * WIDTH + size]) for row in range(size)]
    keys = [line.render(lang).rstrip() for line in key_lines(position)]
    return "\n".join([*keys, header, *rows]) + "\n"
