"""The table of operations behind `--json`, the engine and the server.

A query is a JSON object, and so is its reply. The operations check their own input, so this package loads
without Pydantic; `calcula.service.models` describes it, and a test holds the two to each other.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import calcula
from calcula.board import checks
from calcula.board.errors import CalculaError, QueryError
from calcula.board.messages import LANGUAGES, Message
from calcula.board.move import as_action
from calcula.board.position import Position
from calcula.operations import games, positions
from calcula.operations.context import Context, Reply, read
from calcula.operations.positions import MAX_PAGE, Page

if TYPE_CHECKING:
    from calcula.solver.search import SearchControl

__all__ = ["MAX_PAGE", "OPERATIONS", "Page", "Reply", "answer", "echo", "failure", "perform", "read_query"]

ENVELOPE = ("id", "op", "lang")
FILTERS = ("through", "direction", "min_score", "max_score", "min_digits", "max_digits", "distinct")

_SEARCH = ("position", "seconds", "lenient", *FILTERS)
_BOT = ("position", "bot", "nodes", "seconds", "seed")


class Entry(NamedTuple):
    run: Callable[..., Reply]
    required: tuple[str, ...]
    fields: tuple[str, ...]
    searches: bool = False  # It may take long, and ends early when its control is stopped.


def answer(query: object, control: SearchControl | None = None) -> Reply:
    """The one reply to a query, which is an `error` for bad input. It echoes the query's `id`."""
    try:
        return echo(query) | perform(query, control)
    except CalculaError as error:
        return failure(query, error)


def echo(query: object) -> Reply:
    return {"id": query["id"]} if isinstance(query, Mapping) and "id" in query else {}


def failure(query: object, error: CalculaError, lang: str = "en") -> Reply:
    """The reply that reports an error, in the query's language if it names one."""
    if isinstance(query, Mapping) and query.get("lang") in LANGUAGES:
        lang = query["lang"]
    return echo(query) | {"error": error.to_dict(lang)}


def perform(query: object, control: SearchControl | None = None) -> Reply:
    """The reply to a query; raises for bad input."""
    entry, lang, fields = read_query(query, OPERATIONS)
    if "position" in fields and not isinstance(fields["position"], Position):
        fields["position"] = read("position", Position.from_dict, fields["position"])
    if "game" in fields and entry.run is not _dingo:  # There it is the name of a card game.
        fields["game"] = read("game", calcula.Game.from_dict, fields["game"])
    for name in ("move", "action"):
        if isinstance(fields.get(name), Mapping):
            fields[name] = read(name, as_action, fields[name])
    return entry.run(Context(lang, control), **fields)


def read_query(query: object, table: Mapping[str, Entry]) -> tuple[Entry, str, dict[str, Any]]:
    """A query's operation, language and own fields. A null field counts as left out."""
    if not isinstance(query, Mapping):
        raise checks.wrong(query, "query", Message("a JSON object"))
    entry = table[checks.choice(query.get("op"), "op", table)]
    checks.fields(query, "query", (*ENVELOPE, *entry.fields))
    fields = {name: query[name] for name in entry.fields if query.get(name) is not None}
    for name in entry.required:
        if name not in fields:
            raise QueryError(Message("{field} is missing", field=name), field=name)
    lang = "en" if query.get("lang") is None else checks.choice(query["lang"], "lang", LANGUAGES)
    return entry, lang, fields


def _dingo(context: Context, **fields: Any) -> Reply:
    from calcula.solver.dingo import ask

    return ask(**fields, control=context.control).to_dict(context.lang)


def _info(context: Context) -> Reply:
    from calcula.operations.info import describe

    return describe()


OPERATIONS = {
    "best": Entry(positions.best, ("position",), (*_SEARCH, "n", "swaps", "threads"), searches=True),
    "moves": Entry(positions.moves, ("position",), (*_SEARCH, "limit", "cursor"), searches=True),
    "count": Entry(positions.count, ("position",), (*_SEARCH, "threads"), searches=True),
    "verify": Entry(positions.verify, ("position",), ("position", "lenient")),
    "check": Entry(positions.check, ("position", "move"), ("position", "move", "lenient")),
    "play": Entry(positions.play, ("position", "move"), ("position", "move", "lenient")),
    "hint": Entry(positions.hint, ("position",), (*_SEARCH, "level", "swaps", "threads"), searches=True),
    "parse": Entry(positions.parse, ("text",), ("text",)),
    "format": Entry(positions.format_, ("position",), ("position", "as", "move")),
    "new_game": Entry(games.new_game, (), ("rules", "players", "seed")),
    "act": Entry(games.act, ("game", "action"), ("game", "action", "seconds")),
    "view": Entry(games.view, ("game",), ("game", "player")),
    "undo": Entry(games.undo, ("game",), ("game", "turns")),
    "bot": Entry(games.bot, (), (*_BOT, "game"), searches=True),
    "advise": Entry(games.advise, ("position",), (*_BOT, "n", "include", "lenient"), searches=True),
    "dingo": Entry(
        _dingo, ("game", "question"), ("game", "question", "options", "given", "seconds"), searches=True
    ),
    "info": Entry(_info, (), ()),
}
