"""Each turn of a game, against the best that its player could have seen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from calcula.board import checks
from calcula.board.game.bag import derived_seed
from calcula.board.game.game import Game
from calcula.board.messages import Message
from calcula.solver.bots.advice import Choice
from calcula.solver.bots.adviser import advise
from calcula.solver.bots.arguments import JUDGE, SEED
from calcula.solver.bots.turn import Budget
from calcula.solver.search import SearchControl


@dataclass(frozen=True, slots=True)
class TurnReview:
    """`loss` is how far what was `played` falls short of the `best`, in values of this `kind`."""

    player: int
    rack: str
    played: Choice
    best: Choice
    loss: float
    kind: str
    late: bool
    complete: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "rack": self.rack,
            "played": self.played.to_dict(),
            "best": self.best.to_dict(),
            "loss": self.loss,
            "kind": self.kind,
            "late": self.late,
            "complete": self.complete,
        }


@dataclass(frozen=True, slots=True)
class Review:
    """The turns in order, and each seat's total score and loss over them."""

    bot: str
    turns: tuple[TurnReview, ...]
    scores: tuple[int, ...]
    losses: tuple[float, ...]
    complete: bool  # Every turn is there, and no search was cut short.

    def to_dict(self) -> dict[str, Any]:
        return {
            "bot": self.bot,
            "turns": [turn.to_dict() for turn in self.turns],
            "scores": list(self.scores),
            "losses": list(self.losses),
            "complete": self.complete,
        }


def review(
    game: Game,
    bot: str = JUDGE.default,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    seed: int = SEED.default,
    control: SearchControl | None = None,
    progress: Callable[[TurnReview], object] | None = None,
) -> Review:
    """Judge each turn from its player's view, as a bot that advises would: by default, by the score alone.

    `nodes` and `seconds` are for each turn. A stopped review gives the turns that it had finished.
    """
    if not isinstance(game, Game):
        raise checks.wrong(game, "game", Message("a Game"))
    # A game without turns never asks the bot, and must refuse a wrong argument all the same.
    bot = JUDGE.check(bot)
    Budget.read(nodes, seconds, control)
    seed = SEED.check(seed)
    turns: list[TurnReview] = []
    scores, losses = [0] * game.players, [0.0] * game.players
    for turn, before in zip(game.history, game._stages(), strict=False):
        view, turn_seed = before.view(), derived_seed(seed, len(turns))
        advice = advise(
            view, bot, 1, nodes=nodes, seconds=seconds, seed=turn_seed, include=[turn.action], control=control
        )
        if control is not None and control.stopped:
            break
        [played], [best] = advice.included, advice.choices
        if played.value >= best.value:  # An equal of the bot's choice, or one that it had not tried.
            best = played
        loss = round(best.value - played.value, 3)
        rack = before.racks[turn.player]
        turns.append(
            TurnReview(turn.player, rack, played, best, loss, advice.kind, turn.late, advice.complete)
        )
        scores[turn.player] += turn.score
        losses[turn.player] = round(losses[turn.player] + loss, 3)
        if progress is not None:
            progress(turns[-1])
    complete = len(turns) == len(game.history) and all(turn.complete for turn in turns)
    return Review(bot, tuple(turns), tuple(scores), tuple(losses), complete)
