"""The tiles that everybody knows to be on a rack."""

from __future__ import annotations

from collections.abc import Sequence

from calcula.board.position import Position
from calcula.board.position_fields import racks_facing
from calcula.board.tiles import DIGITS, JOKER, without


def with_what_fits(position: Position, seen: Sequence[str]) -> Position:
    """The position with as much of `seen` as its racks and its box allow. Each entry is already in order."""
    rules = position.rules
    racks = racks_facing(position.opponents, position.scores, rules)
    if len(racks) != len(seen) or not any(seen):
        return position
    out = [JOKER if cell in position.joker_cells else chr(n) for cell, n in enumerate(position.cells)]
    out += [rack for rack in (position.rack, *racks) if isinstance(rack, str)]
    left = without(DIGITS * rules.digit_copies + JOKER * rules.joker_tiles, "".join(out))[0]
    fitting = []
    for tiles, rack in zip(seen, racks, strict=True):
        if isinstance(rack, str):
            fitting.append(_common(tiles, rack))
        else:
            fitting.append(_common(tiles, left)[:rack])
            left = without(left, fitting[-1])[0]
    return Position._of(*position._state()[:8], tuple(fitting) if any(fitting) else ())


def _common(tiles: str, others: str) -> str:
    return without(tiles, without(others, tiles)[1])[0]
