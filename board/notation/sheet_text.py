"""Sort the lines of a score sheet into keys, a starting board, turns and comments. No move is judged here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from calcula.board.errors import CalculaError, NotationError, TooLargeError
from calcula.board.messages import Message, quote
from calcula.board.notation import sheet_lines
from calcula.board.notation.grid_text import Header, Row
from calcula.board.notation.move_text import PLACEMENT
from calcula.board.notation.number_lists import read_one_number
from calcula.board.notation.player_names import AND, name_key, read_players
from calcula.board.notation.position_text import KEYS, parse_position
from calcula.board.notation.sheet_lines import TurnLine
from calcula.board.notation.text_lines import MAX_LINE, TextLine
from calcula.board.position import Position
from calcula.board.spelling import BINDING_SPACES, tidy
from calcula.board.tiles import SPELLINGS
from calcula.board.words import fold

MAX_LINES = 10_000
TOP = -1  # The place of a comment that stands above the keys.

_KEYS = {
    **KEYS,
    **dict.fromkeys(("players", "joueurs", "joueuses", "player", "joueur"), "players"),
    **dict.fromkeys(("turns", "moves", "tours", "coups"), "turns"),
    **dict.fromkeys(("title", "titre", "date", "place", "lieu"), "title"),
    "version": "version",
}
_KEY = re.compile(r"(?P<key>[^\W\d_]{2,})\s*(?P<mark>[:=\t]|$|(?<= )(?=\S))\s*(?P<value>.*)")
_TILES_ONLY = re.compile(r"(?i)(?:[a-t][0-9]+\s[-a-z]*)?[-+x:*/()?\s]*[0-9][-+x:()?0-9\s]*")
_LETTER = re.compile(r"[^\W\d_xX]")


class SheetLine(NamedTuple):
    number: int
    content: str  # As it is written, without its comment.
    cells: list[str]
    comment: str | None

    @property
    def text(self) -> str:
        return "\t".join([cell for cell in self.cells if cell])


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Name a line in any error that does not name one yet."""
    try:
        yield
    except CalculaError as error:
        if error.line is None:
            error.locate(number, 1)
        raise


