"""The table of games and questions, and how a name is found in it."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from typing import Any, TypeVar

from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.messages import Message, quote
from calcula.solver.dingo import battle, blackjack, countdown, cuckoo, memory, mistigri, pharaoh, poker, rummy
from calcula.solver.dingo.spec import CardGame, Question

T = TypeVar("T", CardGame, Question)

_FAMILIES = (mistigri, memory, blackjack, battle, rummy, poker, countdown, pharaoh, cuckoo)
TABLE: dict[str, CardGame] = {game.name: game for family in _FAMILIES for game in family.GAMES}
GAMES = tuple(TABLE)


def _folded(name: str) -> str:
    """Without case, accents or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:60].lower())))


def _find(name: object, field: str, entries: Mapping[str, T]) -> T:
    if not isinstance(name, str):
        raise checks.wrong(name, field, Message("one of {choices}", choices=", ".join(entries)))
    for entry in entries.values():
        if _folded(name) in map(_folded, entry.names):
            return entry
    advice = checks.advice(name, entries)
    if field == "game":
        message = Message("there is no card game {name}: {advice}", name=quote(name), advice=advice)
    else:
        message = Message("this game has no question {name}: {advice}", name=quote(name), advice=advice)
    raise QueryError(message, field=field)


def find_game(name: object) -> CardGame:
    return _find(name, "game", TABLE)


def find_question(game: CardGame, name: object) -> Question:
    return _find(name, "question", {question.name: question for question in game.questions})


def describe(game: str, lang: str = "en") -> dict[str, Any]:
    """A game's rules, options and questions, with all that a front-end needs to offer them."""
    spec = find_game(game)
    return {
        "name": spec.name,
        "french": spec.french[0],
        "summary": spec.summary.render(lang),
        "rules": spec.rules.render(lang),
        "options": [option.to_dict(lang) for option in spec.options],
        "questions": [
            {
                "name": question.name,
                "french": question.french,
                "summary": question.summary.render(lang),
                "kinds": list(question.kinds),
                "given": [field.to_dict(lang) for field in question.givens],
            }
            for question in spec.questions
        ],
        "view": [field.to_dict(lang) for field in spec.seating.fields],
    }
