"""Write a score sheet as JSON and as text. Every later release must read what this one writes."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import Any

from calcula.board.game.scoresheet import Scoresheet, SheetTurn
from calcula.board.move import Move
from calcula.board.notation import files
from calcula.board.notation.position_writer import format_position, key_lines
from calcula.board.notation.sheet_text import TOP
from calcula.board.position import Position
from calcula.board.position_fields import EMPTY_BOARD

VERSION = 1


def to_dict(sheet: Scoresheet) -> dict[str, Any]:
    start = {name: value for name, value in _start(sheet).to_dict().items() if name != "rules"}
    rack, signs = sheet._hand
    return _filled(
        {"version": VERSION, "rules": sheet.rules.to_dict(), "players": list(sheet.players)},
        start=_filled({}, **start, kept=sheet._start_is_kept),
        rack=rack,
        signs=signs,
        comments=[
            {"after": None if place == TOP else place, "text": text} for place, text in sheet._comments
        ],
    ) | {"turns": [_entry(turn) for turn in sheet.turns]}


def _entry(turn: SheetTurn) -> dict[str, Any]:
    entry = {"action": str(turn.action), "score": turn.score}
    return _filled(entry, rack=turn.rack, signs=turn.signs, kept=turn.kept, comment=turn.comment)


def _filled(data: dict[str, Any], /, **optional: Any) -> dict[str, Any]:
    return data | {name: value for name, value in optional.items() if value}


def _start(sheet: Scoresheet) -> Position:
    board = sheet._boards[0]
    return board if any(board.scores) else board.replace(scores=None)


def to_text(sheet: Scoresheet) -> str:
    return "".join([line.rstrip() + "\n" for line in _lines(sheet)])


def _lines(sheet: Scoresheet) -> Iterator[str]:
    comments: dict[int, list[str]] = {}
    for place, text in sheet._comments:
        comments.setdefault(place, []).append(f"# {text}")
    start = _start(sheet)
    keys = key_lines(start)
    yield from comments.get(TOP, ())
    yield f"version: {VERSION}"
    yield from keys
    yield f"players: {', '.join(sheet.players)}"
    if start.cells != EMPTY_BOARD:
        yield "board: (kept)" if sheet._start_is_kept else "board:"
        yield from format_position(start).splitlines()[len(keys) :][: 1 + len(start.board)]
    yield ""
    for index, turn in enumerate(sheet.turns):
        yield from comments.get(index, ())
        score = f" ({turn.score})" if isinstance(turn.action, Move) else ""
        remarks = " (kept)" * turn.kept + (f"  # {turn.comment}" if turn.comment else "")
        yield f"{_head(sheet, index, turn.rack, turn.signs)} {turn.action}{score}{remarks}"
    yield from comments.get(len(sheet.turns), ())
    if any(sheet._hand):
        yield _head(sheet, len(sheet.turns), *sheet._hand)


def _head(sheet: Scoresheet, index: int, rack: str | None, signs: str) -> str:
    """A turn's number keeps a player called Rules from being read as a key."""
    hand = " ".join(filter(None, [rack, signs]))
    return f"{index + 1}. {sheet.players[index % len(sheet.players)]}{f' [{hand}]' if hand else ''}:"


def to_json(sheet: Scoresheet) -> str:
    """One turn a line, so that the file can be read and compared."""
    data = to_dict(sheet)
    turns = ",".join([f"\n  {json.dumps(entry, ensure_ascii=False)}" for entry in data.pop("turns")])
    return f'{json.dumps(data, ensure_ascii=False).removesuffix("}")}, "turns": [{turns}\n]}}\n'


def save(sheet: Scoresheet, path: str | os.PathLike[str]) -> None:
    is_json = isinstance(path, str | os.PathLike) and os.fspath(path).lower().endswith(".json")
    files.write_file(path, to_json(sheet) if is_json else to_text(sheet))
