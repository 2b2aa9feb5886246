"""`calcula review`: reads the games, reviews them, and prints or plots the result."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

from calcula.board.errors import FileError, QueryError
from calcula.board.game import record
from calcula.board.messages import Message, printable
from calcula.board.notation import files
from calcula.cli import terminal
from calcula.cli.games import plot, review_screen
from calcula.cli.options import BAD_INPUT, DONE
from calcula.cli.progress import watched
from calcula.solver.review import TurnReview, review, turn_count
from calcula.solver.review.games import parse_named, review_each


def run(paths: Sequence[str], picture: str | None, as_json: bool, lang: str, **options: Any) -> int:
    """`options` are those of `calcula.review`."""
    if len(paths) == 1:
        return _one(paths[0], picture, as_json, lang, options)
    if picture is not None:
        raise QueryError(Message("--plot draws one game: name only one file"), field="plot")
    return _several(paths, as_json, lang, options)


def _one(path: str, picture: str | None, as_json: bool, lang: str, options: dict[str, Any]) -> int:
    if picture is not None:
        plot.check(picture)
        if files.same_file(picture, path):
            raise FileError(Message("--plot would overwrite the game's own file"), field="plot")
    game, seats = parse_named(files.read_input(path, record.MAX_BYTES))
    done: list[TurnReview] = []
    with watched(lang, fraction=lambda: len(done) / max(1, turn_count(game))) as control:
        found = review(game, control=control, progress=done.append, **options)
    if as_json:
        terminal.print_json(found.to_dict(lang))
    else:
        terminal.write(review_screen.one_game(found, seats, lang), lang)
    if picture is not None:
        try:
            plot.save(found, review_screen.names_of(found, seats, lang), picture, lang)
        except FileError as error:  # Not for the usual handler: --json has had its one reply.
            sys.stdout.flush()
            terminal.write([[(error.message, "yellow")]], lang, sys.stderr)
            return BAD_INPUT
    return DONE


def _several(paths: Sequence[str], as_json: bool, lang: str, options: dict[str, Any]) -> int:
    opened: list[str] = []

    def read(path: str, limit: int) -> bytes:
        opened.append(path)
        return files.read_input(path, limit)

    with watched(lang, fraction=lambda: max(0, len(opened) - 1) / len(paths)) as control:
        found = review_each(paths, read, control=control, **options)
    if as_json:
        terminal.print_json(found.to_dict(lang))
    else:
        terminal.write(review_screen.several_games(found, lang), lang)
    sys.stdout.flush()
    faults = [
        Message("{file} was not reviewed: {cause}", file=printable(path), cause=game.error.message)
        for path, game in zip(paths, found.games, strict=True)
        if game.error is not None
    ]
    terminal.write([[("calcula: ", "bold red"), fault] for fault in faults], lang, sys.stderr)
    return BAD_INPUT if faults else DONE
