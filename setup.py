"""Compile the kernels in ext/; everything else is declared in pyproject.toml."""

import os
import shutil
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("ext")
CONTRACTS = Path("build/pxd")
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def stage_contracts() -> None:
    """Cython ignores package-dir, so it is shown the .pxd files under their import names."""
    package = CONTRACTS / "calcula" / "ext"
    shutil.rmtree(CONTRACTS, ignore_errors=True)
    package.mkdir(parents=True)
    for folder in (package, package.parent):
        (folder / "__init__.py").touch()
    for contract in KERNELS.glob("*.pxd"):
        shutil.copy2(contract, package)


def extension(source: Path) -> Extension:
    sanitize = SANITIZERS if os.environ.get("CALCULA_SANITIZE") else []
    # Python's own flags include -fwrapv, which would hide overflow from the sanitizer.
    flags = ["-O1", "-g", "-fno-wrapv", *sanitize] if sanitize else ["-O3", "-g0"]
    return Extension(
        f"calcula.ext.{source.stem}",
        [source.as_posix()],
        language="c++",
        include_dirs=[KERNELS.as_posix()],
        depends=[header.as_posix() for header in KERNELS.glob("*.h")],
        extra_compile_args=["-std=c++17", "-Wno-unused-function", *flags],
        extra_link_args=sanitize,
    )


stage_contracts()
setup(
    ext_modules=cythonize(
        [extension(source) for source in sorted(KERNELS.glob("*.pyx"))],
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
