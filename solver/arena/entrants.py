"""Who plays: a built-in bot, an engine or a user's own bot, in a form that can be sent to another process."""

from __future__ import annotations

import os
import pickle
import sys
import traceback
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from hashlib import file_digest, sha256
from importlib import import_module
from shutil import which
from types import ModuleType
from typing import Any

from calcula.board import checks
from calcula.board.errors import BotError, CalculaError, ClusterError
from calcula.board.messages import Message, printable, quote
from calcula.board.move import ActionLike
from calcula.board.notation import files
from calcula.board.position import Position
from calcula.solver.arena import engines, sources
from calcula.solver.arena.sources import ModuleCopy
from calcula.solver.arena.terms import Terms
from calcula.solver.bots.arguments import bot_name
from calcula.solver.bots.players import Bot, make_bot
from calcula.solver.bots.registry import BOTS, BUILT_IN
from calcula.solver.bots.turn import Budget, Decision

_ENGINE_TIMEOUT = 60  # Seconds, beyond those of its budget.


@dataclass(frozen=True)
class Entrant:
    """Every game gets a new bot, so that none depends on the games played before it."""

    name: str

    def make(self) -> Bot:
        raise NotImplementedError

    def decide(self, bot: Bot, view: Position, seed: int) -> tuple[ActionLike, float | None]:
        """The action of a bot that it has made, and the chance of winning that the bot states, if any."""
        return bot.choose(view, seed), None

    def close(self) -> None:
        """Ends whatever it keeps running between games."""

    def at_work(self) -> AbstractContextManager[None]:
        """Surrounds every call of the bot's code."""
        return nullcontext()

    def fingerprint(self) -> str | None:
        """Changes when the bot is edited, so that its old results are not mixed with its new ones."""
        return None

    def packed(self, local: bool) -> Entrant:
        """The same entrant, fit to be sent to a local process or else to a cluster."""
        return self

    @property
    def needs_script(self) -> bool:
        """Whether another process must import the caller's script to make this bot."""
        return False


@dataclass(frozen=True)
class BuiltIn(Entrant):
    bot: str
    budget: Budget

    def make(self) -> Bot:
        BUILT_IN[self.bot].load()  # Or the time of its first move would include an import.
        nodes, seconds, _, threads = self.budget
        return make_bot(self.bot, nodes=nodes, seconds=seconds, threads=threads)

    def decide(self, bot: Bot, view: Position, seed: int) -> tuple[ActionLike, float | None]:
        entry = BUILT_IN[self.bot]
        if not (entry.advises and entry.estimates):
            return super().decide(bot, view, seed)
        [best] = entry.load()(Decision(view, self.budget), n=1, included=(), seed=seed).choices
        return best.action, best.win


@dataclass(frozen=True)
class _OfEngine(Entrant):
    """Each process starts the engine once, and keeps it for all its games."""

    terms: Terms
    budget: Budget
    opening: Position
    key: str
    identity: str = ""

    def make(self) -> Bot:
        if self.key not in engines.running:
            timeout = self.terms.settings.get("timeout", _ENGINE_TIMEOUT + (self.budget.seconds or 0))
            engines.running[self.key] = engines.EngineProcess(self.terms.command, timeout)
            # One turn off the clock lets it start up, and shows whether it knows the bot and the rules.
            self.choose(self.opening, 0)
        return self

    def choose(self, view: Position, seed: int) -> ActionLike:
        nodes, seconds, _, threads = self.budget
        limits = {"nodes": nodes, "seconds": seconds, "threads": threads > 1 and threads}
        fields = {"bot": self.terms.bot, "seed": seed} | {name: got for name, got in limits.items() if got}
        try:
            action: ActionLike = engines.running[self.key].action(view, fields)
        except BaseException:
            self.close()
            raise
        return action

    def close(self) -> None:
        engines.close(self.key)

    def fingerprint(self) -> str:
        return self.identity


@dataclass(frozen=True)
class Absent(Entrant):
    """A bot that can no longer be loaded. Its old results can still be read."""

    error: CalculaError

    def fingerprint(self) -> str:
        return "absent"


@dataclass(frozen=True)
class _WithCode(Entrant):
    """Carries its modules, so that a cluster's workers need no copy of them."""

    code: frozenset[ModuleCopy]

    def at_work(self) -> AbstractContextManager[None]:
        return sources.importer(self.code).active()


@dataclass(frozen=True)
class _FromModule(_WithCode):
    module: str

    def make(self) -> Bot:
        return _as_bot(_defined(import_module(self.module), self.name), self.name)

    def fingerprint(self) -> str:
        return _digest(_contents(self.code))


@dataclass(frozen=True)
class _Pickled(_WithCode):
    pickled: bytes
    with_script: bool

    def make(self) -> Bot:
        try:
            found = pickle.loads(self.pickled)
        except Exception as error:
            message = Message(
                "a worker cannot rebuild the bot {name}: {cause}",
                name=printable(self.name),
                cause=described(error),
            )
            raise ClusterError(message, code="bot-not-sent") from error
        return _as_bot(found, self.name)

    @property
    def needs_script(self) -> bool:
        return self.with_script


