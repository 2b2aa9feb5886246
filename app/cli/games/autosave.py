"""Keeps a terminal game in a file, turn by turn."""

from __future__ import annotations

import os
import shlex
from itertools import count

from calcula.board.errors import FileError
from calcula.board.game import record
from calcula.board.game.game import Game
from calcula.board.messages import Message, printable
from calcula.board.notation import files
from calcula.cli import terminal


class Autosave:
    """It overwrites no file but the game's own. Without a path, the first turn picks a free name."""

    def __init__(self, seats: tuple[str, ...], lang: str, path: str | None, saved: Game | None) -> None:
        self._seats, self._lang, self._path, self._saved = seats, lang, path, saved

    def move_to(self, path: str, game: Game) -> None:
        own = self._path is not None and files.same_file(path, self._path)
        if os.path.isfile(path) and not own:
            message = Message(
                "{path} exists: name another file, or go on with a saved game by --resume", path=repr(path)
            )
            raise FileError(message, field="save")
        record.save(game, path, self._seats)
        self._path, self._saved = path, game

    def save(self, game: Game) -> str:
        self.move_to(self._path or _free_name(), game)
        return str(self._path)

    def keep(self, game: Game) -> None:
        """A failure is told, but does not end the game: the player can still name another file."""
        if game is not self._saved and (game.history or self._path):
            try:
                self.save(game)
            except FileError as error:
                terminal.write([[(error.message, "yellow")]], self._lang)

    def close(self, game: Game) -> bool:
        """Say where the game is, and whether it is safe. One that no file will take is printed."""
        self.keep(game)
        if game is self._saved:
            command = "calcula review" if game.over else "calcula play --resume"
            path = printable(shlex.quote(str(self._path)))
            lines: list[terminal.StyledLine] = [
                [Message("The game is saved. Next:"), " ", (f"{command} {path}", "bold")]
            ]
        elif game.history:
            lines = [[Message("The game is not saved. To keep it, copy this to a file:")]]
            terminal.write([*lines, [record.text(game, self._seats).rstrip()]], self._lang)
            return False
        else:
            lines = []
        terminal.write(lines, self._lang)
        return True


def _free_name() -> str:
    return next(name for number in count(1) if not os.path.lexists(name := f"game-{number}.json"))
