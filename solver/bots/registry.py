"""The built-in bots, each declared once, from the gentlest to the strongest.

The checks, the flags, the schema, `info`, the page's choices and the manual's table all follow from this
list. The command line reads it as it starts, so a bot's own code loads only when it plays.
"""

from typing import NamedTuple

from calcula.board.messages import Message


class BotEntry(NamedTuple):
    name: str
    title: Message  # What the web page calls it...
    about: Message  # ... and says of it.
    plays: str  # For the manual.
    advises: bool = False  # It can also rank actions.


ENTRIES = (
    BotEntry(
        "easy",
        Message("Beginner"),
        Message("Short, plain sums"),
        "One addition or subtraction up to 20, picked at random; a slightly harder one if there is none",
    ),
    BotEntry(
        "medium",
        Message("Apprentice"),
        Message("Knows the times tables"),
        "One operation up to 100, among the highest; up to 999 if there is none",
    ),
    BotEntry(
        "greedy",
        Message("Glutton"),
        Message("Always takes the top score"),
        "The first of `best_moves`, or a pass if that would lose points",
        advises=True,
    ),
    BotEntry(
        "equity",
        Message("Strategist"),
        Message("Keeps good tiles, gives little away"),
        "The most score, plus the worth of the tiles kept, less what the move opens",
        advises=True,
    ),
    BotEntry(
        "sim",
        Message("Champion"),
        Message("Plays your replies out beforehand"),
        "`equity`'s choice, unless playouts show a better one; the endgame once the bag is empty",
        advises=True,
    ),
)

BUILT_IN = {entry.name: entry for entry in ENTRIES}
BOTS = tuple(BUILT_IN)
ADVISERS = tuple([entry.name for entry in ENTRIES if entry.advises])
