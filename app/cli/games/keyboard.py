"""Reading what the players of a terminal game type."""

from __future__ import annotations

import io
import sys
from contextlib import suppress

from calcula.board.messages import printable
from calcula.board.spelling import tidy


def interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def prepare() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # It has been read from already.
            sys.stdin.reconfigure(errors="replace")
    if interactive():
        with suppress(ImportError):
            import readline  # noqa: F401  # With it, input() lets a line be edited.


def ask(prompt: str, *, echo: bool = False) -> str:
    """One line. Raises EOFError at the end of input. With `echo`, a piped line is shown as if typed."""
    try:
        if sys.stdin is None:
            raise EOFError
        line = input(prompt)
    except (EOFError, KeyboardInterrupt):
        print()
        raise
    if not interactive():
        print(printable(_tidied(line)) if echo else "")  # No terminal has echoed the line, or its end.
    return _tidied(line)


def _tidied(line: str) -> str:
    """A line with its words tidied, but for a file's name, which must stay as it was typed."""
    words = line.split()
    while words and not tidy(words[0]):
        line = line.lstrip().removeprefix(words.pop(0))
    if len(words) < 2 or len(tidy(words[1])) < 2:
        return tidy(line).strip()
    return f"{tidy(words[0])} {line.split(maxsplit=1)[1].rstrip()}"


def forget() -> None:
    """Clear the screen, what has scrolled off it, and the lines that the up arrow would bring back."""
    print("\x1b[H\x1b[2J\x1b[3J", end="")
    if "readline" in sys.modules:
        with suppress(AttributeError):  # Not every readline library can.
            sys.modules["readline"].clear_history()
