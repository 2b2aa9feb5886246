"""Write styled lines to a terminal, and plain ones anywhere else."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO, TypeAlias

from calcula.board.messages import render

# A text, or a text and its Rich style. Nothing is read as markup, so a user's text stays text.
Span: TypeAlias = str | tuple[str, str]
StyledLine: TypeAlias = Sequence[Span]


def write(lines: Iterable[StyledLine], lang: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    spans = []
    for line in lines:
        styled = [(span, "") if isinstance(span, str) else span for span in line]
        spans += [*[(render(text, lang), style) for text, style in styled], ("\n", "")]
    if not (stream.isatty() or os.environ.get("FORCE_COLOR")):
        # Loading Rich takes longer than most searches, and a pipe has no use for it.
        stream.write("".join([text for text, _ in spans]))
        return
    from rich.console import Console
    from rich.text import Text

    Console(file=stream).print(Text.assemble(*spans), end="", soft_wrap=True)


def print_json(reply: object) -> None:
    import json

    print(json.dumps(reply))


def locale_language() -> str:
    """`fr` if the user's locale asks for French, otherwise `en`."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # In the order in which gettext reads them.
    setting = next(filter(None, map(os.environ.get, names)), None)
    if setting is None and sys.platform == "win32":
        import locale

        setting = locale.getlocale()[0]
    return "fr" if (setting or "").lower().startswith("fr") else "en"
