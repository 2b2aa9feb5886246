"""The operation on score sheets. It keeps nothing: a client sends back the `sheet` of the last reply."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import calcula
from calcula.board import checks
from calcula.board.errors import CalculaError, QueryError
from calcula.board.fields import (
    FLAG,
    TEXT,
    WHOLE_NUMBER,
    Field,
    Kind,
    Shape,
    either,
    list_of,
    needed,
    object_of,
)
from calcula.board.game.record import MAX_BYTES
from calcula.board.messages import Message
from calcula.board.position import Position
from calcula.board.position_fields import MAX_PLAYERS
from calcula.board.rules import Rules
from calcula.operations.spec import Context, Reply, operation
from calcula.operations.values import (
    ACTION,
    ACTION_OR_TEXT,
    PLAYERS,
    POSITION,
    PROBLEM,
    RULES,
    SYMBOL_TILES,
    TILES,
    _read_with,
)

if TYPE_CHECKING:
    from calcula.board.game.scoresheet import Scoresheet, SheetTurn


def _sheet(data: Any) -> Scoresheet:
    return data if isinstance(data, calcula.Scoresheet) else calcula.Scoresheet.from_dict(data)


def _file(data: object) -> bytes:
    try:
        return base64.b64decode("".join(checks.string(data, "file", 2 * MAX_BYTES).split()), validate=True)
    except CalculaError:
        raise
    except ValueError:
        raise checks.wrong(data, "file", Message("a file's bytes in base64")) from None


SHEET = Kind({"type": "object"}, _read_with(_sheet))
_FILE = Kind({"type": "string", "contentEncoding": "base64"}, _read_with(_file))

_SCORED_TURN = Shape(
    "ScoredTurn",
    "A turn of a score sheet, as the referee read it.",
    [
        needed("player", WHOLE_NUMBER, "The seat, from 0."),
        needed("action", ACTION, "What was played, in full."),
        needed("score", WHOLE_NUMBER, "What it scored."),
        Field("rack", TILES, "The player's digits, if they were noted."),
        Field("signs", SYMBOL_TILES, "Their symbol tiles, if they were noted."),
        Field("kept", FLAG, "True for a wrong move that the table let stand."),
        Field("comment", TEXT, "What was written beside it."),
    ],
).kind()


@operation(
    takes=[
        Field("text", TEXT, "A score sheet, as people type it."),
        Field("file", _FILE, "The bytes of a score sheet's file, in base64. Its encoding is worked out."),
        Field("sheet", SHEET, "A score sheet, as the last reply gave it."),
        Field(
            "players",
            either(list_of(TEXT, MAX_PLAYERS), PLAYERS),
            "Starts a sheet: the names in turn order, or how many play.",
        ),
        Field("rules", RULES, "With `players`. Left out, those of `start`, or the standard game."),
        Field("start", POSITION, "With `players`, a board to start from, and its totals by seat."),
        Field("lenient", FLAG, "Accept a starting board that has mistakes.", False),
        Field("undo", Kind({"type": "integer", "minimum": 0}), "First take back this many turns.", 0),
        Field("action", ACTION_OR_TEXT, "A turn to add, as an object or as text in any short form."),
        Field(
            "rack",
            TEXT,
            "The digits and signs held for `action`, or else by the player to move. Empty forgets them.",
        ),
        Field("keep", FLAG, "Let `action` stand even if it is wrong.", False),
        Field(
            "correct",
            Kind({"type": "integer", "minimum": 1}),
            "Put `action` in place of this turn, counted from 1. Later turns are refereed again.",
        ),
    ],
    gives=[
        needed("players", list_of(TEXT), "The names, in turn order."),
        needed("scores", list_of(WHOLE_NUMBER), "The totals, by seat."),
        needed("turns", list_of(_SCORED_TURN), "In order."),
        needed("position", POSITION, "What the player to move faces. Its `scores` start with theirs."),
        needed("sheet", SHEET, "To send with the next query."),
        needed("text", TEXT, "The sheet as text, to show or to save."),
        needed("to_move", WHOLE_NUMBER, "Whose turn it is."),
        needed("unseen", object_of(WHOLE_NUMBER), "How many of each digit, and of `?`, are off the board."),
        needed("signs_left", object_of(WHOLE_NUMBER), "The same for each sign in play."),
        needed("bag_size", WHOLE_NUMBER, "The unseen tiles that full racks leave in the bag."),
        needed("passed_out", FLAG, "Whether everyone has passed often enough to end the game."),
        needed("lenient", FLAG, "Whether a mistake stands, so that searches of `position` need `lenient`."),
        needed("warnings", list_of(PROBLEM), "Each written score that is not the referee's."),
    ],
    example={"text": "players: North, South\nA1 8+13=21\nC1 1x9=9", "action": "H1 x3=63"},
)
def score(
    context: Context,
    undo: Any,
    keep: bool,
    action: Any = None,
    rack: Any = None,
    correct: Any = None,
    **source: Any,
) -> Reply:
    """Referee and total a score sheet, after a change. Give one of `text`, `file`, `sheet` and `players`."""
    from calcula.board.game.game import is_passed_out

    sheet = _opened(**source)
    sheet = sheet.undo(checks.integer(undo, "undo", 0, len(sheet.turns)))
    if correct is not None:
        if not sheet.turns:
            raise QueryError(Message("there is no turn to correct"), field="correct")
        correct = checks.integer(correct, "correct", 1, len(sheet.turns))
    if action is not None:
        sheet = _with_action(sheet, action, rack, keep, correct)
    elif keep or correct is not None:
        raise QueryError(Message("{field} is missing", field="action"), field="action")
    elif rack is not None:
        sheet = sheet.with_rack(rack)
    position, seats = sheet.position(), len(sheet.players)
    return {
        "players": list(sheet.players),
        "scores": list(sheet.scores),
        "turns": [_scored_turn(turn) for turn in sheet.turns],
        "position": position.to_dict(),
        "sheet": sheet.to_dict(),
        "text": str(sheet),
        "to_move": sheet.to_move,
        "unseen": sheet.unseen,
        "signs_left": sheet.signs_left,
        "bag_size": max(0, sum(sheet.unseen.values()) - seats * sheet.rules.rack_size),
        "passed_out": is_passed_out(position, seats),
        "lenient": sheet.lenient,
        "warnings": [warning.to_dict(context.lang) for warning in sheet.warnings],
    }


def _opened(
    lenient: bool,
    text: Any = None,
    file: bytes | None = None,
    sheet: Scoresheet | None = None,
    players: Any = None,
    rules: Rules | Mapping[str, Any] | None = None,
    start: Position | None = None,
) -> Scoresheet:
    sources = {"text": text, "file": file, "sheet": sheet, "players": players}
    given = [name for name, value in sources.items() if value is not None]
    if len(given) != 1:
        message = Message("give one of text, file and sheet, or players to start a sheet")
        raise QueryError(message, field=given[-1] if given else "text")
    if players is not None:
        return calcula.Scoresheet(players, rules, start, lenient=lenient)
    if rules is not None or start is not None:
        message = Message("a score sheet has its own players, rules and starting board")
        raise QueryError(message, field="start" if rules is None else "rules")
    if sheet is not None:
        return sheet
    try:
        content = checks.string(text, "text", MAX_BYTES) if file is None else file
        return calcula.Scoresheet.parse(content, lenient=lenient)
    except CalculaError as error:
        error.field = given[0]  # A text has no fields of its own: the error names its line.
        raise


def _with_action(sheet: Scoresheet, action: Any, rack: Any, keep: bool, correct: int | None) -> Scoresheet:
    try:
        if correct is None:
            return sheet.add(action, rack, keep=keep)
        return sheet.correct(correct, action, rack, keep=keep)
    except CalculaError as error:
        if error.field in (None, "move"):  # The referee calls any action a move.
            error.field = "action"
        raise


def _scored_turn(turn: SheetTurn) -> Reply:
    noted = {"rack": turn.rack, "signs": turn.signs, "kept": turn.kept, "comment": turn.comment}
    told = {"player": turn.player, "action": turn.action.to_dict(), "score": turn.score}
    return told | {name: value for name, value in noted.items() if value}
