"""The command line: which command runs, in which language, and how its errors are reported.

A command is a function that Typer reads the arguments of. It takes `lang` and returns its exit status.
"""

import functools
import gc
import io
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer import Option

import calcula
from calcula.board import checks
from calcula.board.errors import CalculaError, InvalidPositionError, RefusalError
from calcula.board.messages import LANGUAGES, Message, printable, quote
from calcula.cli import flags, terminal, usage
from calcula.cli.help_page import help_option
from calcula.cli.options import BAD_INPUT, DONE, INTERRUPTED, INVALID, LANGUAGE_HELP

_COMMAND = Message("COMMAND")
_SUMMARY = Message("Find, rank and verify moves of Calcula, the crossword of sums.")

# Each command's module, which is imported only when that command is run, and its summary.
_COMMANDS = {
    "best": ("positions", Message("Show the highest-scoring moves, and explain the best.")),
    "hint": ("positions", Message("Give the best move away, one step at a time.")),
    "moves": ("positions", Message("List or count every legal move.")),
    "verify": ("positions", Message("Check a position, or settle an argument about a move.")),
    "endgame": ("endgame", Message("Prove who wins once the bag is empty, and by how much.")),
    "draft": ("draft", Message("Judge the tiles of a move that is being laid.")),
    "show": ("positions", Message("Draw a position.")),
    "play": ("games.commands", Message("Play a game in the terminal, against bots or people.")),
    "table": ("games.commands", Message("Keep the score of a real game, turn by turn.")),
    "score": ("games.commands", Message("Referee and total a score sheet.")),
    "review": ("games.review_command", Message("Compare each turn of games or score sheets with the best.")),
    "exercises": ("exercises", Message("Make a sheet of exercises to print, with its answers.")),
    "arena": ("games.commands", Message("Measure a bot against others, on the same deals.")),
    "dingo": ("dingo.commands", Message("Solve the twelve CalculoDingo card games.")),
    "engine": ("service", Message("Answer JSON queries, one a line, on standard input.")),
    "serve": ("service", Message("Serve the web page and the HTTP interface.")),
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


def _root(language: str) -> Callable[..., None]:
    """Declares the options that may come before the command."""
    language_help, version_help = (
        LANGUAGE_HELP.render(language),
        Message("Print the version.").render(language),
    )

    def root(
        context: typer.Context,
        lang: Annotated[str | None, Option(metavar="en|fr", help=language_help)] = None,
        version: Annotated[
            bool, Option("--version", callback=_print_version, is_eager=True, help=version_help)
        ] = False,
        help: bool = False,
    ) -> None:
        if context.invoked_subcommand is None:
            raise usage.missing(_COMMAND)

    root.__annotations__["help"] = help_option(language)
    return root


def _parser(wanted: str | None, lang: str) -> Any:
    app = typer.Typer(
        add_completion=False,
        context_settings=flags.SETTINGS,
        subcommand_metavar=f"{_COMMAND.render(lang)} [ARGUMENTS]...",
    )
    app.callback(help=_SUMMARY.render(lang), invoke_without_command=True)(_root(lang))
    # Typer takes milliseconds over each command's signature, so it is shown only the one that is wanted.
    if wanted in _COMMANDS:
        module, summary = _COMMANDS[wanted]
        function = flags.for_typer(_guarded(getattr(import_module(f"calcula.cli.{module}"), wanted)), lang)
        app.command(wanted, help=summary.render(lang), context_settings=flags.SETTINGS)(function)
    else:
        for name, (_, summary) in _COMMANDS.items():
            app.command(name, help=summary.render(lang))(_listed)
    return typer.main.get_command(app)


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
    if index >= len(arguments) or arguments[index].startswith("-"):
        return None
    if arguments[index] not in _COMMANDS:
        from difflib import get_close_matches

        similar = get_close_matches(arguments[index], _COMMANDS)
        raise usage.unknown(quote(arguments[index]), list(map(quote, similar)))
    return index


def _dispatch(arguments: Sequence[str], lang: str) -> int:
    index = _command_index(arguments)
    wanted = None if index is None else arguments[index]
    if index is not None and wanted == "dingo":  # It has commands of its own, and its own parser.
        checks.choice(lang, "--lang", LANGUAGES)
        return int(import_module(f"calcula.cli.{_COMMANDS[wanted][0]}").run(arguments[index + 1 :], lang))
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
        return _report(usage.from_typer(error, arguments), lang, "--json" in arguments)
    except CalculaError as error:
        return _report(error, lang, "--json" in arguments)
    except MemoryError:
        pass  # It is reported once its traceback has gone, and with it what filled the memory.
    from calcula.service.guard import out_of_memory

    return _report(out_of_memory(), lang, "--json" in arguments)


def _report(error: CalculaError, lang: str, as_json: bool) -> int:
    lines: list[terminal.StyledLine] = [[("calcula: ", "bold red"), error.message]]
    if isinstance(error, InvalidPositionError):
        from calcula.cli import screens

        lines = [
            [(Message("The position is invalid."), "bold red")],
            *screens.problems(error.problems),
            [Message("To play on all the same, add --lenient.")],
        ]
    terminal.write(lines, lang, sys.stderr)
    if as_json:
        terminal.print_json({"error": error.to_dict(lang)})
    return INVALID if isinstance(error, RefusalError) else BAD_INPUT


def _closed_pipe() -> int:
    """The reader has seen enough, as `head` does. Python's last flush must find somewhere to go."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return DONE


def _leave_out_unused_libraries() -> None:
    """Beautiful Soup only decodes files here. It does without these, which are slow to load."""
    unused: dict[str, Any] = dict.fromkeys(
        ("soupsieve", "chardet", "cchardet", "charset_normalizer", "lxml", "html5lib")
    )
    sys.modules.update(unused)  # A module that is None cannot be imported.
    warnings.filterwarnings("ignore", module="bs4.css")


def main() -> NoReturn:
    gc.freeze()  # What the imports made lives to the end; searching it for garbage takes milliseconds.
    if "arena" not in sys.argv:  # It runs users' own code, which may want them.
        _leave_out_unused_libraries()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # French must not fail on a stream that takes only ASCII.
        sys.stdout.reconfigure(errors="replace", write_through=False)
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        status = _closed_pipe()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:  # A full disk, for one.
        from calcula.board.vocabulary import cause_name

        cause = cause_name(error.strerror or str(error))
        place = f"{printable(str(error.filename))}: " if error.filename else ""
        terminal.write([["calcula: ", place, cause]], _language(sys.argv), sys.stderr)
        _closed_pipe()
        status = BAD_INPUT
    gc.freeze()  # Or the interpreter searches everything for garbage once more as it ends.
    sys.exit(status)
