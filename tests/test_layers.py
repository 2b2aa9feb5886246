"""The check of the layers, which `make lint` runs on the real source, finds each kind of upward import."""

import pytest
from layers import violations

LAZY = "class Position:\n    def read(self):\n        "


@pytest.mark.parametrize(
    ("file", "source", "line"),
    [
        ("app/service/hosting.py", "from calcula.cli import terminal", 1),
        ("app/operations/info.py", "def info():\n    from calcula import service", 2),
        ("app/operations/info.py", "from ..service.limits import SERVER", 1),
        ("solver/arena/contest.py", "import os, calcula", 1),
        ("solver/search.py", "from calcula import Position", 1),
        ("board/game/game.py", "from calcula.solver.search import best_moves", 1),
        ("board/position.py", "from calcula.board import referee", 1),
        ("board/position.py", "def read():\n    import calcula.board.notation.files", 2),
        ("board/position.py", LAZY + "import calcula.solver", 3),
        ("ext/api/search.pyi", "from calcula.board.move import Move", 1),
        ("ext/core/grid.pxd", "cdef int a\n\nfrom calcula.ext.search.query cimport (\n    Query,\n)", 3),
        ("ext/search/plan/planner.pyx", "cimport calcula.ext.api.records as records", 1),
        ("ext/api/search.pyx", "from ..core cimport grid\ncdef f():\n    from calcula.ext import bots", 3),
        # These are allowed.
        ("board/position.py", LAZY + "from calcula.board.notation.files import read_file", None),
        ("board/game/game.py", "from calcula.board.referee import verify", None),
        ("app/__main__.py", "from calcula.cli import main", None),
        ("app/cli/commands.py", "import calcula, json", None),
        ("ext/bots/finder.pyx", "from calcula.ext.search.engine cimport work", None),
    ],
)
def test_only_upward_imports_are_reported(tmp_path, file, source, line):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(source)
    places = [report.partition(": ")[0] for report in violations(tmp_path)]
    assert places == ([] if line is None else [f"{file}:{line}"])
