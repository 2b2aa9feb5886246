"""The built-in bots, each declared once.

The checks, the flags, the schema, `info`, the page's choices and the manual's table all follow from this
list. The command line reads it as it starts, so a bot's own code loads only when it plays.

To add a bot, write one function and give it an entry. The function is either an `Adviser` (adviser.py),
which ranks actions and plays its first, or a `Chooser` (players.py), which only plays.
"""

from functools import cache, partial
from importlib import import_module
from typing import Any, NamedTuple

from calcula.board.messages import LANGUAGES, Message
from calcula.solver.skills import EVERY_MOVE, SKILLS

SIM_FIELD = 20  # How many of the best actions `sim` races, unless more choices are asked for.


class BotEntry(NamedTuple):
    name: str
    french: str  # Another name for it.
    title: Message  # What the web page calls it...
    about: Message  # ... and says of it.
    plays: str  # For the manual.
    code: str  # Its function, as "module:name" in this folder.
    advises: bool = False  # It can also rank actions: its function is an `Adviser`.
    estimates: bool = True  # The values in its advice are a judgement, and not plain scores.
    field: int | None = None  # How many actions it compares, if asking for more would thin its search.
    skill: int = EVERY_MOVE  # The skill of the hints that suit someone who plays against it.
    shortcut: str | None = None  # A `Shortcut` (players.py), named as `code` is.
    level: int | None = None  # Its place on the ladder, which its function takes first.

    def load(self) -> Any:
        code = load_function(self.code)
        return code if self.level is None else partial(code, self.level)


@cache
def load_function(name: str) -> Any:
    module, _, function = name.partition(":")
    return getattr(import_module(f"{__package__}.{module}"), function)


def _level(number: int) -> BotEntry:
    return BotEntry(
        f"level-{number}",
        f"niveau-{number}",
        Message("Level {number}", number=number),
        SKILLS[number].adds,
        f"Moves of skill {number}, near a set score" if number < EVERY_MOVE else "The highest score",
        code="ladder:play",
        skill=number,
        level=number,
    )


# Programs may count on the places of the first five, which go from the gentlest to the strongest.
ENTRIES = (
    BotEntry(
        "easy",
        "facile",
        Message("Beginner"),
        Message("Short, plain operations"),
        "One addition or subtraction up to 20, picked at random; a slightly harder one if there is none",
        code="gentle:easy",
        skill=1,
    ),
    BotEntry(
        "medium",
        "moyen",
        Message("Apprentice"),
        Message("Knows the times tables"),
        "One operation up to 100, among the highest; up to 999 if there is none",
        code="gentle:medium",
        skill=4,
    ),
    BotEntry(
        "greedy",
        "glouton",
        Message("Glutton"),
        Message("Always takes the top score"),
        "The first of `best_moves`, or a pass if that would lose points",
        code="greedy:advise",
        advises=True,
        estimates=False,
        shortcut="greedy:top_move",
    ),
    BotEntry(
        "equity",
        "équité",
        Message("Strategist"),
        Message("Keeps good tiles, gives little away"),
        "The action most likely to win, by a learnt evaluation of the lead, the tiles and the board",
        code="equity:advise",
        advises=True,
    ),
    BotEntry(
        "sim",
        "simulation",
        Message("Champion"),
        Message("Plays your replies out beforehand"),
        "The action most likely to win once the replies are played out; the endgame by search",
        code="sim:advise",
        advises=True,
        field=SIM_FIELD,
    ),
    *map(_level, SKILLS),
    BotEntry(
        "companion",
        "compagnon",
        Message("Companion"),
        Message("Plays at your level, and keeps the game close"),
        "Sums like those on the board, for the score that keeps the game close",
        code="companion:play",
        skill=3,
    ),
)

BUILT_IN = {entry.name: entry for entry in ENTRIES}
BOTS = tuple(BUILT_IN)
ADVISERS = tuple([entry.name for entry in ENTRIES if entry.advises])
_LONGEST_NAME = 100
DEFAULT_RIVAL = "medium"  # Of a person who names none.


def find_bot(word: str) -> str | None:
    """The name of the bot that a word stands for: its name or its title, in any language and letter case."""
    if word in BUILT_IN:
        return word
    folded = _folded(word[:_LONGEST_NAME])
    for entry in ENTRIES:
        if folded in map(_folded, (entry.name, entry.french, *map(entry.title.render, LANGUAGES))):
            return entry.name
    return None


def _folded(word: str) -> str:
    """Without letter case, accents, spaces or hyphens."""
    from unicodedata import normalize

    return "".join(filter(str.isalnum, normalize("NFKD", word.casefold())))
