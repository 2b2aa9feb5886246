"""What a bot thinks of a position."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from calcula.board.move import Move, Pass


@dataclass(frozen=True, slots=True)
class Choice:
    """An action and its `value` in points. `Advice.kind` says what the value measures."""

    action: Move | Pass
    score: int
    value: float
    interval: tuple[float, float] | None = None
    playouts: int = 0
    reply: Move | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": self.action.to_dict(),
            "score": self.score,
            "value": self.value,
            "interval": None if self.interval is None else list(self.interval),
            "playouts": self.playouts,
            "reply": None if self.reply is None else self.reply.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Advice:
    """The bot's own choice, then others from the best down; and the actions that it was asked to judge."""

    kind: str
    choices: tuple[Choice, ...]
    included: tuple[Choice, ...]
    complete: bool
    variation: tuple[Move | Pass, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "choices": [choice.to_dict() for choice in self.choices],
            "included": [choice.to_dict() for choice in self.included],
            "complete": self.complete,
            "variation": [action.to_dict() for action in self.variation],
        }
