"""Read a board written as a grid: typed, with or without spaces and labels, or saved from a spreadsheet."""

from __future__ import annotations

import re
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from calcula.board.errors import CalculaError
from calcula.board.messages import Message, quote
from calcula.board.notation.sketch import Sketch, TextSpot
from calcula.board.tiles import EMPTY, SPELLINGS

_FRAME = str.maketrans("[]|", "   ")  # The command line brackets the tiles of a move.
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,2})(?:[:)]?\s|$)")
_CELL = re.compile(r"""(?:=")?['\N{RIGHT SINGLE QUOTATION MARK}]?\s*(.*?)"?""", re.DOTALL)
_WHOLE_NUMBER = re.compile(r"([0-9]{1,2})(?:[.,]0+(?:[eE]\+?0+)?|[eE]\+?0+)")
_MARKED_JOKER = re.compile(r"\?[0-9]")


class WrittenSquare(NamedTuple):
    """What is written for one square, and in which column of the text or of the spreadsheet."""

    written: str
    column: int


class Row:
    """One line of a grid. `cells` is None unless it comes from a spreadsheet."""

    def __init__(self, line: int, text: str, cells: list[str] | None = None) -> None:
        self.line = line
        self.text = text.translate(_FRAME).translate(SPELLINGS).rstrip()
        self.cells = None if cells is None else [_clean(cell) for cell in cells]

    @property
    def blank(self) -> bool:
        return not (self.text if self.cells is None else any(self.cells))

    def squares(self, start: int = 0) -> list[WrittenSquare]:
        """The squares from a character, or a cell, on."""
        if self.cells is not None:
            return [WrittenSquare(cell or EMPTY, i + 1) for i, cell in enumerate(self.cells) if i >= start]
        words = list(re.compile(r"\S+").finditer(self.text, start))
        # Only where spaces part all the squares can ?9 be one square rather than two.
        if len(words) > 1 and all(len(word[0]) == 1 or _MARKED_JOKER.fullmatch(word[0]) for word in words):
            return [WrittenSquare(word[0], word.start() + 1) for word in words]
        return [
            WrittenSquare(symbol, i + 1)
            for i, symbol in enumerate(self.text)
            if i >= start and symbol.strip()
        ]

    def number(self, header: Header | None) -> tuple[int, int] | None:
        """The number that the row starts with, if it does, and where its squares would then start."""
        if self.cells is None:
            match = _ROW_NUMBER.match(self.text)
            return (int(match[1]), match.end()) if match else None
        index = max(0, header.columns[0] - 2) if header else 0
        label = "".join(self.cells[index : index + 1])
        return (int(label), index + 1) if re.fullmatch("[0-9]{1,2}", label) else None

    def spot(self, column: int = 1) -> TextSpot:
        return TextSpot(self.line, column)


class Header(NamedTuple):
    """A line of column letters: the board column of the first, and the text column of each."""

    first: int
    columns: list[int]

    @staticmethod
    def of(row: Row) -> Header | None:
        letters = [square for square in row.squares() if square.written != EMPTY]
        word = "".join([letter.written for letter in letters]).upper()
        if len(word) < 2 or len(word) != len(letters) or word not in ascii_uppercase:
            return None
        if word[0] != "A" and word in row.text.upper():  # A short title, such as "Hi".
            return None
        return Header(ascii_uppercase.index(word[0]), [letter.column for letter in letters])


def _clean(cell: str) -> str:
    """A cell without what spreadsheets add to keep it from being a formula, or to make it a number."""
    match = _CELL.fullmatch(cell.strip())
    text = match[1] if match else cell
    if number := _WHOLE_NUMBER.fullmatch(text):
        return number[1]
    return text.translate(SPELLINGS) if len(text) <= 2 else text  # More is an error, to be quoted as written.


def read_grid(rows: list[Row], header: Header | None, sketch: Sketch) -> None:
    filled = [row for row in rows if not row.blank]
    if not filled:
        return
    if header and _is_numbered(filled, header):
        placed = _by_number(filled, header)
    else:
        _refuse_stray_numbers(filled, header)
        start = header.columns[0] - 1 if header and filled[0].cells is not None else 0
        placed = [
            (i, row, row.squares(start)) for i, row in enumerate(_trimmed(rows, filled, header, sketch))
        ]
    placed = [(index, row, squares) for index, row, squares in placed if squares]
    typed = [(row, squares) for _, row, squares in placed if row.cells is None]
    aligned = header is not None and _is_aligned(typed, header)
    if not aligned:
        _refuse_spaces_as_squares(typed, numbered=header is not None)
    for index, row, squares in placed:
        for offset, (written, column) in enumerate(squares):
            if len(written) > 1 and not _MARKED_JOKER.fullmatch(written):
                cause = Message("a cell holds one tile, not {text}", text=quote(written))
                raise row.spot(column).error("bad-symbol", cause)
            if header and aligned and row.cells is None:
                offset = header.columns.index(column)
            sketch.put(index, offset + (header.first if header else 0), written, row.spot(column))


