"""Check the fields of a position and bring them to canonical form."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from calcula.board import checks
from calcula.board.errors import CalculaError, NotationError
from calcula.board.messages import Message, Plural, quote
from calcula.board.rules import STANDARD, Rules
from calcula.board.squares import SQUARES, WIDTH, parse_square
from calcula.board.tiles import EMPTY, HELD_SIGNS, JOKER, RACK_TILES, SYMBOLS, parse_hand, respell, without

MAX_PLAYERS = 6
MAX_PASSES = 10**6
MAX_SCORE = 10**24
EMPTY_BOARD = b"." * WIDTH**2

_LONGEST_ROW = 200

Tiles = tuple[bytes, str | None, tuple[int, ...]]  # The cells, the rack and the jokers' cells.

_bad_board = partial(NotationError, code="bad-board")
_bad_field = partial(NotationError, code="bad-position")


def read_rules(rules: Any) -> Rules:
    if rules is None or (type(rules) is dict and not rules):
        return STANDARD
    if isinstance(rules, Rules):
        return rules
    try:
        return Rules.from_dict(rules)
    except CalculaError as error:
        error.field = "rules" if error.field in (None, "rules") else f"rules.{error.field}"
        raise


@cache
def quick_reader() -> Callable[[object, object, object, int, int], Tiles | None]:
    """The compiled twin of `read_tiles`. It loads late, since the referee must not need the kernel."""
    from calcula.board.kernel import read_canonical

    return read_canonical


def read_tiles(board: object, rack: object, jokers: object, rules: Rules) -> Tiles:
    return (
        EMPTY_BOARD if board is None else _read_board(board, rules.size),
        None if rack is None else read_rack(rack, rules),
        () if jokers is None else _read_jokers(jokers, rules.size),
    )


def _read_board(rows: object, size: int) -> bytes:
    cells = bytearray(EMPTY_BOARD)
    for row, written in enumerate(checks.items(rows, "board", WIDTH, _bad_board)):
        symbols = _read_row(written, row)
        if symbols and (row >= size or len(symbols) > size):
            column = size if row < size else 0
            column += len(symbols[column:]) - len(symbols[column:].lstrip(EMPTY))
            raise _bad_board(off_board(row, column, size), code="off-board", field=f"board[{row}]")
        cells[row * WIDTH : row * WIDTH + len(symbols)] = symbols.encode()
    return bytes(cells)


def off_board(row: int, column: int, size: int) -> Message:
    return Message(
        "the tile in row {row}, square {square} is off the {size} x {size} board",
        row=row + 1,
        square=column + 1,
        size=size,
    )


def _read_row(written: object, row: int) -> str:
    field = f"board[{row}]"
    text = respell(checks.string(written, field, _LONGEST_ROW, _bad_board)).rstrip()
    if text.startswith(" ") or "  " in text:
        cause = Message("spaces may part squares but not stand for them: write . for an empty square")
    elif not (strays := text.replace(" ", "").lstrip(SYMBOLS + EMPTY)):
        return text.replace(" ", "").rstrip(EMPTY)
    elif strays[0] == JOKER:
        cause = Message("write a joker's digit on the board, and its square under jokers")
    else:
        cause = Message("{symbol} is not a tile", symbol=quote(strays[0]))
    raise _bad_board(Message("row {row}: {cause}", row=row + 1, cause=cause), field=field)


def read_rack(written: object, rules: Rules, field: str = "rack") -> str:
    if type(written) is str and len(written) <= rules.rack_size and not written.strip(RACK_TILES):
        return "".join(sorted(written))  # In ASCII, ? follows the digits.
    rack = parse_hand(written, field)
    if len(rack) > rules.rack_size:
        message = Plural(
            "{field} holds {count} tile, but rack_size is {most}",
            "{field} holds {count} tiles, but rack_size is {most}",
            field=field,
            count=len(rack),
            most=rules.rack_size,
        )
        raise NotationError(message, code="bad-rack", field=field)
    return rack


def _read_jokers(squares: object, size: int) -> tuple[int, ...]:
    cells: set[int] = set()
    for name in checks.items(squares, "jokers", len(SQUARES), _bad_field):
        cell = parse_square(name, "jokers")
        if max(divmod(cell, WIDTH)) >= size:
            message = Message("{square} is off the {size} x {size} board", square=SQUARES[cell], size=size)
            raise NotationError(message, code="off-board", field="jokers")
        if cell in cells:
            raise _bad_field(Message("{name} is given twice", name=SQUARES[cell]), field="jokers")
        cells.add(cell)
    return tuple(sorted(cells))


def read_signs(written: object, rules: Rules) -> str:
    signs = parse_hand(written, "signs", HELD_SIGNS)
    if not signs:
        return signs
    if rules.sign_rack is None:
        message = Message("a player holds symbol tiles only under the sign_rack option")
    elif len(signs) > rules.sign_rack:
        message = Plural(
            "signs holds {count} tile, but sign_rack is {most}",
            "signs holds {count} tiles, but sign_rack is {most}",
            count=len(signs),
            most=rules.sign_rack,
        )
    elif not rules.parentheses and signs[-1] in "()":
        message = Message("parentheses need the parentheses option")
    else:
        return signs
    raise NotationError(message, code="bad-signs", field="signs")


def read_scores(totals: object) -> tuple[int, ...]:
    listed = checks.items(totals, "scores", MAX_PLAYERS, _bad_field)
    return tuple([checks.integer(total, "scores", -MAX_SCORE, MAX_SCORE, _bad_field) for total in listed])


def read_opponents(racks: object, rules: Rules, scores: tuple[int, ...]) -> tuple[str | int, ...]:
    opponents = tuple(
        [
            read_rack(rack, rules, "opponents")
            if isinstance(rack, str)
            else checks.integer(rack, "opponents", 0, rules.rack_size, _bad_field)
            for rack in checks.items(racks, "opponents", MAX_PLAYERS - 1, _bad_field)
        ]
    )
    if opponents and scores and len(scores) != len(opponents) + 1:
        message = Message(
            "scores must hold {players} totals, one for each player, not {count}",
            players=len(opponents) + 1,
            count=len(scores),
        )
        raise _bad_field(message, field="scores")
    return opponents


def racks_facing(
    opponents: tuple[str | int, ...], scores: tuple[int, ...], rules: Rules
) -> tuple[str | int, ...]:
    """The opponents' racks. Without them, the totals tell how many play; without either, two do."""
    return opponents or (rules.rack_size,) * ((len(scores) or 2) - 1)


