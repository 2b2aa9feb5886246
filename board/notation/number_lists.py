"""Read whole numbers in a row, where a comma or a space may part either the numbers or their thousands."""

from __future__ import annotations

import re

from calcula.board import checks
from calcula.board.errors import NotationError
from calcula.board.messages import Message, quote
from calcula.board.spelling import BINDING_SPACES, read_number

_PADDING = " \t;,\"'" + BINDING_SPACES
# From the one that parts numbers most surely. Where one does, those after it may part thousands.
_SEPARATORS = (r'[\t;"]', r",\s", " ", ",", rf"['{BINDING_SPACES}]")


def read_numbers(text: str, field: str) -> list[int]:
    """The numbers in what follows a key, with whatever parts them from the key."""
    body = text.strip(_PADDING)
    if re.fullmatch("[0-9 ]*", body) and text[:1] == " " and len(body) < 30:
        return [int(word) for word in body.split()]
    before = text[: len(text) - len(text.lstrip(_PADDING))]
    if "," in before:  # A row of a CSV file, in which only a quoted cell can hold a comma.
        text = re.sub('("[^"]*")|,', lambda found: found[1] or ";", text[text.index(",") :])
    elif _is_ambiguous(before, body):
        message = Message(
            "it is not clear where the numbers end in {text}: write them without marks for thousands",
            text=quote(body),
        )
        raise NotationError(message, code="ambiguous-number", field=field)
    one_cell = (
        re.search('[";]', before) is not None
        and re.fullmatch("[1-9][0-9]{0,2}(,[0-9]{3})+", body) is not None
    )
    return _numbers(text, 0, field, alone=not one_cell)


def read_one_number(text: str, field: str) -> int:
    body = text.strip(_PADDING)
    number = read_number(body, whole=True)
    if number is None or number % 1 != 0:
        raise checks.wrong(body, field, Message("a whole number"), NotationError)
    return int(number)


def _is_ambiguous(before: str, body: str) -> bool:
    """True of `4 135,286`, and of `4 135` from a page that has made every space a no-break one."""
    if before[-1:] in tuple(BINDING_SPACES) and " " not in body:
        return re.search(f"[0-9][{BINDING_SPACES}][0-9]{{3}}(?![0-9])", body) is not None
    return re.fullmatch("[1-9][0-9]{0,2}( [0-9]{3})+(,[1-9][0-9]{2})+", body) is not None


def _numbers(text: str, level: int, field: str, *, alone: bool) -> list[int]:
    """`alone` says that no stronger separator has set `text` apart from other numbers."""
    text = text.strip(_PADDING)
    if not text:
        return []
    number = read_number(text, whole=True)
    whole = int(number) if number is not None and number % 1 == 0 else None
    # No number of a list starts with a needless 0, so 1,050 and 9,00 are one number each.
    may_be_list = re.search("[ ,]", text) and not re.search("[ ,]0[0-9]", text)
    in_cell = level == 1 and not alone
    if whole is not None and not (may_be_list and (alone or (isinstance(number, float) and not in_cell))):
        return [whole]
    if level == len(_SEPARATORS) or (number is not None and in_cell):
        return [read_one_number(text, field)]
    parts = [part for part in re.split(_SEPARATORS[level], text) if part.strip(_PADDING)]
    if len(parts) == 1:
        return _numbers(text, level + 1, field, alone=alone)
    return [found for part in parts for found in _numbers(part, level + 1, field, alone=False)]
