"""A bot that is given as an object: its bytes for another process, and what its fingerprint is made from.

cloudpickle sends what a script or a notebook defines, which no other process could import, as code.
"""

from __future__ import annotations

import dis
import random
import sys
from collections.abc import Callable
from functools import lru_cache
from io import BytesIO, IOBase
from operator import attrgetter
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

import cloudpickle  # type: ignore[import-untyped]


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self) -> None:
        self.stream = BytesIO()
        self.modules: set[str] = set()
        super().__init__(self.stream)

    def reducer_override(self, value: Any) -> Any:
        self._note_modules(value)
        # After `from random import choice`, a copy of the generator would not hear `random.seed`.
        for module in filter(None, map(sys.modules.get, ("random", "numpy.random"))):
            if value is getattr(module.shuffle, "__self__", module):
                return attrgetter("shuffle.__self__"), (module,)
        if hasattr(type(value), "cache_info") and value.__module__ == "__main__":
            return _cached, (value.__wrapped__, value.cache_parameters())
        reduced = super().reducer_override(value)
        if isinstance(value, type) and reduced is not NotImplemented and len(reduced) > 2:
            # cloudpickle gives a class a random tag, by which loading finds the original and overwrites its
            # methods. Those would no longer see the notebook's variables change.
            make, (*arguments, _tag, extra), *state = reduced
            return make, (*arguments, None, extra), *state
        return reduced

    def _note_modules(self, value: Any) -> None:
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
        elif isinstance(value, CodeType):
            for step in dis.get_instructions(value):
                if step.opname == "IMPORT_NAME":
                    self.modules.update(f"{step.argval}.{name}" for name in value.co_names)
        elif callable(value):
            self.modules.add(str(getattr(value, "__module__", "")))


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


class _Describer(_Packer):
    """Leaves out what differs between two runs of one program, such as a cell's name or a set's order."""

    def persistent_id(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            self._note_modules(value)
            return [value.co_code, value.co_consts, value.co_names, value.co_varnames]
        if type(value) in (set, frozenset):
            return sorted(
                repr(member) if type(member) is str else portrait(member)[0].hex() for member in value
            )
        if isinstance(value, TypeVar) or type(value) is random.Random:
            return type(value).__name__
        return None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, IOBase):
            return str, (type(value).__name__,)
        reduced = super().reducer_override(value)
        if reduced is NotImplemented and not (
            isinstance(value, type | FunctionType) or type(value) in self.dispatch_table
        ):
            try:
                return value.__reduce_ex__(self.proto)
            except Exception:  # A lock or a connection does not keep a bot from playing in this process.
                return str, (type(value).__name__,)
        return reduced


def packed(bot: object) -> bytes:
    packer = _Packer()
    packer.dump(bot)
    return packer.stream.getvalue()


def portrait(bot: object) -> tuple[bytes, set[str]]:
    """Bytes that change with the bot's state or code, and the names of the modules that it may need."""
    # An imported class is pickled as its name alone, and its file may be newer than the code that runs.
    members = vars(bot if isinstance(bot, type) else type(bot)).values()
    methods = [member.__code__ for member in members if isinstance(member, FunctionType)]
    # A shared generator's state changes as games are played, but the bot's own may be how it was set up.
    own = () if isinstance(bot, type) else getattr(bot, "__dict__", {}).values()
    generators = [value.getstate() for value in own if type(value) is random.Random]
    describer = _Describer()
    describer.dump([bot, methods, generators])
    return describer.stream.getvalue(), describer.modules
