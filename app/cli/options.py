"""The arguments and exit statuses that the commands share."""

from typing import Annotated

from typer import Argument, Option

from calcula.board.messages import Message
from calcula.cli.flags import flag
from calcula.solver.bots.arguments import NODES
from calcula.solver.search import LENIENT, SWAPS, THREADS, TIME_LIMIT

DONE, INVALID, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

File = Annotated[
    str, Argument(metavar="FILE", help=Message("The position, as text or JSON; - is standard input."))
]
OtherRack = Annotated[
    str | None, Option(metavar="TILES", help=Message("Replace the file's rack; ? is a joker."))
]
MoreRules = Annotated[
    list[str] | None, Option(metavar="OPTIONS", help=Message("Add to the file's rules, as in 'cap=999 G'."))
]
Json = Annotated[bool, Option("--json", help=Message("Print the engine's reply as JSON, and nothing else."))]
LANGUAGE_HELP = Message("The language; by default, the locale's.")
Lang = Annotated[str | None, Option(metavar="en|fr", help=LANGUAGE_HELP)]
Lenient = Annotated[bool, flag(LENIENT, "--lenient")]
Svg = Annotated[str | None, Option(metavar="PATH", help=Message("Also save a picture."))]
Seconds = Annotated[float | None, flag(TIME_LIMIT)]
Threads = Annotated[int | None, flag(THREADS)]
Nodes = Annotated[int | None, flag(NODES)]
Swaps = Annotated[bool, flag(SWAPS, "--swaps/--no-swaps")]
MoveText = Annotated[
    str | None, Option("--move", metavar="MOVE", help=Message("A move, as in 'C1 down 1x9=9'."))
]
AsJson = Annotated[bool, Option("--json", help=Message("Print the result as JSON, and nothing else."))]
