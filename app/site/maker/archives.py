"""Packs the Python that the engine uses, as bytecode: the standard library, calcula and the others."""

from __future__ import annotations

import json
import marshal
import shutil
from collections.abc import Callable, Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .node import run_task
from .places import LIBRARIES, PYODIDE, ROOT, WORK

_PACKAGES = {"app": "calcula", "board": "calcula/board", "ext": "calcula/ext", "solver": "calcula/solver"}
_DATA = (".bin", ".mo")
# No query leads to these, unless the rehearsal shows that it does.
_OTHER_USES = (
    "app/__main__.py",
    "app/cli",
    "app/envs",
    "app/service",
    "app/site",
    "board/notation/atomic.py",
    "board/notation/held_file.py",
    "solver/arena",
    "solver/learning",
)
_ENTRY = "calcula.service.webassembly"
_KEEP_ALL, _DROP_DOCSTRINGS = 0, 2


class Archives(NamedTuple):
    standard_library: bytes
    calcula: bytes
    libraries: bytes
    library_names: list[str]
    languages: list[str]
    schema: dict[str, Any]
    replies: dict[str, str]  # By operation, the name of its reply in the schema.


def pack(kernels: Path) -> Archives:
    staged = WORK / "staged"
    modules = [_ENTRY, *_stage_calcula(kernels, staged)]
    folders = {"calcula": str(staged), "libraries": str(LIBRARIES)}
    found = json.loads(run_task("rehearse", {"folders": folders, "modules": modules}))

    def used(prefix: str) -> list[str]:
        return [file.removeprefix(prefix) for file in found["files"] if file.startswith(prefix)]

    data = [path.relative_to(staged).as_posix() for suffix in _DATA for path in staged.rglob(f"*{suffix}")]
    libraries = used("/mnt/libraries/")
    with ZipFile(PYODIDE / "python_stdlib.zip") as standard:
        return Archives(
            _archive(used("/lib/python313.zip/"), standard.read, _DROP_DOCSTRINGS),
            # Its docstrings describe the operations.
            _archive([*used("/mnt/calcula/"), *data], lambda name: (staged / name).read_bytes(), _KEEP_ALL),
            _archive(libraries, lambda name: (LIBRARIES / name).read_bytes(), _DROP_DOCSTRINGS),
            sorted({Path(name).parts[0].removesuffix(".py") for name in libraries}),
            found["languages"],
            found["schema"],
            found["replies"],
        )


def _stage_calcula(kernels: Path, staged: Path) -> Iterator[str]:
    """Lay calcula out as it is installed. Gives the name of each module that a query might use."""
    shutil.rmtree(staged, ignore_errors=True)
    for folder, package in _PACKAGES.items():
        for source in sorted((ROOT / folder).rglob("*")):
            place = Path(package, source.relative_to(ROOT / folder))
            if source.suffix == ".pyx":
                _copy(kernels / place.with_suffix(".so"), staged / place.with_suffix(".so"))
            elif source.suffix in (".py", *_DATA):
                _copy(source, staged / place)
            if source.suffix == ".py" and not any(source.is_relative_to(ROOT / at) for at in _OTHER_USES):
                yield ".".join(place.with_suffix("").parts).removesuffix(".__init__")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _archive(names: Iterable[str], read: Callable[[str], bytes], optimize: int) -> bytes:
    """A zip file that holds no date, so that the same sources give the same bytes."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in sorted(names):
            content = read(name)
            if name.endswith(".py"):
                name, content = name + "c", _bytecode(content, name, optimize)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, compresslevel=9)
    return packed.getvalue()


def _bytecode(source: bytes, name: str, optimize: int) -> bytes:
    """A .pyc file. The rest of its header would tie it to a source, and none is shipped."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
