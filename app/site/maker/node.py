"""Calls the tasks of tasks.mjs."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

from .places import TOOLS


def run_task(name: str, argument: object) -> str:
    command = ["node", str(Path(__file__).with_name("tasks.mjs")), str(TOOLS), name]
    sent = json.dumps(argument)
    return subprocess.run(command, input=sent, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
