"""Reads back the games that an arena has kept, one at a time."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from calcula.board import checks
from calcula.board.errors import CalculaError, FileError
from calcula.board.game.bag import MAX_SEED
from calcula.board.game.game import Game
from calcula.board.game.record import MAX_TURNS
from calcula.board.messages import Message
from calcula.board.notation import files
from calcula.board.position_fields import MAX_PLAYERS
from calcula.solver.arena import journal
from calcula.solver.arena.results import PlayedDeal


@dataclass(frozen=True, slots=True)
class ArenaGame:
    """`bots` and `scores` are by seat. `chances` has, for each turn, the mover's stated chance or None."""

    deal: int
    bots: tuple[str, ...]
    scores: tuple[int, ...]
    chances: tuple[float | None, ...]
    record: dict[str, Any] = field(hash=False, repr=False)  # A saved game.

    @property
    def shares(self) -> tuple[float, ...]:
        """Each seat's part of the win: 1 for a sole winner, and 0.5 each for two who tie."""
        top = max(self.scores)
        return tuple([(total == top) / self.scores.count(top) for total in self.scores])

    def replay(self) -> Game:
        """The game at its end. Every turn is checked, which takes far longer than reading it."""
        return Game.from_dict(self.record)


def arena_games(path: str | os.PathLike[str]) -> Iterator[ArenaGame]:
    """The games in the file of an arena that ran with `keep`, as they ended. It may still be running."""
    if not isinstance(path, str | os.PathLike):
        raise checks.wrong(path, "path", Message("a file name"))
    try:
        with open(path, "rb") as stream:
            yield from _games(iter(partial(stream.readline, journal.LONGEST_LINE), b""))
    except CalculaError as error:
        message = Message("cannot read {path}: {cause}", path=repr(os.fspath(path)), cause=error.message)
        raise FileError(message, code="bad-results", field="path") from error
    except (OSError, ValueError) as error:
        raise files.unreadable(os.fspath(path), error) from error


def _games(lines: Iterator[bytes]) -> Iterator[ArenaGame]:
    header = journal.read_header(next(lines, b""))
    if header.get("keep") is not True:
        raise FileError(Message("its arena did not keep the games: run one with `keep`"))
    seed = checks.integer(header.get("seed"), "seed", 0, MAX_SEED)
    names = [str(name) for name in checks.items(header.get("bots"), "bots", MAX_PLAYERS)]
    checks.integer(len(names), "players", 1, MAX_PLAYERS)
    for number, line in enumerate(lines, 2):
        try:
            if line.strip():
                yield from _of_deal(journal.read_deal(line, seed, len(names)), names)
        except CalculaError as error:
            if journal.is_cut_off(line):
                return
            raise FileError(journal.damage(number, error)) from error


def _of_deal(deal: PlayedDeal, names: list[str]) -> Iterator[ArenaGame]:
    checks.integer(len(deal.games), "games", len(names), len(names))
    for totals, entry in zip(deal.scores, deal.games, strict=True):
        fields = checks.fields(entry, "games", ("bots", "chances", "game"))
        given = checks.items(fields.get("bots"), "bots", len(names))
        seating = [checks.integer(bot, "bots", 0, len(names) - 1) for bot in given]
        if len(set(seating)) != len(names):
            raise checks.wrong(given, "bots", Message("like {example}", example=str([*range(len(names))])))
        chances = checks.items(fields.get("chances"), "chances", MAX_TURNS)
        for chance in chances:
            if chance is not None and not (type(chance) in (int, float) and 0 <= chance <= 1):
                raise checks.wrong(chance, "chances", Message("a number from 0 to 1"))
        if not isinstance(record := fields.get("game"), dict):
            raise checks.wrong(record, "game", Message("a JSON object"))
        bots, scores = zip(*[(names[bot], totals[bot]) for bot in seating], strict=True)
        yield ArenaGame(deal.number, bots, scores, tuple(chances), record)
