"""The JSON objects that queries and replies carry. Later releases may add fields to those of replies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import calcula
from calcula.board.errors import CalculaError
from calcula.board.fields import (
    DIRECTION,
    FLAG,
    NULL,
    NUMBER,
    SQUARE,
    TEXT,
    WHOLE_NUMBER,
    Field,
    Shape,
    either,
    integer,
    list_of,
    matching,
    needed,
    one_of,
)
from calcula.board.game import record
from calcula.board.move import as_action
from calcula.board.position import Position
from calcula.board.position_fields import MAX_PASSES, MAX_PLAYERS
from calcula.board.rules import OPTIONS
from calcula.board.squares import WIDTH
from calcula.solver.bots.arguments import SEED


def _read_with(reader: Callable[[Any], object]) -> Callable[..., object]:
    """A check that makes a value of a field. An error names the whole path to the fault: `position.rack`."""

    def check(data: object, name: str, error: object) -> object:
        try:
            return reader(data)
        except CalculaError as fault:
            inner = name if fault.field in (None, "move") else fault.field  # Readers call any action a move.
            fault.field = inner if inner.partition(".")[0] == name else f"{name}.{inner}"
            raise

    return check


def _position(data: Any) -> Position:
    return data if isinstance(data, Position) else Position.from_dict(data)


def _action(data: object) -> object:
    return as_action(data) if isinstance(data, Mapping) else data


SQUARES = list_of(SQUARE)
TILES = matching("^[0-9?]*$")
SYMBOL_TILES = matching("^[-+x:()]*$")
PLAYERS = integer(1, MAX_PLAYERS)

RULES = Shape(
    "Rules",
    "The options that differ from the standard game.",
    [option.field for option in OPTIONS.values()],
    sent=True,
).kind()

POSITION = Shape(
    "Position",
    "The board, and what the player to move knows.",
    [
        Field("rules", RULES, "Left out, the standard game."),
        Field(
            "board",
            list_of(matching("^[-0-9+x:()=.]{0,20}$"), WIDTH),
            "Rows from the top. `.` is empty, as is anything left off the end.",
            [],
        ),
        Field(
            "rack",
            matching("^[0-9?]*$", maxLength=OPTIONS["rack_size"].field.kind.schema["maximum"]),
            "The mover's digits; `?` is a joker. A search needs it.",
        ),
        Field("jokers", SQUARES, "The squares whose digit is a joker.", []),
        Field("signs", SYMBOL_TILES, "The mover's symbol tiles, under `sign_rack`.", ""),
        Field("scores", list_of(WHOLE_NUMBER, MAX_PLAYERS), "Totals in turn order, the mover's first.", []),
        Field(
            "opponents",
            list_of(either(TILES, WHOLE_NUMBER), MAX_PLAYERS - 1),
            "In turn order, each one's rack, or its size where it is hidden.",
            [],
        ),
        Field(
            "seen",
            list_of(TILES, MAX_PLAYERS - 1),
            "For each opponent, tiles known to be on that rack. Its size in `opponents` includes them.",
            [],
        ),
        Field("passes", integer(0, MAX_PASSES), "Passes in a row just before this turn.", 0),
    ],
    sent=True,
).kind(_read_with(_position))

TILE = Shape(
    "Tile",
    "A symbol on a square.",
    [
        needed("square", SQUARE, "Such as `C2`."),
        needed("symbol", TEXT, "A digit, or one of `+ - x : ( ) =`."),
    ],
    sent=True,
).kind()

_SWAPS = Field("swaps", SQUARES, "The board's jokers to take first.", [])
_DRAW = Field("draw", TILES, "The tiles to draw, under `open_bag`.", "")

MOVE = Shape(
    "Move",
    "A main line. Replies give every field but `draw`; a query needs only the first three.",
    [
        needed("square", SQUARE, "The line's first square."),
        needed("direction", DIRECTION, "Where it runs from there."),
        needed("text", matching("^[-0-9+x:()=]{1,20}$"), "All its symbols, old and new."),
        Field("score", WHOLE_NUMBER, "What the mover gains. Ignored in a query."),
        Field(
            "jokers",
            SQUARES,
            "Where it lays a joker. If empty in a query, jokers stand for the last digits the rack lacks.",
            [],
        ),
        _SWAPS,
        Field("laid", list_of(TILE), "The tiles that it adds. Ignored in a query.", []),
        Field("leave", TILES, "The rack afterwards, before it is refilled. Ignored in a query."),
        _DRAW,
    ],
    sent=True,
).kind()

_PASS = Shape(
    "Pass",
    "A turn without a move.",
    [
        needed("pass", FLAG._replace(schema={"type": "boolean", "const": True}), "Tells it from a move."),
        Field("exchange", TILES, "Up to two tiles to give back.", ""),
        _SWAPS,
        Field("exchange_signs", SYMBOL_TILES, "Up to two symbol tiles to give back, under `sign_rack`.", ""),
        _DRAW,
    ],
    sent=True,
).kind()

ACTION = either(MOVE, _PASS)
ACTION_OR_TEXT = either(ACTION, TEXT)._replace(check=_read_with(_action))
MOVE_OR_TEXT = either(MOVE, TEXT)._replace(check=ACTION_OR_TEXT.check)

_TURN = Shape(
    "Turn",
    "An entry of a game's history. Seats take turns from 0.",
    [
        needed("action", ACTION_OR_TEXT, "Replies give it as text."),
        Field("score", WHOLE_NUMBER, "What it scored. If given, it is checked."),
        Field("late", FLAG, "Whether the turn was lost to `turn_seconds`.", False),
    ],
    sent=True,
).kind()

GAME = Shape(
    "Game",
    "A whole game, and its saved file. It reveals every rack: keep it, and show players their `view`.",
    [
        needed("version", integer(1, record.VERSION), "Of the format."),
        needed("rules", RULES, "As dealt."),
        needed("players", PLAYERS, "How many."),
        needed("seed", SEED.kind, "Decides every draw."),
        needed("history", list_of(_TURN, record.MAX_TURNS), "The turns so far."),
        Field(
            "seats",
            list_of(TEXT._replace(schema={"type": "string", "maxLength": record.MAX_NAME})),
            "Who sits where, in a file saved by `calcula play`. Replies leave it out.",
        ),
    ],
    sent=True,
).kind(_read_with(lambda data: calcula.Game.from_dict(data)))

PROBLEM = Shape(
    "Problem",
    "One broken rule.",
    [
        needed("code", TEXT, "A stable name, such as `false-operation`."),
        needed("message", TEXT, "The working, in the query's language."),
        needed("squares", SQUARES, "Where it is."),
        needed(
            "source",
            one_of("sheet", "ruling"),
            "Whether the printed rules decide it, or a ruling of this project.",
        ),
    ],
).kind()

OPERATION = Shape(
    "Operation",
    "One `sum=result` of a line.",
    [
        needed("text", TEXT, "Such as `9x2=18`."),
        needed("result", WHOLE_NUMBER, "The number after its `=`."),
        needed("new", FLAG, "Whether it scores."),
        needed("squares", SQUARES, "Where it is."),
    ],
).kind()

ADVICE_KIND = needed(
    "kind", one_of("score", "equity", "simulation", "lookahead", "endgame"), "What the values measure."
)

CHOICE = Shape(
    "Choice",
    "An action, as a bot judges it.",
    [
        needed("action", ACTION, "Ready for `act`."),
        needed("score", WHOLE_NUMBER, "What it scores at once."),
        needed(
            "value", NUMBER, "Its worth to the mover, in points; the reply's `kind` says by what measure."
        ),
        needed(
            "interval",
            either(list_of(NUMBER), NULL),
            "For a simulation, the low and high ends of the value's 95% interval.",
        ),
        needed("playouts", WHOLE_NUMBER, "How often it was played out."),
        needed("reply", either(MOVE, NULL), "The opponent's answer that the bot fears."),
        needed(
            "win",
            either(NUMBER, NULL),
            "The mover's chance of winning after it, from 0 to 1; a draw counts half. Null without totals.",
        ),
        needed(
            "win_interval",
            either(list_of(NUMBER), NULL),
            "For a simulation, that chance's 95% interval. In an endgame, null if proved, else 0 to 1.",
        ),
        needed("close", FLAG, "True if the samples do not show that it is worse than the first choice."),
    ],
).kind()

ERROR = Shape(
    "Error",
    "Why a query was refused.",
    [
        needed("code", TEXT, "A stable name, such as `bad-rack`."),
        needed("message", TEXT, "The cause, in the query's language."),
        needed(
            "field",
            either(TEXT, NULL),
            "The path to the field at fault, such as `position.rack`; `query` for the whole.",
        ),
        Field("line", WHOLE_NUMBER, "For a fault in a text, its line, from 1."),
        Field("column", WHOLE_NUMBER, "And its column."),
        Field("problems", list_of(PROBLEM), "For `invalid-position` and `illegal-move`, every broken rule."),
    ],
)
ERROR_REPLY = Shape("ErrorReply", "", [needed("error", ERROR.kind(), "Stands in place of all other fields.")])

# Fields that several operations share.
ON_POSITION = needed("position", POSITION, "The position to work on.")
COMPLETE = needed(
    "complete", FLAG, "False if time ran out or the query was stopped, so that there may be more or better."
)

EXAMPLE_POSITION = {"board": ["8+13=21", "..x", "..9", "..=", "..9"], "rack": "1279?", "jokers": ["C3"]}