@dataclass(frozen=True)
class _FromObject(Entrant):
    bot: object
    code: frozenset[ModuleCopy]
    portrait: bytes

    def make(self) -> Bot:
        return _as_bot(self.bot, self.name)

    def fingerprint(self) -> str:
        return _digest(self.portrait + _contents(self.code))

    def packed(self, local: bool) -> Entrant:
        from calcula.solver.arena import pickling

        try:
            pickled = pickling.packed(self.bot)
        except Exception as error:
            # It may use a variable of its script's, such as a lock, that each process must make for itself.
            with suppress(Exception):
                if hasattr(sys.modules["__main__"], "__file__"):
                    return _Pickled(self.name, frozenset(), pickle.dumps(self.bot), with_script=True)
            message = Message(
                "the bot {name} cannot be sent to other processes: {cause}. "
                "Give it as FILE.py:Name, or play with one job",
                name=printable(self.name),
                cause=described(error),
            )
            raise BotError(message, code="bot-not-sent", field="bot") from error
        # Above its guard, a script may set up the modules that the bot uses. Their copy would not be set up.
        if local and sources.script_is_guarded():
            return _Pickled(self.name, frozenset(), pickled, with_script=True)
        return _Pickled(self.name, self.code, pickled, with_script=False)


def name_of(bot: object) -> str:
    return str(Terms.parse(bot)) if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def enter(bot: object, budget: Budget, opening: Position) -> Entrant:
    """The entrant for a bot or its name. It is made once here, so that a fault shows before any game."""
    name = name_of(bot)
    try:
        terms = Terms.parse(bot) if isinstance(bot, str) else None
        if terms and terms.command:
            return _from_engine(terms, terms.budget(budget), opening)
        entrant = _named(terms, terms.budget(budget)) if terms else _from_object(name, bot)
        with entrant.at_work():
            entrant.make()
    except CalculaError:
        raise
    except engines.EngineFault as fault:
        message = Message("the bot {name} {what}", name=printable(name), what=fault.what)
        raise BotError(message, field="bot") from None
    except (Exception, SystemExit) as error:
        message = Message(
            "the bot {name} cannot be loaded: {cause}", name=printable(name), cause=described(error)
        )
        raise BotError(message, field="bot") from error
    return entrant


def described(error: BaseException) -> str:
    """An exception of a bot's, with the last line of the bot's own that it came through."""
    text = type(error).__name__
    with suppress(Exception):  # Its __str__ is the bot's code too.
        text = f"{text}: {error}".removesuffix(": ")
    text = printable(text)
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        package, _, _ = str(frame.f_globals.get("__name__")).partition(".")
        if package not in ("calcula", "cloudpickle") and package not in sys.stdlib_module_names:
            file = printable(frame.f_code.co_filename)
            return Message("{cause} ({file}, line {line})", cause=text, file=file, line=line)
    return text


def _from_engine(terms: Terms, budget: Budget, opening: Position) -> Entrant:
    """It is known by the versions that it reports, and by the files that its command names."""
    entrant = _OfEngine(str(terms), terms, budget, opening, key=os.urandom(8).hex())
    try:
        entrant.make()
        marks = [engines.running[entrant.key].ask({"op": "info"}).get("versions")]
    finally:
        entrant.close()
    program, *arguments = terms.command
    for path in filter(os.path.isfile, [which(program) or program, *arguments]):
        with suppress(OSError), open(path, "rb") as stream:
            marks.append(file_digest(stream, sha256).hexdigest())
    return replace(entrant, identity=_digest(repr(marks).encode()))


def _named(terms: Terms, budget: Budget) -> Entrant:
    name = terms.bot
    if name in BOTS:
        return BuiltIn(str(terms), name, budget)
    home, _, attribute = name.rpartition(":")
    if not (home and attribute.isidentifier()):
        message = Message(
            "there is no bot {name}: {advice} (or give your own as FILE.py:Name or module:Name)",
            name=quote(name),
            advice=checks.advice(name, [*map(bot_name, BOTS)]),
        )
        raise BotError(message, field="bot")
    if home.endswith(".py") or os.sep in home:
        return _from_file(name, home)
    if home == "__main__":
        return _from_object(name, _defined(sys.modules[home], name))
    folder = sources.home_of(home)
    return _FromModule(name, frozenset(sources.gather(folder, [home]) if folder else ()), home)


def _from_file(name: str, path: str) -> Entrant:
    text = files.read_file(path, sources.MAX_SOURCE)
    folder, file = os.path.split(os.path.abspath(path))
    main = ModuleCopy(f"calcula_entrant_{_digest(text)}", folder, file, text)
    return _FromModule(name, frozenset({main, *sources.gather(folder, sources.imports(main))}), main.module)


def _from_object(name: str, bot: object) -> Entrant:
    from calcula.solver.arena import pickling

    bot = deepcopy(bot)
    portrait, modules = pickling.portrait(bot)
    code: set[ModuleCopy] = set()
    for module in modules:
        if (folder := sources.home_of(module)) and not sources.holds_libraries(folder):
            code |= sources.gather(folder, [module])
    return _FromObject(name, bot, frozenset(code), portrait)


def _defined(module: ModuleType, name: str) -> object:
    home, _, attribute = name.rpartition(":")
    if not hasattr(module, attribute):
        raise BotError(Message("{home} defines no {name}", home=printable(home), name=attribute), field="bot")
    return getattr(module, attribute)


def _as_bot(found: Any, name: str) -> Bot:
    """From a class or a function that makes bots, or from a bot."""
    makes_bots = isinstance(found, type) or (callable(found) and not hasattr(found, "choose"))
    bot: Bot = found() if makes_bots else deepcopy(found)
    if not callable(getattr(bot, "choose", None)):
        message = Message("{name} is not a bot: it has no method choose(view, seed)", name=printable(name))
        raise BotError(message, field="bot")
    return bot


def _contents(code: frozenset[ModuleCopy]) -> bytes:
    """Without the folders, so that a bot that has been moved is the same bot."""
    return repr(sorted((source.module, _digest(source.text)) for source in code)).encode()


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