def read_seen(
    written: object, rules: Rules, opponents: tuple[str | int, ...], scores: tuple[int, ...]
) -> tuple[str, ...]:
    entries = checks.items(written, "seen", MAX_PLAYERS - 1, _bad_field)
    seen = tuple([read_rack(tiles, rules, "seen") for tiles in entries])
    if not seen:
        return ()
    racks = racks_facing(opponents, scores, rules)
    if len(seen) != len(racks):
        message: Message = Message(
            "seen must hold one entry for each opponent: {opponents}, not {count}",
            opponents=len(racks),
            count=len(seen),
        )
        raise _bad_field(message, field="seen")
    for number, (tiles, rack) in enumerate(zip(seen, racks, strict=True), 1):
        if isinstance(rack, int) and len(tiles) > rack:
            message = Plural(
                "opponent {number} holds {count} tile, too few for the seen [{tiles}]",
                "opponent {number} holds {count} tiles, too few for the seen [{tiles}]",
                number=number,
                count=rack,
                tiles=tiles,
            )
            raise _bad_field(message, field="seen")
        if isinstance(rack, str) and without(rack, tiles)[1]:
            message = Message(
                "opponent {number} has the rack [{rack}], which does not hold the seen [{tiles}]",
                number=number,
                rack=rack,
                tiles=tiles,
            )
            raise _bad_field(message, field="seen")
    return seen if any(seen) else ()


def read_passes(count: object) -> int:
    return checks.integer(count, "passes", 0, MAX_PASSES, _bad_field)
