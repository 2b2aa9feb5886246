"""How an operation is declared. Its checks, its route, its schema and its page of the manual all follow."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from calcula.board.fields import ANYTHING, Field, Shape, one_of
from calcula.board.messages import LANGUAGES
from calcula.solver.search import SearchControl

Reply: TypeAlias = dict[str, Any]

ID = Field("id", ANYTHING, "Echoed in the reply.")
LANG = Field(
    "lang",
    one_of(*LANGUAGES),
    "The language of messages. In the engine, the default is `--lang` or the locale's.",
    "en",
)
ECHO = Field("id", ANYTHING, "The query's, if it had one.")


class Context(NamedTuple):
    """What an operation needs beside its own fields."""

    lang: str
    control: SearchControl | None


class OperationSpec(NamedTuple):
    name: str
    run: Callable[..., Reply]  # Takes a `Context`, then the checked fields by name.
    query: Shape
    reply: Shape
    example: Mapping[str, Any]
    searches: bool  # It may take long, and ends early when its control is stopped.
    # Whether a query may hold the GIL or take gigabytes, so that a service runs it in a child process.
    isolated: Callable[[Mapping[str, Any]], bool]


def operation(
    *,
    takes: Sequence[Field] = (),
    gives: Sequence[Field] | Shape,
    example: Mapping[str, Any],
    searches: bool = False,
    isolated: Callable[[Mapping[str, Any]], bool] = lambda query: False,
) -> Callable[[Callable[..., Reply]], OperationSpec]:
    """Declare the function below as the operation of its name. Users read its docstring as the summary."""

    def declare(run: Callable[..., Reply]) -> OperationSpec:
        name = run.__name__.removesuffix("_")
        title = name.title().replace("_", "")
        query = Shape(f"{title}Query", run.__doc__ or "", takes, sent=True)
        reply = gives if isinstance(gives, Shape) else Shape(f"{title}Reply", "", gives)
        return OperationSpec(name, run, query, reply, example, searches, isolated)

    return declare
