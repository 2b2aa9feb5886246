"""One player's turn as the kernel sees it: what is known, what is hidden, and the allowance for thinking."""

from __future__ import annotations

from math import inf
from time import monotonic
from typing import NamedTuple

from calcula.board import checks, kernel
from calcula.board.game import box
from calcula.board.position import Position
from calcula.board.position_fields import racks_facing
from calcula.board.tiles import HELD_SIGNS, JOKER, RACK_TILES
from calcula.ext.bots.situation import TILES, Situation
from calcula.solver.bots.arguments import MAX_NODES, NODES, SECONDS
from calcula.solver.search import THREADS, SearchControl, read_control, require_rack


class Budget(NamedTuple):
    """What a bot may spend on one turn. Pickled bots name this class and its module."""

    nodes: int | None = None
    seconds: float | None = None
    control: SearchControl | None = None
    threads: int = 1

    @staticmethod
    def read(nodes: object, seconds: object, control: object, threads: object = None) -> Budget:
        checked = read_control(control)
        return Budget(NODES.optional(nodes), SECONDS.optional(seconds), checked, THREADS.optional(threads))


class Seat(NamedTuple):
    """What the mover knows of one player's tiles."""

    known: str
    hidden_digits: int = 0  # Jokers count as digits.
    hidden_signs: int = 0


def _unseen(position: Position, held: str) -> dict[str, int]:
    """The tiles that lie face down or in hidden racks."""
    rules, board = position.rules, position.cells.decode()
    stand_for = "".join([board[cell] for cell in position.joker_cells])
    tiles = box.digit_tiles(rules) + box.held_sign_tiles(rules)
    unseen = {tile: tiles.count(tile) - board.count(tile) + stand_for.count(tile) for tile in TILES}
    unseen[JOKER] -= len(stand_for)
    # Only a lenient position can use more tiles than the box holds.
    return {tile: max(0, count - held.count(tile)) for tile, count in unseen.items()}


class Decision:
    """A turn that a bot has yet to decide. `seats` are in turn order, from the mover.

    A position that names no opponent and keeps no scores is taken for a game of two.
    """

    def __init__(
        self, position: Position, budget: Budget, lenient: bool = False, objective: str | None = None
    ) -> None:
        self.started = monotonic()
        self.rack = require_rack(position)
        self.position, self.budget, self.lenient = position, budget, checks.flag(lenient, "lenient")
        self.knows_totals = len(position.scores) > 1
        self.objective = objective or ("win" if self.knows_totals else "margin")
        packed, rules = kernel.pack(position, lenient), position.rules
        opponents = racks_facing(position.opponents, position.scores, rules)
        own = self.rack + position.signs
        seen = position.seen or ("",) * len(opponents)
        known_racks = [
            rack if isinstance(rack, str) else part for rack, part in zip(opponents, seen, strict=True)
        ]
        self.unseen = _unseen(position, own + "".join(known_racks))
        self.bag_size = sum([self.unseen[tile] for tile in RACK_TILES])
        self.sign_bag_size = sum([self.unseen[sign] for sign in HELD_SIGNS])
        self.seats = [Seat(own)]
        for rack, known in zip(opponents, known_racks, strict=True):
            hidden = 0 if isinstance(rack, str) else min(rack - len(known), self.bag_size)
            signs = min(rules.sign_rack or 0, self.sign_bag_size)
            self.bag_size, self.sign_bag_size = self.bag_size - hidden, self.sign_bag_size - signs
            self.seats.append(Seat(known, hidden, signs))
        self.situation = Situation(
            packed,
            list(self.seats),
            list(self.unseen.values()),
            rules.rack_size,
            rules.sign_rack or 0,
            rules.open_bag,
            position.passes,
            budget.control,
            budget.seconds or inf,
        )

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def next_player(self) -> Seat:
        """A lone player has no opponent, for whom an empty seat stands."""
        return self.seats[1] if self.players > 1 else Seat("")

    def begin(self, default_nodes: int) -> None:
        """Let the kernel search, within the budget. A time limit alone replaces `default_nodes`."""
        self._allowance = self.budget.nodes or (default_nodes if self.budget.seconds is None else MAX_NODES)
        self.situation.allow(self._allowance)

    @property
    def nodes_left(self) -> int:
        return self._allowance - self.situation.nodes

    @property
    def cut_short(self) -> bool:
        """Whether thinking was stopped. Running out of time is the usual end where time is the only limit."""
        control = self.budget.control
        return self.situation.stopped and (self.budget.nodes is not None or bool(control and control.stopped))

    def spent(self) -> float:
        """How much of the nodes, or of the time, has gone: from 0 to 1. Also reports it as progress."""
        fraction = self.situation.nodes / self._allowance
        if self.budget.seconds is not None and self.budget.nodes is None:
            fraction = (monotonic() - self.started) / self.budget.seconds
        if self.budget.control is not None:
            self.budget.control.report(fraction)
        return min(fraction, 1.0)
