"""Make a Markdown table look like a spreadsheet's export, which the readers know."""

from __future__ import annotations

import re

_RULER = re.compile(r"\s*+\|?(?:\s*+:?-++:?\s*+\|)++(?:\s*+:?-++:?)?\s*")
_DECORATION = re.compile(r"\*\*(?=[^\s*|])|(?<=[^\s*|])\*\*|[`\\]|&nbsp;")
_CORNER = re.compile(r"^(?! *[A-Za-z] *\t)[^\t]*(?=(?:\t *[A-Za-z] *){2,}$)")  # A label beside the letters.


def untabulate(lines: list[str]) -> set[int]:
    """Rewrite each table in place, with tabs between its cells. Gives the indices of the headings.

    Every character keeps its line and its column, for the sake of errors.
    """
    headings = set()
    for top in range(len(lines) - 1):
        if "|" not in lines[top] or not _is_ruler(lines[top + 1]):
            continue
        headings.add(top)
        heading = _CORNER.sub(_spaces, _row(lines[top]).replace("#", " "))
        # A table must have a heading, so an empty one is no row of the board.
        lines[top : top + 2] = heading if heading.strip() else "#", "#"
        for index in range(top + 2, len(lines)):
            if "|" not in lines[index]:
                break
            lines[index] = "#" if "--" in lines[index] and _is_ruler(lines[index]) else _row(lines[index])
    return headings


def _is_ruler(line: str) -> bool:
    return line.count("-") > 1 and _RULER.fullmatch(line) is not None  # A lone |-| is a tile.


def _row(line: str) -> str:
    inner = re.sub(r"^\s*\||\|\s*$", _spaces, line.replace("\t", " "))
    return _DECORATION.sub(_spaces, inner).replace("|", "\t")


def _spaces(found: re.Match[str]) -> str:
    return " " * len(found[0])
