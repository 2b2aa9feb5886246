"""The filters that every search takes, each declared once.

The checks, the flags, the schema and the manual's table follow from `Filters`. The kernel's `Search` takes
each filter by the same name, but for `skill`, which stands for several of its limits.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple, TypedDict

from calcula.board import checks
from calcula.board.checks import ErrorMaker
from calcula.board.errors import QueryError
from calcula.board.fields import DIRECTION, FLAG, SQUARE, Field, Kind, integer, one_of
from calcula.board.messages import Message, Term
from calcula.board.squares import CELLS, DIRECTIONS
from calcula.board.tiles import OPERATORS, SPELLINGS
from calcula.solver.skills import SKILL, SKILLS

MAX_SCORE = 10**18
MAX_DIGITS = 20
MAX_STEPS = 100

_SCORE = integer(-MAX_SCORE, MAX_SCORE)
_DIGITS = integer(0, MAX_DIGITS)
_DISTINCT = {"score": 1, Term("leave", "reliquat"): 2}  # As `Distinct` in ext/search/query.pxd numbers them.


def _read_operators(value: object, name: str, error: ErrorMaker = QueryError) -> str:
    given = set(checks.string(value, name, 40, error).translate(SPELLINGS)) - set(" ,")
    if not given <= set(OPERATORS):
        raise checks.wrong(value, name, Message("made of the operators + - x :"), error)
    return "".join(sorted(given, key=OPERATORS.index))


def _operator_bits(operators: str) -> int:
    return sum([1 << OPERATORS.index(operator) for operator in operators])


_OPERATORS = Kind({"type": "string", "pattern": "^[-+x:]{0,4}$"}, _read_operators, "+-x:")


class Filter(NamedTuple):
    kind: Kind
    help: str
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
    operators: Annotated[
        str | None,
        Filter(
            _OPERATORS, Message("Only moves whose new operations keep to these operators."), _operator_bits
        ),
    ]
    max_number: Annotated[
        int | None,
        Filter(integer(0, MAX_SCORE), Message("Only moves whose new operations hold no larger number.")),
    ]
    max_steps: Annotated[
        int | None,
        Filter(
            integer(0, MAX_STEPS),
            Message("Only moves whose new operations hold at most this many operators."),
        ),
    ]
    extend: Annotated[
        bool | None, Filter(FLAG, Message("Whether a move may grow a line that already stands."))
    ]
    skill: Annotated[int | None, Filter(SKILL.kind, SKILL.help)]


_DECLARED: dict[str, Filter] = {name: hint.__metadata__[0] for name, hint in Filters.__annotations__.items()}
FILTERS = {name: Field(name, declared.kind, declared.help) for name, declared in _DECLARED.items()}


def read_filters(filters: Mapping[str, object]) -> dict[str, int]:
    """The filters that are on, checked, as the kernel takes them."""
    limits = {
        name: _DECLARED[name].for_kernel(FILTERS[name].check(value))
        for name, value in checks.fields(filters, "search", FILTERS).items()
        if value is not None
    }
    return _within_skill(limits.pop("skill"), limits) if "skill" in limits else limits


def _within_skill(number: int, limits: dict[str, int]) -> dict[str, int]:
    """Where the skill and another filter set the same limit, a move must keep to both."""
    skill = SKILLS[number]
    for name, most in (("max_number", skill.max_number), ("max_steps", skill.max_steps)):
        if most is not None:
            limits[name] = min(most, limits.get(name, most))
    limits["operators"] = _operator_bits(skill.operators) & limits.get("operators", -1)
    limits["extend"] = skill.extend & limits.get("extend", True)
    return limits | {"chains": skill.chains, "swaps": skill.swaps, "padding": skill.padding}
