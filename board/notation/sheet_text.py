"""Sort the lines of a score sheet into keys, a starting board, turns and comments. No move is judged here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from calcula.board.errors import CalculaError, NotationError
from calcula.board.messages import Message, quote
from calcula.board.notation import sheet_columns, sheet_lines, sheet_players
from calcula.board.notation.grid_text import Header, Row
from calcula.board.notation.move_text import PLACEMENT
from calcula.board.notation.number_lists import read_one_number
from calcula.board.notation.player_names import name_key, read_players
from calcula.board.notation.position_text import KEYS, parse_position
from calcula.board.notation.sheet_columns import Heading
from calcula.board.notation.sheet_lines import TurnLine
from calcula.board.notation.text_lines import MAX_LINE, TextLine, limited_lines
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
_TOTALS = re.compile(r"(?i)tota(?:l|ls|ux)\b[^=]*$")
# What a spreadsheet shows for a cell such as `+1=64`, which it takes for a formula.
_FAILED_FORMULA = re.compile(r'(?:(?:NAME|NOM) ?\?|(?:ERROR|VALUE|VALEUR|REF|DIV/0) ?!|N/A)(?:[\t;,"]|$)')
_OPEN_CELL = re.compile(r'(?:(?:[^"#]|"[^"]*+")*[\t;,])?"(?:[^"]|"")*+')
_MOST_LINES_IN_A_CELL = 20


class SheetLine(NamedTuple):
    number: int
    content: str  # As it is written, without its comment.
    cells: list[str]
    comment: str | None
    row: str  # With its comment, since a # in a table's cell may be a part of a remark.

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
    """A sheet's text. `comments` holds each comment's line, its place (the turns before it) and its words.

    Some `turns` may have no move: a rack on its own, or rows that are ready for turns to come.
    """

    def __init__(self, text: str) -> None:
        self.lines = list(_lines(text))
        self.turns: list[tuple[int, TurnLine]] = []
        self.comments: list[tuple[int, int, str]] = []
        self.board_is_kept = False
        self.key_lines: dict[str, int] = {}
        self._position: dict[int, str] = {}  # The lines that the reader of positions is to see.
        self._names: list[str] = []
        self._known: set[str] = set()
        self._heading: Heading | None = None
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
        named = []
        for line in self.lines:
            field, value = _key(line) or (None, "")
            if field is None or (field != "board" and "=" in value):
                named.append(sheet_lines.name_before_move(line.cells))
            elif field == "players" and not self._names and not _turns_heading(line.content):
                self._names = [name.strip() for name in re.split("[\t,;]", value) if name.strip()]
        self._known = {name_key(name) for name in [*self._names, *named] if name}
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
        if _FAILED_FORMULA.match(line.row.partition("#")[2]) and not re.search("(?i)=|pass", line.content):
            cause = Message(
                "the spreadsheet took a cell for a formula: type it again, a move after its square"
            )
            raise NotationError(cause, code="bad-line")
        if line.number in self._grid:
            self._position[line.number] = line.content
        elif not line.cells or re.fullmatch("sep=.?", line.text):
            pass
        elif heading := _turns_heading(line.content) or self._rounds_heading(index):
            self._heading = heading
        elif (key := _key(line)) and not self._is_named_turn(line, key[0]):
            self._add_key(index, line, *key)
        elif not self.turns and not self._heading and self._find_grid(index, announced=False):
            self._position[line.number] = line.content
        elif self._add_turns(line):
            return
        if comment is not None:
            self._add_comment(line, comment)

    def _rounds_heading(self, index: int) -> Heading | None:
        line = self.lines[index]
        key = _key(line)
        if self.turns or len(line.cells) < 2 or (key and key[0] not in ("rack", "turns")):
            return None
        below = next((other for other in self.lines[index + 1 : index + 4] if other.cells), line)
        return sheet_columns.rounds_heading(line.cells, sheet_lines.delimiter_of(line.content), below.cells)

    def _add_comment(self, line: SheetLine, comment: str) -> None:
        begun = self.turns or (self.key_lines and not line.cells)
        self.comments.append((line.number, len(self.turns) if begun else TOP, comment))

    def _is_named_turn(self, line: SheetLine, field: str) -> bool:
        """Whether a line that starts like a key is the turn of a player of that name."""
        if field == "players" and field not in self.key_lines and "=" not in line.text:
            return False
        turn = sheet_lines.read_turn(line.cells, self._known)
        if turn.name is None or name_key(turn.name) not in self._known:
            return False
        return (
            turn.rack is not None
            or sheet_lines.is_sure_move(turn.move)
            or (field in self.key_lines and _is_move(turn.move))
        )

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
        elif field in ("opponents", "seen") or (field == "turns" and value):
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

    def _add_turns(self, line: SheetLine) -> bool:
        """False for a title or a row of totals, which is kept as a comment."""
        turns, comment = self._read_turns(line)
        is_total = self._is_total(line, turns)
        if is_total or not (self._heading or self._is_turn(turns[0])):
            if not is_total and (self.turns or self.key_lines) and not _names_columns(line):
                raise _bad_line(line)
            self._add_comment(line, line.text.replace("\t", " "))
            return False
        if not any(turn.name or turn.number or turn.rack or turn.move or turn.score for turn in turns):
            if turns[0].comment:
                self._add_comment(line, turns[0].comment)
            return False
        last = max([index for index, turn in enumerate(turns) if turn.move], default=0)
        remarks = " ".join(filter(None, [turns[last].comment, comment]))
        turns[last] = turns[last]._replace(comment=remarks)
        self.turns += [(line.number, turn) for turn in turns]
        return True

    def _read_turns(self, line: SheetLine) -> tuple[list[TurnLine], str | None]:
        """A row's turns, and its comment unless a cell holds that."""
        if heading := self._heading:
            cells = sheet_lines.split_cells(line.row, heading.delimiter)
            marked = next((index for index, cell in enumerate(cells) if "#" in cell), len(cells))
            if marked < len(heading.columns) and heading.holds_remarks(marked):
                return heading.read(cells, self._known), None
            cells = sheet_lines.split_cells(line.content, heading.delimiter)
            if heading.delimiter in line.content or heading.owners:
                return heading.read(cells, self._known), line.comment
        return [sheet_lines.read_turn(line.cells, self._known)], line.comment

    def _is_total(self, line: SheetLine, turns: list[TurnLine]) -> bool:
        """Under the players' own columns, a row of totals needs no label."""
        if len(turns) > 1 and all(turn.move.isdigit() for turn in turns):
            return True
        return bool(_TOTALS.match(line.text)) and name_key(re.split(r"\W", line.text)[0]) not in self._known

    def _is_turn(self, turn: TurnLine) -> bool:
        is_player = turn.name is not None and name_key(turn.name) in self._known
        is_blank = turn.number is not None and not turn.move
        return bool(is_player or is_blank or turn.rack or "=" in turn.move or _is_move(turn.move))

    def _players(self, totals: int) -> list[str] | int:
        named = [turn.name for _, turn in self.turns if turn.name or turn.move]
        if "players" in self.key_lines:
            return sheet_players.from_key(self._names, named, typed="version" not in self.key_lines)
        return sheet_players.from_turns(named) or totals or 2


