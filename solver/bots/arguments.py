"""The arguments that bots take. The command line reads them too, so this module loads no bot."""

from calcula.board import checks, fields
from calcula.board.checks import ErrorMaker
from calcula.board.errors import QueryError
from calcula.board.fields import Field, Kind
from calcula.board.game.bag import MAX_SEED
from calcula.board.messages import Message, Term, listed
from calcula.solver.bots.registry import ADVISERS, BOTS, BUILT_IN, find_bot

DEFAULT_NODES = 2_000_000
MAX_NODES = 10**13
MAX_CHOICES = 100


def bot_name(name: str) -> str:
    """A built-in bot's name as a sentence says it; any other name stays as it is."""
    return Term(name, BUILT_IN[name].french) if name in BUILT_IN else name


def bots_in_brief() -> Message:
    """Every bot's name, with the ladder as `level-1 ... level-10`."""
    first, *_, last = [bot_name(name) for name in BOTS if BUILT_IN[name].level]
    others = [bot_name(name) for name in BOTS if not BUILT_IN[name].level]
    return listed([*others, listed([first, last], " ... ")])


def _one_of(names: tuple[str, ...]) -> Kind:
    """These bots, by any name that `find_bot` knows."""
    words = fields.one_of(*map(bot_name, names))

    def check(value: object, field: str, error: ErrorMaker = QueryError) -> str:
        found = find_bot(value) if isinstance(value, str) else None
        return checks.choice(found if found in names else value, field, words.words, error)

    return words._replace(check=check)


BOT = Field("bot", _one_of(BOTS), "Who chooses the action.", "equity")
ADVISER = Field("bot", _one_of(ADVISERS), Message("Rank by this bot's judgement."), "sim")
JUDGE = ADVISER._replace(
    help=Message("Who judges: greedy goes by the score, the others by the chance of winning."),
    default="greedy",
)
CHOICES = Field("n", fields.integer(1, MAX_CHOICES), "How many actions.", 5)
ENDGAME_CHOICES = CHOICES._replace(help=Message("How many actions to rank."), default=1)
NODES = Field("nodes", fields.integer(1, MAX_NODES), Message("How much a bot may search for each move."))
SECONDS = Field(
    "seconds", fields.SECONDS, "The most time that it may take. Without `nodes`, `sim` thinks for all of it."
)
SEED = Field("seed", fields.integer(0, MAX_SEED), Message("Fixes the bot's random choices."), 0)
OBJECTIVE = Field(
    "objective",
    fields.one_of(Term("win", "victoire"), Term("margin", "écart")),
    Message("What the bot plays for. By default, to win if the totals of two or more players are known."),
)
