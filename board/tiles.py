"""The symbols on the tiles, and the other ways in which people write them."""

from __future__ import annotations

from calcula.board import checks
from calcula.board.errors import NotationError
from calcula.board.messages import Message, quote
from calcula.board.spelling import DASHES, tidy

DIGITS = "0123456789"
OPERATORS = "+-x:"
SIGNS = "+-x:()="
SYMBOLS = DIGITS + SIGNS
JOKER = "?"
EMPTY = "."
RACK_TILES = DIGITS + JOKER
HELD_SIGNS = "+-x:()"

_LONGEST_HAND = 400
_FULL_WIDTH = 0xFEE0  # From an ASCII character to its twin on East Asian keyboards.
_CROSSES = "\N{MULTIPLICATION SIGN}\N{MULTIPLICATION X}\N{HEAVY MULTIPLICATION X}\N{VECTOR OR CROSS PRODUCT}"

# One character for one, so that a column in the result is the same column in the source.
SPELLINGS = str.maketrans(
    {
        **dict.fromkeys("*X\N{DOT OPERATOR}\N{BULLET OPERATOR}\N{ASTERISK OPERATOR}" + _CROSSES, "x"),
        **dict.fromkeys("/\N{DIVISION SIGN}\N{RATIO}\N{DIVISION SLASH}\N{HEAVY DIVISION SIGN}", ":"),
        **dict.fromkeys(DASHES, "-"),
        "\N{HEAVY PLUS SIGN}": "+",
        **dict.fromkeys("\N{WHITE DIAMOND}\N{LOZENGE}\N{BLACK DIAMOND SUIT}", JOKER),
        **dict.fromkeys("_\N{MIDDLE DOT}", EMPTY),
        **{chr(ord(symbol) + _FULL_WIDTH): symbol for symbol in SYMBOLS + JOKER},
    }
)


def respell(text: str) -> str:
    """Typed tiles in the symbols that calcula writes."""
    return tidy(text).translate(SPELLINGS)


def parse_hand(text: object, field: str, allowed: str = RACK_TILES) -> str:
    """Tiles in any order and spelling, spaced or not, as a string sorted in the order of `allowed`."""
    code = "bad-rack" if allowed == RACK_TILES else "bad-signs"

    def error(message: Message, field: str) -> NotationError:
        return NotationError(message, code=code, field=field)

    written = checks.string(text, field, _LONGEST_HAND, error)
    tiles = "".join(respell(written).replace(",", " ").split())
    if strays := tiles.lstrip(allowed):
        message = Message(
            "{field} holds {tile}, which is none of {allowed}",
            field=field,
            tile=quote(strays[0]),
            allowed=allowed,
        )
        raise error(message, field)
    return "".join(sorted(tiles, key=allowed.index))


def without(hand: str, tiles: str) -> tuple[str, str]:
    """What is left of `hand` once `tiles` are taken from it, and those of them that it lacked."""
    lacking = ""
    for tile in tiles:
        if tile in hand:
            hand = hand.replace(tile, "", 1)
        else:
            lacking += tile
    return hand, lacking
