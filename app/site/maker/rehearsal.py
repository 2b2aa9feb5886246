"""Finds out which modules the engine uses, by using it. This runs within Pyodide, from the sources.

It imports each module of calcula that it is given, and all that any of their functions would import. It then
asks every operation, and takes the libraries through their few uses, since these too import as they go.
"""

from __future__ import annotations

import ast
import json
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

_FAULTY_BOARD = ["7:2=4", "", "1:0=1", "", "3-5=1"]  # Fractions, a division by zero, and islands.
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
_IMPORTED_BY_PYTHON_ITSELF = ("_pylong", "encodings.unicode_escape")  # For huge numbers, and for `repr`.


def _import_with_all_that_it_names(module: str) -> None:
    source = Path(str(import_module(module).__file__))
    for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
            for name in names:
                if name and not name.startswith("calcula"):
                    with suppress(ModuleNotFoundError):  # Such as NumPy, which the site does without.
                        import_module(name)


def _use_the_engine() -> None:
    from calcula.board.messages import LANGUAGES
    from calcula.board.notation.files import decode
    from calcula.operations import OPERATIONS, perform
    from calcula.solver.dingo.markov import solve_large

    for lang in LANGUAGES:
        for op, spec in OPERATIONS.items():
            perform({"op": op, "lang": lang, **spec.example})
        perform({"op": "verify", "lang": lang, "position": {"board": _FAULTY_BOARD}})
    for encoding in _ENCODINGS:
        decode("é".encode(encoding))
    solve_large({0: {0: 2, 1: -1}, 1: {0: -1, 1: 3}}, {0: 1, 1: 1})


def rehearse(modules: list[str]) -> str:
    """As JSON: the `files` of the modules that were loaded, and what JavaScript must know of the protocol."""
    for module in modules:
        _import_with_all_that_it_names(module)
    for module in _IMPORTED_BY_PYTHON_ITSELF:
        import_module(module)
    _use_the_engine()
    files = {file for module in list(sys.modules.values()) if (file := getattr(module, "__file__", None))}
    from calcula.board.messages import LANGUAGES
    from calcula.service.schema import json_schema
    from calcula.service.stopping import ENGINE_OPERATIONS

    replies = {op: spec.reply.name for op, spec in ENGINE_OPERATIONS.items()}
    return json.dumps(
        {"files": sorted(files), "languages": LANGUAGES, "schema": json_schema(), "replies": replies}
    )
