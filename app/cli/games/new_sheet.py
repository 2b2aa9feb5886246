"""How `calcula table` heads a score sheet: with its players, its rules and its starting board."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from calcula.board.errors import QueryError
from calcula.board.game.scoresheet import Scoresheet
from calcula.board.messages import Message
from calcula.board.notation import files
from calcula.board.notation.player_names import AND, read_players
from calcula.board.notation.position_text import parse_position
from calcula.board.notation.rules_text import parse_options
from calcula.board.position import Position
from calcula.board.rules import Rules
from calcula.cli.games.seats import labels


class SheetFlags(NamedTuple):
    """What the command line says of a sheet. What it leaves out is empty."""

    players: Sequence[str]
    rules: str
    board: str | None
    lenient: bool

    def new_sheet(self, lang: str) -> Scoresheet:
        start = self._start()
        return Scoresheet(self._names(lang, len(start.scores) or 2), start=start, lenient=self.lenient)

    def check(self, sheet: Scoresheet, lang: str) -> None:
        """The command that started a sheet also goes on with it. One that says something else is refused."""
        start = self._start()
        if (
            (self.players and self._names(lang, 2) != sheet.players)
            or (self.rules and start.rules != sheet.rules)
            or (self.board is not None and start.cells != sheet.position(1).cells)
        ):
            raise QueryError(Message("a score sheet has its own players, rules and starting board"))

    def _names(self, lang: str, usual: int) -> tuple[str, ...]:
        text = ", ".join(self.players)
        return read_names(text if text.strip() else str(usual), lang)

    def _start(self) -> Position:
        if self.board is None:
            return Position(rules=Rules.parse(self.rules))
        return parse_position(files.read_file(self.board), rules=parse_options(self.rules))


def read_names(text: str, lang: str) -> tuple[str, ...]:
    """`North, South`, `North and South`, `North South`, or just `2`."""
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
        return tuple(labels(None, len(read_players(int(text))), lang))
    names = re.split("[,;]", AND.sub(",", text))
    return read_players([name for name in (names if len(names) > 1 else text.split()) if name.strip()])


def with_players(sheet: Scoresheet, names: Sequence[str]) -> Scoresheet:
    """Names can be mended at any time. A seat can be added or dropped only if no turn then changes hands."""
    if len(names) != len(sheet.players) and len(sheet.turns) > min(len(names), len(sheet.players)):
        raise QueryError(Message("the number of players cannot change after the first round"))
    return Scoresheet.from_dict(sheet.to_dict() | {"players": list(names)})


def with_rules(sheet: Scoresheet, rules: Rules) -> Scoresheet:
    """Every turn is refereed again."""
    return Scoresheet.from_dict(sheet.to_dict() | {"rules": rules.to_dict()})
