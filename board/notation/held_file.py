"""A file that one process saves again and again, and that nobody else may change meanwhile."""

from __future__ import annotations

import os
from typing import BinaryIO

from calcula.board.errors import FileError
from calcula.board.messages import Message
from calcula.board.notation import atomic, files


class HeldFile:
    """Another calcula is refused the file at once. Other programs' changes are noticed before each write."""

    def __init__(self, path: str, limit: int) -> None:
        self.path, self._limit = path, limit
        self._content = b""  # As it was last read or written.
        self._lock: BinaryIO | None = None

    def read(self) -> bytes:
        """Take hold of a file that exists, and give its content."""
        try:
            while os.path.isfile(self.path) and not self._holds_it():  # Its holder may just have replaced it.
                self._hold(open(self.path, "rb"))  # noqa: SIM115
        except BlockingIOError:
            message = Message("{path} is in use in another terminal: quit there first", path=repr(self.path))
            raise FileError(message, code="file-in-use") from None
        except OSError as error:
            raise files.unreadable(self.path, error) from error
        atomic.clear_leftovers(os.path.dirname(os.path.realpath(self.path)))
        self._content = files.read_file(self.path, self._limit)
        return self._content

    def write(self, text: str) -> None:
        """Raises FileExistsError for a file that was never read, and is not this one's own."""
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            files.write_file(self.path, text)
            return
        target, is_new = os.path.realpath(self.path), self._lock is None
        if not is_new and os.path.exists(target) and files.read_file(target, self._limit) != self._content:
            message = Message(
                "{path} has been changed by another program, and is left as it is: save to another file",
                path=repr(self.path),
            )
            raise FileError(message, code="file-in-use")
        try:
            if is_new:  # This claims the name, even against a process that picks it at the same moment.
                self._hold(open(target, "xb"))  # noqa: SIM115
            self._hold(atomic.replace(target, text.encode()))
        except FileExistsError:
            raise
        except (OSError, ValueError) as error:
            if is_new and self._lock is not None:
                os.unlink(target)
                self.release()
            raise files.unwritable(self.path, error) from error
        self._content = text.encode()

    def release(self) -> None:
        if self._lock is not None:
            self._lock.close()
            self._lock = None

    def _hold(self, stream: BinaryIO) -> None:
        self.release()
        try:
            atomic.lock(stream)
        except BlockingIOError:
            stream.close()
            raise
        self._lock = stream

    def _holds_it(self) -> bool:
        return self._lock is not None and os.path.samestat(os.fstat(self._lock.fileno()), os.stat(self.path))
