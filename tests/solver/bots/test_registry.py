"""The list of bots, and the names that load lazily."""

import ast
import subprocess
import sys
from pathlib import Path

import calcula


def test_the_list_of_bots_loads_no_bot_and_no_kernel():
    script = "import sys, calcula.solver.bots.arguments; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).split()
    heavy = {name for name in loaded if name.startswith(("calcula.ext", "calcula.solver.bots."))}
    assert heavy == {"calcula.solver.bots.arguments", "calcula.solver.bots.registry"}


def test_type_checkers_see_the_names_that_python_loads():
    tree = ast.parse(Path(calcula.__file__).read_text(encoding="utf-8"))
    [branch] = [node for node in tree.body if isinstance(node, ast.If)]
    typed = {alias.asname: node.module for node in branch.body for alias in node.names}
    assert typed == {name: f"calcula.{calcula._HOMES[name]}" for name in calcula.__all__}
