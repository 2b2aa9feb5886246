"""Replays an arena's kept games on any workers, and hands each to an encoder."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeAlias, TypeVar

from calcula.board import checks
from calcula.board.errors import CalculaError, FileError
from calcula.board.game.game import Game
from calcula.board.messages import Message
from calcula.solver.arena import MAX_JOBS, ArenaGame, arena_games, workers

FileName: TypeAlias = str | os.PathLike[str]
_Encoded = TypeVar("_Encoded")


def read_paths(paths: FileName | Iterable[FileName]) -> list[FileName]:
    several = isinstance(paths, Iterable) and not isinstance(paths, str | bytes)
    listed: list[Any] = list(paths) if isinstance(paths, Iterable) and several else [paths]
    if not listed or not all(isinstance(path, str | os.PathLike) for path in listed):
        raise checks.wrong(listed if several else paths, "paths", Message("one file name or more"))
    return listed


def encoded_games(
    paths: Sequence[FileName],
    encode: Callable[[Game, tuple[str, ...]], _Encoded],
    jobs: int = 1,
    scheduler: Any = None,
) -> Generator[_Encoded, None, None]:
    """What `encode` makes of each finished game and its bots' names, in the order of the files.

    Only this process reads the files, so a cluster needs no copy of them.
    """
    jobs = checks.integer(jobs, "jobs", 1, MAX_JOBS)
    tasks = ((os.fspath(path), kept) for path in paths for kept in arena_games(path))
    return workers.in_order(partial(_encoded, encode), tasks, jobs, scheduler)


def _encoded(encode: Callable[[Game, tuple[str, ...]], _Encoded], task: tuple[str, ArenaGame]) -> _Encoded:
    path, kept = task
    with blaming_deal(path, kept):
        game = kept.replay()
        if not game.over or game.scores != kept.scores:
            raise FileError(Message("its game does not end with the totals that the arena counted"))
        return encode(game, kept.bots)


@contextmanager
def blaming_deal(path: FileName, kept: ArenaGame) -> Iterator[None]:
    try:
        yield
    except CalculaError as error:
        message = Message(
            "cannot read deal {deal} of {path}: {cause}",
            deal=kept.deal,
            path=repr(os.fspath(path)),
            cause=error.message,
        )
        raise FileError(message, code="bad-results", field="path") from error
