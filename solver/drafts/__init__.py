"""Judges tiles while they are being laid: they are a move, they may yet become one, or they cannot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, Literal

from calcula.board import kernel
from calcula.board.move import Move, Pass
from calcula.board.payment import Payment
from calcula.board.position import Position
from calcula.board.reports import Problem
from calcula.board.squares import CELLS
from calcula.board.tiles import DIGITS, JOKER, without
from calcula.ext.api.position import PackedPosition
from calcula.ext.api.search import Search
from calcula.solver.drafts.layout import Layout
from calcula.solver.drafts.problems import evident_problem, likeliest_cause
from calcula.solver.drafts.tiles import TilesLike, read_tiles
from calcula.solver.search import LENIENT, TIME_LIMIT, SearchControl, read_control, require_rack

__all__ = ["DraftReport", "check_draft"]


@dataclass(frozen=True, slots=True)
class DraftReport:
    """The verdict on a draft. A `legal` one has its `move`, and a `dead` one its `problems`.

    If the search was cut short, `complete` is false and the state is `unfinished`: the tiles are no move,
    and it is not known whether they can become one.
    """

    state: Literal["legal", "unfinished", "dead"]
    move: Move | None = None
    problems: tuple[Problem, ...] = ()
    complete: bool = True

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        data: dict[str, Any] = {"state": self.state}
        if self.move is not None:
            data["move"] = self.move.to_dict()
        if self.problems:
            data["problems"] = [problem.to_dict(lang) for problem in self.problems]
        return data | {"complete": self.complete}


def check_draft(
    position: Position,
    tiles: TilesLike,
    swaps: Sequence[str] = (),
    *,
    lenient: bool = False,
    seconds: float | None = None,
    control: SearchControl | None = None,
) -> DraftReport:
    """Whether some tiles are a move, a part of one, or neither, for the rack as `swaps` leave it.

    Each tile is like `{"square": "D5", "symbol": "8", "joker": True}`, and they may come in any order. A
    digit that is not marked as a joker must be on the rack.
    As text, tiles are `D5=x E5=?8` or `D5 across x?8`.
    """
    rack = require_rack(position)
    layout = Layout(position, read_tiles(tiles, position))
    swapping = None if isinstance(swaps, list | tuple) and not swaps else Pass(swaps=swaps)
    time, control = TIME_LIMIT.optional(seconds) or inf, read_control(control)
    packed = kernel.pack(position, LENIENT.check(lenient))

    swap_cells: tuple[int, ...] = ()
    if swapping is not None:
        payment = Payment(position)
        payment.pay_pass(swapping)
        if payment.problems:
            return DraftReport("dead", problems=(payment.problems[0],))
        rack, swap_cells = payment.rack or "", tuple([CELLS[square] for square in swapping.swaps])
    if problem := evident_problem(layout, rack):
        return DraftReport("dead", problems=(problem,))

    spent = [JOKER if tile.joker else tile.symbol for tile in layout.tiles if tile.symbol in DIGITS]
    leave = without(rack, "".join(spent))[0]
    # One tile can finish a line in two directions. Only the main line scores, so the better one is it.
    if moves := list(_readings(layout, packed, swap_cells, leave)):
        return DraftReport("legal", max(moves, key=lambda move: move.score or 0))

    rest = Position._of(position.rules, position.cells, leave, (), position.signs, (), (), 0)
    search = Search(kernel.pack(rest, lenient=True), control, time)
    if search.can_lay({tile.cell: tile.symbol for tile in layout.tiles}) or not search.complete:
        return DraftReport("unfinished", complete=search.complete)
    return DraftReport("dead", problems=(likeliest_cause(layout, leave),))


def _readings(
    layout: Layout, packed: PackedPosition, swap_cells: tuple[int, ...], leave: str
) -> Iterator[Move]:
    """The legal moves that lay these tiles and no other."""
    for lane in layout.lanes:
        cells, text = lane.run_through(layout.tiles[0].cell)
        if layout.tiles[-1].cell not in cells:
            continue
        if (score := packed.score_move(cells[0], lane.direction, text)) is not None:
            laid = sum([1 << cells.index(tile.cell) for tile in layout.tiles])
            jokers = sum([tile.joker << cells.index(tile.cell) for tile in layout.tiles])
            yield Move._from_kernel(cells[0], lane.direction, text, score, laid, jokers, swap_cells, leave)