class SheetText:
    """A sheet's text. `comments` holds each comment's line, its place (the turns before it) and its words."""

    def __init__(self, text: str) -> None:
        self.lines = list(_lines(text))
        self.turns: list[tuple[int, TurnLine]] = []
        self.comments: list[tuple[int, int, str]] = []
        self.board_is_kept = False
        self.key_lines: dict[str, int] = {}
        self._position: dict[int, str] = {}  # The lines that the reader of positions is to see.
        self._names: list[str] = []
        self._known: set[str] = set()
        self._columns: tuple[list[str], str] | None = None
        self._grid: set[int] = set()

    def version(self) -> tuple[int, int] | None:
        """The version's line and number. It is read first, since a later one may have other keys."""
        for line in self.lines:
            key = _key(line)
            if key and key[0] == "version" and re.fullmatch("[0-9.]+", key[1]):
                with on_line(line.number):
                    return line.number, read_one_number(key[1], "version")
        return None

    def read(self) -> tuple[tuple[str, ...], Position]:
        """The players, and the position that the keys and the board give."""
        for line in self.lines:
            key = _key(line)
            if key and key[0] == "players" and not sheet_lines.column_names(line.cells) and not self._names:
                self._names = [name.strip() for name in re.split("[\t,;]", key[1]) if name.strip()]
        self._known = {name_key(name) for name in self._names}
        for index, line in enumerate(self.lines):
            with on_line(line.number):
                self._sort(index, line)
        if not (self.turns or self.key_lines or self._position):
            cause = Message("there is no score sheet here: no players and no turn")
            raise NotationError.at(1, 1, cause, code="empty")
        start = Position()
        if self._position:
            lines = [self._position.get(number, "#") for number in range(1, max(self._position) + 1)]
            start = parse_position("\n".join(lines))
        with on_line(self.key_lines.get("players", self.turns[0][0] if self.turns else 1)):
            return read_players(self._players(len(start.scores))), start

    def _sort(self, index: int, line: SheetLine) -> None:
        comment = line.comment
        if line.number in self._grid:
            self._position[line.number] = line.content
        elif not line.cells or re.fullmatch("sep=.?", line.text):
            pass
        elif columns := sheet_lines.column_names(line.cells):
            self._columns = columns, sheet_lines.delimiter_of(line.content)
        elif (key := _key(line)) and not self._is_named_turn(line, key[1]):
            self._add_key(index, line, *key)
        elif not self.turns and not self._columns and self._find_grid(index, announced=False):
            self._position[line.number] = line.content
        elif self._add_turn(line):
            return
        if comment is not None:
            self._add_comment(line, comment)

    def _add_comment(self, line: SheetLine, comment: str) -> None:
        begun = self.turns or (self.key_lines and not line.cells)
        self.comments.append((line.number, len(self.turns) if begun else TOP, comment))

    def _is_named_turn(self, line: SheetLine, value: str) -> bool:
        key = _KEY.match(line.text)
        return key is not None and name_key(key["key"]) in self._known and sheet_lines.is_sure_move(value)

    def _add_key(self, index: int, line: SheetLine, field: str, value: str) -> None:
        if field == "title":
            self._add_comment(line, line.text.replace("\t", " "))
            return
        if field in self.key_lines:
            word = re.split(r"\W", line.text)[0]
            raise NotationError(Message("{name} is given twice", name=word), code="repeated-key")
        self.key_lines[field] = line.number
        if field == "version":
            read_one_number(value, field)
        elif field == "board":
            rest = sheet_lines.read_turn([value], ())
            self.board_is_kept = rest.kept
            self._position[line.number] = f"board: {rest.move}"
            self._find_grid(index + 1, announced=True)
        elif field == "opponents" or (field == "turns" and value):
            raise _bad_line(line)
        elif field == "scores" and self.turns:
            cause = Message("scores gives the totals at the start, so it goes before the turns")
            raise NotationError(cause, code="bad-line")
        elif field not in ("players", "turns"):
            self._position[line.number] = line.content if len(line.cells) > 1 else line.cells[0]

    def _find_grid(self, start: int, *, announced: bool) -> bool:
        """Mark the lines of a starting board. Unless `board:` announced it, `8+13=21` alone is a move."""
        block: list[SheetLine] = []
        sure = 0  # How many lines of the block are known to belong to the board.
        for line in self.lines[start:]:
            if not line.cells:
                if block and any(above.cells for above in block[sure:]):
                    break
                announced = announced and not sure
            elif _is_grid_only(line) or (announced and _is_tiles(line)):
                sure = len(block) + 1
            elif announced and PLACEMENT.fullmatch(line.text) and not any(map(_is_tiles, block)):
                if sheet_lines.read_turn(line.cells, self._known).name:
                    break
                sure = len(block) + 1
            elif not _is_tiles(line):
                break
            elif sure and sure == len(block):
                sure += 1
            block.append(line)
        self._grid.update([line.number for line in block[:sure]])
        if sure:
            self.key_lines.setdefault("board", block[0].number)
            above = start - 1  # A spreadsheet's empty rows at the top are rows of the board.
            while above >= 0 and not self.lines[above].cells and self.lines[above].content.strip(" "):
                self._position[self.lines[above].number] = self.lines[above].content
                above -= 1
        return sure > 0

    def _add_turn(self, line: SheetLine) -> bool:
        """False for a title, which is kept as a comment."""
        if self._columns and len(cells := sheet_lines.split_cells(line.content, self._columns[1])) > 1:
            turn = sheet_lines.read_row(cells, self._columns[0], self._known)
        else:
            turn = sheet_lines.read_turn(line.cells, self._known)
        is_player = turn.name is not None and name_key(turn.name) in self._known
        if not (is_player or turn.rack or "=" in turn.move or _is_move(turn.move)):
            is_total = re.match(r"(?i)tota(?:l|ls|ux)\b", line.text)
            if self._columns and not turn.move and not is_total:
                return False  # A row that is ready for a turn to come.
            if not is_total and (self.turns or self.key_lines):
                raise _bad_line(line)
            self._add_comment(line, line.text.replace("\t", " "))
            return False
        if not turn.move and not turn.rack:
            return False
        comment = " ".join(filter(None, [turn.comment, line.comment]))
        self.turns.append((line.number, turn._replace(comment=comment)))
        return True

    def _players(self, totals: int) -> list[str] | int:
        named = [turn.name for _, turn in self.turns]
        keys = {name_key(name) for name in named if name}
        if "players" not in self.key_lines:
            return _first_round(named) or totals or 2
        names = self._names
        if len(names) == 1 and re.fullmatch(r"[0-9]{1,9}(?:\.0+)?", names[0]):
            count, first = int(float(names[0])), _first_round(named)
            return first + list(read_players(count)[len(first) :]) if len(first) <= count else count
        if names and name_key(names[-1]) not in keys:  # `North and South`, or `North South`.
            for parts in (AND.split(names[-1]), names[-1].split()):
                if keys & set(map(name_key, parts)) or (len(names) == 1 and AND.search(names[0])):
                    return names[:-1] + parts
        return names


