"""Tell a saved game or a score sheet from a position, for the commands that take all three."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from calcula.board.errors import CalculaError
from calcula.board.notation import files, sheet_columns, sheet_lines
from calcula.board.notation.position_text import KEYS, parse_position
from calcula.board.spelling import tidy
from calcula.board.squares import DIRECTION_WORDS
from calcula.board.words import fold

if TYPE_CHECKING:
    from calcula.board.game.game import Game
    from calcula.board.game.scoresheet import Scoresheet

MAX_BYTES = 1 << 20
_OPENING_LINES = 100  # Where a heading is looked for.

_SHEET_KEY = re.compile(r'(?i)\W*+(?:players?|joueu(?:r|se)s?|version)[ "]*+[:=,;\t|]')
# A name or a rack, and after it something of a move.
_NAMED_TURN = re.compile(
    r"""[\W\d]*?
        (?: (?P<name> [^\W\d_]{2}[^\t,;:=|"\[]{0,40}+ | [a-z][0-9]{0,2}(?=\s*:\s*[a-t][0-9]) )
            ["\ ]*+[\t,;:|\[]
          | \[[0-9?] )
        (?=.*(?:=|\bpass))""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_NAMES = {*KEYS, *DIRECTION_WORDS, "swap", "echange", "pass", "passe", "xx"}


def read_record(data: bytes) -> Game | Scoresheet | None:
    """The saved game or the score sheet in a file's content. None if it is neither, so perhaps a position.

    A text is a sheet if it has a `players` key, named turns or a heading, unless it reads as a position.
    """
    text = files.unfenced(files.decode(data, MAX_BYTES))
    if text.lstrip().startswith("{"):
        return _from_json(text, data)
    lines = [line[:200].partition("#")[0] for line in tidy(text).splitlines()]
    if not (any(map(_is_of_a_sheet, lines)) or _opens_like_a_sheet(lines[:_OPENING_LINES])):
        return None
    try:
        parse_position(text)
    except CalculaError:
        from calcula.board.game.scoresheet import Scoresheet

        return Scoresheet.parse(text)
    return None


def _is_of_a_sheet(content: str) -> bool:
    if _SHEET_KEY.match(content):
        return True
    turn = _NAMED_TURN.match(content)
    return turn is not None and fold((turn["name"] or "?").split()[0]) not in _NO_NAMES


def _opens_like_a_sheet(lines: list[str]) -> bool:
    """Whether some lines hold a table's heading, or a name that only the move after it shows to be one."""
    rows = [cells for cells in map(sheet_lines.split_cells, lines) if cells]
    return any(
        sheet_columns.turns_heading(cells, ",")
        or sheet_columns.rounds_heading(cells, ",", below)
        or fold(sheet_lines.name_before_move(cells) or "board") not in KEYS
        for cells, below in pairwise([*rows, []])
    )


def _from_json(text: str, data: bytes) -> Game | Scoresheet | None:
    if not re.search('"(?:version|history|turns)"', text):
        return None
    from calcula.board.notation.json_text import parse_json

    fields = parse_json(text)
    if "sheet" in fields or "turns" in fields:
        from calcula.board.game.scoresheet import Scoresheet

        return Scoresheet.parse(text)
    if "game" in fields or "history" in fields or "version" in fields:
        from calcula.board.game.record import parse

        return parse(data)[0]
    return None
