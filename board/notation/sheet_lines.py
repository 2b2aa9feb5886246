"""Take one line of a score sheet apart, whether it was typed or is a row of a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from calcula.board.notation.player_names import name_key
from calcula.board.spelling import read_number, tidy
from calcula.board.tiles import SPELLINGS
from calcula.board.words import fold

_COLUMNS = {
    word: column
    for column, words in {
        "number": "turn tour no n° nº n number numero #",
        "name": "player joueur joueuse name nom who qui",
        "rack": "rack chevalet tirage signs signes",
        "square": "square case",
        "direction": "direction sens",
        "move": "move coup action line ligne operation",
        "score": "score points pts",
        "total": "total cumul",
        "comment": "comment comments commentaire commentaires note notes remark remarque",
    }.items()
    for word in words.split()
}
_NUMBER = re.compile(r"\s*([0-9]{1,9})(?:\.0*\s*\t|\.(?![0-9.])|\)\s(?=\s*[^\W\d_xX]|\s*\[)|\s*\t)\s*")
_BULLET = re.compile(r"\s*[-*\N{BULLET}] +(?=[^\W\d_]{2})")
_HEAD = re.compile(
    r"""(?P<name>[^\s\d\[\]:=][^\t\[\]:=]*?)??\s*
        (?: (?::\s*)?\[(?P<rack>[^\]]*)\]\s*:?? | \((?P<round>[0-9?][0-9?\ ]*)\)\s*: | : | \t )""",
    re.VERBOSE,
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
_KEPT = re.compile(r"\s*[(\[]?\b(?:kept|gard[ée]e?)\b[)\]]?", re.IGNORECASE)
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
    content = tidy(content)
    outside = re.sub(r'"[^"]*"|\[[^\]]*\]', "", content)
    if delimiter is None:
        delimiter = delimiter_of(outside)
        if not re.search(r"(?<![0-9]),|,(?![0-9]{3}(?![0-9]))|[\t;]", outside) and '"' not in content:
            return [content.strip()] if content.strip() else []
    if '"' not in content:
        cells = re.split(rf"{delimiter}(?![^\[\]]*\])", content)
    else:
        cells = next(csv.reader([content.strip(" ")], delimiter=delimiter, skipinitialspace=True))
    merged: list[str] = []
    for cell in [re.sub(r"""^'|^="(.*)"$""", r"\1", cell.strip()) for cell in cells]:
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


def column_names(cells: Sequence[str]) -> list[str] | None:
    """What each column holds, if these cells are a table's heading. An unknown column holds comments."""
    columns = [_COLUMNS.get(fold(cell).strip(" .:"), "comment") for cell in cells]
    is_heading = "move" in columns and len(set(columns) - {"comment"}) > 1
    return columns if is_heading and not re.search("[0-9=]", "".join(cells)) else None


def read_row(cells: Sequence[str], columns: Sequence[str], players: Collection[str]) -> TurnLine:
    """A row under a heading."""
    row: dict[str, str] = {}
    for index, cell in enumerate(cells):
        column = columns[index] if index < len(columns) else "comment"
        row[column] = f"{row.get(column, '')} {cell}".strip()
    move = " ".join([row[part] for part in ("square", "direction", "move") if row.get(part)])
    turn = read_turn([move], players)
    number, score = _whole(row.get("number", "").rstrip(".)")), _whole(row.get("score", ""))
    unread = row.get("score", "") if score is None else ""
    rack = re.sub(r"\.0+$|^-$", "", row.get("rack", "").strip("[]"))
    return TurnLine(
        number,
        row.get("name", "").rstrip(" :") or turn.name,
        rack or turn.rack,
        turn.move,
        score,
        turn.kept or _KEPT.fullmatch(row.get("comment", "")) is not None,
        f"{unread} {row.get('comment', '')}".strip(),
    )


def read_turn(cells: Sequence[str], players: Collection[str]) -> TurnLine:
    """A turn without a heading to go by. `players` holds the `name_key` of each name that is known."""
    text, number, name, rack, score = "\t".join([cell for cell in cells if cell]), None, None, None, None
    if numbered := _NUMBER.match(text):
        if not (numbered[0].strip().isdigit() and _is_rack(text, numbered)):
            number, text = int(numbered[1]), text[numbered.end() :]
    elif bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    head = _HEAD.match(text)
    if head and _is_head(head, text[head.end() :], players):
        name, rack, text = head["name"], head["rack"] or head["round"], text[head.end() :]
        if head["rack"] is not None and (name or re.match(r"\s*:\s", text)):
            text = text.lstrip().removeprefix(":")
    elif name_key(text) in players and not _MOVE_START.match(text):
        name, text = text, ""
    elif name := _leading_name(text, players):
        text = text[len(name) :]
    text, kept = _KEPT.subn("", text.strip())
    if rack is None and (cell := _RACK_CELL.match(text.translate(SPELLINGS))):
        rack, text = cell[1], text[cell.end() :]
    move, _, last = text.rpartition("\t")
    if re.search(r"=|pass|[0-9?]\s*[-+x:*/]|[-+x:*/]\s*[0-9?]", move, re.IGNORECASE):
        score = _whole(last)
        if score is not None and (score == 0 or "pass" not in move.lower()):
            text = move
        else:
            score = None
    return TurnLine(number, name and name.strip(), rack, text.replace("\t", "  ").strip(), score, kept > 0)


def is_sure_move(text: str) -> bool:
    """Whether a text is a move, and not the value of a key that is also a player's name."""
    return _SURE_MOVE.match(text) is not None


def _is_rack(text: str, numbered: re.Match[str]) -> bool:
    """Whether a first cell of digits is a rack. A turn's number is short, or comes before a name."""
    return len(numbered[1]) > 3 and is_sure_move(text[numbered.end() :])


def _is_head(head: re.Match[str], rest: str, players: Collection[str]) -> bool:
    """A colon may also be a division, as in `H1 :3=7`."""
    if head["name"] is None:
        return head["rack"] is not None
    if name_key(head["name"]) in players or not _MOVE_START.match(head["name"].translate(SPELLINGS).lower()):
        return bool(re.search(r"[^\W\d_]", head["name"])) or name_key(head["name"]) in players
    is_like_a_square = re.fullmatch("[A-Za-z][0-9]{1,2}", head["name"]) is not None
    return is_like_a_square and re.match(r"(?i)[\s:]*(?:[a-t][0-9]|pass|swap|[ée]change)", rest) is not None


def _leading_name(text: str, players: Collection[str]) -> str | None:
    """A known name that has no colon after it, as in `North A1 8+13=21`."""
    starts = [text[: gap.start()] for gap in re.finditer(" +", text[:50])]
    known = [start for start in starts if name_key(start) in players and not _MOVE_START.match(start)]
    return known[-1] if known else None


def _whole(cell: str) -> int | None:
    number = read_number(re.sub(r"(?i)\s*(?:pts?|points?)$", "", cell), whole=True)
    return int(number) if number is not None and number % 1 == 0 else None
