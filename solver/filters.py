"""Checks the filters that every search takes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from calcula.board import checks
from calcula.board.squares import parse_direction, parse_square

MAX_SCORE = 10**18
MAX_DIGITS = 20
DISTINCT = ("score", "leave")


class Filters(TypedDict, total=False):
    """Keyword arguments of every search. None leaves a filter off."""

    through: str | None
    direction: str | None
    min_score: int | None
    max_score: int | None
    min_digits: int | None
    max_digits: int | None
    distinct: str | None


class Limits(NamedTuple):
    """The filters that decide move by move, in the order that the kernel takes them."""

    directions: int = 0b1111
    through: int = -1
    min_score: int = -MAX_SCORE
    max_score: int = MAX_SCORE
    min_digits: int = 1
    max_digits: int = MAX_DIGITS


NAMES = tuple(Filters.__annotations__)
_NO_FILTERS = Limits(), 0


def read_filters(filters: Mapping[str, object]) -> tuple[Limits, int]:
    """The limits, and the kernel's number for `distinct`: 0 if it is off."""
    if not filters:
        return _NO_FILTERS
    limits: dict[str, int] = {}
    distinct = 0
    for name, value in checks.fields(filters, "search", NAMES).items():
        if value is None:
            continue
        if name == "through":
            limits[name] = parse_square(value, name)
        elif name == "direction":
            limits["directions"] = 1 << parse_direction(value, name)
        elif name == "distinct":
            distinct = 1 + DISTINCT.index(checks.choice(value, name, DISTINCT))
        elif name.endswith("score"):
            limits[name] = checks.integer(value, name, -MAX_SCORE, MAX_SCORE)
        else:
            limits[name] = checks.integer(value, name, 0, MAX_DIGITS)
    return Limits(**limits), distinct
