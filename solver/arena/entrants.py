"""Who plays: a built-in bot or a user's own, in a form that can be sent to another process or machine."""

from __future__ import annotations

import os
import pickle
import sys
import traceback
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from calcula.board import checks
from calcula.board.errors import BotError, CalculaError
from calcula.board.messages import Message, printable, quote
from calcula.board.notation import files
from calcula.solver.bots.players import Bot, make_bot
from calcula.solver.bots.registry import BOTS

_MAX_SOURCE = 16 << 20


@dataclass(frozen=True)
class Entrant:
    """A built-in bot. Every game gets a new bot, so that none depends on the games played before it."""

    name: str
    nodes: int | None

    def make(self) -> Bot:
        return make_bot(self.name, nodes=self.nodes)

    def fingerprint(self) -> str | None:
        """Changes when the bot is edited, so that its old results are not mixed with its new ones."""
        return None


@dataclass(frozen=True)
class _FromFile(Entrant):
    """Carries its source, so that a cluster's workers need no copy of the file."""

    path: str
    source: bytes

    def make(self) -> Bot:
        return _instance(_run_file(self.path, self.source), self.name)

    def fingerprint(self) -> str:
        return _digest(self.source)


@dataclass(frozen=True)
class _FromModule(Entrant):
    folder: str

    def make(self) -> Bot:
        return _instance(self._module(), self.name)

    def fingerprint(self) -> str:
        return _digest(_source_of(self._module()))

    def _module(self) -> ModuleType:
        _look_in(self.folder)
        home, _, _ = self.name.rpartition(":")
        return import_module(home)


@dataclass(frozen=True)
class _FromObject(Entrant):
    pickled: bytes

    def make(self) -> Bot:
        return _as_bot(pickle.loads(self.pickled), self.name)

    def fingerprint(self) -> str:
        return _digest(self.pickled + _source_of(sys.modules.get(type(self.make()).__module__)))


def enter(bot: object, nodes: int | None) -> Entrant:
    """The entrant for a bot or its name. It is made once here, so that a fault shows before any game."""
    name = bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
    try:
        entrant = _named(bot, nodes) if isinstance(bot, str) else _FromObject(name, None, pickle.dumps(bot))
        entrant.make()
    except CalculaError:
        raise
    except (Exception, SystemExit) as error:
        message = Message(
            "the bot {name} cannot be loaded: {cause}", name=printable(name), cause=described(error)
        )
        raise BotError(message, field="bot") from error
    return entrant


def described(error: BaseException) -> str:
    """An exception of a bot's, with the last line of the bot's own that it came through."""
    text = printable(f"{type(error).__name__}: {error}".removesuffix(": "))
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        package, _, _ = str(frame.f_globals.get("__name__")).partition(".")
        if package != "calcula" and package not in sys.stdlib_module_names:
            file = printable(frame.f_code.co_filename)
            return Message("{cause} ({file}, line {line})", cause=text, file=file, line=line)
    return text


def _named(name: str, nodes: int | None) -> Entrant:
    if name in BOTS:
        return Entrant(name, nodes)
    home, _, attribute = name.rpartition(":")
    if not (home and attribute.isidentifier()):
        message = Message(
            "there is no bot {name}: {advice} (or give your own as FILE.py:Name or module:Name)",
            name=quote(name),
            advice=checks.advice(name, BOTS),
        )
        raise BotError(message, field="bot")
    if home.endswith(".py") or os.sep in home:
        return _FromFile(name, None, os.path.abspath(home), files.read_file(home, _MAX_SOURCE))
    return _FromModule(name, None, os.getcwd())


@lru_cache(maxsize=16)
def _run_file(path: str, source: bytes) -> ModuleType:
    _look_in(os.path.dirname(path))
    module = ModuleType(f"calcula_entrant_{_digest(source)}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # Dataclasses and pickle look a class's module up there.
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def _look_in(folder: str) -> None:
    """Lets a bot import its neighbours, as a script can."""
    if folder not in sys.path:
        sys.path.append(folder)


def _instance(module: ModuleType, name: str) -> Bot:
    home, _, attribute = name.rpartition(":")
    if not hasattr(module, attribute):
        raise BotError(Message("{home} defines no {name}", home=printable(home), name=attribute), field="bot")
    return _as_bot(getattr(module, attribute), name)


def _as_bot(found: Any, name: str) -> Bot:
    """From a class or a function that makes bots, or from a bot."""
    makes_bots = isinstance(found, type) or (callable(found) and not hasattr(found, "choose"))
    bot: Bot = found() if makes_bots else deepcopy(found)
    if not callable(getattr(bot, "choose", None)):
        message = Message("{name} is not a bot: it has no method choose(view, seed)", name=printable(name))
        raise BotError(message, field="bot")
    return bot


def _source_of(module: ModuleType | None) -> bytes:
    path = getattr(module, "__file__", None)
    return Path(path).read_bytes() if path and os.path.isfile(path) else b""


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
