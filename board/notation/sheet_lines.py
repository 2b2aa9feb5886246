"""Take one line of a score sheet apart, whether it was typed or is a row of a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from calcula.board.notation.player_names import name_key
from calcula.board.spelling import read_number, tidy
from calcula.board.tiles import SPELLINGS

_NUMBER = re.compile(
    r"""\s*(?:(?i:turn|tour|round|manche)\ +)?([0-9]{1,9})
        (?: \.0*\s*\t | \.(?![0-9.]) | \s*\t
          | (?:\)|\ *[-:]|)\s(?=\s*(?:[^\W\d_xX]|[xX][^\W\d_]|\[)) )\s*""",
    re.VERBOSE,
)
_BULLET = re.compile(r"\s*[-*\N{BULLET}] +(?=[^\W\d_]{2})")
_HEAD = re.compile(
    r"""(?P<name>[^\s\d\[\]:=][^\t\[\]:=]{0,80}?)??
        (?: \s*(?::\s*)?\[(?P<rack>[^\]]*)\] | \s*\((?P<round>[0-9?][0-9?\ ]*)\)\s*: | \ *[:\t] )""",
    re.VERBOSE,
)
# What no other text looks like: a square and then a line, or a pass.
_PLACED_MOVE = re.compile(
    r"""[\s:]*(?:(?:swap|[ée]change)\s+[a-t][0-9] | passe?\b | [a-t][0-9]{1,2}\b[^\t]*=)""",
    re.IGNORECASE | re.VERBOSE,
)
_SPACED_NAME = re.compile(
    r"(?i)([^\W\d_][^\t\[\]:=;]{1,39}?)(?: +-)? +(?=[a-t][0-9]{1,2} [^\t]*=|passe? *0?$)"
)
# What a move may start with, and so a name only if the sheet says that it is one.
_MOVE_START = re.compile(
    r"""(?: (?:swap|[ée]change)\s+[a-z]+[0-9] | passe?(?![^\W\d_x]) | [a-t]\s?[0-9]{1,2}(?![0-9])
          | (?:across|down|horizontal|vertical|bas-)[-a-z]*(?![^\W\d_x]) | x(?![^\W\d_]) | [-+*/(?=.'] )""",
    re.IGNORECASE | re.VERBOSE,
)
_SURE_MOVE = re.compile(
    r"\s*(?:(?:swap|[ée]change)\s|passe?(?![^\W\d_x])|[a-t][0-9]{1,2}\b.*[-+x:=*/]|[-+x:()?0-9 ]+=)",
    re.IGNORECASE,
)
_RACK_CELL = re.compile(r"(?:([0-9?][-+x:()0-9?, ]*?)(?:\.0+)?|-)\s*\t\s*(?=[^\t]*[^\s0-9.,+-])")
KEPT = re.compile(r"\s*[(\[]?\b(?:kept|gard[ée]e?)\b[)\]]?", re.IGNORECASE)
_AFTER_SWAP = re.compile(r"(?:.*[\s:\]])?(?:swap|[ée]change)(?:\s+[a-z]+[0-9]+)+", re.IGNORECASE)
_DRAW = re.compile(r"(?:draw|pioche)\b[\s0-9?]", re.IGNORECASE)


class TurnLine(NamedTuple):
    """The parts of a turn as they are written. `move` may be empty, and may end with a score."""

    number: int | None = None
    name: str | None = None
    rack: str | None = None
    move: str = ""
    score: int | None = None  # From a cell of its own.
    kept: bool = False
    comment: str = ""


def split_comment(line: str) -> tuple[str, str | None]:
    """A line without its comment, and the comment without a spreadsheet's quotes and empty cells."""
    content, mark, comment = line.partition("#")
    if not mark:
        return content, None
    comment = re.sub(r"(?<![\t;,])[\t;,]{2,}$", "", comment.rstrip())
    if content.count('"') % 2:
        comment = comment.rstrip(";,").removesuffix('"').replace('""', '"')
        content += '"'
    return content, " ".join(comment.replace("\t", " ").strip().splitlines())


def split_cells(content: str, delimiter: str | None = None) -> list[str]:
    """The tidied cells of a line, without the empty ones at its end. A typed line is one cell."""
    content = re.sub(" {17,}", " " * 16, tidy(content))  # The patterns are slow on long runs of spaces.
    outside = re.sub(r'"[^"]*"|\[[^\]]*\]', "", content)
    if delimiter is None:
        delimiter = delimiter_of(outside)
        if not re.search(r"(?<![0-9]),|,(?![0-9]{3}(?![0-9]))|[\t;]", outside) and '"' not in content:
            return [content.strip()] if content.strip() else []
    if '"' not in content:  # A rack in brackets may hold commas.
        cells = re.split(rf"{delimiter}(?![^\[\]]{{0,40}}+\])" if "]" in content else delimiter, content)
    else:
        cells = next(csv.reader([content.strip(" ")], delimiter=delimiter, skipinitialspace=True))
    merged: list[str] = []
    for cell in map(str.strip, cells):
        if cell.startswith(("'", "=")):  # How spreadsheets mark a text.
            cell = re.sub(r"""^'|^="(.*)"$""", r"\1", cell)
        # The semicolons of a move may have been taken for the spreadsheet's.
        if merged and cell and (_AFTER_SWAP.fullmatch(merged[-1]) or _DRAW.match(cell)):
            merged[-1] += (" " if re.fullmatch("[A-Za-z][0-9]+", cell) else "; ") + cell
        else:
            merged.append(cell)
    while merged and not merged[-1]:
        merged.pop()
    return merged


def delimiter_of(content: str) -> str:
    bare = re.sub(r'(?i)"[^"]*"|(?:swap|[ée]change)\s+\w+\s*;|;\s*(?:draw|pioche)', "", content)
    return "\t" if "\t" in bare else ";" if ";" in bare or "," not in bare else ","


def read_turn(cells: Sequence[str], players: Collection[str]) -> TurnLine:
    """A turn without a heading to go by. `players` holds the `name_key` of each name that is known."""
    number, text = _without_number(cells)
    name = rack = score = None
    head = _HEAD.match(text)
    if head and _is_head(head, text[head.end() :], players):
        name, rack, text = head["name"], head["rack"] or head["round"], text[head.end() :]
        if head["rack"] is not None and (name or re.match(r"\s*:\s", text)):
            text = text.lstrip().removeprefix(":")
    elif name_key(text) in players and not _MOVE_START.match(text):
        name, text = text, ""
    elif name := _leading_name(text, players):
        text = re.sub("^ +- ", "", text[len(name) :])
    text, kept = KEPT.subn("", text.strip())
    if rack is None and (cell := _RACK_CELL.match(text.translate(SPELLINGS))):
        rack, text = cell[1], text[cell.end() :]
    for numbers in (2, 1):  # A running total may follow the score.
        move, *last = text.rsplit("\t", numbers)
        values = [whole_number(cell) for cell in last]
        if len(values) == numbers and None not in values and _takes_score(move, values[0]):
            text, score = move, values[0]
            break
    return TurnLine(number, name and name.strip(), rack, text.replace("\t", "  ").strip(), score, kept > 0)


def name_before_move(cells: Sequence[str]) -> str | None:
    """The name in a line that can only be a named turn, whatever else that name could mean."""
    text = _without_number(cells)[1]
    if (head := _HEAD.match(text)) and head["name"] and _PLACED_MOVE.match(text, head.end()):
        is_a_swap = _AFTER_SWAP.match(head["name"]) is not None
        return None if is_a_swap or not re.search(r"[^\W\d_]", head["name"]) else head["name"].strip()
    spaced = _SPACED_NAME.match(text)
    return spaced[1] if spaced and not _MOVE_START.match(text) else None


def holds_move(cell: str) -> bool:
    """Whether a cell is a whole turn's move, perhaps after a rack."""
    move = re.sub(r"^\[[^\]]*\][ :]*", "", cell)
    return is_sure_move(move) and re.search(r"(?i)=|\bpass", move) is not None


def is_sure_move(text: str) -> bool:
    """Whether a text is a move, and not the value of a key that is also a player's name."""
    return _SURE_MOVE.match(text) is not None


def _without_number(cells: Sequence[str]) -> tuple[int | None, str]:
    """A turn's number, and the text after that number or a bullet."""
    text = "\t".join([cell for cell in cells if cell])
    if numbered := _NUMBER.match(text):
        if not (numbered[0].strip().isdigit() and _is_rack(text, numbered)):
            return int(numbered[1]), text[numbered.end() :]
    elif bullet := _BULLET.match(text):
        return None, text[bullet.end() :]
    return None, text


def _takes_score(move: str, number: int | None) -> bool:
    """Whether a cell with a number is the score of the move before it. After a pass it may hold tiles."""
    if "pass" in move.lower():
        return number == 0
    return re.search(r"=|[0-9?]\s*[-+x:*/]|[-+x:*/]\s*[0-9?]", move, re.IGNORECASE) is not None


def _is_rack(text: str, numbered: re.Match[str]) -> bool:
    """Whether a first cell of digits is a rack. A turn's number is short, or comes before a name."""
    return len(numbered[1]) > 3 and is_sure_move(text[numbered.end() :])


def _is_head(head: re.Match[str], rest: str, players: Collection[str]) -> bool:
    """A colon may also be a division, as in `H1 :3=7`."""
    if head["name"] is None:
        return head["rack"] is not None
    is_like_a_square = re.fullmatch("[A-Za-z][0-9]{1,2}", head["name"]) is not None
    if is_like_a_square and head[0].endswith(" :") and re.match("[0-9?(]", rest):
        return False
    if name_key(head["name"]) in players or not _MOVE_START.match(head["name"].translate(SPELLINGS).lower()):
        return bool(re.search(r"[^\W\d_]", head["name"])) or name_key(head["name"]) in players
    return is_like_a_square and re.match(r"(?i)[\s:]*(?:[a-t][0-9]|pass|swap|[ée]change)", rest) is not None


def _leading_name(text: str, players: Collection[str]) -> str | None:
    """A known name that has no colon after it, as in `North A1 8+13=21`."""
    starts = [text[: gap.start()] for gap in re.finditer(" +", text[:50])]
    known = [start for start in starts if name_key(start) in players and not _MOVE_START.match(start)]
    return known[-1] if known else None


def whole_number(cell: str) -> int | None:
    number = read_number(re.sub(r"(?i)\s*(?:pts?|points?)$", "", cell), whole=True)
    return int(number) if number is not None and number % 1 == 0 else None
