"""The list of the games, and each game's page."""

from __future__ import annotations

import json
import shutil
import textwrap
from collections.abc import Iterator, Sequence

from calcula.board.messages import Message, Phrase, listed
from calcula.board.words import fold
from calcula.cli.terminal import StyledLine
from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.fields import InputField, flag_of
from calcula.solver.dingo.french import spelt
from calcula.solver.dingo.spec import CardGame, Question

_WIDEST = 100
PLAY = Message("Play in the terminal, against bots or other people.")


def field_help(field: InputField) -> Message:
    if field.required:
        return Message("{help} Required.", help=field.help)
    text = field.help
    if field.type == "seat":
        text = Message("{help} Seats count from 0.", help=text)
    if field.type == "integer" and field.high < 100:
        text = Message("{help} From {low} to {high}.", help=text, low=field.low, high=field.high)
    if field.default is None or field.default is False or field.default == ():
        return text
    return Message("{help} Default: {value}.", help=text, value=spelt(json.dumps(field.default).strip('"')))


def flags_in(lang: str, names: Sequence[str], arguments: Sequence[str]) -> list[str]:
    """The arguments, with the flags of these fields as one language spells them. Either may be typed."""
    flags = [flag_of(name, off) for name in names for off in (False, True)]
    spellings = {word: flag.render(lang) for flag in flags for word in (flag, flag.render("fr"))}
    parts = [argument.partition("=") for argument in arguments]
    return [spellings.get(fold(word), word) + equals + value for word, equals, value in parts]


def example(game: CardGame, question: Question, lang: str) -> str:
    names = [field.name for field in (*question.givens, *game.options)]
    flags = [spelt(word).render(lang) for word in flags_in(lang, names, question.example.split())]
    return " ".join(["calcula dingo", game.name, question.french if lang == "fr" else question.name, *flags])


def _width() -> int:
    return min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)


def _entries(entries: Sequence[tuple[str, str]]) -> Iterator[StyledLine]:
    """Names in one column, and texts wrapped in another."""
    margin = max(len(name) for name, _ in entries) + 2
    for name, text in entries:
        for index, line in enumerate(textwrap.wrap(text, max(_width() - margin - 2, 20))):
            yield ["  ", (("" if index else name).ljust(margin), "cyan"), line]


def game_list(lang: str) -> Iterator[StyledLine]:
    yield [(Message("The twelve CalculoDingo card games"), "bold")]
    yield from _entries(
        [
            (game.name, Message("{kind}: {note}", kind=game.french[0], note=game.summary).render(lang))
            for game in TABLE.values()
        ]
    )
    yield []
    yield [Message("A game's rules and questions:"), " ", ("calcula dingo rummy", "cyan")]
    yield [
        Message("What should I play?"),
        " ",
        (example(TABLE["rummy"], TABLE["rummy"].questions[0], lang), "cyan"),
    ]
    yield [Message("To play here:"), " ", ("calcula dingo rummy play", "cyan")]


def game_page(game: CardGame, lang: str) -> Iterator[StyledLine]:
    yield [(f"{game.name} ({game.french[0]})", "bold")]
    yield from ([line] for line in textwrap.wrap(game.rules.render(lang), _width()))
    yield from ([], [(Message("Questions"), "bold")])
    yield from _entries(
        [
            (
                f"{question.name}, {question.french}" if lang == "fr" else question.name,
                question.summary.render(lang),
            )
            for question in game.questions
        ]
        + [("play, jouer" if lang == "fr" else "play", PLAY.render(lang))]
    )
    yield from ([], [(Message("Variants"), "bold")])
    yield from _entries(
        [
            (
                Phrase(flag_of(field.name), " ", listed(map(spelt, field.choices), "|")).render(lang),
                field_help(field).render(lang),
            )
            for field in game.options
        ]
    )
    yield from ([], [(Message("Example"), "bold")])
    yield ["  ", (example(game, game.questions[0], lang), "cyan")]
    yield []
    yield [Message("Add --help after a question for its flags.")]
