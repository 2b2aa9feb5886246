"""The positions that are timed, and ways to time them."""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

from paths import VECTORS


def entries(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()]


SPEED_SET = [e["position"] for e in entries("standard") if len(e["position"]["rack"]) == 5 and e["count"]]
HARD = entries("hard")


def unseen_racks(position: dict[str, Any], count: int, seed: int) -> list[str]:
    """Racks of five, dealt at random from the tiles of the standard box that are not on the board."""
    rows, jokers = position.get("board", []), position.get("jokers", [])
    unseen = Counter("0123456789" * 10 + "?" * (8 - len(jokers)))
    unseen.update(rows[int(square[1:]) - 1][ord(square[0]) - ord("A")] for square in jokers)
    tiles, rng = list((unseen - Counter("".join(rows))).elements()), random.Random(seed)
    return ["".join(rng.sample(tiles, 5)) for _ in range(count)]


def timed(work: Callable[..., object], *arguments: object, **keywords: object) -> float:
    start = perf_counter()
    work(*arguments, **keywords)
    return perf_counter() - start


def in_new_process(code: str, site: Path | None = None) -> tuple[str, float]:
    """What the code prints, and its process's peak memory in MB. Linux only.

    It imports the calcula that is in the folder `site`, or else the installed one.
    """
    # ru_maxrss would not do: it starts at the parent's size.
    peak = "print(next(line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line))"
    environment = os.environ | {"PYTHONPATH": str(site or "")}
    command = [sys.executable, "-c", f"{code}\n{peak}"]
    output = subprocess.check_output(command, text=True, timeout=600, env=environment)
    printed, _, kilobytes = output.rstrip().rpartition("\n")
    return printed, int(kilobytes) / 1000
