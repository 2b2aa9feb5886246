"""Makes each pruning rule too tight in turn, in a copy of the sources, and expects test_bounds.py to fail.

Words on the command line choose the tightenings that hold them all.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
TIGHTENINGS = [
    ("bounds.pxd", "high[0] = min(most, cap)", "high[0] = min(most, cap - 1)"),
    ("bounds.pxd", "most += hand.highest[slot]", "most += hand.highest[slot + 1]"),
    ("bounds.pxd", "least += hand.lowest[slot]", "least += hand.lowest[slot + 1]"),
    ("bounds.pxd", "worth = 10 * scale", "worth = 8 * scale"),
    ("bounds.pxd", "* (POWERS[digits] - 1)", "* (POWERS[digits] - 1) - (digits > 0)"),
    ("bounds.pxd", "jokers, tiles) - bar)", "jokers, tiles + 1) - bar)"),
    ("plan.pyx", "jokers_for_highest[item.slots]", "jokers_for_highest[item.slots] + 1"),
    ("plan.pyx", "1.0 / POWERS[s.digits - outer.digits]", "ONE"),
    ("plan.pyx", "inner.owed += 1 +", "inner.owed += 2 +"),
    ("plan.pyx", "min(s.pairs, s.numbers - 1)", "min(s.pairs, max(0, s.numbers - 2))"),
    ("plan.pyx", "(not p.rules.algebraic or (level", "(True or (level"),
    ("plan.pyx", "from_board = s.operators -", "from_board = 1 + s.operators -"),
    ("plan.pyx", "s.written.high + term >= least", "s.written.high + term > least"),
    ("plan.pyx", "+= term if adds else 0", "+= 0"),
    ("plan.pyx", "s.scale.high if divides or p", "s.scale.high if p"),
    ("plan.pyx", "divides or p.rules.left_to_right else", "divides else"),
    ("plan.pyx", "max(0.0, s.operation.highest", "max(0.0, 1 + s.operation.highest"),
    ("walk.pyx", "max(first, last) < walker", "max(first, last) <= walker"),
    ("walk.pyx", "min(first, last) > walker", "min(first, last) >= walker"),
    ("reach.pyx", "k), _sheet(reach, AFTER_SUM + level, k)", "k), _sheet(reach, AFTER_SUM + level, k - 1)"),
    ("spans.pyx", "count_bits(lines & line) > 1", "count_bits(lines & line) > 0"),
    ("choices.pxd", "(1 + max(after.term.high, 0.0))", "max(after.term.high, 0.0)"),
    ("solve.pyx", "item.highest - spare)", "item.highest - spare + 1)"),
    ("sift.pyx", "rest * last + node.most_term) < 65536", "rest * last + node.most_term) < 1e9"),
    ("keep.pyx", "min(solution.rank - bar, SIDE)", "min(solution.rank - bar - 1, SIDE)"),
]


def passes(copy):
    build = [sys.executable, "setup.py", "--quiet", "build", "--build-lib", "site"]
    subprocess.run(build, cwd=copy, check=True, capture_output=True)
    tests = [sys.executable, "-m", "pytest", "-qx", ROOT / "tests/kernel/test_bounds.py"]
    environment = os.environ | {"PYTHONPATH": str(copy / "site")}
    return subprocess.run(tests, env=environment, capture_output=True, timeout=600).returncode == 0


def main():
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in ("app", "board", "ext", "solver"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("*.so", "bots", "dingo"))
        for name in ("README.md", "pyproject.toml", "setup.py"):
            shutil.copy(ROOT / name, copy)
        assert passes(copy), "the tests fail before anything is tightened"
        missed = 0
        for name, loose, tight in TIGHTENINGS:
            if not all(word in f"{name} {tight}" for word in sys.argv[1:]):
                continue
            path = copy / "ext" / name
            source = path.read_text()
            assert source.count(loose) == 1, f"{name} does not hold {loose!r} once"
            path.write_text(source.replace(loose, tight))
            caught = not passes(copy)
            path.write_text(source)
            print("caught" if caught else "MISSED", name, tight, flush=True)
            missed += not caught
    return missed


if __name__ == "__main__":
    sys.exit(main())
