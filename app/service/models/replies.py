"""The reply to each operation. Later releases may add fields, so the schemas leave replies open."""

from typing import Any, Literal

from pydantic import Field

from calcula.service.models.values import (
    Choice,
    Direction,
    Error,
    Game,
    Model,
    Move,
    Operation,
    Pass,
    Position,
    Problem,
    Rules,
    Square,
)


class Reply(Model):
    id: Any = None
    """The query's, if it had one."""


class ErrorReply(Reply):
    error: Error
    """Stands in place of all other fields."""


class _Found(Reply):
    complete: bool
    """False if time ran out or the query was stopped, so that there may be more or better."""


class BestReply(_Found):
    moves: list[Move]
    """Empty if there is none."""


class MovesReply(_Found):
    moves: list[Move]
    """This page."""
    next_cursor: str | None
    """Where the next page starts; null after the last."""


class CountReply(_Found):
    count: int
    """If not `complete`, a lower bound."""


class _Verdict(Reply):
    problems: list[Problem]
    """Every broken rule."""
    warnings: list[Problem]
    """The old mistakes that `lenient` puts up with."""


class VerifyReply(_Verdict):
    valid: bool
    """Whether there is no problem."""


class CheckReply(_Verdict):
    legal: bool
    """Whether there is no problem."""
    score: int | None
    """Null if the move is illegal."""
    operations: list[Operation]
    """The new operations, whose results add up to the score."""


class PlayReply(Reply):
    position: Position
    """After the move."""
    score: int
    """What the move scored."""


class HintReply(_Found):
    level: int
    """As asked."""
    message: str
    """The hint as a sentence, or that there is no move."""
    score: int | None = None
    """From level 1, if there is a move."""
    square: Square | None = None
    """From level 2."""
    direction: Direction | None = None
    """From level 2."""
    pattern: str | None = None
    """From level 3, such as `_x__=___`."""
    move: Move | None = None
    """At level 4."""


class ParseReply(Reply):
    position: Position
    """Well formed, but not always valid."""


class FormatReply(Reply):
    text: str
    """The text, or the SVG document."""


class Standing(Reply):
    """`new_game`, `act`, `view` and `undo` all give these."""

    to_move: int | None
    """Whose turn it is; null once the game is over."""
    over: bool
    """Whether the game has ended."""
    winners: list[int]
    """Once it has, the seats with the highest total."""
    scores: list[int]
    """The totals, by seat."""
    bag_size: int
    """Tiles left to draw."""


class GameReply(Standing):
    game: Game
    """To send with the next query."""


class ActReply(GameReply):
    action: Move | Pass
    """What was played, with all its fields."""
    score: int
    """What it scored."""


class ViewReply(Standing):
    position: Position
    """Its `scores` and `opponents` are in turn order from that player."""


class BotReply(Reply):
    action: Move | Pass
    """Always legal."""
    complete: bool
    """False if the query was stopped, or met the server's time limit."""


class AdviseReply(Reply):
    choices: list[Choice]
    """The bot's own choice first."""
    kind: Literal["score", "equity", "simulation", "endgame"]
    """What the values measure."""
    complete: bool
    """False if it was cut short. For an endgame, whether it is exact."""
    variation: list[Move | Pass]
    """For an endgame, the best play on both sides."""
    included: list[Choice]
    """One for each action of `include`."""


class DingoReply(Reply):
    answer: dict[str, Any]
    """Its fields depend on the question."""
    exact: bool
    """Whether `kind` is `exact`."""
    kind: Literal["exact", "numeric", "model", "estimate", "undecided"]
    """What the answer is worth."""
    complete: bool
    """False if time ran out or the query was stopped."""
    text: str
    """The answer in words, in the query's language."""
    details: dict[str, Any] = Field({})
    """How it was found."""
    game: str = ""
    """Its English name."""
    question: str = ""
    """Its English name."""
    options: dict[str, Any] = Field({})
    """Every option, defaults included."""
    given: dict[str, Any] = Field({})
    """As it was read."""


class InfoReply(Reply):
    versions: dict[str, str | int]
    """Of `calcula`, the `protocol` and `python`."""
    operations: list[str]
    """The values of `op`."""
    languages: list[str]
    """The values of `lang`."""
    options: Rules
    """Every option, with its default."""
    bots: list[str]
    """From the gentlest to the strongest."""
    limits: dict[str, Any]
    """The limits in force, by name."""
    load: dict[str, int] = Field({})
    """How many long searches are running (`searching`), and how many queries wait (`queued`)."""


class StopReply(Reply):
    stopped: bool
    """False if no such query was pending, as when it had just ended."""
