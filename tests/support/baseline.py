"""Builds and questions baseline.cpp, the plain generator that speed and legality are compared with."""

from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from calcula import Position

SOURCE = Path(__file__).with_suffix(".cpp")


def signs_available(position: Position) -> str:
    board = "".join(position.board)
    left = {sign: max(0, count - board.count(sign)) for sign, count in position.rules.sign_tiles.items()}
    if position.rules.sign_rack is not None:
        return position.signs + "=" * left["="]
    return "".join(sign * count for sign, count in left.items())


def query(verb: str, position: Position) -> str:
    rules = position.rules
    words = [verb, f"rack={position.rack}", f"board={'/'.join(position.board)}"]
    words.append(f"signs={signs_available(position)}")
    words += [
        f"{flag}={getattr(rules, flag):d}" for flag in ("algebraic", "parentheses", "chains", "free_start")
    ]
    for name in ("size", "cap", "max_operators", "directions", "precedence"):
        if (value := getattr(rules, name)) is not None:
            words.append(f"{name}={value}")
    return " ".join(words) + "\n"


@dataclass(frozen=True)
class Baseline:
    program: Path

    @classmethod
    def build(cls, folder: Path) -> Baseline:
        program = folder / "baseline"
        compiler = os.environ.get("CXX", "c++")
        command = [compiler, "-O3", "-march=native", "-std=c++17", "-o", program, SOURCE]
        subprocess.run(command, check=True, env=_plain_environment())
        return cls(program)

    def moves(self, position: Position, timeout: float = 120) -> list[str]:
        """Each move as `C1 down 1x9=9 9`."""
        return self._ask("list", position, timeout)[:-1]

    def seconds(self, position: Position, timeout: float = 300) -> float:
        """The time to count the moves, by the baseline's own clock."""
        return float(self._ask("count", position, timeout)[-1].split()[-1])

    def _ask(self, verb: str, position: Position, timeout: float) -> list[str]:
        done = subprocess.run(
            [self.program],
            input=query(verb, position),
            capture_output=True,
            text=True,
            timeout=timeout,
            check=True,
            env=_plain_environment(),
        )
        return done.stdout.splitlines()


def _plain_environment() -> dict[str, str]:
    # `make sanitize` preloads its runtime for Python, and other programs have no use for it.
    return {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