def _is_numbered(rows: list[Row], header: Header) -> bool:
    """Whether the rows under a header start with their numbers."""
    first = rows[0]
    if first.number(header) is None:
        return False
    if first.squares()[0].column < header.columns[0] or len(first.squares()) == len(header.columns) + 1:
        return True
    # Column A cannot be digits alone, so a number at the start of every row is a label.
    return len(rows) > 1 and all(row.number(header) for row in rows)


def _by_number(rows: list[Row], header: Header) -> list[tuple[int, Row, list[WrittenSquare]]]:
    placed, previous = [], 0
    for row in rows:
        if Header.of(row) == header:  # The letters again, under the board.
            continue
        label = row.number(header)
        if label is None or label[0] <= previous:
            cause = Message("this row must start with its number, which is above {number}", number=previous)
            raise row.spot().error("bad-row-number", cause)
        previous = label[0]
        placed.append((previous - 1, row, row.squares(label[1])))
    return placed


def _refuse_stray_numbers(rows: list[Row], header: Header | None) -> None:
    labels = [row.number(header) for row in rows]
    if len(rows) > 1 and all(label and label[0] == i + 1 for i, label in enumerate(labels)):
        cause = Message("row numbers need a header of column letters (A B C ...), or they could be tiles")
        raise rows[0].spot().error("bad-row-number", cause)


def _trimmed(rows: list[Row], filled: list[Row], header: Header | None, sketch: Sketch) -> list[Row]:
    """The rows of a grid without numbers, from its top row to its last tile."""
    start, stop = rows.index(filled[0]), rows.index(filled[-1]) + 1
    closed_up = stop - start > len(filled) and _is_valid(filled, header, sketch)
    # Blank rows of a spreadsheet are part of the board, unless the board has to start in the top row.
    if header or sketch.rules.free_start or filled[0].squares()[0].written == EMPTY:
        while start and rows[start - 1].cells is not None:
            start -= 1
    return rows[start : rows.index(filled[0])] + filled if closed_up else rows[start:stop]


def _is_valid(rows: list[Row], header: Header | None, sketch: Sketch) -> bool:
    """Whether a grid is valid once its blank lines are taken out.

    An empty row would cut a board in two, so the blank lines of such a grid can only be spacing.
    """
    from calcula.board.referee.position import board_problems

    trial = Sketch(sketch.rules)
    try:
        read_grid(rows, header, trial)
        trial.rows()
    except CalculaError:
        return False
    return not any(board_problems("".join(trial.symbols), trial.rules))


def _is_aligned(rows: list[tuple[Row, list[WrittenSquare]]], header: Header) -> bool:
    """Whether each square stands right under a letter, so that empty ones may be left blank."""
    columns = {square.column for _, squares in rows for square in squares}
    return header.columns[0] in columns and columns.issubset(header.columns)


def _refuse_spaces_as_squares(rows: list[tuple[Row, list[WrittenSquare]]], *, numbered: bool) -> None:
    """Spaces are skipped, which would shift the tiles of someone who typed them for empty squares."""
    if len({len(squares) for _, squares in rows}) == 1 and len(rows[0][1]) > 1:
        return  # A full rectangle has no square left out.
    cause = Message("spaces may part squares but not stand for them: write . for an empty square")
    margin = min([squares[0].column for _, squares in rows], default=0)
    gaps = [
        (after.column - before.column - len(before.written), row, after)
        for row, squares in rows
        for before, after in pairwise(squares)
    ]
    usual = max(1, min([gap for gap, _, _ in gaps], default=1))
    for row, squares in rows:
        # The width of a row's number may push its squares along by one.
        if squares[0].column > margin + numbered and squares[0].written != EMPTY:
            raise row.spot(squares[0].column).error("unclear-spacing", cause)
    for gap, row, square in gaps:
        if gap > usual and square.written != EMPTY:
            raise row.spot(square.column).error("unclear-spacing", cause)
