"""The operations on one position: the searches, the referee, reading and writing."""

from __future__ import annotations

from typing import Any

import calcula
from calcula.board.errors import CalculaError, IncompleteSearchError, QueryError
from calcula.board.fields import (
    DIRECTION,
    FLAG,
    NULL,
    SQUARE,
    TEXT,
    WHOLE_NUMBER,
    Field,
    Kind,
    either,
    integer,
    list_of,
    needed,
    one_of,
)
from calcula.board.messages import Message
from calcula.board.notation import files
from calcula.board.position import Position
from calcula.operations.spec import Context, Reply, operation
from calcula.operations.values import (
    ACTION_OR_TEXT,
    COMPLETE,
    EXAMPLE_POSITION,
    MOVE,
    MOVE_OR_TEXT,
    ON_POSITION,
    OPERATION,
    POSITION,
    PROBLEM,
    SQUARES,
    TILES,
)
from calcula.solver.filters import FILTERS
from calcula.solver.hints import LEVEL
from calcula.solver.search import BEST_COUNT, LENIENT, LISTED_SWAPS, MAX_RACKS, SWAPS, THREADS, TIME_LIMIT
from calcula.solver.stream import Page
from calcula.solver.variety import VARIED, varied_moves

DEFAULT_PAGE = 100
MAX_PAGE = 10_000

SEARCH = [ON_POSITION, LENIENT, TIME_LIMIT, *FILTERS.values()]
_ON_MOVE = [
    ON_POSITION,
    needed("move", ACTION_OR_TEXT, "As an object, or as text: `C5 across 9x2=18`, `pass 07`."),
    LENIENT,
]
_VERDICT = [
    needed("problems", list_of(PROBLEM), "Every broken rule."),
    needed("warnings", list_of(PROBLEM), "The old mistakes that `lenient` puts up with."),
]
_EXAMPLE = {"position": EXAMPLE_POSITION}
_EXAMPLE_MOVE = {**_EXAMPLE, "move": "C5 across 9x2=18"}


@operation(
    takes=[*SEARCH, BEST_COUNT, SWAPS, THREADS, VARIED],
    gives=[needed("moves", list_of(MOVE), "Empty if there is none."), COMPLETE],
    example={**_EXAMPLE, "n": 3},
    searches=True,
)
def best(context: Context, varied: bool, **fields: Any) -> Reply:
    """The highest-scoring moves, the best first."""
    search = varied_moves if varied else calcula.best_moves
    return search(**fields, control=context.control).to_dict()


@operation(
    takes=[
        *SEARCH,
        Field("limit", integer(1, MAX_PAGE), "The most moves on this page.", DEFAULT_PAGE),
        Field(
            "cursor",
            TEXT,
            "The `next_cursor` of the page before, for the same listing.",
        ),
        LISTED_SWAPS,
    ],
    gives=[
        needed("moves", list_of(MOVE), "This page."),
        needed("next_cursor", either(TEXT, NULL), "Where the next page starts; null after the last."),
        COMPLETE,
    ],
    example={**_EXAMPLE, "limit": 3, "min_score": 700},
    searches=True,
)
def moves(context: Context, limit: int, **fields: Any) -> Reply:
    """Every legal move with the rack as it is, or with `swaps` too, a page at a time, in the order found."""
    page = Page(calcula.legal_moves(**fields, control=context.control), limit)
    return {"moves": [move.to_dict() for move in page], **page.ending}


@operation(
    takes=[*SEARCH, LISTED_SWAPS, THREADS],
    gives=[needed("count", WHOLE_NUMBER, "If not `complete`, a lower bound."), COMPLETE],
    example=_EXAMPLE,
    searches=True,
)
def count(context: Context, **fields: Any) -> Reply:
    """How many moves `moves` would list."""
    try:
        return {"count": calcula.count_moves(**fields, control=context.control), "complete": True}
    except IncompleteSearchError as error:
        return {"count": error.partial, "complete": False}


@operation(
    takes=[
        *SEARCH,
        needed(
            "racks", list_of(TILES, MAX_RACKS), "Each takes the place of the position's own rack in turn."
        ),
        SWAPS,
        THREADS,
    ],
    gives=[
        needed(
            "scores",
            list_of(either(WHOLE_NUMBER, NULL)),
            "One for each rack; null if it has no move. If not `complete`, the best found so far.",
        ),
        COMPLETE,
    ],
    example={**_EXAMPLE, "racks": ["1279?", "34568", "0"]},
    searches=True,
)
def best_scores(context: Context, **fields: Any) -> Reply:
    """The score of the best move for each of many racks on one board."""
    from calcula.solver.scores import NO_MOVE, score_racks

    found, complete = score_racks(**fields, control=context.control)
    return {"scores": [None if score == NO_MOVE else score for score in found], "complete": complete}


