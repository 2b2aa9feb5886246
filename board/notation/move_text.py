"""Read a move or a pass from text: `swap C3; C1 down 1x9=?9`, `pass 07`."""

from __future__ import annotations

import re

from calcula.board import checks
from calcula.board.errors import NotationError
from calcula.board.messages import Message, quote
from calcula.board.move import MAX_TEXT, Move, Pass, bad_move
from calcula.board.spelling import tidy
from calcula.board.tiles import HELD_SIGNS, SPELLINGS

_SWAP = re.compile(r"(?:swap|[ée]change)\b(.*)", re.IGNORECASE | re.DOTALL)
_PASS = re.compile(r"passe?(?![a-wyz])(.*)", re.IGNORECASE | re.DOTALL)
_DRAW = re.compile(r"(?:draw|pioche)(.*)", re.IGNORECASE | re.DOTALL)
PLACEMENT = re.compile(
    r"\s*(?P<square>[a-z]{1,2}\s*[0-9]+)[\s,]*"
    r"(?P<direction>down[-_ ](?:right|left)|bas[-_ ](?:droite|gauche)|[^\W\d_]{2,})\s*(?P<text>.*)",
    re.IGNORECASE | re.DOTALL,
)


# A move's end as calcula writes it, with no room for a score.
BARE_LINE = re.compile(r"[-+x:()=?0-9]*[0-9]")


def tidied(text: str) -> str:
    return tidy(checks.string(text, "move", 2 * MAX_TEXT, bad_move))


def _parts(text: str) -> tuple[list[str], list[str]]:
    """The squares of the swaps that open a text, and its other parts."""
    parts = [part.strip() for part in text.split(";")]
    parts = [part for part in parts if part]
    swaps: list[str] = []
    while parts and (swap := _SWAP.fullmatch(parts[0])):
        swaps += swap[1].replace(",", " ").split() or [""]
        del parts[0]
    return swaps, parts


def only_swaps(text: str) -> list[str]:
    """The squares in a text that has swaps and nothing after them; otherwise none."""
    swaps, others = _parts(tidied(text))
    return [] if others else swaps


def parse_action(text: str) -> Move | Pass:
    """A list's number before the move, and a score after it, are dropped."""
    action = tidied(text)
    swaps, parts = _parts(action) if ";" in action else ([], [action])
    placed = PLACEMENT.fullmatch(parts[0]) if len(parts) == 1 else None
    try:
        if placed and BARE_LINE.fullmatch(placed["text"]):
            return _move(placed, swaps, "")
        if (found := _any_action(action)) is not None:
            return found
    except NotationError as error:
        error.field = "move"  # A text has no fields of its own.
        raise
    message = Message(
        "{text} is not a move: write a square, a direction and a line, as in C1 down 1x9=9", text=quote(text)
    )
    raise bad_move(message, field="move")


def _any_action(text: str) -> Move | Pass | None:
    from calcula.board.notation.scored_text import split_scored

    main, swaps, draw = split_action(split_scored(text).move)
    if not isinstance(main, str):
        return main
    placed = PLACEMENT.fullmatch(main)
    return _move(placed, swaps, draw) if placed else None


def split_action(text: str) -> tuple[Pass | str | None, list[str], str]:
    """A pass, or a move's own text, or None if there is not exactly one; then the swaps and the draw."""
    swaps, parts = _parts(text)
    draw = ""
    if parts and (drawn := _DRAW.fullmatch(parts[-1])):
        draw = drawn[1]
        del parts[-1]
    if len(parts) != 1:
        return None, swaps, draw
    if passing := _PASS.fullmatch(parts[0]):
        tiles = passing[1].translate(SPELLINGS)
        exchange = "".join([tile for tile in tiles if tile not in HELD_SIGNS])
        return (
            Pass(exchange, swaps, "".join([tile for tile in tiles if tile in HELD_SIGNS]), draw),
            swaps,
            draw,
        )
    return parts[0], swaps, draw


def _move(placed: re.Match[str], swaps: list[str], draw: str) -> Move:
    square = "".join(placed["square"].split())
    return Move(square, placed["direction"], placed["text"], swaps=swaps, draw=draw)