def _first_round(named: list[str | None]) -> list[str]:
    """The names of the turns, in the order in which they first appear."""
    first: dict[str, str] = {}
    for name in filter(None, named):
        first.setdefault(name_key(name), name)
    return list(first.values())


def _lines(text: str) -> Iterator[SheetLine]:
    lines = re.split(r"\r*\n|\r", text.replace("\x1a", "").rstrip(), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        message = Message("a score sheet may have {count} lines at most", count=MAX_LINES)
        raise TooLargeError(message).locate(MAX_LINES + 1, 1)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            message = Message("a line may have {count} characters at most", count=MAX_LINE)
            raise TooLargeError(message).locate(number, MAX_LINE + 1)
    table = list(lines)
    if "|" in text:
        from calcula.board.notation.markdown import untabulate

        untabulate(table)
    for number, (line, row) in enumerate(zip(lines, table, strict=True), 1):
        if row == "#" != line.strip():  # The ruler under a table's heading.
            continue
        # A heading may call the column of the turns' numbers #.
        if re.match(r'"?#"?[\t;,]', row) and sheet_lines.column_names(sheet_lines.split_cells(row)):
            row = row.replace("#", "n", 1)
        content, comment = sheet_lines.split_comment(row)
        yield SheetLine(number, tidy(content, keep=BINDING_SPACES), sheet_lines.split_cells(content), comment)


def _key(line: SheetLine) -> tuple[str, str] | None:
    """The field that a line gives, and its value."""
    match = _KEY.match(line.text)
    if not match or (field := _KEYS.get(fold(match["key"]))) is None:
        return None
    # Without its colon, a key is told from a title or from `Player 1` by what follows it.
    if not match["mark"] and match["value"]:
        if field == "players" or (field != "rules" and re.search(r"[^\W\d_]{2}|[:\[\t]", match["value"])):
            return None
    return field, match["value"].lstrip("\t")


def _is_move(text: str) -> bool:
    return sheet_lines.is_sure_move(text) or _TILES_ONLY.fullmatch(text) is not None


def _is_tiles(line: SheetLine) -> bool:
    """Whether a line could be a row of a grid: it has no word, square, rack or turn's number."""
    return bool(line.cells) and not (
        _LETTER.search(line.text) or "[" in line.text or re.fullmatch(r"[0-9]+\.\s+[^.]+", line.text)
    )


def _is_grid_only(line: SheetLine) -> bool:
    """Whether a line is a grid's header, or a row that could not be a move."""
    if not _is_tiles(line):
        row = Row(line.number, *TextLine(line.number, line.content).as_row())
        return "=" not in line.text and Header.of(row) is not None
    in_cells = len(line.cells) > 1 and all(len(cell.lstrip("?")) <= 2 for cell in line.cells)
    return in_cells or "." in re.sub(r"\.0+\b", "", line.text.translate(SPELLINGS)) or "=" not in line.text


def _bad_line(line: SheetLine) -> CalculaError:
    cause = Message(
        "{text} is neither a key nor a turn like North: A1 across 2+3=5; a comment starts with #",
        text=quote(line.text.replace("\t", " ")),
    )
    return NotationError(cause, code="bad-line")
