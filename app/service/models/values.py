"""The values that queries and replies carry."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from calcula.board import checks, position_fields
from calcula.board.game import record
from calcula.board.game.bag import MAX_SEED
from calcula.board.position_fields import MAX_PLAYERS
from calcula.board.rules import MAX_COPIES, RANGES, STANDARD
from calcula.board.squares import WIDTH

Square = Annotated[str, Field(pattern="^[A-T]([1-9]|1[0-9]|20)$")]
Direction = Literal["across", "down", "down-right", "down-left"]
Tiles = Annotated[str, Field(pattern="^[0-9?]*$")]
Signs = Annotated[str, Field(pattern="^[-+x:()]*$")]
Seconds = Annotated[float, Field(gt=0, le=checks.MAX_SECONDS)]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Seat = Annotated[int, Field(ge=0, le=MAX_PLAYERS - 1)]


class Model(BaseModel):
    model_config = ConfigDict(strict=True, use_attribute_docstrings=True)


class Closed(Model):
    """What a client may send: an unknown field is an error."""

    model_config = ConfigDict(extra="forbid")


def _option(name: str) -> Any:
    low, high = RANGES[name]
    return Field(getattr(STANDARD, name), ge=low, le=high)


class Rules(Closed):
    """The options that differ from the standard game."""

    cap: int | None = _option("cap")
    """The largest number that may be written."""
    turn_seconds: Seconds | None = None
    """A turn that takes longer is a pass."""
    joker_tiles: int = _option("joker_tiles")
    """Jokers in the box."""
    max_operators: int | None = _option("max_operators")
    """The most `+ - x :` tiles that one move may lay."""
    rack_size: int = _option("rack_size")
    """Tiles on a rack."""
    digit_copies: int = _option("digit_copies")
    """Tiles of each digit in the box."""
    algebraic: bool = False
    """Numbers may be signed."""
    parentheses: bool = False
    """Parentheses are in play."""
    sign_rack: int | None = _option("sign_rack")
    """Players hold this many signs, and may lay only those."""
    chains: bool = True
    """A result may start the next operation."""
    free_start: bool = False
    """The first move may go anywhere."""
    open_bag: bool = False
    """Players choose what they draw."""
    directions: Literal["straight", "diagonal", "all"] = "straight"
    """The directions in which lines run."""
    precedence: Literal["standard", "left-to-right"] = "standard"
    """Whether `x` and `:` go before `+` and `-`."""
    size: int = _option("size")
    """The side of the board."""
    sign_tiles: dict[
        Literal["+", "-", "x", ":", "(", ")", "="], Annotated[int, Field(ge=0, le=MAX_COPIES)]
    ] = {}
    """Other counts of signs than the box's."""


class Position(Closed):
    """The board, and what the player to move knows."""

    rules: Rules | None = None
    """Left out, the standard game."""
    board: list[Annotated[str, Field(pattern="^[-0-9+x:()=.]{0,20}$")]] | None = Field([], max_length=WIDTH)
    """Rows from the top. `.` is empty, as is anything left off the end."""
    rack: Tiles | None = Field(None, max_length=RANGES["rack_size"][1])
    """The mover's digits; `?` is a joker. A search needs it."""
    jokers: list[Square] | None = []
    """The squares whose digit is a joker."""
    signs: Signs | None = ""
    """The mover's signs, under `sign_rack`."""
    scores: list[int] | None = Field([], max_length=MAX_PLAYERS)
    """Totals in turn order, the mover's first."""
    opponents: list[Tiles | int] | None = Field([], max_length=MAX_PLAYERS - 1)
    """In turn order, each one's rack, or its size where it is hidden."""
    passes: int | None = Field(0, ge=0, le=position_fields.MAX_PASSES)
    """Passes in a row just before this turn."""


class Tile(Closed):
    """A symbol on a square."""

    square: Square
    """Such as `C2`."""
    symbol: str
    """A digit or a sign."""


class Move(Closed):
    """A main line. Replies give every field but `draw`; a query needs only the first three."""

    square: Square
    """The line's first square."""
    direction: Direction
    """Where it runs from there."""
    text: str = Field(pattern="^[-0-9+x:()=]{1,20}$")
    """All its symbols, old and new."""
    score: int | None = None
    """What the mover gains. Ignored in a query."""
    jokers: list[Square] | None = []
    """Where it lays a joker. If empty in a query, jokers stand for the last digits that the rack lacks."""
    swaps: list[Square] | None = []
    """The board's jokers to take first."""
    laid: list[Tile] | None = []
    """The tiles that it adds. Ignored in a query."""
    leave: Tiles | None = None
    """The rack afterwards, before it is refilled. Ignored in a query."""
    draw: Tiles | None = ""
    """The tiles to draw, under `open_bag`."""


class Pass(Closed):
    """A turn without a move."""

    pass_: Literal[True] = Field(alias="pass")
    """Tells it from a move."""
    exchange: Tiles | None = ""
    """Up to two tiles to give back."""
    swaps: list[Square] | None = []
    """The board's jokers to take first."""
    exchange_signs: Signs | None = ""
    """Up to two signs to give back, under `sign_rack`."""
    draw: Tiles | None = ""
    """The tiles to draw, under `open_bag`."""


class Turn(Closed):
    """An entry of a game's history. Seats take turns from 0."""

    action: Move | Pass | str
    """Replies give it as text."""
    score: int = 0
    """What it scored. If given, it is checked."""
    late: bool = False
    """Whether the turn was lost to `turn_seconds`."""


class Game(Closed):
    """A whole game, and its saved file. It reveals every rack: keep it, and show players their `view`."""

    version: int = Field(ge=1, le=record.VERSION)
    """Of the format."""
    rules: Rules
    """As dealt."""
    players: int = Field(ge=1, le=MAX_PLAYERS)
    """How many."""
    seed: Seed
    """Decides every draw."""
    history: list[Turn] = Field(max_length=record.MAX_TURNS)
    """The turns so far."""
    seats: list[Annotated[str, Field(max_length=record.MAX_NAME)]] | None = None
    """Who sits where, in a file saved by `calcula play`. Replies leave it out."""


class Problem(Model):
    """One broken rule."""

    code: str
    """A stable name, such as `false-operation`."""
    message: str
    """The working, in the query's language."""
    squares: list[Square]
    """Where it is."""
    source: Literal["sheet", "ruling"]
    """Whether the printed rules decide it, or a ruling of this project."""


class Operation(Model):
    """One `sum=result` of a line."""

    text: str
    """Such as `9x2=18`."""
    result: int
    """The number after its `=`."""
    new: bool
    """Whether it scores."""
    squares: list[Square]
    """Where it is."""


class Choice(Model):
    """An action, as a bot judges it."""

    action: Move | Pass
    """Ready for `act`."""
    score: int
    """What it scores at once."""
    value: float
    """Its worth to the mover, in points; the reply's `kind` says by what measure."""
    interval: list[float] | None
    """For a simulation, the low and high ends of the value's 95% interval."""
    playouts: int
    """How often it was played out."""
    reply: Move | None
    """The opponent's answer that the bot fears."""


class Error(Model):
    """Why a query was refused."""

    code: str
    """A stable name, such as `bad-rack`."""
    message: str
    """The cause, in the query's language."""
    field: str | None
    """The path to the field at fault, such as `position.rack`; `query` for the whole."""
    line: int | None = None
    """For a fault in a text, its line, from 1."""
    column: int | None = None
    """And its column."""
    problems: list[Problem] = []
    """For `invalid-position` and `illegal-move`, every broken rule."""
