"""An arena's kept games as batches of arrays, in the environment's encoding."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from calcula.board import checks
from calcula.board.errors import FileError
from calcula.board.game.game import Game
from calcula.board.messages import Message
from calcula.board.rules import Rules
from calcula.solver.arena import arena_games
from calcula.solver.learning.loader import FileName, blaming_deal, encoded_games, read_paths
from calcula.solver.learning.rewards import rewards
from calcula.solver.learning.tile_encoding import TileEncoding

_Columns: TypeAlias = dict[str, NDArray[Any]]
_Table: TypeAlias = tuple[Rules, int]  # With the number of players, which also shapes an observation.

_encoding = lru_cache(maxsize=4)(TileEncoding)


@dataclass(frozen=True, slots=True, eq=False)
class ArenaBatch:
    """One row for each step of a turn. Its length is the number of rows."""

    observations: NDArray[np.uint8]  # What the acting seat saw before the step.
    actions: NDArray[np.int64]
    outcomes: NDArray[np.float32]  # The acting seat's reward when the game ended.
    games: NDArray[np.int64]  # From 0, through all the files.
    seats: NDArray[np.int64]
    turns: NDArray[np.int64]  # From 0 in each game.
    masks: NDArray[np.int8] | None = None

    def __len__(self) -> int:
        return len(self.actions)


def arena_batches(
    paths: FileName | Iterable[FileName],
    *,
    batch_size: int = 4096,
    masks: bool = False,
    jobs: int = 1,
    scheduler: Any = None,
) -> Generator[ArenaBatch, None, None]:
    """The games of one or more arenas that ran with `keep`, as the steps that `calcula_env` would take.

    Every batch but the last has `batch_size` rows. They come in the order of the files, whether they are made
    here, in `jobs` processes, or on a Dask cluster whose address or `Client` is the `scheduler`. All games
    must have the same rules and number of players.
    """
    files, size = read_paths(paths), checks.integer(batch_size, "batch_size", 1, 10**9)
    encode = partial(_steps_of, masks=checks.flag(masks, "masks"), table=_shared_table(files))
    return _batched(encoded_games(files, encode, jobs, scheduler), size)


def _shared_table(paths: Sequence[FileName]) -> _Table | None:
    """Looks at each file's first game, so that a wrong file shows now and not after hours of training."""
    tables: dict[_Table, str] = {}
    for path in paths:
        if (kept := next(arena_games(path), None)) is not None:
            with blaming_deal(path, kept):
                game = kept.replay()
            tables.setdefault((game.rules, game.players), repr(os.fspath(path)))
        if len(tables) > 1:
            first, second = tables.values()
            message = Message(
                "{first} and {second} differ in their rules or number of players: load them separately",
                first=first,
                second=second,
            )
            raise FileError(message, code="other-settings", field="paths")
    return next(iter(tables), None)


def _steps_of(game: Game, bots: tuple[str, ...], masks: bool, table: _Table | None) -> _Columns:
    if table != (game.rules, game.players):
        raise FileError(Message("its rules or number of players differ from those of the first game"))
    encoding = _encoding(game.rules, game.players)
    observations, allowed, actions, lengths = [], [], [], []
    for before, turn in zip(game._stages(), game.history, strict=False):
        view = before.view()
        steps = encoding.steps(view, turn.action)
        observations += [encoding.observe(view, steps[:taken]) for taken in range(len(steps))]
        if masks:
            allowed += [encoding.mask(view, steps[:taken]) for taken in range(len(steps))]
        actions += steps
        lengths.append(len(steps))
    turns = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)
    seats = turns % game.players
    columns: _Columns = {
        "observations": np.array(observations, np.uint8),
        "actions": np.array(actions, np.int64),
        "outcomes": np.array(rewards(game.players, game.winners, game.scores), np.float32)[seats],
        "seats": seats,
        "turns": turns,
    }
    if masks:
        columns["masks"] = np.array(allowed, np.int8)
    return columns


def _batched(games: Generator[_Columns, None, None], size: int) -> Generator[ArenaBatch, None, None]:
    parts: list[_Columns] = []
    room = size
    with closing(games):
        for number, columns in enumerate(games):
            start, rows = 0, len(columns["actions"])
            columns["games"] = np.full(rows, number, np.int64)
            while taken := min(room, rows - start):
                parts.append({name: column[start : start + taken] for name, column in columns.items()})
                start, room = start + taken, room - taken
                if not room:
                    batch, parts, room = _joined(parts), [], size
                    yield batch
    if parts:
        yield _joined(parts)


def _joined(parts: list[_Columns]) -> ArenaBatch:
    return ArenaBatch(**{name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
