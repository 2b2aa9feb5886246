"""The rack's side of a turn: swaps, the digits that a move lays, and the tiles that a pass gives back."""

from __future__ import annotations

from collections.abc import Iterable

from calcula.board.messages import Message, Plural
from calcula.board.move import Move, Pass
from calcula.board.position import Position
from calcula.board.reports import Problem
from calcula.board.squares import CELLS, SQUARES, names
from calcula.board.tiles import DIGITS, EMPTY, JOKER, without

MAX_EXCHANGE = 2


class Payment:
    """What an action leaves of the rack and of the board's jokers, or else its `problems`.

    In a position without a rack, all that does not depend on the rack is still judged.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self.rack = position.rack
        self.signs = position.signs
        self.joker_cells = set(position.joker_cells)
        self.problems: list[Problem] = []

    def pay_move(self, move: Move, cells: tuple[int, ...], score: int | None = None) -> Move:
        """Pay for a move that agrees with the board.

        Returns it with its jokers, its laid tiles, its leave and the `score` that the caller found.
        """
        self._swap(move._swap_cells)
        laid = joker_mask = 0
        lacking: list[int] = []
        for index, (cell, symbol) in enumerate(zip(cells, move.text, strict=True)):
            marked = move._joker_mask >> index & 1
            if chr(self.position.cells[cell]) != EMPTY:
                if marked and cell not in self.joker_cells:
                    self._no_joker(cell)
                continue
            laid |= 1 << index
            if symbol not in DIGITS:
                self.signs = without(self.signs, symbol)[0]
            elif not marked and self._spend(symbol):
                pass
            # In a text without marks, jokers make up for the last digits that the rack lacks.
            elif (marked or not move._joker_mask) and self._spend(JOKER):
                joker_mask |= 1 << index
                self.joker_cells.add(cell)
            else:
                lacking.append(index)
        if lacking:
            tiles = [JOKER if move._joker_mask >> index & 1 else move.text[index] for index in lacking]
            self._lack("".join(tiles), [cells[index] for index in lacking])
        return Move._from_kernel(
            move._cell,
            move._direction,
            move.text,
            score,
            laid,
            joker_mask,
            move._swap_cells,
            self.rack,
            move.draw,
        )

    def pay_pass(self, action: Pass) -> None:
        self._swap([CELLS[square] for square in action.swaps])
        most = min(MAX_EXCHANGE, self._bag_size())
        if len(action.exchange) > most or len(action.exchange_signs) > MAX_EXCHANGE:
            most = most if len(action.exchange) > most else MAX_EXCHANGE
            self._refuse(
                "bad-exchange",
                Plural(
                    "this pass may exchange {count} tile at most",
                    "this pass may exchange {count} tiles at most",
                    count=most,
                ),
            )
        if lacking := "".join([tile for tile in action.exchange if not self._spend(tile)]):
            self._lack(lacking, [])
        self.signs, lacking = without(self.signs, action.exchange_signs)
        if lacking and (self.rack is not None or self.position.rules.sign_rack is None):
            self._refuse(
                "sign-not-held", Message("the player does not hold {signs}", signs=" ".join(lacking))
            )

    def _bag_size(self) -> int:
        position, rules = self.position, self.position.rules
        held = [
            rack if isinstance(rack, int) else len(rack) for rack in (self.rack or "", *position.opponents)
        ]
        laid = sum(map(position.cells.count, DIGITS.encode()))
        return max(0, len(DIGITS) * rules.digit_copies + rules.joker_tiles - laid - sum(held))

    def _swap(self, cells: Iterable[int]) -> None:
        for cell in cells:
            digit = chr(self.position.cells[cell])
            if cell not in self.joker_cells or digit not in DIGITS:
                self._no_joker(cell)
            elif self._spend(digit):
                self.joker_cells.remove(cell)
                self.rack = None if self.rack is None else self.rack + JOKER
            else:
                message = Message(
                    "taking the joker on {square} needs a real {digit} from the rack",
                    square=SQUARES[cell],
                    digit=digit,
                )
                self._refuse("bad-swap", message, [cell])

    def _spend(self, tile: str) -> bool:
        if self.rack is None:
            return True
        self.rack, lacking = without(self.rack, tile)
        return not lacking

    def _no_joker(self, cell: int) -> None:
        self._refuse("no-joker", Message("no joker stands on {square}", square=SQUARES[cell]), [cell])

    def _lack(self, tiles: str, cells: list[int]) -> None:
        message = Message(
            "the rack [{rack}] is short of {tiles}", rack=self.position.rack, tiles=" ".join(tiles)
        )
        self._refuse("not-on-rack", message, cells)

    def _refuse(self, code: str, message: Message, cells: Iterable[int] = ()) -> None:
        self.problems.append(Problem(code, message, names(list(cells)), "sheet"))
