"""The engine's part of the site: Pyodide, the archives, the worker, and calcula.mjs."""

from __future__ import annotations

import json

from .archives import Archives
from .declarations import declarations
from .folders import add_folder, files_of
from .places import PYODIDE, SOURCES


def add_engine(site: dict[str, bytes], archives: Archives) -> str:
    """Gives the path of the module that exports `createEngine`."""

    def add_download(stem: str, name: str, content: bytes, **beside: bytes) -> dict[str, object]:
        """Each has a folder of its own, so that an update fetches only those that have changed."""
        return {
            "path": f"../{add_folder(site, stem, {name: content, **beside})}/{name}",
            "size": len(content),
        }

    # Each package.json tells Node.js how to read the scripts beside it.
    runtime = files_of(PYODIDE, "pyodide.asm.js") | {"package.json": b'{"type": "commonjs"}\n'}
    files = {
        "python": add_download(
            "pyodide", "pyodide.asm.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes(), **runtime
        ),
        "standardLibrary": add_download("python", "python.zip", archives.standard_library),
        "calcula": add_download("calcula", "calcula.zip", archives.calcula),
        "libraries": add_download("libraries", "libraries.zip", archives.libraries),
    }
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    listing = {
        "FILES": files,
        "LIBRARIES": archives.library_names,
        "PYODIDE_LOCK": lock,
        "LANGUAGES": archives.languages,
    }
    exports = "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in listing.items())
    # Not every host knows that a .mjs file is JavaScript, so the page needs none.
    loader = (PYODIDE / "pyodide.mjs").read_bytes().partition(b"//# sourceMappingURL")[0]
    made = {"files.js": exports.encode(), "pyodide.js": loader, "package.json": b'{"type": "module"}\n'}
    entry = add_folder(site, "engine", files_of(SOURCES / "engine", "*.js") | made) + "/engine.js"
    site["calcula.mjs"] = f'export {{ createEngine }} from "./{entry}";\n'.encode()
    site["calcula.d.mts"] = declarations(archives.schema, archives.replies).encode()
    return entry
