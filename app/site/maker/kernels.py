"""Compiles the kernels to WebAssembly: the usual setup.py, with Emscripten for its compiler."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from .places import PYODIDE, ROOT, WORK

# Pyodide loads only code that throws exceptions its own way.
_COMPILE = "-DNDEBUG -fPIC -fwrapv -fvisibility=hidden -msimd128 -fwasm-exceptions"
# The code is optimised as it is compiled. Above -O1 the linker calls a wasm-opt that cannot read it.
_LINK = "em++ -O1 -fwasm-exceptions -sSIDE_MODULE=1 -Wl,--strip-all"


def compile_kernels() -> Path:
    """The folder that holds them under their import names. Those that have not changed are kept."""
    built = WORK / "kernels"
    flags = f"-I{_python_headers().relative_to(ROOT)} {_COMPILE}"
    compiler = {"CC": "emcc", "CXX": "em++", "CFLAGS": flags, "CXXFLAGS": flags, "CPPFLAGS": ""}
    linker = {"LDSHARED": _LINK, "LDCXXSHARED": _LINK, "LDFLAGS": "", "SETUPTOOLS_EXT_SUFFIX": ".so"}
    command = ["setup.py", "--quiet", "build_ext", f"--build-lib={built}", f"--build-temp={WORK / 'objects'}"]
    subprocess.run([sys.executable, *command], cwd=ROOT, env=os.environ | compiler | linker, check=True)
    return built


def _python_headers() -> Path:
    """This Python's headers, with Pyodide's own settings, such as the size of a pointer, in pyconfig.h."""
    headers = WORK / "include"
    shutil.copytree(sysconfig.get_path("include"), headers, dirs_exist_ok=True)
    config = headers / "pyconfig.h"
    names = re.findall(r"^(?:/\* )?# *(?:define|undef) (\w+)", config.read_text(), re.MULTILINE)
    settings = _pyodide_settings()
    # Python records a setting that is not defined as 0.
    lines = [f"#define {name} {settings[name]}\n" for name in dict.fromkeys(names) if settings.get(name)]
    config.write_text("#pragma once\n" + "".join(lines))
    return headers


def _pyodide_settings() -> dict[str, object]:
    module: dict[str, Any] = {}
    with ZipFile(PYODIDE / "python_stdlib.zip") as library:
        exec(library.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), module)
    return dict(module["build_time_vars"])
