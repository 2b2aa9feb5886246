"""Keeps what is played in the terminal in a file, turn by turn."""

from __future__ import annotations

import os
import shlex
from contextlib import suppress
from itertools import count

from calcula.board.errors import FileError
from calcula.board.game.record import MAX_BYTES
from calcula.board.messages import Message, printable
from calcula.board.notation import files
from calcula.board.notation.held_file import HeldFile
from calcula.cli import terminal


class Autosave:
    """It overwrites no file but its own. Until it is given a path, it picks a free name like `pattern`.

    `resumed_by` is what a user types to go on with a saved file.
    """

    def __init__(self, pattern: str, resumed_by: str, lang: str) -> None:
        self._pattern, self._resumed_by, self._lang = pattern, resumed_by, lang
        self._original: bytes | None = None
        self._file: HeldFile | None = None
        self._saved: str | None = None

    def __enter__(self) -> Autosave:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._file is not None:
            self._file.release()

    @property
    def path(self) -> str | None:
        return None if self._file is None else self._file.path

    def resume(self, path: str) -> bytes:
        """The content of a file, which is kept up to date from now on."""
        self._file = HeldFile(path, MAX_BYTES)
        return self._file.read()

    def already_holds(self, text: str) -> None:
        """What was resumed stands for this text, so its file need not be written until that changes."""
        self._saved = text

    def back_up_first(self, content: bytes) -> None:
        """The resumed file is laid out in its author's own way, so it is copied before it is rewritten."""
        self._original = content

    def save(self, text: str, path: str | None = None) -> str:
        """Write to `path` from now on, or else to the same file as before. Gives the file's name."""
        if self._file is not None and (path is None or files.same_file(path, self._file.path)):
            self._back_up(self._file.path)
            self._file.write(text)
        elif path is not None:
            try:
                self._start(path, text)
            except FileExistsError:
                message = Message(
                    "{path} exists: name another file, or go on with a saved game by {command}",
                    path=repr(path),
                    command=self._resumed_by,
                )
                raise FileError(message, field="save") from None
        else:
            names = (name for number in count(1) if not os.path.lexists(name := self._pattern.format(number)))
            while self._file is None:
                with suppress(FileExistsError):  # Another terminal has just taken the name.
                    self._start(next(names), text)
        assert self._file is not None
        self._saved = text
        return self._file.path

    def keep(self, text: str, has_turns: bool) -> None:
        """A failure is told, but does not end the game: the player can still name another file."""
        if text != self._saved and (has_turns or self._file):
            try:
                self.save(text)
            except FileError as error:
                terminal.write([[(error.message, "yellow")]], self._lang)

    def close(self, text: str, has_turns: bool, next_command: str) -> bool:
        """Say where the game is, and whether it is safe. One that no file will take is printed."""
        self.keep(text, has_turns)
        if self._file is not None and text == self._saved:
            command = f"{next_command} {printable(shlex.quote(self._file.path))}"
            terminal.write([[Message("The game is saved. Next:"), " ", (command, "bold")]], self._lang)
        elif has_turns:
            advice = Message("The game is not saved. To keep it, copy this to a file:")
            terminal.write([[advice], [text.rstrip()]], self._lang)
            return False
        return True

    def _start(self, path: str, text: str) -> None:
        new = HeldFile(path, MAX_BYTES)
        new.write(text)
        self.__exit__()
        self._file, self._original = new, None

    def _back_up(self, path: str) -> None:
        if self._original is None:
            return
        names = (f"{path}.bak{number or ''}" for number in count())
        backup = next(name for name in names if not os.path.lexists(name))
        files.write_file(backup, self._original)
        self._original = None
        note = Message("The file as you wrote it is kept in {path}.", path=printable(backup))
        terminal.write([[(note, "dim")]], self._lang)
