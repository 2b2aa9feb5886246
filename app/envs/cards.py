"""The twelve card games as environments: a thin layer over `Match`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calcula.board import checks
from calcula.envs.base import TableEnv
from calcula.solver.dingo import Match, views
from calcula.solver.dingo.catalogue import find_game
from calcula.solver.learning.card_encoding import CardEncoding


def dingo_env(
    game: str, options: Mapping[str, Any] | None = None, *, render_mode: str | None = "ansi"
) -> CardEnv:
    """A PettingZoo AEC environment for one of the card games."""
    return CardEnv(game, options, render_mode)


class CardEnv(TableEnv):
    """`match` is the game in progress, and `layout` places each field of a view in an observation."""

    match: Match

    def __init__(self, game: str, options: Mapping[str, Any] | None, render_mode: str | None) -> None:
        self._setup = setup = find_game(game).setup(options)
        Match(setup.game, setup.options)  # It refuses a deck that is too small to deal.
        self._encoding = encoding = CardEncoding(setup)
        self.layout = dict(encoding.layout)
        bounds = np.zeros(encoding.size, np.float32), np.ones(encoding.size, np.float32)
        name = f"dingo_{setup.game.replace('-', '_')}_v0"
        super().__init__(name, setup.players, bounds, len(encoding.actions[0]), render_mode)

    def action_of(self, number: int) -> Any:
        """The action of `Match` that a number stands for, for the seat to move."""
        actions = self._encoding.actions[self._seat()]
        return actions[checks.integer(number, "action", 0, len(actions) - 1)]

    def steps_of(self, action: object) -> list[int]:
        """The numbers that play a legal action of `Match`: in a card game, always one."""
        return [self._encoding.number(self._seat(), self.match._legal(action))]

    def _seat(self) -> int:
        self._require_deal()
        return self.match.to_move or 0

    def _deal(self, seed: int) -> None:
        self.match = Match(self._setup.game, self._setup.options, seed)

    def _mover(self) -> int | None:
        return self.match.to_move

    def _observation(self, seat: int) -> NDArray[np.float32]:
        return self._encoding.observe(self.match._view(seat))

    def _legal(self) -> NDArray[np.int8]:
        return self._encoding.mask(self._seat(), self.match.actions)

    def _apply(self, action: int) -> None:
        self.match.play(self.action_of(action))

    def _result(self) -> tuple[int, Sequence[int], Sequence[int]]:
        return self.match.players, self.match.winners, ()

    def _text(self) -> str:
        seat = self._mover()
        table: str = views.presented(self.match._view(seat or 0), "en")["text"]
        return table if seat is not None else f"{table}\n{self.match.events()[-1]['text']}"
