"""Reads the tiles of a draft: from JSON objects, from a move's `laid`, or as a person types them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from calcula.board import checks
from calcula.board.errors import CalculaError, NotationError
from calcula.board.messages import Message, quote
from calcula.board.move import MAX_TEXT, Tile, parse_symbols
from calcula.board.position import Position
from calcula.board.spelling import tidy
from calcula.board.squares import SQUARES, WIDTH, parse_direction, parse_square, path
from calcula.board.tiles import DIGITS, SYMBOLS, respell

MAX_TILES = WIDTH  # No line is longer.

TilesLike: TypeAlias = Sequence[Mapping[str, Any] | Tile] | str

_bad_draft = partial(NotationError, code="bad-draft")
_FIELDS = ("square", "symbol", "joker")
_SYMBOLS = frozenset(SYMBOLS)
# A square is a letter and a number, but x is the multiplication sign.
_BEFORE_SQUARE = r"(?i)(?<![a-z])(?=[a-wyz][0-9])"
_ENTRY = r"(?is)([a-z][0-9]+)\s*(?:([a-z]{2,}(?:[-_ ][a-z]{2,})?)\s*(.*)|=?\s*(\S.*))"


class DraftTile(NamedTuple):
    cell: int
    symbol: str
    joker: bool


def read_tiles(tiles: TilesLike, position: Position) -> list[DraftTile]:
    """The tiles in reading order, which is also their order along a line in any direction."""
    if isinstance(tiles, str):
        listed = list(_typed(checks.string(tiles, "tiles", MAX_TEXT, _bad_draft), position))
    else:
        given = checks.items(tiles, "tiles", MAX_TILES, _bad_draft)
        listed = [_listed(tile, index) for index, tile in enumerate(given)]
    if len(listed) > MAX_TILES:
        raise _bad_draft(Message("no move lays more than {most} tiles", most=MAX_TILES), field="tiles")
    listed.sort()
    if len({tile.cell for tile in listed}) < len(listed):
        cells = [tile.cell for tile in listed]
        square = SQUARES[max(cells, key=cells.count)]
        raise _bad_draft(Message("two tiles are laid on {square}", square=square), field="tiles")
    return listed


def _listed(tile: object, index: int) -> DraftTile:
    try:
        given = tile._asdict() if isinstance(tile, Tile) else checks.fields(tile, "tile", _FIELDS, _bad_draft)
        return _tile(given.get("square"), given.get("symbol"), given.get("joker"))
    except CalculaError as error:
        error.field = f"tiles[{index}]" + ("" if error.field in (None, "tile") else f".{error.field}")
        raise


def _tile(square: object, written: object, joker: object) -> DraftTile:
    if square is None or written is None:
        name = "square" if square is None else "symbol"
        raise _bad_draft(Message("{field} is missing", field=name), field=name)
    cell = parse_square(square)
    symbol = written if isinstance(written, str) and len(written) < 10 else ""
    if symbol not in _SYMBOLS and (symbol := respell(symbol).strip()) not in _SYMBOLS:
        raise checks.wrong(
            written, "symbol", Message("a string of one digit or one of + - x : ( ) ="), _bad_draft
        )
    is_joker = joker is not None and checks.flag(joker, "joker", _bad_draft)
    if is_joker and symbol not in DIGITS:
        message = Message("a joker stands for a digit, not for {symbol}", symbol=symbol)
        raise _bad_draft(message, field="joker")
    return DraftTile(cell, symbol, is_joker)


def _typed(text: str, position: Position) -> Iterator[DraftTile]:
    for part in re.split(_BEFORE_SQUARE, tidy(text)):
        if entry := re.sub("[,;]", " ", part).strip():
            try:
                yield from _entry(entry, position)
            except CalculaError as error:
                error.field = "tiles"
                raise


def _entry(entry: str, position: Position) -> Iterator[DraftTile]:
    """One tile, as in `D5=x`, or a run, as in `C5 across 9x2`, which may pass over tiles of the board."""
    message = Message(
        "{text} cannot be read: write one tile as D5=x, and several as D5 across x2=1", text=quote(entry)
    )
    # The square takes all its digits, or D15 would be a 5 on D1. Nor is D5= a tile: its symbol is missing.
    if not (match := re.fullmatch(_ENTRY, entry)) or re.fullmatch("(?i)[a-z][0-9]+=?", entry):
        raise _bad_draft(message)
    square, direction, run, single = match.groups()
    cell = parse_square(square)
    symbols, jokers = parse_symbols(run if direction else single)
    if not direction and len(symbols) > 1:
        raise _bad_draft(message)
    cells = path(cell, parse_direction(direction) if direction else 0, len(symbols))
    if len(cells) < len(symbols):
        raise _bad_draft(Message("{text} runs off the board", text=quote(entry)))
    for index, (cell, symbol) in enumerate(zip(cells, symbols, strict=True)):
        if not direction or chr(position.cells[cell]) != symbol:
            yield DraftTile(cell, symbol, bool(jokers >> index & 1))
