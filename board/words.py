"""The words of the notation as they read in a sentence, which may be French."""

from __future__ import annotations

from calcula.board.messages import Message

_ACCENTS = str.maketrans("àâçéèêëîïôùû", "aaceeeeiiouu")
_DIRECTIONS = {
    "across": Message("across"),
    "down": Message("down"),
    "down-right": Message("down-right"),
    "down-left": Message("down-left"),
}


def direction_name(direction: str) -> Message:
    """The French names are ones that the readers take back."""
    return _DIRECTIONS[direction]


def fold(word: str) -> str:
    """A key or an option's name, without its letter case and accents."""
    return word.lower().translate(_ACCENTS)
