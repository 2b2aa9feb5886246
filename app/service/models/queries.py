"""The query of each operation. A class's docstring says what its operation does."""

from typing import Any, Literal

from pydantic import Field

from calcula.board.notation import files
from calcula.board.position_fields import MAX_PLAYERS
from calcula.operations.games import DEFAULT_BOT
from calcula.operations.positions import DEFAULT_PAGE, MAX_PAGE
from calcula.service.models.values import (
    Closed,
    Direction,
    Game,
    Move,
    Pass,
    Position,
    Rules,
    Seat,
    Seconds,
    Seed,
    Square,
)
from calcula.solver.bots import MAX_NODES
from calcula.solver.bots.adviser import MAX_CHOICES
from calcula.solver.filters import MAX_DIGITS, MAX_SCORE
from calcula.solver.hints import LEVELS
from calcula.solver.search import MAX_BEST, MAX_THREADS


class Query(Closed):
    """Besides `op`, every query may carry these."""

    id: Any = None
    """Echoed in the reply."""
    lang: Literal["en", "fr"] | None = "en"
    """The language of messages. In the engine, the default is `--lang` or the locale's."""


class _OnPosition(Query):
    position: Position
    """The position to work on."""
    lenient: bool | None = False
    """Put up with old mistakes on the board."""


class Search(_OnPosition):
    """`best`, `moves`, `count` and `hint` all take these."""

    seconds: Seconds | None = None
    """End after searching for this long, with what was found."""
    through: Square | None = None
    """Only lines through this square."""
    direction: Direction | None = None
    """Only lines in this direction."""
    min_score: int | None = Field(None, ge=-MAX_SCORE, le=MAX_SCORE)
    """Only moves that score at least this."""
    max_score: int | None = Field(None, ge=-MAX_SCORE, le=MAX_SCORE)
    """Only moves that score at most this."""
    min_digits: int | None = Field(None, ge=0, le=MAX_DIGITS)
    """Only moves that lay at least this many tiles from the rack."""
    max_digits: int | None = Field(None, ge=0, le=MAX_DIGITS)
    """Only moves that lay at most this many."""
    distinct: Literal["score", "leave"] | None = None
    """Only the best move for each score, or for each leave."""


class _Threaded(Search):
    threads: int | None = Field(1, ge=1, le=MAX_THREADS)
    """Threads to search on. The answer is the same on any number."""


class _ForBest(_Threaded):
    swaps: bool | None = True
    """Take jokers from the board where it pays."""


class BestQuery(_ForBest):
    """The highest-scoring moves, the best first."""

    n: int | None = Field(5, ge=1, le=MAX_BEST)
    """How many."""


class MovesQuery(Search):
    """Every legal move with the rack as it is, a page at a time, in the order found."""

    limit: int | None = Field(DEFAULT_PAGE, ge=1, le=MAX_PAGE)
    """The most moves on this page."""
    cursor: str | None = None
    """The `next_cursor` of the page before, for the same position and filters."""


class CountQuery(_Threaded):
    """How many moves `moves` would list."""


class VerifyQuery(_OnPosition):
    """Whether a position could have come from legal play."""


class _OnMove(_OnPosition):
    move: Move | Pass | str
    """As an object, or as text: `C5 across 9x2=18`, `pass 07`."""


class CheckQuery(_OnMove):
    """Whether a move is legal, and why not. Without a rack, all else is judged."""


class PlayQuery(_OnMove):
    """The position after a move, with the same mover and the rack not refilled."""


class HintQuery(_ForBest):
    """The best move, given away in steps. The reply holds nothing of a higher level."""

    level: int | None = Field(1, ge=1, le=LEVELS)
    """1 its score, 2 where, 3 its pattern, 4 the move."""


class ParseQuery(Query):
    """Read a position as people type or save it."""

    text: str = Field(max_length=files.MAX_BYTES)
    """A grid, a list of lines, a spreadsheet's export or JSON."""


class FormatQuery(Query):
    """Write a position as text that `parse` reads back, or as a picture."""

    position: Position
    """The position to write."""
    as_: Literal["text", "svg"] | None = Field("text", alias="as")
    """The form."""
    move: Move | str | None = None
    """A move to highlight, in a picture."""


class NewGameQuery(Query):
    """Deal a game. Seats count from 0, and seat 0 starts."""

    rules: Rules | None = None
    """Left out, the standard game."""
    players: int | None = Field(2, ge=1, le=MAX_PLAYERS)
    """How many."""
    seed: Seed | None = None
    """Decides every draw. Left out, it is random."""


class _OnGame(Query):
    game: Game
    """As the last reply gave it."""


class ActQuery(_OnGame):
    """Take the mover's turn, and refill the rack."""

    action: Move | Pass | str
    """As an object, or as text: `swap C3; C5 across 9x2=18`, `pass 07`."""
    seconds: float | None = Field(None, ge=0)
    """How long the turn took. Past the rules' `turn_seconds`, it becomes a pass."""


class ViewQuery(_OnGame):
    """What one player can see, as a position."""

    player: Seat | None = None
    """The seat. Left out, the mover's."""


class UndoQuery(_OnGame):
    """Take turns back."""

    turns: int | None = Field(1, ge=0)
    """How many."""


class _Thinking(Query):
    nodes: int | None = Field(None, ge=1, le=MAX_NODES)
    """The work that `sim` may do. The same seed and nodes give the same answer."""
    seconds: Seconds | None = None
    """The most time that it may take. Without `nodes`, `sim` thinks for all of it."""
    seed: Seed | None = 0
    """Decides its random choices."""


class BotQuery(_Thinking):
    """A bot's action, ready for `act`. Give either `position` or `game`."""

    position: Position | None = None
    """The bot's view."""
    game: Game | None = None
    """A game, of which the bot is shown only the mover's view."""
    bot: Literal["easy", "medium", "greedy", "equity", "sim"] | None = DEFAULT_BOT
    """From the gentlest to the strongest."""


class AdviseQuery(_Thinking, _OnPosition):
    """Actions ranked by a bot's judgement, and not by their score alone."""

    bot: Literal["greedy", "equity", "sim"] | None = "sim"
    """Whose judgement."""
    n: int | None = Field(5, ge=1, le=MAX_CHOICES)
    """How many actions."""
    include: list[Move | Pass | str] | None = Field([], max_length=MAX_CHOICES)
    """Actions to judge as well, such as the one that a player has in mind."""


class DingoQuery(Query):
    """Answer a question about a CalculoDingo card game."""

    game: str
    """Its name, such as `rummy`."""
    question: str
    """One of that game's questions."""
    options: dict[str, Any] | None = None
    """Variants and rulings that differ from the defaults."""
    given: dict[str, Any] | None = None
    """What is known. Left out, the game starts from the shuffle."""
    seconds: Seconds | None = None
    """End after this long."""


class InfoQuery(Query):
    """Versions, options, bots and limits."""


class StopQuery(Query):
    """End a query early: it replies with its best so far. Over HTTP, close the connection instead."""

    target: Any
    """Its `id`."""
