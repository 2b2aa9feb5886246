"""What a player may do in a turn: a move or a pass."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from calcula.board import checks
from calcula.board.errors import NotationError
from calcula.board.messages import Message, quote
from calcula.board.squares import DIRECTIONS, SQUARES, WIDTH, names, parse_direction, parse_square, path
from calcula.board.tiles import DIGITS, HELD_SIGNS, JOKER, SYMBOLS, parse_hand, respell

MAX_TEXT = 200

bad_move = partial(NotationError, code="bad-move")
_new = object.__new__


class Tile(NamedTuple):
    """A symbol on a square."""

    square: str
    symbol: str


def parse_symbols(written: object) -> tuple[str, int]:
    """The bare symbols of a line's text, and a mask of those that `?` marks as jokers."""
    spelt = "".join(respell(checks.string(written, "text", MAX_TEXT, bad_move)).split())
    text, marks = "", 0
    for index, symbol in enumerate(spelt):
        if symbol in SYMBOLS:
            text += symbol
        elif symbol != JOKER:
            raise bad_move(Message("{symbol} is not a tile", symbol=quote(symbol)), field="text")
        elif index + 1 < len(spelt) and spelt[index + 1] in DIGITS:
            marks |= 1 << len(text)
        else:
            raise bad_move(Message("a joker's digit must follow its ?, as in 9x?8=72"), field="text")
    if not text:
        raise bad_move(Message("the move has no symbols"), field="text")
    return text, marks


def _swap_cells(squares: object) -> tuple[int, ...]:
    listed = checks.items(squares, "swaps", len(SQUARES), bad_move)
    return tuple(sorted([parse_square(name, "swaps") for name in listed]))


def _with_extras(action: str, swaps: Sequence[str], draw: str) -> str:
    return "".join([f"swap {square}; " for square in swaps]) + action + (f"; draw {draw}" if draw else "")


class Move:
    """An immutable move: its main line, the jokers it lays and the swaps that come before it.

    `score`, `laid` and `leave` depend on a position. They are known for a move that a search or
    `check_move` returns; for one that was only read they are None, empty and None. They play no part in
    equality, so a move equals what its text reads back as.
    """

    # Listings make millions of moves: plain slots are the cheapest to fill, and the rest is derived.
    # Bit i of a mask stands for symbol i of the text.
    __slots__ = (
        "_cell",
        "_direction",
        "_draw",
        "_joker_mask",
        "_laid_mask",
        "_leave",
        "_score",
        "_swap_cells",
        "_text",
    )

    _cell: int
    _direction: int
    _text: str
    _score: int | None
    _laid_mask: int
    _joker_mask: int
    _swap_cells: tuple[int, ...]
    _leave: str | None
    _draw: str

    def __init__(
        self,
        square: str,
        direction: str,
        text: str,
        *,
        jokers: Sequence[str] = (),
        swaps: Sequence[str] = (),
        draw: str = "",
    ) -> None:
        self._cell, self._direction = parse_square(square), parse_direction(direction)
        self._text, self._joker_mask = parse_symbols(text)
        cells = self._cells()
        for name in checks.items(jokers, "jokers", len(SQUARES), bad_move):
            cell = parse_square(name, "jokers")
            if cell not in cells or self._text[cells.index(cell)] not in DIGITS:
                message = Message("the move has no digit on {square} to be a joker", square=SQUARES[cell])
                raise bad_move(message, field="jokers")
            self._joker_mask |= 1 << cells.index(cell)
        self._swap_cells = _swap_cells(swaps)
        self._draw = parse_hand(draw, "draw")
        self._score, self._laid_mask, self._leave = None, 0, None

    @staticmethod
    def _from_kernel(
        cell: int,
        direction: int,
        text: str,
        score: int | None,
        laid_mask: int,
        joker_mask: int,
        swap_cells: tuple[int, ...],
        leave: str | None,
        draw: str = "",
    ) -> Move:
        """A move from parts that are known to be right; nothing is checked."""
        move = _new(Move)
        move._cell = cell
        move._direction = direction
        move._text = text
        move._score = score
        move._laid_mask = laid_mask
        move._joker_mask = joker_mask
        move._swap_cells = swap_cells
        move._leave = leave
        move._draw = draw
        return move

    @staticmethod
    def parse(text: str) -> Move:
        """The move in a text such as `swap C3; C1 down 1x9=?9`."""
        if isinstance(action := Move._or_pass(text), Move):
            return action
        raise bad_move(Message("expected a move, not a pass"))

    @staticmethod
    def _or_pass(text: str) -> Move | Pass:
        from calcula.board.notation.move_text import parse_action

        return parse_action(text)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Move:
        """The move in a JSON object. Its `score`, `laid` and `leave` are not taken on trust, but dropped."""
        given = _given(data, _MOVE_FIELDS)
        for name in ("square", "direction", "text"):
            if name not in given:
                raise bad_move(Message("{field} is missing", field=name), field=name)
        if given.pop("pass", False) is not False:
            raise bad_move(Message("expected a move, not a pass"), field="pass")
        return Move(
            **{name: value for name, value in given.items() if name not in ("score", "laid", "leave")}
        )

    @property
    def square(self) -> str:
        """The first square of the main line."""
        return SQUARES[self._cell]

    @property
    def direction(self) -> str:
        return DIRECTIONS[self._direction]

    @property
    def text(self) -> str:
        """The whole main line in bare symbols."""
        return self._text

    @property
    def score(self) -> int | None:
        return self._score

    @property
    def jokers(self) -> tuple[str, ...]:
        """The squares where the move lays a joker."""
        return tuple([SQUARES[cell] for i, cell in enumerate(self._cells()) if self._joker_mask >> i & 1])

    @property
    def swaps(self) -> tuple[str, ...]:
        """The squares of the board's jokers to take first."""
        return names(sorted(self._swap_cells))

    @property
    def laid(self) -> tuple[Tile, ...]:
        """The tiles that the move adds to the board."""
        cells = enumerate(self._cells())
        return tuple([Tile(SQUARES[cell], self._text[i]) for i, cell in cells if self._laid_mask >> i & 1])

    @property
    def leave(self) -> str | None:
        """The rack after the move, before it is refilled."""
        return self._leave

    @property
    def draw(self) -> str:
        """The tiles that the player chooses to draw under `open_bag`."""
        return self._draw

    @property
    def marked_text(self) -> str:
        """The main line with a `?` before each joker that the move lays."""
        return "".join([JOKER * (self._joker_mask >> i & 1) + symbol for i, symbol in enumerate(self._text)])

    def to_dict(self) -> dict[str, Any]:
        data = {
            "square": self.square,
            "direction": self.direction,
            "text": self._text,
            "score": self._score,
            "jokers": list(self.jokers),
            "swaps": list(self.swaps),
            "laid": [{"square": square, "symbol": symbol} for square, symbol in self.laid],
            "leave": self._leave,
        }
        return data | {"draw": self._draw} if self._draw else data

    def _cells(self, size: int = WIDTH) -> tuple[int, ...]:
        return path(self._cell, self._direction, len(self._text), size)

    def _identity(self) -> tuple[Any, ...]:
        return self._cell, self._direction, self._text, self._joker_mask, self.swaps, self._draw

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._cell, self._direction, self._text))

    def __reduce__(self) -> tuple[Any, ...]:
        line = self._cell, self._direction, self._text, self._score
        rest = self._laid_mask, self._joker_mask, self._swap_cells, self._leave, self._draw
        return Move._from_kernel, line + rest

    def __repr__(self) -> str:
        return f"<Move {self}>" if self._score is None else f"<Move {self}, score {self._score}>"

    def __str__(self) -> str:
        return _with_extras(f"{self.square} {self.direction} {self.marked_text}", self.swaps, self._draw)


