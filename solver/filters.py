"""The filters that every search takes, each declared once.

The checks, the flags, the schema and the manual's table follow from `Filters`. The kernel's `Search` takes
each filter by the same name.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple, TypedDict

from calcula.board import checks
from calcula.board.fields import DIRECTION, SQUARE, Field, Kind, integer, one_of
from calcula.board.messages import Message, Term
from calcula.board.squares import CELLS, DIRECTIONS

MAX_SCORE = 10**18
MAX_DIGITS = 20

_SCORE = integer(-MAX_SCORE, MAX_SCORE)
_DIGITS = integer(0, MAX_DIGITS)
_DISTINCT = {"score": 1, Term("leave", "reliquat"): 2}  # As `Distinct` in ext/search/query.pxd numbers them.


class Filter(NamedTuple):
    kind: Kind
    help: Message
    for_kernel: Callable[[Any], int] = int  # From a value that has passed its check.


class Filters(TypedDict, total=False):
    """Keyword arguments of every search. None leaves a filter off."""

    through: Annotated[
        str | None, Filter(SQUARE, Message("Only lines through this square."), CELLS.__getitem__)
    ]
    direction: Annotated[
        str | None,
        Filter(DIRECTION, Message("Only lines in this direction."), lambda name: 1 << DIRECTIONS.index(name)),
    ]
    min_score: Annotated[int | None, Filter(_SCORE, Message("Only moves that score at least this."))]
    max_score: Annotated[int | None, Filter(_SCORE, Message("Only moves that score at most this."))]
    min_digits: Annotated[
        int | None, Filter(_DIGITS, Message("Only moves that lay at least this many digits."))
    ]
    max_digits: Annotated[
        int | None, Filter(_DIGITS, Message("Only moves that lay at most this many digits."))
    ]
    distinct: Annotated[
        str | None,
        Filter(
            one_of(*_DISTINCT),
            Message("Only the best move for each score, or each leave."),
            _DISTINCT.__getitem__,
        ),
    ]


_DECLARED: dict[str, Filter] = {name: hint.__metadata__[0] for name, hint in Filters.__annotations__.items()}
FILTERS = {name: Field(name, declared.kind, declared.help) for name, declared in _DECLARED.items()}


def read_filters(filters: Mapping[str, object]) -> dict[str, int]:
    """The filters that are on, checked, as the kernel takes them."""
    return {
        name: _DECLARED[name].for_kernel(FILTERS[name].check(value))
        for name, value in checks.fields(filters, "search", FILTERS).items()
        if value is not None
    }
