"""Compile the kernels in ext/ and the catalogues in board/locale/; pyproject.toml declares the rest."""

import os
import shutil
import sys
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("ext")
CONTRACTS = Path("build/pxd")
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def require_supported_platform() -> None:
    """The kernels use GCC's and Clang's built-in functions, and have been tested on 64 bits alone."""
    if sys.platform not in ("linux", "darwin") or sys.maxsize < 2**32:
        sys.exit("calcula builds on 64-bit Linux and macOS only. On Windows, install it inside WSL.")


def compile_catalogues() -> None:
    for source in Path("board/locale").rglob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))


def stage_contracts() -> None:
    """Cython ignores package-dir, so it is shown the .pxd files under their import names."""
    package = CONTRACTS / "calcula" / "ext"
    shutil.rmtree(CONTRACTS, ignore_errors=True)
    for contract in KERNELS.rglob("*.pxd"):
        staged = package / contract.relative_to(KERNELS)
        staged.parent.mkdir(parents=True, exist_ok=True)
        (staged.parent / "__init__.py").touch()
        shutil.copy2(contract, staged)
    (package.parent / "__init__.py").touch()


def extension(source: Path) -> Extension:
    sanitize = SANITIZERS if os.environ.get("CALCULA_SANITIZE") else []
    # Python's own flags include -fwrapv, which would hide overflow from the sanitizer.
    flags = ["-O1", "-g", "-fno-wrapv", *sanitize] if sanitize else ["-O3", "-g0"]
    return Extension(
        ".".join(["calcula", *source.with_suffix("").parts]),
        [source.as_posix()],
        language="c++",
        include_dirs=[source.parent.as_posix(), (KERNELS / "core").as_posix()],
        depends=[header.as_posix() for header in source.parent.glob("*.h")],
        extra_compile_args=["-std=c++17", "-Wno-unused-function", *flags],
        extra_link_args=sanitize,
    )


def packages() -> list[str]:
    """Every folder with an __init__.py, under its import name."""
    roots = {"app": ["calcula"], **{name: ["calcula", name] for name in ("board", "ext", "solver")}}
    return [
        ".".join([*prefix, *marker.parts[1:-1]])
        for root, prefix in roots.items()
        for marker in sorted(Path(root).rglob("__init__.py"))
    ]


require_supported_platform()
compile_catalogues()
stage_contracts()
setup(
    packages=packages(),
    ext_modules=cythonize(
        [extension(source) for source in sorted(KERNELS.rglob("*.pyx"))],
        include_path=[str(CONTRACTS)],
        build_dir="build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "initializedcheck": False,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
