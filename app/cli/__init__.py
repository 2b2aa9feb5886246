"""The command line: which command runs, in which language, and how its errors are reported.

A command is a function that Typer reads the arguments of. It takes `lang` and returns its exit status.
"""

import functools
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer import Option

import calcula
from calcula.board import checks
from calcula.board.errors import CalculaError, InvalidPositionError, RefusalError
from calcula.board.messages import LANGUAGES, Message
from calcula.cli import terminal
from calcula.cli.options import BAD_INPUT, DONE, INTERRUPTED, INVALID, Lang, translate_help

_SUMMARY = Message("Find, rank and verify moves of Calcula, the crossword of sums.")

# Each command's module, which is imported only when that command is run, and its summary.
_COMMANDS = {
    "best": ("cli.position_cli", Message("Show the highest-scoring moves, and explain the best.")),
    "hint": ("cli.position_cli", Message("Give the best move away, one step at a time.")),
    "moves": ("cli.position_cli", Message("List or count every legal move.")),
    "verify": ("cli.position_cli", Message("Check a position, or settle an argument about a move.")),
    "show": ("cli.position_cli", Message("Draw a position.")),
    "play": ("cli.games.commands", Message("Play a game in the terminal, against bots or people.")),
    "review": ("cli.games.commands", Message("Compare each turn of a saved game with the best.")),
    "arena": ("cli.games.commands", Message("Measure one bot against another, over paired games.")),
    "dingo": ("cli.dingo.commands", Message("Solve the twelve CalculoDingo card games.")),
    "engine": ("cli.service", Message("Answer JSON queries, one a line, on standard input.")),
    "serve": ("cli.service", Message("Serve the web page and the HTTP interface.")),
}


def _guarded(function: Callable[..., int]) -> Callable[..., int]:
    @functools.wraps(function)
    def command(**arguments: Any) -> int:
        checks.choice(arguments["lang"], "--lang", LANGUAGES)
        try:
            return function(**arguments)
        except BrokenPipeError:  # Left to Typer, it would exit with the status of an invalid position.
            return _closed_pipe()

    return command


def _listed() -> None:
    """Stands in the help for a command that is not loaded."""


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"calcula {calcula.__version__}")
        raise typer.Exit


def _root(
    lang: Lang = None,
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help=Message("Print the version."))
    ] = False,
) -> None:
    """Declares the options that may come before the command."""


def _parser(wanted: str | None, lang: str) -> Any:
    app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
    app.callback(help=_SUMMARY.render(lang))(_root)
    # Typer takes milliseconds over each command's signature, so it is shown only the one that is wanted.
    if wanted in _COMMANDS:
        module, summary = _COMMANDS[wanted]
        function = getattr(import_module(f"calcula.{module}"), wanted)
        app.command(wanted, help=summary.render(lang))(_guarded(function))
    else:
        for name, (_, summary) in _COMMANDS.items():
            app.command(name, help=summary.render(lang))(_listed)
    group: Any = typer.main.get_command(app)
    for command in (group, *group.commands.values()):
        translate_help(command, lang)
    return group


def _language(arguments: Sequence[str]) -> str:
    """Found before the arguments are parsed, since the help and the errors of parsing need it."""
    lang = terminal.locale_language()
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=True):
        if argument.partition("=")[0] == "--lang":
            lang = argument.partition("=")[2] or following
    return lang


def _command_index(arguments: Sequence[str]) -> int | None:
    """Where the command's name stands, unless an option before it ends the run, as `--help` does."""
    index = 0
    while index < len(arguments) and arguments[index].partition("=")[0] in ("--lang", "--"):
        index += 2 if arguments[index] == "--lang" else 1
    return index if index < len(arguments) and arguments[index] in _COMMANDS else None


def _dispatch(arguments: Sequence[str], lang: str) -> int:
    index = _command_index(arguments)
    wanted = None if index is None else arguments[index]
    if index is not None and wanted == "dingo":  # It has commands of its own, and its own parser.
        checks.choice(lang, "--lang", LANGUAGES)
        return int(import_module(f"calcula.{_COMMANDS[wanted][0]}").run(arguments[index + 1 :], lang))
    defaults = {name: {"lang": lang} for name in _COMMANDS}
    status = _parser(wanted, lang).main(arguments, "calcula", standalone_mode=False, default_map=defaults)
    return int(status or DONE)


def run(arguments: Sequence[str]) -> int:
    """Run the command line on some arguments, and return its exit status."""
    if not arguments:
        run(["--help"])
        return BAD_INPUT
    lang = _language(arguments)
    try:
        return _dispatch(arguments, lang)
    except typer.TyperException as error:
        from calcula.cli.usage import usage_error

        return _report(usage_error(error.format_message()), lang, "--json" in arguments)
    except CalculaError as error:
        return _report(error, lang, "--json" in arguments)


def _report(error: CalculaError, lang: str, as_json: bool) -> int:
    lines: list[terminal.Line] = [[("calcula: ", "bold red"), error.message]]
    if isinstance(error, InvalidPositionError):
        from calcula.cli import screens

        lines = [
            [(Message("The position is invalid."), "bold red")],
            *screens.problems(error.problems),
            [Message("To play on all the same, add --lenient.")],
        ]
    terminal.write(lines, lang, sys.stderr)
    if as_json:
        import json

        print(json.dumps({"error": error.to_dict(lang)}))
    return INVALID if isinstance(error, RefusalError) else BAD_INPUT


def _closed_pipe() -> int:
    """The reader has seen enough, as `head` does. Python's last flush must find somewhere to go."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return DONE


def main() -> NoReturn:
    gc.freeze()  # What the imports made lives to the end; searching it for garbage takes milliseconds.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            errors="replace", write_through=False
        )  # French, on a stream that is only ASCII.
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        status = _closed_pipe()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:  # A full disk, for one.
        print(f"calcula: {error}", file=sys.stderr)
        _closed_pipe()
        status = BAD_INPUT
    sys.exit(status)