@dataclass(frozen=True, slots=True)
class Pass:
    """A turn without a move: the tiles given back, and the swaps that come before it."""

    exchange: str = ""
    swaps: Sequence[str] = ()
    exchange_signs: str = ""
    draw: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "exchange", parse_hand(self.exchange, "exchange"))
        object.__setattr__(self, "swaps", names(_swap_cells(self.swaps)))
        object.__setattr__(
            self, "exchange_signs", parse_hand(self.exchange_signs, "exchange_signs", HELD_SIGNS)
        )
        object.__setattr__(self, "draw", parse_hand(self.draw, "draw"))

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Pass:
        given = _given(data, _PASS_FIELDS)
        if (flag := given.pop("pass", None)) is not True:
            raise checks.wrong(flag, "pass", Message("true"), bad_move)
        return Pass(**given)

    def to_dict(self) -> dict[str, Any]:
        extras = {"exchange_signs": self.exchange_signs, "draw": self.draw}
        data = {"pass": True, "exchange": self.exchange, "swaps": list(self.swaps)}
        return data | {name: tiles for name, tiles in extras.items() if tiles}

    def __str__(self) -> str:
        return _with_extras(f"pass {self.exchange}{self.exchange_signs}".rstrip(), self.swaps, self.draw)


ActionLike: TypeAlias = Move | Pass | str | Mapping[str, Any]

_MOVE_FIELDS = ("square", "direction", "text", "score", "jokers", "swaps", "laid", "leave", "draw", "pass")
_PASS_FIELDS = ("pass", "exchange", "swaps", "exchange_signs", "draw")


def _given(data: object, known: tuple[str, ...]) -> dict[str, Any]:
    fields = checks.fields(data, "move", known, bad_move)
    return {name: value for name, value in fields.items() if value is not None}


def as_action(action: ActionLike) -> Move | Pass:
    """A move or pass from its value, its text or its JSON object."""
    if isinstance(action, (Move, Pass)):  # A union would be built anew at every turn.
        return action
    if isinstance(action, str):
        return Move._or_pass(action)
    if not isinstance(action, Mapping):
        raise checks.wrong(action, "move", Message("a string or a JSON object"), bad_move)
    return Pass.from_dict(action) if action.get("pass") is True else Move.from_dict(action)
