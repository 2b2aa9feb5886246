"""The arguments that bots take. The command line reads them too, so this module loads no bot."""

from calcula.board import fields
from calcula.board.fields import Field
from calcula.board.game.bag import MAX_SEED
from calcula.board.messages import Message
from calcula.solver.bots.registry import ADVISERS, BOTS

DEFAULT_NODES = 2_000_000
MAX_NODES = 10**13
MAX_CHOICES = 100

BOT = Field("bot", fields.one_of(*BOTS), "From the gentlest to the strongest.", "equity")
ADVISER = Field("bot", fields.one_of(*ADVISERS), Message("Rank by this bot's judgement."), "sim")
JUDGE = ADVISER._replace(help=Message("Who judges; greedy goes by the score alone."), default="greedy")
CHOICES = Field("n", fields.integer(1, MAX_CHOICES), "How many actions.", 5)
NODES = Field("nodes", fields.integer(1, MAX_NODES), Message("How much a bot may search for each move."))
SECONDS = Field(
    "seconds", fields.SECONDS, "The most time that it may take. Without `nodes`, `sim` thinks for all of it."
)
SEED = Field("seed", fields.integer(0, MAX_SEED), Message("Fixes the bot's random choices."), 0)