def _lines(text: str) -> Iterator[SheetLine]:
    too_many = Message("a score sheet may have {count} lines at most", count=MAX_LINES)
    lines = limited_lines(text, MAX_LINES, too_many)
    _join_cells(lines)
    table = list(lines)
    if "|" in text:
        from calcula.board.notation.markdown import untabulate

        untabulate(table)
    for number, (line, row) in enumerate(zip(lines, table, strict=True), 1):
        if row == "#" != line.strip():  # The ruler under a table's heading.
            continue
        # A heading may call the column of the turns' numbers #.
        if re.match(r'"?(?:\w+ )?#"?[\t;,]', row) and _turns_heading(row):
            row = row.replace("#", "n", 1)
        content, comment = sheet_lines.split_comment(row)
        cells = sheet_lines.split_cells(content)
        yield SheetLine(number, tidy(content, keep=BINDING_SPACES), cells, comment, row)


def _join_cells(lines: list[str]) -> None:
    """Put a quoted cell of several lines on its first. The others stay, empty, so that errors name theirs."""
    for top, line in enumerate(lines):
        if not _OPEN_CELL.fullmatch(line):
            continue
        joined = line
        for index in range(top + 1, min(top + _MOST_LINES_IN_A_CELL, len(lines))):
            joined += " " + lines[index]
            if len(joined) > MAX_LINE:
                break
            if joined.count('"') % 2 == 0:
                if re.search(r'"(?:[\t;,]|$)', lines[index]):
                    lines[top : index + 1] = [joined] + [""] * (index - top)
                break


def _turns_heading(row: str) -> Heading | None:
    return sheet_columns.turns_heading(sheet_lines.split_cells(row), sheet_lines.delimiter_of(row))


def _names_columns(line: SheetLine) -> bool:
    """Whether a line is the heading of columns that only spaces set apart."""
    return sheet_columns.turns_heading(re.split("  +", line.text), " ") is not None


def _key(line: SheetLine) -> tuple[str, str] | None:
    """The field that a line gives, and its value."""
    match = _KEY.match(line.text)
    if not match or (field := _KEYS.get(fold(match["key"]))) is None:
        return None
    # Without its colon, a key is told from a title or from `Player 1` by what follows it.
    is_prose = field != "rules" and re.search(r"[^\W\d_]{2}|[:\[\t]", match["value"])
    if not match["mark"] and match["value"] and (field == "players" or is_prose):
        return None
    return field, match["value"].lstrip("\t")


def _is_move(text: str) -> bool:
    is_tiles = _TILES_ONLY.fullmatch(re.sub(r"(?i)(?:pts?|points?)(?=\)?$)", "", text)) is not None
    return is_tiles or sheet_lines.is_sure_move(text)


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
