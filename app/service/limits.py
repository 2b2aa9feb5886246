"""How much the engine and the server take on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from calcula.board.errors import TooLargeError
from calcula.board.messages import Message, quote
from calcula.operations import OPERATIONS
from calcula.service import wire


class Limits(NamedTuple):
    """None is no limit but that of the operation itself."""

    trials: int  # Queries being tried at once; see the scheduler.
    searches: int  # Long searches running at once.
    queue: int  # Queries waiting to be tried, and again searches waiting for their turn.
    seconds: float | None = None
    moves: int | None = None
    threads: int | None = None
    dingo_bytes: int | None = None

    def bounds(self, op: str) -> dict[str, float]:
        """The highest value allowed in each of an operation's fields that has one."""
        spec = OPERATIONS[op]
        bounds = {"seconds": self.seconds, "n": self.moves, "limit": self.moves, "threads": self.threads}
        names = [field.name for field in spec.query.fields] if spec.searches else []
        return {name: most for name in names if (most := bounds.get(name))}

    def check(self, op: str, query: Mapping[str, Any]) -> None:
        """Refuse a query that asks for too much. Values of the wrong type are left to the operation."""
        for field, most in self.bounds(op).items():
            if isinstance(value := query.get(field), int | float) and value > most:
                message = Message(
                    "this server allows {field} up to {most}, not {value}",
                    field=field,
                    most=f"{most:g}",
                    value=quote(value),
                )
                raise TooLargeError(message, field=field)

    def to_dict(self) -> dict[str, Any]:
        shown = {name: value for name, value in self._asdict().items() if name != "trials"}
        query = {
            "query_bytes": wire.MAX_BYTES,
            "query_nesting": wire.MAX_NESTING,
            "query_values": wire.MAX_VALUES,
        }
        return query | shown


# With one trial at a time, quick queries are answered in the order asked.
ENGINE = Limits(trials=1, searches=16, queue=10_000)
SERVER = Limits(trials=4, searches=2, queue=64, seconds=10, moves=1000, threads=2, dingo_bytes=2 << 30)
