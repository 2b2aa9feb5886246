"""What this release offers, for clients that adapt to it."""

from __future__ import annotations

import sys

import calcula
from calcula.board import rules
from calcula.board.messages import LANGUAGES
from calcula.board.notation import files, json_text, text_lines
from calcula.operations import OPERATIONS
from calcula.operations.context import Reply
from calcula.operations.positions import MAX_PAGE
from calcula.solver.bots import BOTS, MAX_NODES

PROTOCOL = 1


def describe() -> Reply:
    defaults = {name: getattr(rules.STANDARD, name) for name in rules.OPTIONS}
    return {
        "versions": {"calcula": calcula.__version__, "protocol": PROTOCOL, "python": sys.version.split()[0]},
        "operations": list(OPERATIONS),
        "languages": list(LANGUAGES),
        "options": defaults | {"sign_tiles": dict(rules.BOX)},
        "bots": list(BOTS),
        "limits": {
            "options": {name: list(bounds) for name, bounds in rules.RANGES.items()},
            "text_bytes": files.MAX_BYTES,
            "text_lines": text_lines.MAX_LINES,
            "line_length": text_lines.MAX_LINE,
            "nesting": json_text.MAX_NESTING,
            "page": MAX_PAGE,
            "nodes": MAX_NODES,
        },
    }
