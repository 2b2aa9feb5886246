"""Calcula as a PettingZoo environment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calcula.board import checks
from calcula.board.game import box
from calcula.board.game.game import Game
from calcula.board.move import ActionLike
from calcula.board.rules import Rules
from calcula.envs.base import TableEnv
from calcula.solver.learning.tile_encoding import TileEncoding
from calcula.solver.learning.tile_steps import all_steps


def calcula_env(
    rules: Rules | Mapping[str, Any] | str | None = None,
    players: int = 2,
    *,
    render_mode: str | None = "ansi",
) -> TileEnv:
    """A PettingZoo AEC environment for Calcula, in which a turn is several small steps."""
    return TileEnv(TileEncoding(rules, players), render_mode)


class TileEnv(TableEnv):
    """`game` is the game before this turn, and `steps` are those that the turn has taken since.

    `layout` places each part of an observation.
    """

    game: Game
    steps: tuple[int, ...]

    def __init__(self, encoding: TileEncoding, render_mode: str | None) -> None:
        box.require_playable(encoding.rules, encoding.players)
        self._encoding, self.layout = encoding, dict(encoding.layout)
        super().__init__("calcula_v0", encoding.players, encoding.bounds, encoding.action_count, render_mode)

    def action_of(self, number: int) -> str:
        """A step in words, such as `start C1 down` or `lay ?9`."""
        steps = all_steps(self._encoding.rules)
        return str(steps[checks.integer(number, "action", 0, len(steps) - 1)])

    def steps_of(self, action: ActionLike) -> list[int]:
        """The steps that play a legal move or pass, from the start of this turn."""
        self._require_deal()
        return self._encoding.steps(self.game.view(), self.game.act(action).history[-1].action)

    def _deal(self, seed: int) -> None:
        self.game, self.steps = Game(self._encoding.rules, self._encoding.players, seed), ()

    def _mover(self) -> int | None:
        return self.game.to_move

    def _observation(self, seat: int) -> NDArray[np.uint8]:
        if seat == self.game.to_move:
            return self._encoding.observe(self.game.view(), self.steps)
        return self._encoding.observe(self.game.view(seat))

    def _legal(self) -> NDArray[np.int8]:
        return self._encoding.mask(self.game.view(), self.steps)

    def _apply(self, action: int) -> None:
        self.steps += (action,)
        if (whole := self._encoding.action(self.game.view(), self.steps)) is not None:
            self.game, self.steps = self.game.act(whole), ()

    def _result(self) -> tuple[int, Sequence[int], Sequence[int]]:
        return self.game.players, self.game.winners, self.game.scores

    def _text(self) -> str:
        table = str(self.game.view()).rstrip()
        return f"{table}\n# {'; '.join(map(self.action_of, self.steps))}" if self.steps else table
