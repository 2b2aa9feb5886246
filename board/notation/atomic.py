"""Replaces a file whole or not at all, and locks it against other processes.

The locks are the operating system's, so they end with their process, however it ends.
"""

from __future__ import annotations

import fcntl
import os
import re
from contextlib import suppress
from typing import BinaryIO

_TEMPORARY = re.compile(r"\.calcula-[0-9a-f]{12}\.tmp")


def lock(stream: BinaryIO) -> None:
    """Raises BlockingIOError if another process holds the file."""
    try:
        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise
    except OSError:  # Some network file systems have no locks.
        pass


def replace(target: str, data: bytes) -> BinaryIO:
    """Put a new file in the place of `target`. It is given back open, and is locked until it is closed."""
    exists, folder = os.path.exists(target), os.path.dirname(target)
    if exists and not os.access(target, os.W_OK):  # Renaming would get round the file's own protection.
        raise PermissionError
    clear_leftovers(folder)
    stream = _new_temporary(folder)
    try:
        if exists:
            os.chmod(stream.name, os.stat(target).st_mode)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
        os.replace(stream.name, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(stream.name)
        with suppress(OSError):  # Closing tries again to write what a full disk refused.
            stream.close()
        raise
    return stream


def clear_leftovers(folder: str) -> None:
    """Remove the temporary files of runs that were killed as they wrote. One in use is locked."""
    with suppress(OSError):
        for entry in list(os.scandir(folder)):
            if _TEMPORARY.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                with suppress(OSError), open(entry.path, "rb") as leftover:
                    fcntl.flock(leftover, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    os.unlink(entry.path)


def _new_temporary(folder: str) -> BinaryIO:
    while True:
        stream = open(os.path.join(folder, f".calcula-{os.urandom(6).hex()}.tmp"), "xb")  # noqa: SIM115
        with suppress(BlockingIOError):
            lock(stream)
            if os.path.exists(stream.name):
                return stream
        stream.close()  # Before it was locked, another process took it for a leftover.
