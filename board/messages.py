"""Sentences that can be said in English or in French.

The English template is the key of the catalogue in `french/`, as with gettext. Unlike gettext, the
language is chosen when a message is shown, not when it is made, so no global state is involved.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self

LANGUAGES = ("en", "fr")
_LONGEST_QUOTE = 40
_LONGEST_TEXT = 300


class Message(str):
    """An English sentence that remembers its template, so that `render` can say it in French.

    The template must be a string literal, for the catalogue's test to find it. Values may be messages.
    """

    _template: str
    _values: dict[str, Any]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, template.format(**values))
        message._template = template
        message._values = values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self._template,), self._values

    def render(self, lang: str = "en") -> str:
        """The sentence as a plain string in one of `LANGUAGES`."""
        if lang != "fr":
            return str(self)
        from calcula.board.french import FRENCH

        values = {name: render(v, lang) if isinstance(v, Message) else v for name, v in self._values.items()}
        return FRENCH.get(self._template, self._template).format(**values)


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
    if isinstance(value, str):
        return repr(value[:_LONGEST_QUOTE]) + ("..." if len(value) > _LONGEST_QUOTE else "")
    if isinstance(value, int) and value.bit_length() > 128:
        return "10^38+"  # Python refuses to print very long integers.
    if value is None or isinstance(value, int | float):
        return repr(value)
    return f"<{type(value).__name__}>"
