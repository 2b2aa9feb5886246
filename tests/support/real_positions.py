"""A hook for Schemathesis. A random board is nearly always invalid, and would never reach a search."""

import json
import zlib

import schemathesis
from paths import VECTORS

POSITIONS = [
    json.loads(line)["position"]
    for name in ("standard", "options")
    for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()
]


@schemathesis.hook
def before_call(context, case, **kwargs):
    if isinstance(case.body, dict) and isinstance(case.body.get("position"), dict):
        number = zlib.crc32(ascii(case.body).encode())
        if number % 4:
            case.body["position"] = POSITIONS[number // 4 % len(POSITIONS)]
