"""The operations behind `--json`, the engine and the server. A query is a JSON object, and so is its reply.

To add one, declare it with `@operation` in one of the modules that `OPERATIONS` collects.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from calcula.board import checks
from calcula.board.errors import CalculaError, QueryError
from calcula.board.messages import LANGUAGES, Message
from calcula.operations import (
    cards,
    drafts,
    endgames,
    exercises,
    games,
    info,
    matches,
    positions,
    reviews,
    sheets,
)
from calcula.operations.spec import LANG, Context, OperationSpec, Reply
from calcula.solver.search import SearchControl

__all__ = ["OPERATIONS", "Reply", "answer", "echo", "failure", "perform", "read_query"]

OPERATIONS = {
    spec.name: spec
    for module in (positions, drafts, games, endgames, sheets, reviews, exercises, cards, matches, info)
    for spec in vars(module).values()
    if isinstance(spec, OperationSpec)
}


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
    spec, lang, given = read_query(query, OPERATIONS)
    arguments = {
        field.name: field.optional(given.get(field.name))
        for field in spec.query.fields
        if field.name in given or field.default is not None
    }
    return spec.run(Context(lang, control), **arguments)


def read_query(
    query: object, table: Mapping[str, OperationSpec]
) -> tuple[OperationSpec, str, dict[str, Any]]:
    """A query's operation, its language, and its own fields, unchecked. A null field counts as left out."""
    if not isinstance(query, Mapping):
        raise checks.wrong(query, "query", Message("a JSON object"))
    spec = table[checks.choice(query.get("op"), "op", table)]
    names = [field.name for field in spec.query.fields]
    checks.fields(query, "query", ("id", "op", "lang", *names))
    given = {name: query[name] for name in names if query.get(name) is not None}
    for field in spec.query.fields:
        if field.required and field.name not in given:
            raise QueryError(Message("{field} is missing", field=field.name), field=field.name)
    return spec, LANG.optional(query.get("lang")), given
