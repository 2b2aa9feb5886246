"""The words of the notation as they read in a sentence, which may be French."""

from __future__ import annotations

import re

from calcula.board.messages import Message, Phrase, Term

_ACCENTS = str.maketrans("àâçéèêëîïôùû", "aaceeeeiiouu")
_DIRECTIONS = {
    "across": Message("across"),
    "down": Message("down"),
    "down-right": Message("down-right"),
    "down-left": Message("down-left"),
}
_ACTION_WORDS = _DIRECTIONS | {
    "swap": Term("swap", "échange"),
    "pass": Term("pass", "passe"),
    "draw": Term("draw", "pioche"),
    ";": Term(";", " ;"),
}
_ACTION_WORD = re.compile(r"(;|[a-z]{2,}(?:-[a-z]+)?)")


def direction_name(direction: str) -> Message:
    """The French names are ones that the readers take back."""
    return _DIRECTIONS[direction]


def action_name(action: object) -> Message:
    """A move or a pass, or its English text: `échange C3 ; B11 horizontal 9x?8=72` in French."""
    return Phrase(*[_ACTION_WORDS.get(part, part) for part in _ACTION_WORD.split(str(action))])


def option_name(name: str) -> Message:
    """An option of the rules, by its declared name: `plafond` for `cap`."""
    from calcula.board.rules import OPTIONS  # The rules' own checks use this module.

    return Term(name, OPTIONS[name].french)


def option_value(name: str, value: object) -> Message:
    """A value of an option, as it is written after `=`."""
    from calcula.board.rules import OPTIONS

    if isinstance(value, dict):
        return Phrase("{", ",".join([f'"{sign}":{count}' for sign, count in value.items()]), "}")
    if isinstance(value, bool):
        return Term("true", "oui") if value else Term("false", "non")
    if value is None:
        return Term("none", "aucun")
    words = [word for word in OPTIONS[name].field.kind.words if word == value]
    return Phrase(*words or [str(value)])  # A decimal keeps its point, since a comma parts options.


def option_setting(name: str, value: object) -> Message:
    """An option as the rules are written: `cap=999`, or the name alone for one that is turned on."""
    return option_name(name) if value is True else Phrase(option_name(name), "=", option_value(name, value))


def fold(word: str) -> str:
    """A key or an option's name, without its letter case and accents."""
    return word.lower().translate(_ACCENTS)
