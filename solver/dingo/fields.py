"""The options of a game and the givens of a question: how each is declared, and how it is read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from calcula.board import checks
from calcula.board.errors import CalculaError, QueryError, RulesError
from calcula.board.messages import Message, Plural, Term, quote
from calcula.board.words import fold
from calcula.solver.dingo.cards import Card, Cards, deck_text
from calcula.solver.dingo.french import named, spelt

Type: TypeAlias = Literal[
    "integer", "number", "flag", "choice", "seat", "counts", "card", "cards", "row", "hands", "piles"
]

_MOST_ITEMS = 100
_LONGEST_TEXT = 400
_CHARACTERS = {"MISTIGRI": "M", "ZIZANIE": "Z", "SUPERMAT": "S", "CALCULINE": "C"}


@dataclass(frozen=True, slots=True)
class InputField:
    """An option of a game, or a given of a question.

    `low` and `high` bound a number, or each of some counts. A default of None is worked out from the
    other fields.
    """

    name: str
    type: Type
    help: Message
    default: Any = None
    low: Any = 0
    high: Any = 0
    choices: tuple[str, ...] = ()
    required: bool = False
    per_seat: bool = False  # It has one item for each player, and so tells their number.
    repeats: bool = False  # Its cards may also be in another field.
    costly: bool = (
        False  # Stating it may make a hint slow, so a service then runs the hint in a child process.
    )

    def to_dict(self, lang: str) -> dict[str, Any]:
        bounds = {"low": self.low, "high": self.high} if self.high else {}
        labels = [spelt(choice).render(lang) for choice in self.choices]
        choices = {"choices": list(self.choices), "labels": labels} if self.choices else {}
        facts = {
            "name": self.name,
            "french": named(self.name).render("fr"),
            "type": self.type,
            "required": self.required,
            "default": self.default,
            "per_seat": self.per_seat,
            "repeats": self.repeats,
        }
        return facts | bounds | choices | {"help": self.help.render(lang)}


def bad_option(message: Message, field: str | None = None) -> CalculaError:
    return RulesError(message, field=_path("options", field))


def bad_given(message: Message, field: str | None = None) -> CalculaError:
    return QueryError(message, field=_path("given", field))


def missing(name: str) -> CalculaError:
    return bad_given(
        Message("this question needs {name} ({flag})", name=named(name), flag=flag_of(name)), name
    )


def flag_of(name: str, off: bool = False) -> Term:
    """On the command line. The French one is shown without its accents, which are optional."""
    english, french = name.replace("_", "-"), fold(named(name).render("fr")).replace("_", "-")
    return Term(f"--no-{english}", f"--sans-{french}") if off else Term(f"--{english}", f"--{french}")


def _path(part: str, field: str | None) -> str:
    return part if field in (None, part) else f"{part}.{field}"


def read(fields: Sequence[InputField], values: object, part: Literal["options", "given"]) -> dict[str, Any]:
    """Every field's value, of the right type. None counts as left out."""
    error = bad_option if part == "options" else bad_given
    if not fields and isinstance(values, Mapping) and values:
        raise error(Message("this question takes no given, but got {key}", key=quote(next(iter(values)))))
    values = _in_english(fields, values, error) if isinstance(values, Mapping) else values
    stated = checks.fields({} if values is None else values, part, [named(f.name) for f in fields], error)
    found = {}
    for field in fields:
        value = stated.get(field.name)
        if value is None and field.required:
            raise missing(field.name)
        found[field.name] = field.default if value is None else _value(field, value, error)
    return found


def _in_english(
    fields: Sequence[InputField], values: Mapping[Any, Any], error: checks.ErrorMaker
) -> dict[Any, Any]:
    english = {fold(named(field.name).render("fr")): field.name for field in fields}
    found: dict[Any, Any] = {}
    for key, value in values.items():
        name = english.get(fold(key), key) if isinstance(key, str) else key
        if value is not None and found.get(name) is not None:
            raise error(Message("{field} is given twice", field=named(name)), field=name)
        found[name] = found.get(name) if value is None else value
    return found