@operation(
    takes=[ON_POSITION, LENIENT],
    gives=[needed("valid", FLAG, "Whether there is no problem."), *_VERDICT],
    example=_EXAMPLE,
)
def verify(context: Context, **fields: Any) -> Reply:
    """Whether a position could have come from legal play."""
    return calcula.verify(**fields).to_dict(context.lang)


@operation(
    takes=_ON_MOVE,
    gives=[
        needed("legal", FLAG, "Whether there is no problem."),
        needed("score", either(WHOLE_NUMBER, NULL), "Null if the move is illegal."),
        needed("operations", list_of(OPERATION), "The new operations, whose results add up to the score."),
        *_VERDICT,
    ],
    example=_EXAMPLE_MOVE,
)
def check(context: Context, **fields: Any) -> Reply:
    """Whether a move is legal, and why not. Without a rack, all else is judged."""
    return calcula.check_move(**fields).to_dict(context.lang)


@operation(
    takes=_ON_MOVE,
    gives=[
        needed("position", POSITION, "After the move."),
        needed("score", WHOLE_NUMBER, "What the move scored."),
    ],
    example=_EXAMPLE_MOVE,
)
def play(context: Context, **fields: Any) -> Reply:
    """The position after a move, with the same mover and the rack not refilled."""
    from calcula.board.play import play as played

    after, score = played(**fields)
    return {"position": after.to_dict(), "score": score}


@operation(
    takes=[*SEARCH, LEVEL, SWAPS, THREADS],
    gives=[
        needed("level", WHOLE_NUMBER, "As asked."),
        needed("message", TEXT, "The hint as a sentence, or that there is no move."),
        COMPLETE,
        Field("score", WHOLE_NUMBER, "From level 1, if there is a move."),
        Field("square", SQUARE, "From level 2."),
        Field("direction", DIRECTION, "From level 2."),
        Field("pattern", TEXT, "From level 3, such as `_x__=___`."),
        Field("move", MOVE, "At level 4."),
        Field("skill", WHOLE_NUMBER, "As asked. The fields below come only with it."),
        Field("uses", SQUARES, "The squares of the board's tiles that the move uses."),
        Field("digits", WHOLE_NUMBER, "How many tiles the move takes from the rack."),
        Field("next_skill", WHOLE_NUMBER, "If the skill has no move, the lowest that has one."),
        Field(
            "exchange", TEXT, "If no skill has a move, the tiles to name after `pass`, if any can be drawn."
        ),
    ],
    example={**_EXAMPLE, "level": 3},
    searches=True,
)
def hint(context: Context, **fields: Any) -> Reply:
    """The best move, given away in steps. The reply holds nothing of a higher level."""
    return calcula.hint(**fields, control=context.control).to_dict(context.lang)


@operation(
    takes=[
        needed(
            "text",
            Kind({"type": "string", "maxLength": files.MAX_BYTES}),
            "A grid, a list of lines, a spreadsheet's export or JSON.",
        ),
        Field("onto", POSITION, "A text with no rack or rules of its own keeps those of this position."),
    ],
    gives=[needed("position", POSITION, "Well formed, but not always valid.")],
    example={"text": "rack: 1279?\nA1 across 8+13=21"},
)
def parse(context: Context, text: Any, onto: Position | None = None) -> Reply:
    """Read a position as people type or save it."""
    from calcula.board.notation.position_text import parse_onto

    try:
        return {"position": (Position.parse(text) if onto is None else parse_onto(text, onto)).to_dict()}
    except CalculaError as error:
        error.field = "text"
        raise


@operation(
    takes=[
        needed("position", POSITION, "The position to write."),
        Field("as", one_of("text", "svg"), "The form.", "text"),
        Field("move", MOVE_OR_TEXT, "A move to highlight, in a picture."),
        Field("translated", FLAG, "Write a text's keys and options in the language of `lang`.", False),
    ],
    gives=[needed("text", TEXT, "The text, or the SVG document.")],
    example={**_EXAMPLE, "as": "svg"},
)
def format_(context: Context, position: Position, move: Any = None, **fields: Any) -> Reply:
    """Write a position as text that `parse` reads back, or as a picture."""
    from calcula.board.notation.position_writer import format_position

    if fields["as"] == "svg":
        return {"text": position.to_svg(move)}
    if move is not None:
        raise QueryError(Message("only a picture can show a move"), field="move")
    return {"text": format_position(position, context.lang if fields["translated"] else "en")}
