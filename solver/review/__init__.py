"""Each turn of a game or of a score sheet, against the best that its player could have seen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any, Literal, TypeAlias

from calcula.board import checks, fields
from calcula.board.game.bag import derived_seed
from calcula.board.game.game import Game
from calcula.board.game.scoresheet import Scoresheet
from calcula.board.messages import Message
from calcula.solver.bots.advice import Choice
from calcula.solver.bots.arguments import JUDGE, SEED
from calcula.solver.bots.registry import BUILT_IN
from calcula.solver.bots.turn import Budget
from calcula.solver.pickles import opens_older_pickles
from calcula.solver.review import grades, words
from calcula.solver.review.judge import MOMENT, Basis, compare, played_turns
from calcula.solver.review.summary import PlayerSummary, summarise
from calcula.solver.search import THREADS, SearchControl
from calcula.solver.skills import EVERY_MOVE, SKILL

Praise: TypeAlias = Literal["best", "best-of-skill", "above-skill"]

_TOTAL_SECONDS = fields.Field("total_seconds", fields.SECONDS, "The most time for all the turns together.")


@opens_older_pickles
@dataclass(frozen=True, slots=True)
class TurnReview:
    """`loss` is how far what was `played` falls short of the `best`, in values of this `kind`.

    `basis` says what `rack` holds: the player's "rack", or only the tiles that the turn "laid". With "none"
    the turn could not be judged.
    """

    player: int
    rack: str
    played: Choice
    best: Choice
    loss: float
    kind: str
    late: bool
    complete: bool
    basis: Basis = "rack"
    kept: bool = False  # A wrong move that the table let stand.
    skill: int | None = None

    @property
    def win_loss(self) -> float | None:
        """The chance of winning that the turn gave up, if the judge knows the chances."""
        return grades.chance_lost(self.played, self.best)

    @property
    def grade(self) -> grades.Grade | None:
        return grades.grade(self.played, self.best)

    @property
    def outdone(self) -> bool:
        """Whether the judge prefers another action."""
        return bool(self.loss) or self.grade not in (None, "best")

    @property
    def praise(self) -> Praise | None:
        """Why the turn was well played, if it was a right move that scored, and none is known to beat it."""
        if self.outdone or self.kept or not self.complete or self.basis == "none" or self.played.score <= 0:
            return None
        if self.skill in (None, EVERY_MOVE):
            return "best"
        return "above-skill" if self.played.score > self.best.score else "best-of-skill"

    def to_dict(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "rack": self.rack,
            "played": self.played.to_dict(),
            "best": self.best.to_dict(),
            "loss": self.loss,
            "win_loss": self.win_loss,
            "grade": self.grade,
            "outdone": self.outdone,
            "kind": self.kind,
            "late": self.late,
            "complete": self.complete,
            "basis": self.basis,
            "kept": self.kept,
            "praise": self.praise,
        }


@opens_older_pickles
@dataclass(frozen=True, slots=True)
class Review:
    """The turns in order, and each seat's total score and loss over them."""

    bot: str
    turns: tuple[TurnReview, ...]
    scores: tuple[int, ...]
    losses: tuple[float, ...]
    complete: bool  # Every turn is there, and no search was cut short.
    skill: int | None = None
    players: tuple[str, ...] = ()  # The names on a score sheet. A `Game` has none.

    @property
    def chances(self) -> tuple[tuple[float | None, ...], ...]:
        """For each seat, its chance of winning after each turn, as that turn's player could see it.

        A judge knows only the mover's chance, which tells the other's too in a game of two.
        """
        seats = range(len(self.scores))
        return tuple([tuple([self._chance(seat, turn) for turn in self.turns]) for seat in seats])

    def _chance(self, seat: int, turn: TurnReview) -> float | None:
        chance = grades.chance(turn.played)
        if chance is None or seat == turn.player:
            return chance
        return round(1 - chance, 3) if len(self.scores) == 2 else None

    @property
    def summaries(self) -> tuple[PlayerSummary, ...]:
        """How each seat did."""
        names = self.players or [None] * len(self.scores)
        return tuple([summarise(name, [(0, self, seat)]) for seat, name in enumerate(names)])

    @property
    def notes(self) -> tuple[Message, ...]:
        """Sentences that say how the turns were judged, where that is not plainly by rack and score."""
        return tuple(words.notes(self))

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "bot": self.bot,
            "turns": [turn.to_dict() for turn in self.turns],
            "scores": list(self.scores),
            "losses": list(self.losses),
            "chances": list(map(list, self.chances)),
            "complete": self.complete,
            "skill": self.skill,
            "players": list(self.players),
            "summaries": [summary.to_dict(lang) for summary in self.summaries],
            "notes": [note.render(lang) for note in self.notes],
        }


def turn_count(game: Game | Scoresheet) -> int:
    return len(game.history if isinstance(game, Game) else game.turns)


def review(
    game: Game | Scoresheet,
    bot: str = JUDGE.default,
    *,
    skill: int | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    total_seconds: float | None = None,
    seed: int = SEED.default,
    threads: int = THREADS.default,
    control: SearchControl | None = None,
    progress: Callable[[TurnReview], object] | None = None,
) -> Review:
    """Judge each turn from its player's view, as a bot that advises would: by default, by the score alone.

    With a `skill`, the best is the best move of that skill. `nodes` and `seconds` are the most for each turn.
    A review that is stopped, or runs out of `total_seconds`, gives the turns that it had finished.
    """
    if not isinstance(game, Game | Scoresheet):
        raise checks.wrong(game, "game", Message("a Game or a Scoresheet"))
    # A game without turns never asks the bot, and must refuse a wrong argument all the same.
    bot, skill, seed = JUDGE.check(bot), SKILL.optional(skill), SEED.check(seed)
    budget = Budget.read(nodes, seconds, control, threads)
    total_seconds = _TOTAL_SECONDS.optional(total_seconds)
    deadline = total_seconds and monotonic() + total_seconds
    count, is_sheet = turn_count(game), isinstance(game, Scoresheet)
    turns: list[TurnReview] = []
    scores, losses = [0] * len(game.scores), [0.0] * len(game.scores)
    for turn in played_turns(game):
        allowed = budget
        if deadline:
            if (left := deadline - monotonic()) <= 0:
                break
            # A bot that estimates may think for all the time that it has, so each turn gets only a share.
            share = max(left / (count - len(turns)) if BUILT_IN[bot].estimates else left, MOMENT)
            allowed = budget._replace(seconds=min(share, budget.seconds or share))
        found = compare(turn, bot, skill, allowed, derived_seed(seed, len(turns)), lenient=is_sheet)
        if control is not None and control.stopped:
            break
        turns.append(
            TurnReview(
                turn.player,
                turn.position.rack or "",
                found.played,
                found.best,
                found.loss,
                found.kind,
                turn.late,
                found.complete,
                turn.basis,
                turn.kept,
                skill,
            )
        )
        scores[turn.player] += turn.score
        losses[turn.player] = round(losses[turn.player] + found.loss, 3)
        if progress is not None:
            progress(turns[-1])
    complete = len(turns) == count and all(turn.complete for turn in turns)
    names = tuple(game.players) if isinstance(game, Scoresheet) else ()
    return Review(bot, tuple(turns), tuple(scores), tuple(losses), complete, skill, names)