def _value(field: InputField, value: object, error: checks.ErrorMaker) -> Any:
    name = named(field.name)
    match field.type:
        case "integer":
            return checks.integer(value, name, field.low, field.high, error)
        case "seat":
            return value  # Its range is known only with the number of players.
        case "number":
            if isinstance(value, float) and field.low <= value <= field.high:
                return value
            expected = Message("a number between {low} and {high}", low=field.low, high=field.high)
            raise checks.wrong(value, name, expected, error)
        case "flag":
            return checks.flag(value, name, error)
        case "choice":
            return checks.choice(value, name, [*map(spelt, field.choices)], error)
        case "counts":
            counts = [_number(item) for item in _items(value, name, r"[,/\s]+")]
            return tuple(checks.integer(count, name, field.low, field.high, error) for count in counts)
        case "card":
            return _card(value, name)
        case "cards" | "row":
            return _cards(value, name, field.type == "row")
        case "hands" | "piles":
            groups = _text(value, name).split("/") if isinstance(value, str) else value
            groups = checks.items(groups, name, _MOST_ITEMS, error)
            groups = [[group] if isinstance(group, int) else group for group in groups]
            return tuple(_cards(group, name, field.type == "piles") for group in groups)


def _text(value: str, name: str) -> str:
    return checks.string(value, name, _LONGEST_TEXT, bad_given)


def _items(value: object, name: str, separator: str) -> Sequence[Any]:
    if isinstance(value, str):
        return [word for word in re.split(separator, _text(value, name)) if word]
    return checks.items(value, name, _MOST_ITEMS, bad_given)


def _number(value: object) -> object:
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value) else value


def _card(value: object, name: str) -> Card:
    value = _number(value)
    if isinstance(value, str):
        word = re.sub(r"[-_ ]", "", value[:20]).upper()
        if (letter := _CHARACTERS.get(word, word)) in _CHARACTERS.values():
            return letter
        message = Message(
            "{field}: {card} is not a card: write a number, or M, Z, S or C", field=name, card=quote(value)
        )
        raise bad_given(message, name)
    try:
        return checks.integer(value, name, -(10**9), 10**9)
    except QueryError:
        raise checks.wrong(value, name, Message("made of cards"), bad_given) from None


def _cards(value: object, name: str, unseen_too: bool) -> tuple[Card | None, ...]:
    """`3..6` stands for four cards. Where cards may be unseen, `x`, `?` or None is one, and `5x` is five."""
    cards: list[Card | None] = []
    for item in _items(value, name, r"[,\s]+"):
        word = item if isinstance(item, str) else ""
        if (span := re.fullmatch(r"([0-9]{1,2})(?:\.\.|-)([0-9]{1,2})", word)) and int(span[1]) < int(
            span[2]
        ):
            cards += range(int(span[1]), int(span[2]) + 1)
        elif unseen_too and (run := re.fullmatch("([0-9]{0,2})[xX?]", "x" if item is None else word)):
            cards += [None] * int(run[1] or 1)
        else:
            cards.append(_card(item, name))
    return tuple(cards)


def _cards_in(field: InputField, value: Any) -> Iterator[Card]:
    groups = {"card": [[value]], "cards": [value], "row": [value], "hands": value, "piles": value}
    return (card for group in groups.get(field.type, []) for card in group if card is not None)


def check_at_table(fields: Sequence[InputField], given: dict[str, Any], deck: Cards, players: int) -> None:
    """What every question requires: real seats, and cards of the deck that are in one place each."""
    placed: set[Card] = set()
    for field in fields:
        name, value = named(field.name), given[field.name]
        if value is None:
            continue
        if field.type == "seat":
            given[field.name] = checks.integer(value, name, 0, players - 1, bad_given)
        if field.per_seat and len(value) != players:
            message: Message = Plural(
                "{field} is for {count} player, but there are {players}",
                "{field} is for {count} players, but there are {players}",
                field=name,
                count=len(value),
                players=players,
            )
            raise bad_given(message, name)
        others = set() if field.repeats else placed
        for card in _cards_in(field, value):
            if card not in deck:
                message = Message(
                    "{field}: {card} is not in this game's deck ({deck})",
                    field=name,
                    card=card,
                    deck=deck_text(deck),
                )
                raise bad_given(message, name)
            if card in others:
                raise bad_given(
                    Message("{field}: the card {card} is given twice", field=name, card=card), name
                )
            others.add(card)
