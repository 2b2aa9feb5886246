"""A board being read from text: each tile remembers where it was written, for the sake of errors."""

from __future__ import annotations

from typing import NamedTuple

from calcula.board.errors import CalculaError, NotationError
from calcula.board.messages import Message, quote
from calcula.board.position_fields import off_board
from calcula.board.rules import Rules
from calcula.board.squares import SQUARES, WIDTH
from calcula.board.tiles import DIGITS, EMPTY, JOKER, SYMBOLS


class TextSpot(NamedTuple):
    """A line and column of the text, both from 1."""

    line: int
    column: int

    def error(self, code: str, cause: Message) -> CalculaError:
        return NotationError.at(self.line, self.column, cause, code=code)


class Sketch:
    """The tiles read so far, which need not yet make a valid board."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.symbols = [EMPTY] * WIDTH**2  # A joker whose digit is not yet known is a ?.
        self.jokers: set[int] = set()
        self.spots: dict[int, TextSpot] = {}

    def put(self, row: int, column: int, written: str, spot: TextSpot) -> None:
        """Lay what is written for one square: a symbol, a bare joker `?`, a marked one `?9`, or `.`."""
        symbol, size = written[-1], self.rules.size
        if symbol == EMPTY:
            return
        if symbol not in SYMBOLS + JOKER:
            raise spot.error("bad-symbol", Message("{symbol} is not a tile", symbol=quote(symbol)))
        if not (row < size and 0 <= column < size):
            raise spot.error("off-board", off_board(row, column, size))
        cell = row * WIDTH + column
        if written[0] == JOKER:
            self.jokers.add(cell)
        old = self.symbols[cell]
        if old == EMPTY or (old == JOKER and symbol in DIGITS):
            self.symbols[cell], self.spots[cell] = symbol, spot
        elif old != symbol and not (symbol == JOKER and old in DIGITS):
            message = Message(
                "{square} is {new} here, but {old} on line {line}",
                square=SQUARES[cell],
                new=symbol,
                old=old,
                line=self.spots[cell].line,
            )
            raise spot.error("clash", message)

    def rows(self) -> list[str]:
        """The finished board, with the digit of every bare joker worked out."""
        if JOKER in self.symbols:
            from calcula.board.notation.bare_jokers import fill_in

            fill_in(self)
        text = "".join(self.symbols)
        return [text[start : start + self.rules.size] for start in range(0, self.rules.size * WIDTH, WIDTH)]
