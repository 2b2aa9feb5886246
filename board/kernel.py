"""Hands positions to the compiled kernel, whose own checks take microseconds. Internal."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from calcula.board.errors import InvalidPositionError
from calcula.ext.api.canonical import read_canonical
from calcula.ext.api.position import PackedPosition, PackedRules

if TYPE_CHECKING:
    from calcula.board.position import Position
    from calcula.board.rules import Rules

__all__ = ["pack", "read_canonical", "score_move"]

_NO_CAP = 10**17  # No number in a line has 18 digits.
_NO_OPERATOR_LIMIT = 20

# A move is usually played in the position that was just searched, so that one is kept. The two share a
# tuple, so that every thread sees a pair that matches.
_last: tuple[Position | None, PackedPosition | None] = None, None


@lru_cache(maxsize=256)
def pack_rules(rules: Rules) -> PackedRules:
    return PackedRules(
        size=rules.size,
        directions=sum(1 << direction for direction in rules.directions_in_play),
        cap=_NO_CAP if rules.cap is None else min(rules.cap, _NO_CAP),
        max_operators=_NO_OPERATOR_LIMIT if rules.max_operators is None else rules.max_operators,
        algebraic=rules.algebraic,
        parentheses=rules.parentheses,
        chains=rules.chains,
        free_start=rules.free_start,
        left_to_right=rules.precedence == "left-to-right",
        contacts=rules.directions == "all",
        sign_rack=rules.sign_rack is not None,
        box=(rules.digit_copies,) * 10 + rules.sign_counts,
        joker_tiles=rules.joker_tiles,
    )


def pack(position: Position, lenient: bool) -> PackedPosition:
    """The position in the kernel's form. Unless `lenient`, an invalid one raises."""
    global _last
    known, packed = _last
    if known is not position or packed is None:
        rules, rack, others = pack_rules(position._rules), position._rack or "", position._known_to_be_held()
        packed = PackedPosition(rules, position._cells, rack, position._joker_cells, position._signs, others)
        _last = position, packed
    if not (lenient or packed.valid):
        raise InvalidPositionError(position._problems())
    return packed


def score_move(position: Position, cell: int, direction: int, text: str, lenient: bool = False) -> int | None:
    """The score of a main line, or None if it is illegal. The rack's digits are not considered."""
    return pack(position, lenient).score_move(cell, direction, text)
