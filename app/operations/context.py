"""What all operations share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from calcula.board.errors import CalculaError

if TYPE_CHECKING:
    from calcula.solver.search import SearchControl

Reply = dict[str, Any]
_Value = TypeVar("_Value")


class Context(NamedTuple):
    """What an operation needs beside its own fields."""

    lang: str
    control: SearchControl | None


def read(field: str, reader: Callable[[Any], _Value], data: Any) -> _Value:
    """The value of a query's field. An error names the whole path to the fault, as `position.rack`."""
    try:
        return reader(data)
    except CalculaError as error:
        inner = field if error.field in (None, "move") else error.field  # The readers call any action a move.
        error.field = inner if inner.partition(".")[0] == field else f"{field}.{inner}"
        raise
