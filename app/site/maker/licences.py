"""The notices of the software that the site ships beside calcula."""

from __future__ import annotations

import json
import sysconfig
from importlib.metadata import distributions
from pathlib import Path

from .places import LIBRARIES, PYODIDE


def licences() -> str:
    pyodide = json.loads((PYODIDE / "package.json").read_text(encoding="utf-8"))
    notices = {
        f"Pyodide {pyodide['version']}": f"Its licence is {pyodide['license']}. "
        f"The licence's text and Pyodide's source are at {pyodide['homepage']}",
        "Python": Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text(encoding="utf-8"),
    }
    for library in sorted(distributions(path=[str(LIBRARIES)]), key=lambda library: library.name):
        files = [file for file in library.files or () if file.name.startswith("LICENSE")]
        notices[f"{library.name} {library.version}"] = "\n".join(file.read_text("utf-8") for file in files)
    return "\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in notices.items())
