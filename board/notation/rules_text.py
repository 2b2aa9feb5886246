"""Options as text: `cap=999 algebraic`, or the sheet's letters `A G`."""

from __future__ import annotations

import re
from typing import Any

from calcula.board import checks
from calcula.board.errors import CalculaError, NotationError, RulesError
from calcula.board.fields import FLAG
from calcula.board.messages import Message, listed, quote
from calcula.board.rules import OPTIONS, Rules
from calcula.board.spelling import read_number, tidy
from calcula.board.tiles import SPELLINGS
from calcula.board.words import fold, option_name, option_setting, option_value

_LONGEST = 1000

_FLAGS = [name for name, option in OPTIONS.items() if option.field.kind is FLAG]
_NAMES = {
    fold(word): name
    for name, option in OPTIONS.items()
    for word in (name, option.letter, option.french)
    if word
}
# What a word means when it stands without a value.
_ALONE: dict[str, tuple[str, Any]] = {
    **{
        fold(option.letter): (name, option.usual)
        for name, option in OPTIONS.items()
        if option.letter_is_enough
    },
    **{f"no_{name}": (name, False) for name in _FLAGS},
    **{f"sans_{fold(OPTIONS[name].french)}": (name, False) for name in _FLAGS},
    **dict.fromkeys(("left_to_right", "gauche_a_droite"), ("precedence", "left-to-right")),
    **dict.fromkeys(("diagonal", "diagonale", "diagonales"), ("directions", "diagonal")),
}
_VALUES: dict[str, Any] = {
    **dict.fromkeys(("true", "yes", "on", "vrai", "oui"), True),
    **dict.fromkeys(("false", "no", "off", "faux", "non"), False),
    **dict.fromkeys(("none", "null", "aucun"), None),
    "diagonale": "diagonal",
}
# No option starts with a digit, so digits after a comma or a space go on with the number before them.
_OPTION = re.compile(r"([^\s,;=]+)(?:\s*=\s*(\{[^}]*\}|(?:[0-9]+[, ](?=[0-9]))*[^\s,;]*))?|=")
_AROUND_SIGNS = re.compile("[\\s{}\"',;\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}]")
_SIGN_COUNT = re.compile(r"([-+x:()=])[:=]?([0-9]{1,9})")


def parse_options(text: str, place: tuple[int, int] | None = None) -> dict[str, Any]:
    """The options that a text names, checked. `place` is the line and column where it starts in a file."""
    options: dict[str, Any] = {}
    for match in _OPTION.finditer(tidy(checks.string(text, "rules", _LONGEST, RulesError))):
        if fold(match[0]) == "standard":
            continue
        try:
            name, value = _option(match[1] or match[0], match[2])
            checked = getattr(Rules(**{name: value}), name)
            if isinstance(value, str):  # It may be French.
                value = checked
            if options.setdefault(name, value) != value:
                raise RulesError(Message("{name} is given twice", name=option_name(name)), field=name)
        except CalculaError as error:
            if place:
                error.locate(place[0], place[1] + match.start())
            raise
    return options


def is_option(word: str) -> bool:
    """Whether a word is an option's name, in English or in French."""
    return len(word) > 1 and fold(word) in _NAMES


def _option(word: str, written: str | None) -> tuple[str, Any]:
    key = fold(word).replace("-", "_")
    if written is None and key in _ALONE:
        return _ALONE[key]
    if (name := _NAMES.get(key)) is None:
        advice = checks.advice(key, [option_name(name) for name in OPTIONS])
        message = Message("{word} is not an option: {advice}", word=quote(word), advice=advice)
        raise RulesError(message, field="rules")
    if written is None and name in _FLAGS:
        return name, True
    # The letter J forbids chains, so J=true could be read both ways.
    letter_negates = key == fold(OPTIONS[name].letter) and OPTIONS[name].usual is False
    if not written or letter_negates:
        example = listed([option_name(name), option_value(name, OPTIONS[name].usual)], "=")
        message = Message("{word} needs a name and a value, as in {example}", word=word, example=example)
        raise RulesError(message, field=name)
    return name, _sign_counts(written) if name == "sign_tiles" else _value(name, fold(written).strip("\"'"))


def _value(name: str, written: str) -> Any:
    whole = OPTIONS[name].field.kind.schema.get("type") == "integer"
    try:
        number = read_number(written, whole=whole)
    except NotationError as error:
        raise RulesError(error.message, field=name) from None
    if number is None:
        return _VALUES.get(written, written.replace("_", "-"))
    return int(number) if whole and number % 1 == 0 else number


def _sign_counts(written: str) -> dict[str, int]:
    bare = _AROUND_SIGNS.sub("", written).translate(SPELLINGS)
    if _SIGN_COUNT.sub("", bare):
        expected = Message("like {example}", example=option_value("sign_tiles", OPTIONS["sign_tiles"].usual))
        raise checks.wrong(written, "sign_tiles", expected, RulesError)
    return {sign: int(count) for sign, count in _SIGN_COUNT.findall(bare)}


def merge_options(base: dict[str, Any], extra: dict[str, Any]) -> dict[str, Any]:
    """`base` with `extra` laid over it, the counts of sign tiles one by one."""
    merged = base | extra
    if "sign_tiles" in base and "sign_tiles" in extra:
        merged["sign_tiles"] = base["sign_tiles"] | extra["sign_tiles"]
    return merged


def format_options(rules: Rules) -> Message:
    """The options that differ from the standard game, as text that reads back in either language."""
    return listed([option_setting(name, value) for name, value in rules.to_dict().items()], " ")
