"""The list of the games, and each game's page."""

from __future__ import annotations

import json
import shutil
import textwrap
from collections.abc import Iterator, Sequence

from calcula.board.messages import Message
from calcula.cli.terminal import StyledLine
from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.spec import CardGame, Question

_WIDEST = 100


def field_help(field: InputField) -> Message:
    if field.required:
        return Message("{help} Required.", help=field.help)
    text = field.help
    if field.type == "integer" and field.high < 100:
        text = Message("{help} From {low} to {high}.", help=text, low=field.low, high=field.high)
    if field.default is None or field.default is False or field.default == ():
        return text
    return Message("{help} Default: {value}.", help=text, value=json.dumps(field.default).strip('"'))


def example(game: CardGame, question: Question) -> str:
    return f"calcula dingo {game.name} {question.name} {question.example}".rstrip()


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
        (example(TABLE["rummy"], TABLE["rummy"].questions[0]), "cyan"),
    ]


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
    )
    yield from ([], [(Message("Variants"), "bold")])
    yield from _entries(
        [
            (f"--{field.name.replace('_', '-')} {'|'.join(field.choices)}", field_help(field).render(lang))
            for field in game.options
        ]
    )
    yield from ([], [(Message("Example"), "bold")])
    yield ["  ", (example(game, game.questions[0]), "cyan")]
    yield []
    yield [Message("Add --help after a question for its flags.")]
