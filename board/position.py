"""A position: the rules, the board, and what the player to move knows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from calcula.board import checks, position_fields
from calcula.board.errors import CalculaError, NotationError
from calcula.board.rules import Rules
from calcula.board.squares import WIDTH, names, parse_square
from calcula.board.tiles import EMPTY

if TYPE_CHECKING:
    from os import PathLike

    from calcula.board.move import ActionLike, Move
    from calcula.board.reports import Problem

FIELDS = ("rules", "board", "rack", "jokers", "signs", "scores", "opponents", "seen", "passes")
_FIELD_SET = frozenset(FIELDS)


def _bad_position(message: Any, field: str | None) -> CalculaError:
    return NotationError(message, code="bad-position", field=field)


class Position:
    """An immutable position. It is well formed once built; `verify` says whether it is also valid."""

    # Private slots behind read-only properties are much quicker to fill than a frozen dataclass.
    __slots__ = (
        "_cells",
        "_joker_cells",
        "_opponents",
        "_passes",
        "_rack",
        "_rules",
        "_scores",
        "_seen",
        "_signs",
    )

    _rules: Rules
    _cells: bytes
    _rack: str | None
    _joker_cells: tuple[int, ...]
    _signs: str
    _scores: tuple[int, ...]
    _opponents: tuple[str | int, ...]
    _passes: int
    _seen: tuple[str, ...]

    def __init__(
        self,
        board: Sequence[str] | None = None,
        rack: str | None = None,
        *,
        rules: Rules | Mapping[str, Any] | None = None,
        jokers: Sequence[str] | None = None,
        signs: str | None = None,
        scores: Sequence[int] | None = None,
        opponents: Sequence[str | int] | None = None,
        seen: Sequence[str] | None = None,
        passes: int | None = None,
    ) -> None:
        read = position_fields
        self._rules = rules = read.read_rules(rules)
        tiles = board is not None and read.quick_reader()(board, rack, jokers, rules.size, rules.rack_size)
        self._cells, self._rack, self._joker_cells = tiles or read.read_tiles(board, rack, jokers, rules)
        self._signs = "" if signs is None else read.read_signs(signs, rules)
        self._scores = () if scores is None else read.read_scores(scores)
        self._opponents = () if opponents is None else read.read_opponents(opponents, rules, self._scores)
        self._seen = () if seen is None else read.read_seen(seen, rules, self._opponents, self._scores)
        self._passes = 0 if passes is None else read.read_passes(passes)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Position:
        """The position that a JSON object describes. A null field counts as left out."""
        if type(data) is not dict or not _FIELD_SET.issuperset(data):
            checks.fields(data, "position", FIELDS, _bad_position)
        return cls(**data)

    @staticmethod
    def parse(text: str | bytes) -> Position:
        """The position in a text: a grid, a list of lines, a spreadsheet's export or JSON."""
        from calcula.board.notation.position_text import parse_position

        return parse_position(text)

    @staticmethod
    def read(path: str | PathLike[str]) -> Position:
        """The position in a file, in any form that `parse` takes."""
        from calcula.board.notation.files import read_file

        return Position.parse(read_file(path))

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def cells(self) -> bytes:
        """The 400 squares in ASCII, at row * 20 + column whatever the size; `.` is empty."""
        return self._cells

    @property
    def board(self) -> tuple[str, ...]:
        """The rows from the top, without the empty squares and rows at the end."""
        text = self._cells.decode().rstrip(EMPTY)
        return tuple([text[start : start + WIDTH].rstrip(EMPTY) for start in range(0, len(text), WIDTH)])

    @property
    def rack(self) -> str | None:
        """The mover's digits in order, then jokers; None if the rack is not known."""
        return self._rack

    @property
    def joker_cells(self) -> tuple[int, ...]:
        return self._joker_cells

    @property
    def jokers(self) -> tuple[str, ...]:
        """The squares whose digit is a joker, in reading order."""
        return names(self._joker_cells)

    @property
    def signs(self) -> str:
        """The signs that the mover holds under `sign_rack`, in the order `+-x:()`; otherwise empty."""
        return self._signs

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals in turn order, the mover's first; empty if they are not kept."""
        return self._scores

    @property
    def opponents(self) -> tuple[str | int, ...]:
        """In turn order, each opponent's rack, or its size where it is hidden."""
        return self._opponents

    @property
    def seen(self) -> tuple[str, ...]:
        """In turn order, the tiles known to be on each opponent's rack; empty if there are none at all.

        They are a part of the rack, or of the size, that `opponents` gives.
        """
        return self._seen

    @property
    def passes(self) -> int:
        """How many passes in a row came before this turn."""
        return self._passes

    def symbol_at(self, square: str) -> str | None:
        """The symbol on a square, or None if it is empty."""
        symbol = chr(self._cells[parse_square(square)])
        return None if symbol == EMPTY else symbol

    def replace(self, **fields: Any) -> Position:
        """This position with some of its JSON fields changed, as in `replace(rack="1279?")`.

        Unless `seen` is among them, it goes with the old `opponents`, and loses what the changes rule out.
        """
        changed = Position.from_dict(self.to_dict() | {"seen": None} | fields)
        if not self._seen or "seen" in fields or "opponents" in fields:
            return changed
        from calcula.board.seen import with_what_fits

        return with_what_fits(changed, self._seen)

    def play(self, move: ActionLike, lenient: bool = False) -> Position:
        """The position after a move or pass, with the same mover and the rack not refilled."""
        from calcula.board.play import play

        return play(self, move, lenient)[0]

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. Beyond the rules, board and jokers, it has only the fields that are set."""
        data: dict[str, Any] = {"rules": self._rules.to_dict(), "board": list(self.board)}
        if self._rack is not None:
            data["rack"] = self._rack
        data["jokers"] = list(self.jokers)
        optional = {
            "signs": self._signs,
            "scores": list(self._scores),
            "opponents": list(self._opponents),
            "seen": list(self._seen),
            "passes": self._passes,
        }
        return data | {name: value for name, value in optional.items() if value}

    def to_svg(self, move: Move | str | None = None) -> str:
        """A picture of the position, with a move highlighted if one is given."""
        from calcula.board.drawing.svg import draw

        return draw(self, move)

    def _known_to_be_held(self) -> str:
        """Every tile that is known to be on an opponent's rack."""
        held = ""
        for index, rack in enumerate(self._opponents):
            held += rack if isinstance(rack, str) else self._seen[index] if self._seen else ""
        return held if self._opponents else "".join(self._seen)

    def _problems(self) -> tuple[Problem, ...]:
        """Why the position is invalid. The kernel says only that it is."""
        from calcula.board.referee import verify

        return verify(self).problems

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _state(self) -> tuple[Any, ...]:
        return (
            self._rules,
            self._cells,
            self._rack,
            self._joker_cells,
            self._signs,
            self._scores,
            self._opponents,
            self._passes,
            self._seen,
        )

    def _with_rack(self, rack: str) -> Position:
        """For a rack that is already canonical. It may be an opponent's, so the tiles `seen` are let go."""
        return Position._of(self._rules, self._cells, rack, *self._state()[3:8])

    def _with_seen(self, seen: tuple[str, ...]) -> Position:
        """For tiles that are already canonical."""
        made = Position._of(*self._state())
        made._seen = seen
        return made

    @staticmethod
    def _of(
        rules: Rules,
        cells: bytes,
        rack: str | None,
        joker_cells: tuple[int, ...],
        signs: str,
        scores: tuple[int, ...],
        opponents: tuple[str | int, ...],
        passes: int,
        seen: tuple[str, ...] = (),
    ) -> Position:
        """A position from parts that are already canonical; nothing is checked."""
        made = object.__new__(Position)
        made._rules, made._cells, made._rack, made._joker_cells = rules, cells, rack, joker_cells
        made._signs, made._scores, made._opponents, made._passes = signs, scores, opponents, passes
        made._seen = seen
        return made

    def __eq__(self, other: object) -> bool:
        return self._state() == other._state() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state())

    def __reduce__(self) -> tuple[Any, ...]:
        return Position.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"Position.from_dict({self.to_dict()!r})"

    def __str__(self) -> str:
        from calcula.board.notation.position_writer import format_position

        return format_position(self)
