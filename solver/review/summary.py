"""How one player did, over the turns of one review or of several."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from calcula.board.messages import Message
from calcula.board.move import Move, Pass
from calcula.solver.review import words
from calcula.solver.skills import SKILLS, lowest_skill

if TYPE_CHECKING:
    from calcula.solver.review import Review

_ONE_OPERATION = re.compile(r"[0-9]+(?:[-+x:][0-9]+)+=[0-9]+")


class FinestTurn(NamedTuple):
    game: int  # Its index among the games that were reviewed together.
    turn: int  # Numbered from 1.
    action: Move | Pass
    score: int


@dataclass(frozen=True, slots=True)
class PlayerSummary:
    name: str | None
    games: int
    turns: int
    judged: int  # The turns that could be compared with something.
    score: int
    loss: float
    best: int  # The judged turns that lost nothing, other than wrong moves.
    praised: int
    above_skill: int  # Those of the praised turns that beat every move of the skill.
    finest: FinestTurn | None  # The right move that scored most.
    suggested_skill: int | None  # If no skill was given and every move was simple, the lowest that has them.
    graded: int = 0  # The turns that were judged by the chance of winning, and the faults among them:
    inaccuracies: int = 0
    mistakes: int = 0
    serious: int = 0

    @property
    def remarks(self) -> tuple[Message, ...]:
        """What was well played, in sentences."""
        return tuple(words.remarks(self))

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        finest = self.finest
        return {
            "name": self.name,
            "games": self.games,
            "turns": self.turns,
            "judged": self.judged,
            "score": self.score,
            "loss": self.loss,
            "best": self.best,
            "praised": self.praised,
            "above_skill": self.above_skill,
            "finest": finest and finest._asdict() | {"action": finest.action.to_dict()},
            "suggested_skill": self.suggested_skill,
            "graded": self.graded,
            "inaccuracies": self.inaccuracies,
            "mistakes": self.mistakes,
            "serious": self.serious,
            "remarks": [remark.render(lang) for remark in self.remarks],
        }


def summarise(name: str | None, seats: Sequence[tuple[int, Review, int]]) -> PlayerSummary:
    """`seats` has the game's index, its review and the player's seat, for each game that they played."""
    numbered = [
        (game, number, turn)
        for game, found, seat in seats
        for number, turn in enumerate(found.turns, 1)
        if turn.player == seat
    ]
    turns = [turn for _, _, turn in numbered]
    judged = [turn for turn in turns if turn.basis != "none"]
    scoring = [
        FinestTurn(game, number, turn.played.action, turn.played.score)
        for game, number, turn in numbered
        if turn.played.score > 0 and not turn.kept
    ]
    skills = [
        simple_skill(turn.played.action)
        for turn in turns
        if isinstance(turn.played.action, Move) and not turn.kept
    ]
    loss = round(sum([turn.loss for turn in turns], 0.0), 3)
    would_help = loss > 0 and None not in skills and all(turn.skill is None for turn in turns)
    grades = [turn.grade for turn in turns if turn.grade]
    return PlayerSummary(
        name=name,
        games=len(seats),
        turns=len(turns),
        judged=len(judged),
        score=sum([turn.played.score for turn in turns]),
        loss=loss,
        best=sum([not (turn.outdone or turn.kept) for turn in judged]),
        praised=sum([turn.praise is not None for turn in turns]),
        above_skill=sum([turn.praise == "above-skill" for turn in turns]),
        finest=max(scoring, key=lambda turn: turn.score, default=None),
        suggested_skill=max(filter(None, skills), default=None) if would_help else None,
        graded=len(grades),
        inaccuracies=grades.count("inaccuracy"),
        mistakes=grades.count("mistake"),
        serious=grades.count("serious"),
    )


def simple_skill(move: Move) -> int | None:
    """The lowest skill that has a move, if the move is one whole new operation, without swap or sign."""
    if move.swaps or not _ONE_OPERATION.fullmatch(move.text):
        return None
    equals = move.text.index("=")
    if not any(move._laid_mask >> index & 1 for index in (equals - 1, equals, equals + 1)):
        return None  # It grows a line that stood.
    skill = lowest_skill(move.text, move.text)
    return None if SKILLS[skill].chains else skill
