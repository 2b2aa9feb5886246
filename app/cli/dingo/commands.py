"""`calcula dingo [GAME [QUESTION [FLAGS]]]`. Each question's flags are made from its declaration."""

from __future__ import annotations

import json
from collections.abc import Sequence
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from calcula.board.errors import QueryError
from calcula.board.messages import Message, quote
from calcula.cli import terminal
from calcula.cli.dingo import screens
from calcula.cli.flags import SETTINGS, for_typer, keyword
from calcula.cli.options import DONE, INTERRUPTED, Json, Lang, Seconds
from calcula.cli.progress import watched
from calcula.solver.dingo import GAMES, ask, describe
from calcula.solver.dingo.catalogue import find_game, find_question
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.spec import CardGame, Question

_TYPES: dict[str, Any] = {"integer": int, "seat": int, "number": float, "flag": bool}
_GROUPS = ("hands", "piles")  # Seats are parted by /, or each has its own flag.
_METAVARS = {"counts": "N,N", "card": "CARD", "cards": "CARDS", **dict.fromkeys(_GROUPS, "CARDS/CARDS")}
_HELP_FLAGS = ["-h", "--help"]


def _flag(field: InputField) -> Parameter:
    word = field.name.replace("_", "-")
    option = typer.Option(
        f"--{word}/--no-{word}" if field.type == "flag" else f"--{word}",
        metavar="|".join(field.choices) or _METAVARS.get(field.type, "N"),
        help=screens.field_help(field),
        show_default=False,
    )
    kind = list[str] if field.type in _GROUPS else _TYPES.get(field.type, str)
    return keyword(field.name, Annotated[kind | None, option])


def _values(fields: Sequence[InputField], flags: dict[str, Any]) -> dict[str, Any]:
    return {
        field.name: "/".join(value) if field.type in _GROUPS else value
        for field in fields
        if (value := flags[field.name]) is not None
    }


def _answer(game: CardGame, question: Question, flags: dict[str, Any], lang: str) -> int:
    options, given = _values(game.options, flags), _values(question.givens, flags)
    with watched(lang) as control:
        answer = ask(game.name, question.name, options, given, seconds=flags["seconds"], control=control)
    if flags["json"]:
        print(json.dumps(answer.to_dict(lang)))
    else:
        terminal.write([[line] for line in answer._lines(lang)], lang)
    return INTERRUPTED if control.stopped and answer.kind == "undecided" else DONE


def _parse(game: CardGame, question: Question, arguments: Sequence[str], lang: str) -> dict[str, Any] | None:
    """Every flag's value, or None once the help has been printed."""

    def collect(**flags: Any) -> dict[str, Any]:
        return flags

    parameters = [_flag(field) for field in (*question.givens, *game.options)]
    parameters += [keyword("seconds", Seconds), keyword("json", Json, False), keyword("lang", Lang)]
    collect.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False)
    app.command(
        help=question.summary.render(lang),
        epilog=screens.example(game, question),
        context_settings=SETTINGS,
    )(for_typer(collect, lang))
    command: Any = typer.main.get_command(app)
    flags = command.main(list(arguments), f"calcula dingo {game.name} {question.name}", standalone_mode=False)
    return flags if isinstance(flags, dict) else None


def _split(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """The game and the question, as far as they are named, and the other arguments but the language."""
    words: list[str] = []
    flags: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        if argument.partition("=")[0] == "--lang":
            if "=" not in argument:
                next(rest, None)
        elif len(words) < 2 and not argument.startswith("-") and set(flags) <= {"--json", *_HELP_FLAGS}:
            words.append(argument)
        else:
            flags.append(argument)
    return words, flags


def run(arguments: Sequence[str], lang: str) -> int:
    words, others = _split(arguments)
    game = find_game(words[0]) if words else None
    if game is not None and len(words) == 2:
        question = find_question(game, words[1])
        flags = _parse(game, question, others, lang)
        return DONE if flags is None else _answer(game, question, flags, lang)
    if strays := [flag for flag in others if flag not in ("--json", *_HELP_FLAGS)]:
        example = f"calcula dingo {game.name if game else 'rummy'} hint"
        message = Message(
            "name a game and a question before {flag}, as in {example}",
            flag=quote(strays[0]),
            example=example,
        )
        raise QueryError(message, code="bad-usage")
    if "--json" in others:
        print(
            json.dumps(describe(game.name, lang) if game else {"games": [describe(g, lang) for g in GAMES]})
        )
    else:
        terminal.write(screens.game_page(game, lang) if game else screens.game_list(lang), lang)
    return DONE
