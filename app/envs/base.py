"""What the environments share: PettingZoo's cycle of agents, seeds, masks and rewards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.game.bag import MAX_SEED
from calcula.board.messages import Message
from calcula.solver.learning.rewards import rewards

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("the environments need PettingZoo: pip install 'calcula[rl]'") from error

Observed: TypeAlias = dict[str, NDArray[Any]]

RENDER_MODES = ("ansi", "human")


class TableEnv(AECEnv):  # type: ignore[misc]
    """A game whose seats take turns. A subclass fills in the methods at the end."""

    def __init__(
        self,
        name: str,
        players: int,
        bounds: tuple[NDArray[Any], NDArray[Any]],
        actions: int,
        render_mode: str | None,
    ) -> None:
        """`bounds` are the lowest and the highest observation, and give its shape and type."""
        super().__init__()
        self.metadata = {"name": name, "render_modes": list(RENDER_MODES), "is_parallelizable": False}
        self.render_mode = (
            None if render_mode is None else checks.choice(render_mode, "render_mode", RENDER_MODES)
        )
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(*bounds, dtype=bounds[0].dtype.type),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._action_count, self._seeds, self._dealt = actions, Random(), False
        self._mask: NDArray[np.int8] | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """The seed is the game's own, and also fixes the deals of later resets that name none."""
        if seed is not None:
            seed = checks.integer(seed, "seed", 0, 2**64)
            self._seeds.seed(seed)
        self._deal(self._seeds.randrange(MAX_SEED) if seed is None else seed & MAX_SEED)
        while self._mover() is None:  # A dealt Rami wins before anyone has played.
            self._deal(self._seeds.randrange(MAX_SEED))
        self.agents, self._dealt, self._mask = self.possible_agents[:], True, None
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._select()

    def observe(self, agent: str) -> Observed:
        self._require_deal()
        seat = self.possible_agents.index(checks.choice(agent, "agent", self.possible_agents))
        mask = self._movers_mask().copy() if seat == self._mover() else np.zeros(self._action_count, np.int8)
        return {"observation": self._observation(seat), "action_mask": mask}

    def step(self, action: object) -> None:
        """An action that the mask forbids is refused, and changes nothing."""
        self._require_deal()
        if self._mover() is None:
            if action is not None or not self.agents:
                raise QueryError(Message("the game is over"), field="action")
            self._was_dead_step(None)
            return
        number = checks.integer(action, "action", 0, self._action_count - 1)
        if not self._movers_mask()[number]:
            raise QueryError(
                Message("the mask does not allow action {number} now", number=number), field="action"
            )
        self._apply(number)
        self._mask = None
        if self._mover() is None:
            self.rewards = dict(zip(self.agents, rewards(*self._result()), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._select()

    def render(self) -> str | None:
        self._require_deal()
        if self.render_mode != "human":
            return self._text()
        print(self._text())
        return None

    def close(self) -> None:
        """There is nothing to release. PettingZoo asks for this method wherever there is `render`."""

    def _select(self) -> None:
        if (seat := self._mover()) is not None:
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def _require_deal(self) -> None:
        if not self._dealt:
            raise QueryError(Message("call reset first, to deal a game"))

    def _movers_mask(self) -> NDArray[np.int8]:
        if self._mask is None:
            self._mask = self._legal()
        return self._mask

    def _deal(self, seed: int) -> None:
        raise NotImplementedError

    def _mover(self) -> int | None:
        """None once the game is over. A seat may take several steps in a row."""
        raise NotImplementedError

    def _observation(self, seat: int) -> NDArray[Any]:
        raise NotImplementedError

    def _legal(self) -> NDArray[np.int8]:
        """The mover's mask."""
        raise NotImplementedError

    def _apply(self, action: int) -> None:
        raise NotImplementedError

    def _result(self) -> tuple[int, Sequence[int], Sequence[int]]:
        """The arguments of `rewards`, for a game that is over."""
        raise NotImplementedError

    def _text(self) -> str:
        raise NotImplementedError
