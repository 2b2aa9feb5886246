"""From a file to text, whatever program saved it, and from text to a file."""

from __future__ import annotations

import json
import os
import re
import sys
from typing import BinaryIO

from calcula.board import checks
from calcula.board.errors import FileError, NotationError, TooLargeError
from calcula.board.messages import Message

MAX_BYTES = 256 * 1024

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_file(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    _check_path(path)
    try:
        with open(path, "rb") as stream:
            return read_stream(stream, limit)
    except TooLargeError:
        raise
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error


def read_stream(stream: BinaryIO, limit: int = MAX_BYTES) -> bytes:
    """All of a stream, or an error as soon as it proves too long."""
    data = stream.read(limit + 1)
    _check_size(data, limit)
    return data


def read_input(name: str, limit: int = MAX_BYTES) -> bytes:
    """A file that a command line names, where `-` is standard input."""
    if name != "-":
        return read_file(name, limit)
    if sys.stdin is None:
        raise FileError(Message("standard input is closed"))
    return read_stream(sys.stdin.buffer, limit)


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write all of a file or none of it: whatever goes wrong, an earlier file of that name stays whole."""
    _check_path(path)
    data = content.encode() if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device cannot be replaced.
            with open(path, "wb") as stream:
                stream.write(data)
        else:
            from calcula.board.notation import atomic

            atomic.replace(os.path.realpath(path), data).close()
    except (OSError, ValueError) as error:
        raise unwritable(path, error) from error


def unreadable(path: str | os.PathLike[str], error: Exception) -> FileError:
    return FileError(Message("cannot read {path}: {cause}", path=repr(os.fspath(path)), cause=_cause(error)))


def unwritable(path: str | os.PathLike[str], error: Exception) -> FileError:
    return FileError(Message("cannot write {path}: {cause}", path=repr(os.fspath(path)), cause=_cause(error)))


def same_file(first: str, second: str) -> bool:
    return os.path.exists(first) and os.path.exists(second) and os.path.samefile(first, second)


def decode(data: str | bytes, limit: int = MAX_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, without its byte order mark."""
    if not isinstance(data, str | bytes):
        raise checks.wrong(data, "text", Message("a string"), NotationError)
    _check_size(data, limit)
    if isinstance(data, str):
        return data.lstrip("\ufeff")
    if data.startswith(_WORKBOOKS):
        raise NotationError(
            Message("this is a workbook or an archive: save the sheet as CSV"), code="not-text"
        )
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # Its warning would only repeat our error.
    # The likely encodings are named, since libraries that guess misread texts as short as a position.
    decoded = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"])
    text = decoded.unicode_markup
    if text is None or "\0" in text or (text and decoded.contains_replacement_characters):
        raise NotationError(Message("this is not text in UTF-8, UTF-16 or Windows-1252"), code="not-text")
    return text.lstrip("\ufeff")


def unfenced(text: str) -> str:
    """Without the fences around what was pasted from a chat. Lines keep their numbers."""
    return re.sub(r"(?m)^```\w*[ \r]*$", "", text)


def _check_path(path: object) -> None:
    if not isinstance(path, str | os.PathLike):
        raise checks.wrong(path, "path", Message("a file name"))


def _check_size(data: str | bytes, limit: int) -> None:
    if len(data) > limit:
        raise TooLargeError(Message("the input is too large: it may take {count} KiB", count=limit // 1024))


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return Message("there is no such file or folder")
    if isinstance(error, IsADirectoryError):
        return Message("it is a folder")
    if isinstance(error, PermissionError):
        return Message("permission is denied")
    return getattr(error, "strerror", None) or str(error)
