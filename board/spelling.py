"""What keyboards, editors and web pages do to typed text and numbers, undone for every reader."""

from __future__ import annotations

import re

from calcula.board.errors import NotationError
from calcula.board.messages import Message, quote

# Spaces that hold a number together, and so may part its thousands.
BINDING_SPACES = "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\N{FIGURE SPACE}"
_APOSTROPHES = "\N{RIGHT SINGLE QUOTATION MARK}\N{MODIFIER LETTER APOSTROPHE}"
DASHES = (
    "\N{MINUS SIGN}\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}"
    "\N{HORIZONTAL BAR}\N{HYPHEN BULLET}\N{MODIFIER LETTER MINUS SIGN}\N{HEAVY MINUS SIGN}"
)
_TYPESET = dict.fromkeys(DASHES, "-") | dict.fromkeys(_APOSTROPHES, "'") | {"\N{HORIZONTAL ELLIPSIS}": "..."}

_LONGEST_NUMBER = 100


def tidy(text: str, *, keep: str = "") -> str:
    """Text without invisible characters, with plain spaces, punctuation and widths, and composed accents.

    Tabs and line ends stay, and so do the characters in `keep`.
    """
    if text.isascii():
        return text
    from unicodedata import normalize

    plain = {ord(letter): _plain(letter) for letter in set(text) if letter not in keep}
    return normalize("NFC", text.translate(plain))


def _plain(letter: str) -> str:
    import unicodedata

    if letter in _TYPESET:
        return _TYPESET[letter]
    category = unicodedata.category(letter)
    if category == "Cf" or (category == "Mn" and "VARIATION SELECTOR" in unicodedata.name(letter, "")):
        return ""
    if category == "Zs":
        return " "
    # Unicode's other equivalences change the meaning: they would make 22 of a 2 squared.
    if unicodedata.decomposition(letter).startswith(("<wide>", "<small>")):
        return unicodedata.normalize("NFKC", letter)
    return letter


def read_number(word: str, *, whole: bool = False) -> int | float | None:
    """The number in `12`, `0.5`, `0,5`, `1e3`, `2,000,000` or `4 135`; None if the word is no number.

    `1,500` could be one and a half, and is refused. Where only a `whole` number makes sense, it is 1500,
    and so is `1.500`.
    """
    text = tidy(word).strip()
    if len(text) > _LONGEST_NUMBER:
        return None
    if (text.isascii() and text.isdigit()) or re.fullmatch("[-+][0-9]+", text):
        return int(text)
    grouped = re.fullmatch(r"([-+]?[1-9][0-9]{0,2}([,.' _])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)([.,][0-9]+)?", text)
    if grouped:
        digits, mark, fraction = grouped.groups()
        number = int(digits.replace(mark, ""))
        if fraction:
            return float(f"{number}.{fraction[1:]}")
        if whole or mark not in ".," or digits.count(mark) > 1 or digits.endswith(",000"):
            return number
        if mark == ",":
            message = Message(
                "{text} could be {large} or {small}: write one of those",
                text=quote(word),
                large=number,
                small=quote(number / 1000),
            )
            raise NotationError(message, code="ambiguous-number")
    if re.fullmatch(r"[-+]?(?:[0-9]*[.,][0-9]+|[0-9]+\.?)(?:[eE][-+]?[0-9]+)?", text):
        return float(text.replace(",", "."))
    return None
