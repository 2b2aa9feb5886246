"""The arguments of the commands about whole games. Each loads what it runs only when it is called."""

from typing import Annotated

from typer import Argument, Option

from calcula.board.errors import QueryError
from calcula.board.messages import Message, listed
from calcula.board.rules import Rules
from calcula.cli.options import AsJson, Json, Lang, Nodes
from calcula.solver.bots.arguments import bot_name
from calcula.solver.bots.registry import BOTS, DEFAULT_RIVAL
from calcula.solver.skills import SKILL

GameRules = Annotated[
    list[str] | None, Option(metavar="OPTIONS", help=Message("The rules, as in 'cap=999 G'."))
]
HintSkill = Annotated[
    int | None,
    Option(help=Message("The skill of the hints, from 1 to 10; by default, one that suits the players.")),
]
LenientStart = Annotated[
    bool, Option("--lenient", help=Message("Accept a starting board that has mistakes."))
]
_BOT_NAMES = listed(map(bot_name, BOTS))
_ENTRANT = Message(
    "{bots}, FILE.py:Name or module:Name. With its own budget: 'sim seconds=0.1'. "
    "From another engine: 'sim @ COMMAND'.",
    bots=_BOT_NAMES,
)
_PLAYERS = Message(
    "In turn order: human, a Name, or one of {bots}. The default rival is {rival}.",
    bots=_BOT_NAMES,
    rival=bot_name(DEFAULT_RIVAL),
)


def play(
    players: Annotated[list[str] | None, Argument(metavar="[PLAYER]...", help=_PLAYERS)] = None,
    rules: GameRules = None,
    seed: Annotated[int | None, Option(help=Message("Fixes the draws; by default, they are random."))] = None,
    nodes: Nodes = None,
    save: Annotated[
        str | None, Option(metavar="PATH", help=Message("Keep the game in this file, not in game-N.json."))
    ] = None,
    resume: Annotated[str | None, Option(metavar="PATH", help=Message("Go on with a saved game."))] = None,
    skill: HintSkill = None,
    lang: Lang = None,
) -> int:
    from calcula.cli.games.play import run

    if resume is not None and (rules or seed is not None):
        raise QueryError(Message("a saved game has its own --rules and --seed"), field="resume")
    return run(players or (), _rules(rules), seed, nodes, save, resume, SKILL.optional(skill), str(lang))


def table(
    file: Annotated[
        str | None,
        Argument(
            metavar="FILE", help=Message("The score sheet to go on with or to start; by default, a new one.")
        ),
    ] = None,
    players: Annotated[
        list[str] | None,
        Option(
            metavar=Message("NAMES"),
            help=Message("In turn order, as in 'North, South'; by default, they are asked for."),
        ),
    ] = None,
    rules: GameRules = None,
    board: Annotated[
        str | None, Option(metavar="FILE", help=Message("Start from this position, not from an empty board."))
    ] = None,
    lenient: LenientStart = False,
    skill: HintSkill = None,
    lang: Lang = None,
) -> int:
    from calcula.cli.games.new_sheet import SheetFlags
    from calcula.cli.games.table import run

    flags = SheetFlags(players or (), " ".join(rules or ()), board, lenient)
    return run(file, flags, SKILL.optional(skill), str(lang))


def score(
    file: Annotated[
        str, Argument(metavar="FILE", help=Message("A score sheet or a saved game; - is standard input."))
    ],
    lenient: LenientStart = False,
    json: Json = False,
    lang: Lang = None,
) -> int:
    from calcula.cli.games.score import run

    return run(file, lenient, json, str(lang))


def arena(
    first: Annotated[str, Argument(metavar="BOT", help=_ENTRANT)],
    rivals: Annotated[
        list[str] | None,
        Argument(metavar="[RIVAL]...", help=Message("Up to five others; with none, it plays for its total.")),
    ] = None,
    games: Annotated[
        int, Option("--games", "-n", help=Message("How many games: each bot starts every deal once."))
    ] = 200,
    rules: GameRules = None,
    seed: Annotated[int, Option(help=Message("Fixes every deal, and every choice of the bots."))] = 0,
    nodes: Nodes = None,
    seconds: Annotated[float | None, Option(help=Message("How long a bot may think for each move."))] = None,
    threads: Annotated[int | None, Option(help=Message("How many threads a bot may use."))] = None,
    until_clear: Annotated[
        bool, Option("--until-clear", help=Message("Stop once the bot is clearly stronger or weaker."))
    ] = False,
    target: Annotated[
        float | None,
        Option(help=Message("Stop once its win rate is clearly above or below this one, such as 0.6.")),
    ] = None,
    out: Annotated[
        str | None, Option(metavar="PATH", help=Message("Keep the results in this file, or go on from it."))
    ] = None,
    keep: Annotated[bool, Option("--keep", help=Message("Also keep every turn in that file."))] = False,
    jobs: Annotated[
        int | None, Option("--jobs", "-j", help=Message("How many processes; by default, one for each core."))
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help=Message("Play on the Dask cluster at this address."))
    ] = None,
    json: AsJson = False,
    lang: Lang = None,
) -> int:
    from calcula.cli.games.arena import run
    from calcula.solver.arena import Length
    from calcula.solver.bots.turn import Budget

    if jobs is not None and scheduler is not None:
        raise QueryError(
            Message("--jobs is for local processes: a cluster has its own workers"), field="jobs"
        )
    bots, budget = [first, *(rivals or ())], Budget.read(nodes, seconds, None, threads)
    length = Length.read(len(bots), games, until_clear, target)
    return run(bots, length, _rules(rules), seed, budget, out, keep, jobs, scheduler, json, str(lang))


def _rules(options: list[str] | None) -> Rules:
    return Rules.parse(" ".join(options or ()))
