"""Sentences that can be said in English or in French.

The English template is the key of a gettext catalogue in `locale/`. The language is chosen when a message
is shown, not when it is made, so that one process can answer in both at once.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES = ("en", "fr")
_LONGEST_QUOTE = 40
_LONGEST_TEXT = 300
_FRENCH_CONSTANTS = {None: "une valeur vide", True: "vrai", False: "faux"}
_FRENCH_TYPES = {"list": "une liste", "tuple": "une liste", "dict": "un objet", "bytes": "des octets"}


@cache
def catalogue(lang: str) -> NullTranslations:
    """The translations into a language other than English, which setup.py has compiled."""
    import gettext

    return gettext.translation("calcula", os.path.join(os.path.dirname(__file__), "locale"), [lang])


class Message(str):
    """An English sentence that remembers its template, so that `render` can say it in French.

    The template must be a string literal, for `make messages` to find it. Values may be messages. Three
    blanks are translated even when they hold plain text: `{field}` is the name of a field or an option,
    `{move}` the text of a move or a pass, and `{cause}` may be the words of the system or of `json`.
    """

    _template: str
    _values: dict[str, Any]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, template.format(**values))
        message._template = template
        message._values = values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], dict[str, Any]]:
        return (self._template,), self._values

    def render(self, lang: str = "en") -> str:
        """The sentence as a plain string in one of `LANGUAGES`."""
        if lang == "en" or lang not in LANGUAGES:
            return str(self)
        return self._rendered(lang)

    def _rendered(self, lang: str) -> str:
        values = {name: render(_translatable(name, value), lang) for name, value in self._values.items()}
        return self._translated(catalogue(lang)).format(**values)

    def _translated(self, translations: NullTranslations) -> str:
        return translations.gettext(self._template)


class Plural(Message):
    """A message whose words depend on its `count`: `Plural("{count} tile", "{count} tiles", count=3)`."""

    _forms: tuple[str, str]

    def __new__(cls, one: str, many: str, /, *, count: int, **values: object) -> Self:
        message = super().__new__(cls, one if abs(count) == 1 else many, count=count, **values)
        message._forms = one, many
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], dict[str, Any]]:
        return self._forms, self._values

    def _translated(self, translations: NullTranslations) -> str:
        return translations.ngettext(*self._forms, abs(self._values["count"]))


class Term(Message):
    """A name whose French is declared beside it, not in the catalogue: `Term("cap", "plafond")`."""

    _french: str

    def __new__(cls, english: str, french: str, /) -> Self:
        term = str.__new__(cls, english)
        term._french = french
        return term

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], dict[str, Any]]:
        return (str(self), self._french), {}

    def _rendered(self, lang: str) -> str:
        return self._french


class Phrase(Message):
    """Messages and plain texts end to end. Unlike `+` and `join`, it keeps their translations."""

    _parts: tuple[str, ...]

    def __new__(cls, *parts: str) -> Self:
        phrase = str.__new__(cls, "".join(parts))
        phrase._parts = parts
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], dict[str, Any]]:
        return self._parts, {}

    def _rendered(self, lang: str) -> str:
        return "".join([render(part, lang) for part in self._parts])


class _FrenchFloat(float):
    def __format__(self, specification: str) -> str:
        return decimal(super().__format__(specification)).render("fr").replace("%", " %")


def _translatable(blank: str, value: Any) -> Any:
    """A blank's value, in a form that has French if its type or the blank's name says how to find it."""
    if type(value) is float:
        return _FrenchFloat(value)
    if type(value) is not str or blank not in ("field", "move", "cause"):
        return value
    from calcula.board.vocabulary import cause_name, field_name
    from calcula.board.words import action_name

    if blank == "move":
        return action_name(value)
    return field_name(value) if blank == "field" else cause_name(value)


def listed(texts: Iterable[str], separator: str = ", ") -> Message:
    """Like `separator.join(texts)`, for texts that may be messages."""
    return Phrase(*[part for text in texts for part in (separator, text)][1:])


def render(text: str, lang: str) -> str:
    """`text` in the given language if it is a message, and as it is otherwise."""
    return text.render(lang) if isinstance(text, Message) else text


def joined(messages: Iterable[Message]) -> Message:
    """One message of several, which must be at least one."""
    first, *others = messages
    for other in others:
        first = Message("{first}; {second}", first=first, second=other)
    return first


def printable(text: str) -> str:
    """A name or another program's words on one line, with nothing in them that a terminal would obey."""
    shown = "".join(
        [letter if letter.isprintable() else repr(letter)[1:-1] for letter in text[:_LONGEST_TEXT]]
    )
    return shown + "..." * (len(text) > _LONGEST_TEXT)


def quote(value: object) -> str:
    """A caller's value, made short and printable enough to stand in a message."""
    if isinstance(value, Term):
        return Phrase("'", value, "'")
    if isinstance(value, str):
        return repr(value[:_LONGEST_QUOTE]) + ("..." if len(value) > _LONGEST_QUOTE else "")
    if isinstance(value, int) and value.bit_length() > 128:
        return "10^38+"  # Python refuses to print very long integers.
    if value is None or isinstance(value, bool):
        return Term(repr(value), _FRENCH_CONSTANTS[value])
    if isinstance(value, int):
        return repr(value)
    if isinstance(value, float):
        return decimal(repr(value))
    kind = type(value).__name__
    return Term(f"<{kind}>", _FRENCH_TYPES.get(kind, "une valeur d'un autre type"))


def decimal(number: str) -> Message:
    """A number that has a comma in French, unless that could be read as parting its thousands."""
    return Term(number, number if len(number.partition(".")[2]) == 3 else number.replace(".", ","))
