"""A copy of a user's modules, taken as a run starts, and the importing of that copy.

A bot plays the code that was fingerprinted, whatever its process has imported before, whatever is edited
during the run, and whatever its rival's modules are called.
"""

from __future__ import annotations

import ast
import linecache
import os
import pkgutil
import re
import site
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, resolve_name, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from calcula.board.notation import files

MAX_SOURCE = 16 << 20
_NEVER_COPIED = sys.stdlib_module_names | {"calcula", "__main__", "__mp_main__"}


class ModuleCopy(NamedTuple):
    module: str
    folder: str  # Where the import of its top-level package starts.
    file: str  # From that folder. It is empty for a package that has no __init__.py.
    text: bytes

    @property
    def is_package(self) -> bool:
        return not self.file or os.path.basename(self.file) == "__init__.py"


def home_of(module: str) -> str | None:
    """The folder that holds a module's top-level package, unless that is Python's own, or calcula."""
    top, _, _ = module.partition(".")
    if top in _NEVER_COPIED or not top.isidentifier():
        return None
    try:
        spec = find_spec(top)
    except ValueError:  # It was made in memory.
        return None
    if spec is None:
        return os.getcwd()
    place = next(iter(spec.submodule_search_locations or ()), spec.origin)
    return os.path.dirname(os.path.abspath(place)) if place else None


def holds_libraries(folder: str) -> bool:
    return folder in (*site.getsitepackages(), site.getusersitepackages())


def script_is_guarded() -> bool:
    """Whether the caller is a script written for other processes to import."""
    lines = linecache.getlines(getattr(sys.modules["__main__"], "__file__", ""))
    return any(re.match(r"if\W+__name__\W+__main__", line) for line in lines)


def gather(folder: str, modules: Iterable[str]) -> set[ModuleCopy]:
    """Those of these modules that are in the folder, and all that they import from it, however indirectly."""
    waiting = list(modules)
    # Installed libraries are neighbours too, but are no part of a bot.
    only = {name.partition(".")[0] for name in waiting} if holds_libraries(folder) else None
    found: dict[str, ModuleCopy] = {}
    while waiting:
        name = waiting.pop()
        top, _, _ = name.partition(".")
        if name in found or top in _NEVER_COPIED or (only is not None and top not in only):
            continue
        parent, _, _ = name.rpartition(".")
        if parent:
            waiting.append(parent)
        if source := _read(folder, name):
            found[name] = source
            waiting.extend(imports(source))
    # A plain folder counts as a package only if code is imported from it.
    coded = [name for name, source in found.items() if source.file]
    return {
        source for name, source in found.items() if any(f"{other}.".startswith(f"{name}.") for other in coded)
    }


def _read(folder: str, module: str) -> ModuleCopy | None:
    parts = module.split(".")
    if not all(parts):
        return None
    stem = os.path.join(*parts)
    for file in (os.path.join(stem, "__init__.py"), f"{stem}.py"):
        if os.path.isfile(path := os.path.join(folder, file)):
            return ModuleCopy(module, folder, file, files.read_file(path, MAX_SOURCE))
    return ModuleCopy(module, folder, "", b"") if os.path.isdir(os.path.join(folder, stem)) else None


def imports(source: ModuleCopy) -> Iterator[str]:
    """Every name that may be a module which this one imports, at its top or inside a function."""
    try:
        tree = ast.parse(source.text)
    except (SyntaxError, ValueError):  # It is reported if the module is ever imported.
        return
    package = source.module if source.is_package else source.module.rpartition(".")[0]
    for node in ast.walk(tree):
        names: list[str] = []
        match node:
            case ast.Import():
                names = [alias.name for alias in node.names]
            case ast.ImportFrom():
                base = "." * node.level + (f"{node.module}." if node.module else "")
                names = [base + alias.name for alias in node.names]
            case ast.Call(
                func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module")
            ):
                match node.args:
                    case [ast.Constant(value=str(name)), *_]:
                        names = [name]
                    case _:  # The name is computed, so it could be any neighbour's.
                        names = list(_modules_in(source.folder, ""))
        for name in names:
            with suppress(ImportError):
                name = resolve_name(name, package)
                if name.endswith(".*"):  # A package's __all__ may name its modules.
                    yield from _modules_in(source.folder, name.removesuffix("*"))
                yield name


def _modules_in(folder: str, prefix: str) -> Iterator[str]:
    place = Path(folder, *prefix.split("."))
    for module in pkgutil.iter_modules([str(place)], prefix):
        yield module.name
        if module.ispkg:
            yield from _modules_in(folder, f"{module.name}.")


class _Loader(SourceFileLoader):
    """Runs the copy, and never the file or its cached bytecode."""

    def __init__(self, source: ModuleCopy, path: str) -> None:
        super().__init__(source.module, path)
        self._text = source.text

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._text, self.path, "exec", dont_inherit=True)


class Importer:
    """One bot's modules. They are in `sys.modules` only while that bot is at work."""

    def __init__(self, sources: frozenset[ModuleCopy]) -> None:
        self._sources = {source.module: source for source in sources}
        self._folders = {source.folder: _on_this_machine(source) for source in sources}
        self._names = {name for name in [*sys.modules, *self._sources] if self._owns(name)}
        self._modules: dict[str, ModuleType] = {}

    def _owns(self, name: str) -> bool:
        return name.partition(".")[0] in self._sources

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if self._owns(name):
            self._names.add(name)
        if (source := self._sources.get(name)) is None:
            return None
        folder = self._folders[source.folder]
        inside = [os.path.join(folder, *name.split("."))] if source.is_package else None
        file = os.path.join(folder, source.file)
        return spec_from_file_location(
            name, file, loader=_Loader(source, file), submodule_search_locations=inside
        )

    @contextmanager
    def active(self) -> Iterator[None]:
        hidden = self._take_out()
        sys.modules.update(self._modules)
        sys.meta_path.insert(0, self)
        # For what cannot be copied, such as compiled modules.
        added = [folder for folder in self._folders.values() if folder not in sys.path]
        sys.path.extend(added)
        try:
            yield
        finally:
            sys.path[:] = [folder for folder in sys.path if folder not in added]
            sys.meta_path.remove(self)
            self._modules = self._take_out()
            sys.modules.update(hidden)

    def _take_out(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in self._names if name in sys.modules}


def _on_this_machine(source: ModuleCopy) -> str:
    """A cluster's worker may have the package, with its data files, installed in another place."""
    return source.folder if os.path.isdir(source.folder) else home_of(source.module) or source.folder


@lru_cache(maxsize=16)
def importer(sources: frozenset[ModuleCopy]) -> Importer:
    """A process runs each version of a bot's modules once, and not for every game."""
    return Importer(sources)
