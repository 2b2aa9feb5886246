"""The encoder from which the built-in evaluation learns. It is internal, as the features are."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calcula.board.game.game import Game
from calcula.ext.bots.network import LAYERS
from calcula.ext.bots.turn_features import describe_turn
from calcula.solver.bots.actions import pack
from calcula.solver.bots.turn import Budget, Decision


class TrainingRows(NamedTuple):
    """Two rows for each turn that does not end its game: the mover's viewpoint, then the follower's."""

    features: NDArray[np.uint8]
    lead: NDArray[np.float32]  # Of the player whose viewpoint it is, in hundredths of an ordinary move.
    final_lead: NDArray[np.float32]  # The same player's, when the game ended.
    step: NDArray[np.int32]  # How many rows further on that player's next one is; 0 if the game ends first.


def joined(parts: list[TrainingRows]) -> TrainingRows:
    return TrainingRows(*[np.concatenate(column) for column in zip(*parts, strict=True)])


def records_of(game: Game, bots: tuple[str, ...], for_margin: str = "") -> TrainingRows:
    """A bot whose name is `for_margin` was not shown the totals, so its features leave them out."""
    players, described = game.players, bytearray()
    leaves, gains = [""] * players, np.zeros((len(game.history), players), np.int64)
    for index, (before, turn) in enumerate(zip(game._stages(), game.history, strict=False)):
        decision, follower = Decision(before.view(), Budget()), (turn.player + 1) % players
        totals = [] if bots[turn.player] == for_margin else list(decision.position.scores)
        leave = before.racks[follower] if game.rules.open_bag else leaves[follower]
        action = pack(decision, turn.action).action
        both, leaves[turn.player], unit = describe_turn(decision.situation, action, totals, leave)
        described += both
        gains[index, turn.player] = turn.score
    leads = _leads(gains.cumsum(0)).astype(np.float32) * np.float32(100 / unit)
    row = np.arange(2 * len(leads) - 2)
    turns, as_follower = row // 2, row % 2
    seats = (turns + as_follower) % players
    # A mover is next seen as the follower of the last rival, and a follower as the mover of the next turn.
    step = np.where(as_follower, 1, 2 * players - 1).astype(np.int32)
    step[row + step >= len(row)] = 0
    features = np.frombuffer(described, np.uint8).reshape(-1, LAYERS[0])
    return TrainingRows(features[: len(row)], leads[turns, seats], leads[-1, seats], step)


def _leads(totals: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each row of totals, each seat's lead over its best rival. Alone, it is the player's total."""
    if totals.shape[1] == 1:
        return totals
    leads = totals.copy()
    for seat in range(totals.shape[1]):
        leads[:, seat] -= np.delete(totals, seat, 1).max(1)
    return leads
