"""Read the rows of a score sheet that is a table with a heading: a turn in each row, or a round."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from calcula.board.notation import sheet_lines
from calcula.board.notation.player_names import name_key
from calcula.board.notation.sheet_lines import TurnLine
from calcula.board.words import fold

# A title with several of these words means the first column here: `Total score` is no turn's score.
_COLUMNS = {
    "total": "total cumul",
    "comment": "comment comments commentaire commentaires note notes remark remarks remarque remarques",
    "score": "score points pts",
    "rack": "rack chevalet tirage signs signes",
    "square": "square case",
    "direction": "direction sens",
    "name": "player joueur joueuse name nom prenom who qui",
    "number": "turn tour round manche no n° nº n number numero #",
    "move": "move coup action play line ligne operation equation sum calcul",
}
_LONGEST_TITLE = 3  # In words.


class Heading(NamedTuple):
    """What each column holds. If each player has columns of their own, `owners` says whose they are."""

    columns: list[str]
    delimiter: str
    owners: list[str | None] | None = None

    def holds_remarks(self, index: int) -> bool:
        return index >= len(self.columns) or self.columns[index] == "comment"

    def read(self, cells: Sequence[str], players: Collection[str]) -> list[TurnLine]:
        """The turns in a row."""
        placed = list(zip([*self.columns, *["comment"] * len(cells)], cells, strict=False))
        if self.owners is None:
            return [_turn(placed, players)]
        owners = [*self.owners, *self.owners[-1:] * len(cells)]
        turns = []
        for name in dict.fromkeys(filter(None, self.owners)):
            own = [cell for cell, owner in zip(placed, owners, strict=False) if owner in (name, None)]
            turns.append(_turn([("name", name), *own], players))
        return turns


def turns_heading(cells: Sequence[str], delimiter: str) -> Heading | None:
    """The heading that some cells are, such as `player,move,score`. An unknown column holds comments."""
    if re.search("[0-9=]", "".join(cells)):
        return None
    columns = [_column(cell) or "comment" for cell in cells]
    if "move" not in columns or len(set(columns) - {"comment"}) < 2:
        return None
    return None if any(map(sheet_lines.is_sure_move, cells)) else Heading(columns, delimiter)


def rounds_heading(cells: Sequence[str], delimiter: str, below: Sequence[str]) -> Heading | None:
    """The heading that some cells are, such as `round,North,score,South,score`, given the next row."""
    if "=" in "".join(cells) or sum(map(sheet_lines.holds_move, below)) < 2:
        return None
    # A name stands above a move. Further right, a player may not have had a turn yet.
    seats = [
        index
        for index, (cell, under) in enumerate(zip(cells, [*below, *[""] * len(cells)], strict=False))
        if cell and (sheet_lines.holds_move(under) or (index >= len(below) and not _column(cell)))
    ]
    if len({name_key(cells[index]) for index in seats}) < max(2, len(seats)):
        return None
    columns = ["move" if index in seats else _column(cell) or "comment" for index, cell in enumerate(cells)]
    if seats[0] and not cells[0]:
        columns[0] = "number"
    racks_come_first = "rack" in columns[: seats[0]]
    owners: list[str | None] = []
    for index, column in enumerate(columns):
        seat = sum(start <= index for start in seats) - 1 + (column == "rack" and racks_come_first)
        owners.append(None if column == "number" else cells[seats[min(max(seat, 0), len(seats) - 1)]])
    return Heading(columns, delimiter, owners)


@lru_cache(maxsize=256)
def _column(title: str) -> str | None:
    words = fold(title).strip(" .:").split()
    if len(words) > _LONGEST_TITLE or re.search("[0-9:]", "".join(words)):
        return None
    return next((column for column, known in _COLUMNS.items() if set(words) & set(known.split())), None)


def _turn(cells: Sequence[tuple[str, str]], players: Collection[str]) -> TurnLine:
    """The turn in some cells, each with what its column holds."""
    row: dict[str, str] = {}
    for column, cell in cells:
        row[column] = f"{row.get(column, '')} {cell}".strip()
    move = " ".join([row[part] for part in ("square", "direction", "move") if row.get(part)])
    turn = sheet_lines.read_turn([move], () if row.get("name") else players)
    number = sheet_lines.whole_number(row.get("number", "").rstrip(".)"))
    score, remark = sheet_lines.whole_number(row.get("score", "")), row.get("comment", "")
    unread = [row.get(column) for column, value in (("number", number), ("score", score)) if value is None]
    return TurnLine(
        number,
        row.get("name", "").rstrip(" :") or turn.name,
        re.sub(r"\.0+$|^-$", "", row.get("rack", "").strip("[]")) or turn.rack,
        turn.move,
        score,
        turn.kept or sheet_lines.KEPT.fullmatch(remark) is not None,
        " ".join(filter(None, [*unread, remark])),
    )
