"""The process that `isolation` starts. A line is a query, and an empty line stops the one in hand."""

from __future__ import annotations

import json
import os
import sys
import threading
from functools import partial
from queue import SimpleQueue
from typing import Any, NoReturn

from calcula.operations import answer
from calcula.service import wire
from calcula.service.guard import guarded
from calcula.solver.search import SearchControl


def _cap_memory(max_bytes: int) -> None:
    if sys.platform == "linux":  # Elsewhere the limit does not exist, or does not cover mapped memory.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or max_bytes < soft:
            resource.setrlimit(resource.RLIMIT_DATA, (max_bytes, hard))


def _listen(queries: SimpleQueue[tuple[Any, SearchControl]]) -> NoReturn:
    control = SearchControl()
    for line in sys.stdin.buffer:
        if line.strip():
            control = SearchControl()
            queries.put((json.loads(line), control))
        else:
            control.stop()
    os._exit(0)  # The parent is gone, and nobody wants the answer in hand.


def main(max_bytes: int) -> NoReturn:
    if max_bytes:
        _cap_memory(max_bytes)
    queries: SimpleQueue[tuple[Any, SearchControl]] = SimpleQueue()
    threading.Thread(target=_listen, args=(queries,), daemon=True).start()
    while True:
        query, control = queries.get()
        reply = guarded(query, partial(answer, query, control))
        try:
            sys.stdout.buffer.write(wire.encode(reply))
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
