"""Reads the way a bot is entered, as in `sim seconds=0.1 threads=2` or `sim nodes=5000 @ ./engine`."""

from __future__ import annotations

import re
import shlex
from typing import Any, NamedTuple

from calcula.board import checks
from calcula.board.errors import BotError
from calcula.board.fields import Field
from calcula.board.messages import Message, printable, quote
from calcula.board.spelling import read_number
from calcula.board.words import fold
from calcula.solver.bots.arguments import NODES, SECONDS
from calcula.solver.bots.registry import find_bot
from calcula.solver.bots.turn import Budget
from calcula.solver.search import THREADS

_LONGEST = 10_000
_SETTINGS: dict[str, Field] = {
    field.name: field for field in (NODES, SECONDS, THREADS, SECONDS._replace(name="timeout"))
}
_FRENCH = {"noeuds": "nodes", "nœuds": "nodes", "secondes": "seconds", "fils": "threads", "delai": "timeout"}


class Terms(NamedTuple):
    """A bot's name, its own settings, and the command of the engine that plays it, if one does."""

    bot: str
    settings: dict[str, Any]
    command: tuple[str, ...] = ()

    @staticmethod
    def parse(text: str) -> Terms:
        head, at, tail = f"{checks.string(text, 'bot', _LONGEST, BotError)} ".partition(" @ ")
        if not at and re.fullmatch(r".*:\w+", text):  # A file's path may hold spaces and = signs.
            return Terms(text, {})
        words = head.strip().split(" ")
        settings: dict[str, Any] = {}
        while len(words) > 1 and ("=" in words[-1] or not words[-1]):
            if word := words.pop():
                name, value = _setting(word)
                settings.setdefault(name, value)
        bot = " ".join(words)
        if at:
            return Terms(bot, settings, _command(tail))
        if "timeout" in settings:
            raise BotError(Message("only an engine takes a timeout, as in 'sim @ COMMAND'"), field="bot")
        if settings and ":" in bot:
            message = Message("{name} takes no budget: a bot of your own sets its own", name=printable(bot))
            raise BotError(message, field="bot")
        return Terms(bot if ":" in bot else find_bot(bot) or bot, settings)

    def budget(self, shared: Budget) -> Budget:
        """A bot's own nodes or seconds replace both of the shared ones."""
        own = self.settings.get
        if own("nodes") or own("seconds"):
            shared = shared._replace(nodes=own("nodes"), seconds=own("seconds"))
        return shared._replace(threads=own("threads", shared.threads))

    def __str__(self) -> str:
        """One spelling for all that mean the same. A timeout changes no game, so it is left out."""
        names = [name for name in _SETTINGS if name in self.settings and name != "timeout"]
        engine = ["@", shlex.join(self.command)] if self.command else []
        return " ".join([self.bot, *[f"{name}={self.settings[name]}" for name in names], *engine])


def _setting(word: str) -> tuple[str, Any]:
    name, _, written = word.partition("=")
    if (field := _SETTINGS.get(_FRENCH.get(fold(name), name))) is None:
        advice = checks.advice(name, _SETTINGS)
        message = Message("a bot has no setting {name}: {advice}", name=quote(name), advice=advice)
        raise BotError(message, field="bot")
    number = read_number(written, whole=field.kind is not SECONDS.kind)
    if number is not None and number % 1 == 0:
        number = int(number)
    return field.name, field.check(written if number is None else number)


def _command(text: str) -> tuple[str, ...]:
    try:
        if words := shlex.split(text):
            return tuple(words)
    except ValueError:  # A quotation is left open.
        pass
    raise checks.wrong(
        text.strip(), "bot", Message("a command after the @, with its quotes closed"), BotError
    )
