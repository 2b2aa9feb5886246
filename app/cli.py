"""The command line: its arguments, its help and its exit statuses."""

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NoReturn

import typer
from typer import Argument, Option

import calcula
from calcula import screens, terminal
from calcula.board import checks
from calcula.board.errors import CalculaError, InvalidPositionError, QueryError, RefusalError
from calcula.board.messages import LANGUAGES, Message
from calcula.commands import BAD_INPUT, DONE, INVALID, Command

INTERRUPTED = 130

File = Annotated[
    str, Argument(metavar="FILE", help=Message("The position, as text or JSON; - is standard input."))
]
Rack = Annotated[str | None, Option(metavar="TILES", help=Message("Replace the file's rack; ? is a joker."))]
MoreRules = Annotated[
    list[str] | None, Option(metavar="OPTIONS", help=Message("Add to the file's rules, as in 'cap=999 G'."))
]
Json = Annotated[bool, Option("--json", help=Message("Print the engine's reply as JSON, and nothing else."))]
Lang = Annotated[str | None, Option(metavar="en|fr", help=Message("The language; by default, the locale's."))]
Lenient = Annotated[bool, Option("--lenient", help=Message("Treat old mistakes on the board as warnings."))]
Svg = Annotated[str | None, Option(metavar="PATH", help=Message("Also save a picture."))]
Seconds = Annotated[float | None, Option(help=Message("Stop after this long, with what was found."))]
Threads = Annotated[int | None, Option(help=Message("Search on this many threads."))]
Swaps = Annotated[
    bool, Option("--swaps/--no-swaps", help=Message("Take jokers from the board where it pays."))
]
MoveText = Annotated[
    str | None, Option("--move", metavar="MOVE", help=Message("A move, as in 'C1 down 1x9=9'."))
]

Through = Annotated[str | None, Option(metavar="SQUARE", help=Message("Only lines through this square."))]
Direction = Annotated[str | None, Option(metavar="WORD", help=Message("Only lines in this direction."))]
MinScore = Annotated[int | None, Option(help=Message("Only moves that score at least this."))]
MaxScore = Annotated[int | None, Option(help=Message("Only moves that score at most this."))]
MinDigits = Annotated[int | None, Option(help=Message("Only moves that lay at least this many digits."))]
MaxDigits = Annotated[int | None, Option(help=Message("Only moves that lay at most this many digits."))]
Distinct = Annotated[
    str | None,
    Option(metavar="score|leave", help=Message("Only the best move for each score, or each leave.")),
]


def best(
    file: File,
    n: Annotated[int, Option("-n", "--n", "--top", help=Message("How many moves to rank."))] = 5,
    rack: Rack = None,
    rules: MoreRules = None,
    swaps: Swaps = True,
    seconds: Seconds = None,
    threads: Threads = None,
    through: Through = None,
    direction: Direction = None,
    min_score: MinScore = None,
    max_score: MaxScore = None,
    min_digits: MinDigits = None,
    max_digits: MaxDigits = None,
    distinct: Distinct = None,
    lenient: Lenient = False,
    svg: Svg = None,
    json: Json = False,
    lang: Lang = None,
) -> int:
    return _run(Command.best, locals())


def hint(
    file: File,
    level: Annotated[
        int, Option("--level", "-l", help=Message("1 the score, 2 where, 3 the pattern, 4 the move."))
    ] = 1,
    rack: Rack = None,
    rules: MoreRules = None,
    swaps: Swaps = True,
    seconds: Seconds = None,
    threads: Threads = None,
    through: Through = None,
    direction: Direction = None,
    min_score: MinScore = None,
    max_score: MaxScore = None,
    min_digits: MinDigits = None,
    max_digits: MaxDigits = None,
    distinct: Distinct = None,
    lenient: Lenient = False,
    svg: Svg = None,
    json: Json = False,
    lang: Lang = None,
) -> int:
    return _run(Command.hint, locals())


