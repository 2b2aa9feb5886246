"""`calcula dingo [GAME [QUESTION [FLAGS]]]`. Each question's flags are made from its declaration."""

from __future__ import annotations

import json
from collections.abc import Sequence
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.messages import Message, quote
from calcula.cli import terminal
from calcula.cli.dingo import screens
from calcula.cli.flags import SETTINGS, for_typer, keyword
from calcula.cli.help_page import placeholder
from calcula.cli.options import DONE, INTERRUPTED, Json, Lang, Seconds
from calcula.cli.progress import watched
from calcula.solver.dingo import ask
from calcula.solver.dingo.catalogue import find_game, find_question
from calcula.solver.dingo.common import SEED
from calcula.solver.dingo.fields import InputField, flag_of
from calcula.solver.dingo.french import spelt
from calcula.solver.dingo.spec import CardGame, Question

_TYPES: dict[str, Any] = {"integer": int, "seat": int, "number": float, "flag": bool}
_GROUPS = ("hands", "piles")  # Seats are parted by /, or each has its own flag.
_METAVARS = {"counts": "N,N", "card": "CARD", "cards": "CARDS", **dict.fromkeys(_GROUPS, "CARDS/CARDS")}
_HELP_FLAGS = ["-h", "--help"]

_DEAL = InputField("seed", "integer", Message("Fixes the deal; by default, it is random."), high=SEED.high)
_WHO = Message("In turn order: human, a Name, or a bot: random, easy or best. The default rival is easy.")
_Seats = Annotated[list[str] | None, typer.Argument(metavar="[PLAYER]...", help=_WHO)]
_FILES = {"save": Message("Keep the match in this file."), "resume": Message("Go on with a saved game.")}
# Seats count from 0. These say the same with a player's number, as the answers give it.
_FROM_ONE = {
    "seat": InputField("me", "integer", Message("Your player number."), low=1, high=6),
    "to_move": InputField(
        "whose_turn", "integer", Message("The number of the player to move."), low=1, high=6
    ),
}


def _flag(field: InputField, lang: str) -> Parameter:
    on, off = flag_of(field.name).render(lang), flag_of(field.name, off=True).render(lang)
    choices = "|".join([spelt(choice).render(lang) for choice in field.choices])
    option = typer.Option(
        f"{on}/{off}" if field.type == "flag" else on,
        metavar=choices or placeholder(_METAVARS.get(field.type, "N"), lang),
        help=screens.field_help(field),
        show_default=False,
    )
    kind = list[str] if field.type in _GROUPS else _TYPES.get(field.type, str)
    return keyword(field.name, Annotated[kind | None, option])


def _file_flag(name: str, about: Message, lang: str) -> Parameter:
    option = typer.Option(flag_of(name).render(lang), metavar="PATH", help=about)
    return keyword(name, Annotated[str | None, option])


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


def _parse(
    command: str, about: Message, example: str, own: list[Parameter], arguments: Sequence[str], lang: str
) -> dict[str, Any] | None:
    """Every flag's value, or None once the help has been printed."""

    def collect(**flags: Any) -> dict[str, Any]:
        return flags

    shared = [keyword("seconds", Seconds), keyword("json", Json, False), keyword("lang", Lang)]
    collect.__signature__ = Signature([*own, *shared])  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False)
    app.command(help=about.render(lang), epilog=example, context_settings=SETTINGS)(for_typer(collect, lang))
    parser: Any = typer.main.get_command(app)
    flags = parser.main(
        screens.flags_in(lang, [parameter.name for parameter in own], arguments),
        f"calcula dingo {command}",
        standalone_mode=False,
    )
    return flags if isinstance(flags, dict) else None


def _question(game: CardGame, question: Question, arguments: Sequence[str], lang: str) -> int:
    numbered = {field.name: _FROM_ONE[field.name] for field in question.givens if field.name in _FROM_ONE}
    own = [_flag(field, lang) for field in (*question.givens, *numbered.values(), *game.options)]
    command, example = f"{game.name} {question.name}", screens.example(game, question, lang)
    if (flags := _parse(command, question.summary, example, own, arguments, lang)) is None:
        return DONE
    for name, field in numbered.items():
        if (number := flags[field.name]) is not None:
            if flags[name] is not None:
                message = Message(
                    "give {one} or {other}, not both", one=flag_of(field.name), other=flag_of(name)
                )
                raise QueryError(message, code="bad-usage")
            flags[name] = checks.integer(number, flag_of(field.name), field.low, field.high) - 1
    return _answer(game, question, flags, lang)


def _play(game: CardGame, arguments: Sequence[str], lang: str) -> int:
    from calcula.cli.dingo import play

    own = [
        keyword("who", _Seats),
        *[_flag(field, lang) for field in (*game.options, _DEAL)],
        *[_file_flag(name, about, lang) for name, about in _FILES.items()],
    ]
    command = f"{game.name} play"
    flags = _parse(command, screens.PLAY, f"calcula dingo {command} human best", own, arguments, lang)
    return (
        DONE
        if flags is None
        else play.run(game, flags["who"] or (), _values(game.options, flags), flags, lang)
    )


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
        if words[1].lower() in ("play", "jouer"):
            return _play(game, others, lang)
        return _question(game, find_question(game, words[1]), others, lang)
    if strays := [flag for flag in others if flag not in ("--json", *_HELP_FLAGS)]:
        example = f"calcula dingo {game.name if game else 'rummy'} hint"
        message = Message(
            "name a game and a question before {flag}, as in {example}",
            flag=quote(strays[0]),
            example=example,
        )
        raise QueryError(message, code="bad-usage")
    if "--json" in others:
        from calcula.operations import perform

        terminal.print_json(perform({"op": "dingo_describe", "game": game and game.name, "lang": lang}))
    else:
        terminal.write(screens.game_page(game, lang) if game else screens.game_list(lang), lang)
    return DONE
