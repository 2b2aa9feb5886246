"""The arguments of `calcula review`. It loads what it runs only when it is called."""

from typing import Annotated

from typer import Argument, Option

from calcula.board.messages import Message
from calcula.cli.flags import flag
from calcula.cli.options import AsJson, Lang, Nodes, Threads
from calcula.solver.bots.arguments import JUDGE, SEED, bot_name
from calcula.solver.search import THREADS
from calcula.solver.skills import SKILL

_JUDGE = bot_name(JUDGE.default)
_SKILL = SKILL._replace(
    help=Message("Compare with the best move of this skill: from 1, a child's sums, to 10.")
)


def review(
    games: Annotated[
        list[str],
        Argument(metavar="GAME", help=Message("Saved games or score sheets; - is standard input.")),
    ],
    skill: Annotated[int | None, flag(_SKILL)] = None,
    bot: Annotated[str, Option(metavar=JUDGE.kind.metavar, help=JUDGE.help)] = _JUDGE,
    nodes: Nodes = None,
    seconds: Annotated[float | None, Option(help=Message("The longest time to spend on one turn."))] = None,
    seed: Annotated[int, Option(help=SEED.help)] = SEED.default,
    threads: Threads = None,
    plot: Annotated[
        str | None, Option(metavar="PATH", help=Message("Also save a plot, as .svg, .png or .pdf."))
    ] = None,
    json: AsJson = False,
    lang: Lang = None,
) -> int:
    from calcula.cli.games.review import run

    budget = {"nodes": nodes, "seconds": seconds, "threads": THREADS.optional(threads)}
    return run(games, plot, json, str(lang), bot=bot, skill=skill, seed=seed, **budget)
