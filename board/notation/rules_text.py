"""Options as text: `cap=999 algebraic`, or the sheet's letters `A G`."""

from __future__ import annotations

import re
from typing import Any

from calcula.board import checks
from calcula.board.errors import CalculaError, RulesError
from calcula.board.fields import FLAG
from calcula.board.messages import Message, quote
from calcula.board.rules import OPTIONS, Rules
from calcula.board.tiles import SPELLINGS
from calcula.board.words import fold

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
    "left_to_right": ("precedence", "left-to-right"),
    "diagonal": ("directions", "diagonal"),
}
_VALUES: dict[str, Any] = {
    **dict.fromkeys(("true", "yes", "on", "vrai", "oui"), True),
    **dict.fromkeys(("false", "no", "off", "faux", "non"), False),
    **dict.fromkeys(("none", "null", "aucun"), None),
    "diagonale": "diagonal",
    "toutes": "all",
}
_OPTION = re.compile(r"([^\s,;=]+)(?:\s*=\s*(\{[^}]*\}|[^\s,;]*))?|=")
_SIGN_COUNT = re.compile(r"([-+x:()=])[:=]?([0-9]{1,9})")


def parse_options(text: str, place: tuple[int, int] | None = None) -> dict[str, Any]:
    """The options that a text names, checked. `place` is the line and column where it starts in a file."""
    options: dict[str, Any] = {}
    for match in _OPTION.finditer(checks.string(text, "rules", _LONGEST, RulesError)):
        if fold(match[0]) == "standard":
            continue
        try:
            name, value = _option(match[1] or match[0], match[2])
            Rules(**{name: value})
            if options.setdefault(name, value) != value:
                raise RulesError(Message("{name} is given twice", name=name), field=name)
        except CalculaError as error:
            if place:
                error.locate(place[0], place[1] + match.start())
            raise
    return options


def _option(word: str, written: str | None) -> tuple[str, Any]:
    key = fold(word).replace("-", "_")
    if written is None and key in _ALONE:
        return _ALONE[key]
    if (name := _NAMES.get(key)) is None:
        message = Message(
            "{word} is not an option: {advice}", word=quote(word), advice=checks.advice(key, OPTIONS)
        )
        raise RulesError(message, field="rules")
    if written is None and name in _FLAGS:
        return name, True
    # The letter J forbids chains, so J=true could be read both ways.
    letter_negates = key == fold(OPTIONS[name].letter) and OPTIONS[name].usual is False
    if not written or letter_negates:
        example = f"{name}={_written(OPTIONS[name].usual)}"
        message = Message("{word} needs a name and a value, as in {example}", word=word, example=example)
        raise RulesError(message, field=name)
    return name, _sign_counts(written) if name == "sign_tiles" else _value(fold(written).strip("\"'"))


def _value(written: str) -> Any:
    if re.fullmatch("-?[0-9]+", written):
        return int(written)
    if re.fullmatch(r"[0-9]*\.?[0-9]+(e[-+]?[0-9]+)?", written):
        return float(written)
    return _VALUES.get(written, written.replace("_", "-"))


def _sign_counts(written: str) -> dict[str, int]:
    bare = re.sub(r"""[\s{}"',;]""", "", written).translate(SPELLINGS)
    if _SIGN_COUNT.sub("", bare):
        expected = Message("like {example}", example=_written(OPTIONS["sign_tiles"].usual))
        raise checks.wrong(written, "sign_tiles", expected, RulesError)
    return {sign: int(count) for sign, count in _SIGN_COUNT.findall(bare)}


def merge_options(base: dict[str, Any], extra: dict[str, Any]) -> dict[str, Any]:
    """`base` with `extra` laid over it, the counts of sign tiles one by one."""
    merged = base | extra
    if "sign_tiles" in base and "sign_tiles" in extra:
        merged["sign_tiles"] = base["sign_tiles"] | extra["sign_tiles"]
    return merged


def format_options(rules: Rules) -> str:
    options = rules.to_dict().items()
    return " ".join([name if value is True else f"{name}={_written(value)}" for name, value in options])


def _written(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join([f'"{sign}":{count}' for sign, count in value.items()]) + "}"
    return str(value).lower()
