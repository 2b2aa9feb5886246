"""Build a score sheet from its text or its JSON, refereeing every turn."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from calcula.board import checks
from calcula.board.errors import NotationError
from calcula.board.game.record import MAX_BYTES, replaying
from calcula.board.game.scoresheet import MAX_COMMENT, MAX_COMMENTS, MAX_TURNS, Scoresheet, too_many_turns
from calcula.board.game.sheet_writer import VERSION
from calcula.board.messages import Message
from calcula.board.notation import files
from calcula.board.notation.json_text import parse_json
from calcula.board.notation.player_names import name_key
from calcula.board.notation.sheet_lines import TurnLine
from calcula.board.notation.sheet_text import TOP, SheetText, on_line
from calcula.board.position import Position
from calcula.board.position_fields import MAX_SCORE

FIELDS = ("version", "rules", "players", "start", "rack", "signs", "comments", "turns")
_START_FIELDS = ("board", "jokers", "scores", "passes", "kept")
_TURN_FIELDS = ("action", "score", "rack", "signs", "kept", "comment")

_bad_sheet = partial(NotationError, code="bad-sheet")


def parse(content: str | bytes, lenient: bool = False) -> Scoresheet:
    """An engine's reply that holds a sheet will also do."""
    text = files.unfenced(files.decode(content, MAX_BYTES))
    if not text.lstrip().startswith("{"):
        return _from_text(SheetText(text), checks.flag(lenient, "lenient"))
    data = parse_json(text)
    return from_dict(data["sheet"] if "sheet" in data and "version" not in data else data)


def _from_text(text: SheetText, lenient: bool) -> Scoresheet:
    if version := text.version():
        with on_line(version[0]):
            _check_version(version[1])
    players, start = text.read()
    played = [number for number, line in text.turns if line.move]
    if len(played) > MAX_TURNS:
        raise too_many_turns().locate(played[MAX_TURNS], 1)
    totals_are_wrong = len(start.scores) not in (0, len(players))
    with on_line(text.key_lines.get("scores" if totals_are_wrong else "board", 1)):
        board = start.replace(rack=None, signs=None)
        sheet = Scoresheet(players, start=board, lenient=lenient or text.board_is_kept)
    last = max([index for index, (_, line) in enumerate(text.turns) if line.move], default=-1)
    comments = list(text.comments)
    for index, (number, line) in enumerate(text.turns):
        with on_line(number):
            if line.move:
                sheet = sheet._after(line, line.move, number)
                continue
            if index < last or line.score or (line.rack and index > last + 1):
                raise _bad_sheet(Message("this turn has no move: write the move, or pass"))
            if line.rack:
                sheet._check_place(line)
                sheet = sheet.with_rack(line.rack)
            is_player = name_key(line.name or "") in map(name_key, players)
            if remark := " ".join(filter(None, [None if is_player else line.name, line.comment])):
                comments.append((number, index, remark))
    if start.rack or start.signs:  # As in a position, the key gives the rack of the player to move.
        with on_line(text.key_lines.get("rack") or text.key_lines["signs"]):
            sheet = sheet.with_rack((start.rack or "") + start.signs)
    for number, place, comment in sorted(comments, key=lambda placed: placed[0]):
        with on_line(number):
            sheet = sheet._commented(min(place, len(sheet.turns)), comment)
    return sheet


def _check_version(written: object) -> None:
    if (version := checks.integer(written, "version", 1, 10**9, _bad_sheet)) > VERSION:
        message = Message(
            "the score sheet is in format {version}, and this release reads up to {known}: upgrade calcula",
            version=version,
            known=VERSION,
        )
        raise NotationError(message, code="newer-version", field="version")


def from_dict(data: object) -> Scoresheet:
    if isinstance(data, Mapping):  # The version comes first, since a later one may have other fields.
        if "version" not in data or "history" in data:
            raise _bad_sheet(Message("this is not a score sheet, which has a version, players and turns"))
        _check_version(data["version"])
    fields = _given(data, "sheet", FIELDS, "players", "turns")
    start = _given(fields.get("start", {}), "start", _START_FIELDS)
    kept = checks.flag(start.pop("kept", False), "kept", _bad_sheet)
    sheet = Scoresheet(fields["players"], start=Position(**start, rules=fields.get("rules")), lenient=kept)
    for index, entry in enumerate(checks.items(fields["turns"], "turns", MAX_TURNS, _bad_sheet)):
        with replaying(index, "turns", _bad_sheet):
            sheet = _replayed(sheet, entry)
    for entry in checks.items(fields.get("comments", ()), "comments", MAX_COMMENTS, _bad_sheet):
        comment = _given(entry, "comments", ("after", "text"), "text")
        place = checks.integer(comment.get("after", TOP), "after", TOP, len(sheet.turns), _bad_sheet)
        sheet = sheet._commented(place, checks.string(comment["text"], "text", MAX_COMMENT, _bad_sheet))
    return sheet.with_rack(_hand(fields))


def _replayed(sheet: Scoresheet, entry: object) -> Scoresheet:
    fields = _given(entry, "turn", _TURN_FIELDS, "action")
    score = fields.get("score")
    line = TurnLine(
        rack=_hand(fields),
        score=None if score is None else checks.integer(score, "score", -MAX_SCORE, MAX_SCORE, _bad_sheet),
        kept=checks.flag(fields.get("kept", False), "kept", _bad_sheet),
        comment=checks.string(fields.get("comment", ""), "comment", MAX_COMMENT, _bad_sheet),
    )
    return sheet._after(line, fields["action"])


def _hand(fields: Mapping[str, Any]) -> str:
    return "".join([checks.string(fields.get(name, ""), name, 200, _bad_sheet) for name in ("rack", "signs")])


def _given(data: object, name: str, known: tuple[str, ...], *needed: str) -> dict[str, Any]:
    """The fields of an object, without those that are null."""
    fields = checks.fields(data, name, known, _bad_sheet)
    for field in needed:
        if fields.get(field) is None:
            raise _bad_sheet(Message("{field} is missing", field=field), field=field)
    return {field: value for field, value in fields.items() if value is not None}