def moves(
    file: File,
    count: Annotated[bool, Option("--count", help=Message("Print only how many there are."))] = False,
    limit: Annotated[int | None, Option(help=Message("Stop after this many moves."))] = None,
    cursor: Annotated[str | None, Option(help=Message("Go on from where a listing stopped."))] = None,
    rack: Rack = None,
    rules: MoreRules = None,
    seconds: Seconds = None,
    threads: Annotated[int | None, Option(help=Message("Count on this many threads."))] = None,
    through: Through = None,
    direction: Direction = None,
    min_score: MinScore = None,
    max_score: MaxScore = None,
    min_digits: MinDigits = None,
    max_digits: MaxDigits = None,
    distinct: Distinct = None,
    lenient: Lenient = False,
    json: Json = False,
    lang: Lang = None,
) -> int:
    if count and (limit is not None or cursor is not None):
        raise QueryError(Message("--count takes neither --limit nor --cursor"), field="count")
    if threads is not None and not count:
        raise QueryError(Message("a listing runs on one thread: --threads needs --count"), field="threads")
    return _run(Command.moves, locals())


def verify(
    file: File,
    move: MoveText = None,
    rack: Rack = None,
    rules: MoreRules = None,
    lenient: Lenient = False,
    svg: Svg = None,
    json: Json = False,
    lang: Lang = None,
) -> int:
    return _run(Command.verify, locals())


def show(
    file: File,
    move: MoveText = None,
    rack: Rack = None,
    rules: MoreRules = None,
    lenient: Lenient = False,
    svg: Svg = None,
    json: Json = False,
    lang: Lang = None,
) -> int:
    return _run(Command.show, locals())


_SUMMARY = Message("Find, rank and verify moves of Calcula, the crossword of sums.")
_COMMANDS: dict[str, tuple[Callable[..., int], Message]] = {
    "best": (best, Message("Show the highest-scoring moves, and explain the best.")),
    "hint": (hint, Message("Give the best move away, one step at a time.")),
    "moves": (moves, Message("List or count every legal move.")),
    "verify": (verify, Message("Check a position, or settle an argument about a move.")),
    "show": (show, Message("Draw a position.")),
}


def _run(action: Callable[[Command], int], arguments: dict[str, Any]) -> int:
    checks.choice(arguments["lang"], "--lang", LANGUAGES)
    try:
        return action(Command(**arguments))
    except BrokenPipeError:  # Caught here, because Typer would exit with the status of an invalid position.
        return _closed_pipe()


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


def _parser(arguments: Sequence[str], lang: str) -> Any:
    app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
    app.callback(help=_SUMMARY.render(lang))(_root)
    # Typer takes milliseconds over each command's signature, so it is shown only the one that is wanted.
    for name in arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS:
        function, summary = _COMMANDS[name]
        app.command(name, help=summary.render(lang))(function)
    group: Any = typer.main.get_command(app)
    if lang == "fr":
        from calcula.board.french import FRENCH

        for command in (group, *group.commands.values()):
            for parameter in command.params:
                parameter.help = FRENCH.get(parameter.help, parameter.help)
    return group


def _language(arguments: Sequence[str]) -> str:
    """Found before the arguments are parsed, since the help and the errors of parsing need it."""
    lang = terminal.locale_language()
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=True):
        if argument.partition("=")[0] == "--lang":
            lang = argument.partition("=")[2] or following
    return lang


def run(arguments: Sequence[str]) -> int:
    """Run the command line on some arguments, and return its exit status."""
    if not arguments:
        run(["--help"])
        return BAD_INPUT
    lang = _language(arguments)
    try:
        status = _parser(arguments, lang).main(
            arguments,
            "calcula",
            standalone_mode=False,
            default_map={name: {"lang": lang} for name in _COMMANDS},
        )
    except typer.TyperException as error:
        from calcula.usage import usage_error

        return _report(usage_error(error.format_message()), lang, "--json" in arguments)
    except CalculaError as error:
        return _report(error, lang, "--json" in arguments)
    return int(status or DONE)


def _report(error: CalculaError, lang: str, as_json: bool) -> int:
    lines: list[terminal.Line] = [[("calcula: ", "bold red"), error.message]]
    if isinstance(error, InvalidPositionError):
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
