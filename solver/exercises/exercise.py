"""One exercise: a position, a question about it, and every answer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from calcula.board.messages import Message, Phrase, listed
from calcula.board.move import Move, Tile
from calcula.board.position import Position
from calcula.board.words import direction_name


@dataclass(frozen=True, slots=True)
class Exercise:
    """The position's `size` is that of the printed board, so that no answer lies outside the picture.

    For the kinds `best` and `target`, `answers` holds every move of the `skill` that has the `score`.
    For `mistake`, it holds the wrong line as it should read, and `correction` is the tile that mends it.
    """

    kind: str
    skill: int
    position: Position
    answers: tuple[Move, ...]
    score: int | None = None
    correction: Tile | None = None

    @property
    def prompt(self) -> Message:
        if self.kind == "best":
            return Message("Find the move that scores the most.")
        if self.kind == "target":
            return Message("Find a move that scores exactly {score}.", score=self.score)
        return Message("One result is wrong. Circle it and correct it.")

    def key(self) -> list[Message]:
        """The lines of the answer key: a verdict, then each answer."""
        if self.correction is None:
            return [Message("Score: {score}", score=self.score), *map(_spelt_out, self.answers)]
        (line,) = self.answers
        board = self.position.cells.decode()
        written = "".join([board[cell] for cell in line._cells()])
        square, digit = self.correction
        verdict = Message(
            "{text} is wrong: {square} should be {digit}.", text=written, square=square, digit=digit
        )
        return [verdict, _spelt_out(line)]

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        data = {
            "kind": self.kind,
            "skill": self.skill,
            "prompt": self.prompt.render(lang),
            "position": self.position.to_dict(),
        }
        if self.correction is None:
            return data | {"answers": [move.to_dict() for move in self.answers], "score": self.score}
        lines = [{"square": m.square, "direction": m.direction, "text": m.text} for m in self.answers]
        return data | {"answers": lines, "correction": self.correction._asdict()}


def _spelt_out(move: Move) -> Message:
    """A move for readers who do not know the notation of swaps and jokers."""
    line = Phrase(move.square, " ", direction_name(move.direction), " ", move.text)
    notes = [Message("first take the joker on {square}", square=square) for square in move.swaps]
    notes += [Message("joker on {square}", square=square) for square in move.jokers]
    return Phrase(line, " (", listed(notes), ")") if notes else line
