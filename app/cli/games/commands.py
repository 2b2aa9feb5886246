"""The arguments of the commands about whole games. Each loads what it runs only when it is called."""

from typing import Annotated

from typer import Argument, Option

from calcula.board.errors import QueryError
from calcula.board.messages import Message, listed
from calcula.board.rules import Rules
from calcula.cli.options import Lang, Nodes
from calcula.solver.bots.arguments import JUDGE, SEED, bot_name
from calcula.solver.bots.registry import BOTS, DEFAULT_RIVAL

GameRules = Annotated[
    list[str] | None, Option(metavar="OPTIONS", help=Message("The rules, as in 'cap=999 G'."))
]
AsJson = Annotated[bool, Option("--json", help=Message("Print the result as JSON, and nothing else."))]
_BOT_NAMES = listed(map(bot_name, BOTS))
_ENTRANT = Message("{bots}, FILE.py:Name or module:Name.", bots=_BOT_NAMES)
_JUDGE = bot_name(JUDGE.default)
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
    lang: Lang = None,
) -> int:
    from calcula.cli.games.play import run

    if resume is not None and (rules or seed is not None):
        raise QueryError(Message("a saved game has its own --rules and --seed"), field="resume")
    return run(players or (), _rules(rules), seed, nodes, save, resume, str(lang))


def review(
    game: Annotated[str, Argument(metavar="GAME", help=Message("A saved game; - is standard input."))],
    bot: Annotated[str, Option(metavar=JUDGE.kind.metavar, help=JUDGE.help)] = _JUDGE,
    nodes: Nodes = None,
    seconds: Annotated[float | None, Option(help=Message("The longest time to spend on one turn."))] = None,
    seed: Annotated[int, Option(help=SEED.help)] = SEED.default,
    plot: Annotated[
        str | None, Option(metavar="PATH", help=Message("Also save a plot, as .svg, .png or .pdf."))
    ] = None,
    json: AsJson = False,
    lang: Lang = None,
) -> int:
    from calcula.cli.games.review import run

    return run(game, bot, nodes, seconds, seed, plot, json, str(lang))


def arena(
    first: Annotated[str, Argument(metavar="BOT", help=_ENTRANT)],
    second: Annotated[str, Argument(metavar="RIVAL", help=Message("The bot that it is measured against."))],
    games: Annotated[int, Option("--games", "-n", help=Message("How many games: two for each deal."))] = 200,
    rules: GameRules = None,
    seed: Annotated[int, Option(help=Message("Fixes every deal, and every choice of the bots."))] = 0,
    nodes: Nodes = None,
    out: Annotated[
        str | None, Option(metavar="PATH", help=Message("Keep the results in this file, or go on from it."))
    ] = None,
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

    if jobs is not None and scheduler is not None:
        raise QueryError(
            Message("--jobs is for local processes: a cluster has its own workers"), field="jobs"
        )
    return run(first, second, games, _rules(rules), seed, nodes, out, jobs, scheduler, json, str(lang))


def _rules(options: list[str] | None) -> Rules:
    return Rules.parse(" ".join(options or ()))
