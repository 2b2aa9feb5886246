"""Cut a position's text into lines, and take off the comments and a spreadsheet's punctuation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from calcula.board.errors import TooLargeError
from calcula.board.messages import Message, quote
from calcula.board.notation.sketch import TextSpot

MAX_LINE = 1000
MAX_LINES = 2000

_DELIMITERS = "\t;,"
_END_OF_FILE = "\x1a"  # As DOS marks it.
_PUNCTUATION = str.maketrans(dict.fromkeys(_DELIMITERS + "\"'", " "))
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")  # Those that are not a kind of space.
_DELIMITER_NOTE = re.compile(r'"?sep=."?\s*')  # Excel may start a file with it.
_FORMULA_ERROR = re.compile(
    r"""(?:^|(?<=[\t;,"]))\ *
        (\#(?:(?:NAME|NOM|VALUE|VALEUR|REF|DIV/0|NUM|NOMBRE|NULL?|ERROR|SPILL)\ ?[?!]|N/A) | Err:[0-9]{3})
        (?=\ *(?:[\t;,"]|$))""",
    re.VERBOSE | re.IGNORECASE,
)
# In other languages the errors have other names; but a comment has no tiles in the cells after it.
_HASH_AMONG_CELLS = re.compile(r'(?<=[\t;,])"?(#[^\s;,"]*)"?(?=[\t;,]+["\']*[^\s;,"]"?(?:[\t;,]|$))')


class TextLine(NamedTuple):
    """One line of the text, with its number from 1."""

    number: int
    text: str  # Without its comment.
    is_heading: bool = False  # Of a Markdown table.

    @property
    def words(self) -> str:
        """The text with spaces for a spreadsheet's delimiters and quotes, each in its column."""
        return self.text.translate(_PUNCTUATION).rstrip()

    def as_row(self) -> tuple[str, list[str] | None]:
        """The line as a row of a grid: its text, and its cells if it is a spreadsheet's."""
        cells = _cells(self.text)
        if cells is None:
            return self.text, None
        filled = [cell for cell in cells if cell.strip()]
        # A typed row that was indented with a tab, or pasted whole into the first cell.
        if (
            len(filled) == 1
            and len(filled[0].strip(" '\"")) > 1
            and not re.fullmatch(r'\?[0-9]|[0-9][.,]0+|="."', filled[0].strip())
            and (cells[0] == filled[0] or self.text.startswith("\t"))
        ):
            return self.words, None
        return self.text, cells


def limited_lines(text: str, most: int, too_many: Message) -> list[str]:
    """The lines of a text, which is refused if they are more than `most`, or if one is too long."""
    lines = re.split(r"\r*\n|\r", text.replace(_END_OF_FILE, "").rstrip(), maxsplit=most)
    if len(lines) > most:
        raise TooLargeError(too_many).locate(most + 1, 1)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            message = Message("a line may have {count} characters at most", count=MAX_LINE)
            raise TooLargeError(message).locate(number, MAX_LINE + 1)
    return lines


def split_lines(text: str) -> Iterator[TextLine]:
    """The lines of a tidied text, but for those that hold only a comment."""
    too_many = Message("a position may have {count} lines at most", count=MAX_LINES)
    lines = limited_lines(text, MAX_LINES, too_many)
    headings: set[int] = set()
    if "|" in text:
        from calcula.board.notation.markdown import untabulate

        headings = untabulate(lines)
    for number, line in enumerate(lines, 1):
        content, comment, _ = line.partition("#")
        if control := _CONTROL.search(content):
            cause = Message("there is a control character here, such as a colour code: copy the plain text")
            raise TextSpot(number, control.start() + 1).error("not-text", cause)
        broken = _FORMULA_ERROR.search(line) or _HASH_AMONG_CELLS.search(line)
        if broken and broken.start(1) <= len(content):
            cause = Message(
                "{text} is a spreadsheet's error, not a tile: type an apostrophe before a symbol, as in '+",
                text=quote(broken[1]),
            )
            column = len(_cells(line[: broken.start(1)]) or [""])
            raise TextSpot(number, column).error("formula-error", cause)
        if comment and not content.translate(_PUNCTUATION).strip():
            continue
        if not _DELIMITER_NOTE.fullmatch(line):
            if comment and content.count('"') % 2:
                content = content.removesuffix('"')
            yield TextLine(number, content, number - 1 in headings)


def _cells(text: str) -> list[str] | None:
    if not re.search(r"""[\t;,]|^["']""", text):
        return None
    import csv

    unquoted = re.sub('"[^"]*"', "", text)
    return next(csv.reader([text], delimiter=max(_DELIMITERS, key=unquoted.count), skipinitialspace=True))
