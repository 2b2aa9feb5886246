"""Writes calcula.d.mts: the types of the protocol, from its schema, then those of the engine."""

from __future__ import annotations

from typing import Any

from .node import run_task
from .places import SOURCES


def declarations(schema: dict[str, Any], replies: dict[str, str]) -> str:
    by_op = "".join(f"  {op}: {reply};\n" for op, reply in replies.items())
    return (
        "// The types of calcula.mjs. `make site` writes them from the protocol's schema.\n\n"
        + run_task("types", schema | {"title": "Query"})
        + "\n/** By `op`, the reply to a query that is not refused. */\n"
        + f"export interface Replies {{\n{by_op}}}\n\n"
        + (SOURCES / "engine.d.mts.in").read_text(encoding="utf-8")
    )
