"""Checks that imports and cimports run downwards. `make lint` runs this.

import-linter cannot do it: it reads no Cython, and cannot tell a method's lazy import from any other.
"""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

from paths import ROOT

PACKAGES = {"app": "calcula", "board": "calcula.board", "ext": "calcula.ext", "solver": "calcula.solver"}
VALUES = ["calcula.board"]
ABOVE_VALUES = [f"calcula.board.{name}" for name in ("notation", "referee", "drawing", "game", "play")]
# From the top down. A module belongs to the longest name that it starts with.
LAYERS = [
    ["calcula.__main__", "calcula.cli", "calcula.site"],
    ["calcula.service"],
    ["calcula.operations", "calcula.envs"],
    ["calcula"],
    ["calcula.solver"],
    ABOVE_VALUES,
    VALUES,
    ["calcula.ext.bots", "calcula.ext.dingo"],
    ["calcula.ext.api"],
    ["calcula.ext.search"],
    ["calcula.ext.core"],
    ["calcula.ext"],
]

_HOMES = {name: layer for layer in LAYERS for name in layer}
_CYTHON_IMPORT = re.compile(
    r"^[ \t]*(from (calcula|\.)\S* c?import (\([^)]*\)|.*)|c?import calcula.*)", re.MULTILINE
)


def layer_of(module: str) -> list[str] | None:
    while module and module not in _HOMES:
        module = module.rpartition(".")[0]
    return _HOMES.get(module)


def _syntax(path: Path) -> ast.Module:
    source = path.read_text(encoding="utf-8")
    if path.suffix in (".py", ".pyi"):
        return ast.parse(source, path)
    # Of a Cython file only the imports are kept, as Python, each on its own line.
    kept = ""
    for found in _CYTHON_IMPORT.finditer(source):
        kept += "\n" * (source.count("\n", 0, found.start()) - kept.count("\n"))
        kept += found[1].replace("cimport", "import")
    return ast.parse(kept, path)


def _imports(node: ast.AST, package: str, in_method: bool = False) -> Iterator[tuple[int, str, bool]]:
    """The line and the full name of all that is imported, and whether that happens within a method."""
    if isinstance(node, ast.Import):
        yield from [(node.lineno, alias.name, in_method) for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from [(node.lineno, f"{module}.{alias.name}", in_method) for alias in node.names]
    for child in ast.iter_child_nodes(node):
        is_method = isinstance(node, ast.ClassDef) and isinstance(child, ast.FunctionDef)
        yield from _imports(child, package, in_method or is_method)


def violations(root: Path) -> Iterator[str]:
    for folder, top in PACKAGES.items():
        for path in sorted((root / folder).rglob("*")):
            if path.suffix not in (".py", ".pyi", ".pyx", ".pxd"):
                continue
            package = ".".join([top, *path.parent.relative_to(root / folder).parts])
            own = layer_of(f"{package}.{path.stem}")
            for line, name, in_method in _imports(_syntax(path), package):
                other = layer_of(name)
                is_convenience = in_method and own is VALUES and other is ABOVE_VALUES
                if other and LAYERS.index(other) < LAYERS.index(own) and not is_convenience:
                    yield f"{path.relative_to(root)}:{line}: {name} is in a higher layer"


if __name__ == "__main__":
    sys.exit("\n".join(violations(ROOT)) or 0)
