"""A command's question about one position: reading it, and giving the answer in the form asked for."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import calcula
from calcula.board.errors import CalculaError, FileError, QueryError
from calcula.board.messages import Message
from calcula.board.move import Move, Pass
from calcula.board.notation import files
from calcula.board.notation.position_text import parse_position
from calcula.board.notation.rules_text import parse_options
from calcula.board.position import Position
from calcula.cli import screens, terminal
from calcula.cli.options import BAD_INPUT, DONE

if TYPE_CHECKING:
    from calcula.board.game.game import Game
    from calcula.board.game.scoresheet import Scoresheet
    from calcula.operations import Reply

# A saved game may be longer than a position. Each reader has its own limit too.
_MAX_RECORD_BYTES = 4 * files.MAX_BYTES


class Inquiry(NamedTuple):
    position: Position
    lenient: bool
    svg: str | None
    lang: str

    @staticmethod
    def read(
        file: str,
        rack: str | None,
        rules: list[str] | None,
        lenient: bool,
        svg: str | None,
        lang: str | None,
        turn: int | None = None,
        *,
        needs_rack: bool = False,
    ) -> Inquiry:
        """The file holds a position, or a score sheet or a saved game from which `turn` picks one."""
        if svg is not None and files.same_file(svg, file):
            raise FileError(Message("--svg would overwrite the position's own file"), field="svg")
        extra = parse_options(" ".join(rules or ()))
        data = files.read_input(file, _MAX_RECORD_BYTES)
        found = _position_or_record(data, rack, extra) if turn is None else _record(data)
        if isinstance(found, Position):
            return Inquiry(found, lenient, svg, lang or "en")
        from calcula.cli.past_turns import position_at

        position, has_mistake = position_at(found, turn, rack, extra, needs_rack)
        return Inquiry(position, lenient or has_mistake, svg, lang or "en")

    def ask(self, op: str, control: calcula.SearchControl | None = None, /, **fields: object) -> Reply:
        """The reply of one of the engine's operations."""
        from calcula.operations import perform

        query = {"op": op, "position": self.position, "lenient": self.lenient, "lang": self.lang}
        return perform(query | fields, control)

    def show(self, lines: Iterable[terminal.StyledLine]) -> None:
        terminal.write(lines, self.lang)

    def note(self, message: Message) -> None:
        sys.stdout.flush()
        terminal.write([[(message, "yellow")]], self.lang, sys.stderr)

    def warn(self) -> None:
        """Name the old mistakes that a lenient search has put up with."""
        if self.lenient:
            warnings = calcula.verify(self.position, lenient=True).warnings
            sys.stdout.flush()
            terminal.write(screens.problems((), warnings), self.lang, sys.stderr)

    def draw(self, action: Move | Pass | None, flagged: Iterable[str] = ()) -> int:
        """Save the picture, and give the exit status. It comes last, so that a failure costs no answer."""
        if self.svg is not None:
            from calcula.board.drawing.svg import draw

            try:
                move = action if isinstance(action, Move) else None
                files.write_file(self.svg, draw(self.position, move, flagged, lang=self.lang))
            except FileError as error:  # Not for the usual handler: --json has had its one reply.
                self.note(error.message)
                return BAD_INPUT
        return DONE


def _position_or_record(data: bytes, rack: str | None, rules: dict[str, Any]) -> Position | Game | Scoresheet:
    """A position is tried first, so that it does not wait for the readers of games to load."""
    try:
        return parse_position(data, rack=rack, rules=rules)
    except CalculaError:
        from calcula.board.game.records import read_record

        if (record := read_record(data)) is None:
            raise
        return record


def _record(data: bytes) -> Game | Scoresheet:
    """With `--turn`, a plain list of moves is a sheet that names no players."""
    from calcula.board.game.records import read_record
    from calcula.board.game.scoresheet import Scoresheet

    if (record := read_record(data)) is not None:
        return record
    try:
        if (sheet := Scoresheet.parse(data)).turns:
            return sheet
    except CalculaError as fault:
        try:
            parse_position(data)
        except CalculaError:
            raise fault from None
    message = Message("--turn needs a score sheet or a saved game, and this is a single position")
    raise QueryError(message, field="turn")
