"""The arguments and exit statuses that the commands share."""

from typing import Annotated, Any

from typer import Argument, Option

from calcula.board.messages import Message, catalogue

DONE, INVALID, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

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
Nodes = Annotated[int | None, Option(help=Message("How much a bot may search for each move."))]
Swaps = Annotated[
    bool, Option("--swaps/--no-swaps", help=Message("Take jokers from the board where it pays."))
]
MoveText = Annotated[
    str | None, Option("--move", metavar="MOVE", help=Message("A move, as in 'C1 down 1x9=9'."))
]


def translate_help(command: Any, lang: str) -> None:
    """Typer keeps only the English of each argument's help."""
    if lang == "fr":
        for parameter in command.params:
            parameter.help = parameter.help and catalogue(lang).gettext(parameter.help)
