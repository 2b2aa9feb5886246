"""The tiles that everybody knows to be on a rack."""

from __future__ import annotations

from collections.abc import Sequence

from calcula.board.move import Move, Pass
from calcula.board.position import Position
from calcula.board.position_fields import racks_facing
from calcula.board.squares import CELLS
from calcula.board.tiles import DIGITS, JOKER, RACK_TILES, without


def seen_after(seen: str, action: Move | Pass, board: Position, exchanged: int) -> str:
    """What the table is sure that a rack holds after its player's turn, given what it was sure of before.

    The action is as it was carried out. If it is a pass, it gave back `exchanged` tiles.
    The `board` may be the one before it or after, since a swap leaves the digit of its square as it was.
    """
    swaps = action.swaps
    if not (seen or swaps or action.draw):
        return ""
    paid = "".join([chr(board.cells[CELLS[square]]) for square in swaps])
    seen = without(seen, paid)[0] + JOKER * len(swaps)
    if isinstance(action, Move):
        jokers = action.jokers
        laid = "".join(
            [JOKER if square in jokers else tile for square, tile in action.laid if tile in DIGITS]
        )
        # A score sheet may fail to mark a joker, but no more tiles can stay than were not laid.
        seen = without(seen, laid)[0][: board.rules.rack_size - len(laid)]
    else:
        face_up = action.exchange if board.rules.open_bag else ""
        # A tile that goes back face down may be any of those that were seen.
        seen = without(seen, face_up + RACK_TILES * (exchanged - len(face_up)))[0]
    return "".join(sorted(seen + action.draw))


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
            fitting.append(common(tiles, rack))
        else:
            fitting.append(common(tiles, left)[:rack])
            left = without(left, fitting[-1])[0]
    return position._with_seen(tuple(fitting) if any(fitting) else ())


def common(tiles: str, others: str) -> str:
    """Those of some tiles that are among the others, counting copies."""
    return without(tiles, without(others, tiles)[1])[0]
