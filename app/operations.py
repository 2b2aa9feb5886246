"""The table of operations behind `--json`: a query is a JSON object, and so is its reply."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import calcula
from calcula.board import checks
from calcula.board.errors import CalculaError, IncompleteSearchError, QueryError
from calcula.board.messages import LANGUAGES, Message
from calcula.board.move import Move
from calcula.board.position import Position

if TYPE_CHECKING:
    from calcula.solver.search import SearchControl

Reply = dict[str, Any]

DEFAULT_PAGE = 100
MAX_PAGE = 10_000
FILTERS = ("through", "direction", "min_score", "max_score", "min_digits", "max_digits", "distinct")

_SEARCH = ("position", "seconds", "lenient", *FILTERS)


class Context(NamedTuple):
    """What an operation needs beside its own fields."""

    lang: str
    control: SearchControl | None


class Entry(NamedTuple):
    run: Callable[..., Reply]
    required: tuple[str, ...]
    fields: tuple[str, ...]


def answer(query: object, control: SearchControl | None = None) -> Reply:
    """The one reply to a query, which is an `error` for bad input. It echoes the query's `id`."""
    given = query if isinstance(query, Mapping) else {}
    echo = {"id": given["id"]} if "id" in given else {}
    try:
        return echo | perform(query, control)
    except CalculaError as error:
        return echo | {"error": error.to_dict("fr" if given.get("lang") == "fr" else "en")}


def perform(query: object, control: SearchControl | None = None) -> Reply:
    """The reply to a query; raises for bad input. A null field counts as left out."""
    if not isinstance(query, Mapping):
        raise checks.wrong(query, "query", Message("a JSON object"))
    entry = OPERATIONS[checks.choice(query.get("op"), "op", OPERATIONS)]
    checks.fields(query, "query", ("id", "op", "lang", *entry.fields))
    fields = {name: query[name] for name in entry.fields if query.get(name) is not None}
    for name in entry.required:
        if name not in fields:
            raise QueryError(Message("{field} is missing", field=name), field=name)
    if "position" in fields:
        fields["position"] = _position(fields["position"])
    lang = "en" if query.get("lang") is None else checks.choice(query["lang"], "lang", LANGUAGES)
    return entry.run(Context(lang, control), **fields)


def _position(data: Any) -> Position:
    try:
        return data if isinstance(data, Position) else Position.from_dict(data)
    except CalculaError as error:
        error.field = "position" if error.field in (None, "position") else f"position.{error.field}"
        raise


class Page:
    """Up to `limit` moves of a listing. Once they are read, `ending` says how to go on."""

    def __init__(self, position: Position, limit: int | None, **options: Any) -> None:
        self._limit = None if limit is None else checks.integer(limit, "limit", 1, sys.maxsize)
        self._moves = calcula.legal_moves(position, **options)
        self.ending: Reply = {}

    def __iter__(self) -> Iterator[Move]:
        try:
            yield from islice(self._moves, self._limit)
            cursor = self._moves.cursor
            more = next(self._moves, None) is not None
            self.ending = {"next_cursor": cursor if more else None, "complete": True}
        except IncompleteSearchError:
            self.ending = {"next_cursor": self._moves.cursor, "complete": False}


def _best(context: Context, **fields: Any) -> Reply:
    found = calcula.best_moves(**fields, control=context.control)
    return {"moves": [move.to_dict() for move in found], "complete": found.complete}


def _moves(context: Context, limit: object = DEFAULT_PAGE, **fields: Any) -> Reply:
    page = Page(limit=checks.integer(limit, "limit", 1, MAX_PAGE), **fields, control=context.control)
    moves = [move.to_dict() for move in page]
    return {"moves": moves, **page.ending}


def _count(context: Context, **fields: Any) -> Reply:
    try:
        return {"count": calcula.count_moves(**fields, control=context.control), "complete": True}
    except IncompleteSearchError as error:
        return {"count": error.partial, "complete": False}


def _verify(context: Context, **fields: Any) -> Reply:
    return calcula.verify(**fields).to_dict(context.lang)


def _check(context: Context, **fields: Any) -> Reply:
    return calcula.check_move(**fields).to_dict(context.lang)


def _play(context: Context, **fields: Any) -> Reply:
    from calcula.board.play import play

    after, score = play(**fields)
    return {"position": after.to_dict(), "score": score}


def _hint(context: Context, **fields: Any) -> Reply:
    return calcula.hint(**fields, control=context.control).to_dict(context.lang)


def _parse(context: Context, text: Any) -> Reply:
    try:
        return {"position": Position.parse(text).to_dict()}
    except CalculaError as error:
        error.field = "text"
        raise


def _format(context: Context, position: Position, move: Any = None, **fields: Any) -> Reply:
    if checks.choice(fields.get("as", "text"), "as", ("text", "svg")) == "svg":
        return {"text": position.to_svg(move)}
    if move is not None:
        raise QueryError(Message("only a picture can show a move"), field="move")
    return {"text": str(position)}


def _info(context: Context) -> Reply:
    from calcula.board import files, position_json, rules, text_lines

    defaults = {name: getattr(rules.STANDARD, name) for name in rules.OPTIONS} | {
        "sign_tiles": dict(rules.BOX)
    }
    return {
        "versions": {"calcula": calcula.__version__, "python": sys.version.split()[0]},
        "operations": list(OPERATIONS),
        "languages": list(LANGUAGES),
        "options": defaults,
        "bots": [],
        "limits": {
            "options": {name: list(bounds) for name, bounds in rules.RANGES.items()},
            "text_bytes": files.MAX_BYTES,
            "text_lines": text_lines.MAX_LINES,
            "line_length": text_lines.MAX_LINE,
            "nesting": position_json.MAX_NESTING,
            "page": MAX_PAGE,
        },
    }


OPERATIONS = {
    "best": Entry(_best, ("position",), (*_SEARCH, "n", "swaps", "threads")),
    "moves": Entry(_moves, ("position",), (*_SEARCH, "limit", "cursor")),
    "count": Entry(_count, ("position",), (*_SEARCH, "threads")),
    "verify": Entry(_verify, ("position",), ("position", "lenient")),
    "check": Entry(_check, ("position", "move"), ("position", "move", "lenient")),
    "play": Entry(_play, ("position", "move"), ("position", "move", "lenient")),
    "hint": Entry(_hint, ("position",), (*_SEARCH, "level", "swaps", "threads")),
    "parse": Entry(_parse, ("text",), ("text",)),
    "format": Entry(_format, ("position",), ("position", "as", "move")),
    "info": Entry(_info, (), ()),
}
