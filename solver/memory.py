"""How much memory a table may take."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cache

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@cache
def available_bytes() -> int:
    """The machine's memory, or its container's if that is less.

    Linux grants allocations that it cannot back and kills the process later, so a failed malloc comes
    too late to refuse a table.
    """
    limits = [1 << 62]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    for path in _CONTAINER_LIMITS:
        with suppress(ValueError, OSError), open(path, encoding="ascii") as file:
            limits.append(int(file.read()))
    return min(limit for limit in limits if limit > 0)
