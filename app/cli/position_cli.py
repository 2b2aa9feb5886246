"""The arguments of the commands that ask about one position. `commands.py` says what each does."""

from typing import Annotated

from typer import Option

from calcula.board.errors import QueryError
from calcula.board.messages import Message
from calcula.cli.commands import Command
from calcula.cli.options import (
    File,
    Json,
    Lang,
    Lenient,
    MoreRules,
    MoveText,
    Nodes,
    Rack,
    Seconds,
    Svg,
    Swaps,
    Threads,
)
from calcula.operations import FILTERS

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

_NOT_FOR_BOTS = (*FILTERS, "threads", "no_swaps")


def best(
    file: File,
    n: Annotated[int, Option("-n", "--n", "--top", help=Message("How many moves to rank."))] = 5,
    bot: Annotated[
        str | None, Option(metavar="sim|equity|greedy", help=Message("Rank by this bot's judgement."))
    ] = None,
    nodes: Nodes = None,
    seed: Annotated[int | None, Option(help=Message("Fixes the bot's random choices."))] = None,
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
    arguments = dict(locals())
    if bot is None:
        if unused := [name for name in ("nodes", "seed") if arguments[name] is not None]:
            raise QueryError(Message("--{name} needs --bot", name=unused[0]), field=unused[0])
        return Command(**arguments).best()
    arguments["no_swaps"] = None if arguments.pop("swaps") else True
    if unused := [name for name in _NOT_FOR_BOTS if arguments[name] is not None]:
        message = Message(
            "a bot makes its own search: --bot takes no --{name}", name=unused[0].replace("_", "-")
        )
        raise QueryError(message, field=unused[0])
    return Command(**arguments).advise()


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
    return Command(**locals()).hint()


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
    return Command(**locals()).moves()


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
    return Command(**locals()).verify()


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
    return Command(**locals()).show()
