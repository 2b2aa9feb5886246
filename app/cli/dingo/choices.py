"""Finds the choice that a player has typed, among the labels of the legal actions."""

from __future__ import annotations

import re
from collections.abc import Sequence

from calcula.board.errors import QueryError
from calcula.board.messages import Message, listed, quote
from calcula.board.words import fold

MOST_LISTED = 12  # With more choices than this, the table's own last line says what to type.


def _words(text: str) -> list[str]:
    """A number keeps its sign and its point, so that `-2` or `2.5` is no card."""
    return sorted(re.findall(r"-?[0-9]+(?:\.[0-9]+)?|[^\W\d]+", fold(text)))


def _is_card(word: str) -> bool:
    return word[-1].isdigit() or word in ("m", "z", "s", "c")


def _is_short_for(said: Sequence[str], label: Sequence[str]) -> bool:
    """Words may be left out or cut short. Cards may not, once one is named."""
    cards = [*filter(_is_card, said)]
    words = [part for part in said if not _is_card(part)]
    names_its_cards = not cards or cards == [*filter(_is_card, label)]
    return names_its_cards and all(any(word.startswith(part) for word in label) for part in words)


def matching(typed: str, labels: Sequence[Message]) -> list[int]:
    """The choices that some words may mean, in either language."""
    said = _words(typed)
    spellings = [[_words(label), _words(label.render("fr"))] for label in labels]
    whole = [index for index, forms in enumerate(spellings) if said in forms]
    return whole or [
        index for index, forms in enumerate(spellings) if any(_is_short_for(said, form) for form in forms)
    ]


def chosen(line: str, labels: Sequence[Message]) -> int:
    found = matching(line, labels)
    if len(found) == 1:
        return found[0]
    shown = [labels[index] for index in found] or labels
    some = listed([*shown[:MOST_LISTED], *["..."] * (len(shown) > MOST_LISTED)], " / ")
    if found:
        raise QueryError(Message("Which one? Type {choices}", choices=some))
    message = Message(
        "{typed} cannot be played now. Type {choices}, or help.", typed=quote(line), choices=some
    )
    raise QueryError(message)
