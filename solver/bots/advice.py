"""What a bot thinks of a position."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from calcula.board.move import Move, Pass
from calcula.solver.pickles import opens_older_pickles


@opens_older_pickles
@dataclass(frozen=True, slots=True)
class Choice:
    """An action and its `value` in points. `Advice.kind` says what the value measures.

    `win` is the mover's chance of winning after it, a draw counting half. The action is `close` if the
    samples of a simulation do not show that it is worse than the first choice.
    """

    action: Move | Pass
    score: int
    value: float
    interval: tuple[float, float] | None = None
    playouts: int = 0
    reply: Move | None = None
    win: float | None = None
    win_interval: tuple[float, float] | None = None
    close: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": self.action.to_dict(),
            "score": self.score,
            "value": self.value,
            "interval": None if self.interval is None else list(self.interval),
            "playouts": self.playouts,
            "reply": None if self.reply is None else self.reply.to_dict(),
            "win": self.win,
            "win_interval": None if self.win_interval is None else list(self.win_interval),
            "close": self.close,
        }


@opens_older_pickles
@dataclass(frozen=True, slots=True)
class Advice:
    """The bot's choices from the best down, and the actions that it was asked to judge.

    Under the `objective` "win" they are in order of `win`, then of `value`; under "margin", of `value`.
    """

    kind: str
    choices: tuple[Choice, ...]
    included: tuple[Choice, ...]
    complete: bool
    variation: tuple[Move | Pass, ...] = ()
    objective: str = "margin"

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "choices": [choice.to_dict() for choice in self.choices],
            "included": [choice.to_dict() for choice in self.included],
            "complete": self.complete,
            "variation": [action.to_dict() for action in self.variation],
            "objective": self.objective,
        }
