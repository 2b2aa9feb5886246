"""`calcula table`: the score of a game at a real table, refereed and saved as each turn is typed."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from calcula.board import checks
from calcula.board.errors import CalculaError, FileError, IllegalMoveError, InvalidPositionError, QueryError
from calcula.board.game import sheet_writer
from calcula.board.game.scoresheet import Scoresheet
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.notation import sheet_lines
from calcula.board.notation.move_text import only_swaps
from calcula.board.notation.player_names import name_key
from calcula.board.notation.position_writer import rules_line
from calcula.board.notation.text_lines import MAX_LINE
from calcula.board.position import Position
from calcula.board.rules import Rules
from calcula.cli.games import keyboard, screens, sheet_screens
from calcula.cli.games.autosave import Autosave
from calcula.cli.games.coach import HintRequest, shown_skill
from calcula.cli.games.new_sheet import SheetFlags, read_names, with_players, with_rules
from calcula.cli.games.prompt import Sitting, read_command
from calcula.cli.screens import problems
from calcula.cli.terminal import StyledLine

_COMMAND = "calcula table"
_CORRECTION = re.compile(r"([0-9]{1,9})[.:]?\s+(\S.*)")


def run(path: str | None, flags: SheetFlags, skill: int | None, lang: str) -> int:
    if path == "-":
        raise FileError(Message("turns are read from standard input anyway: name a file to save them in"))
    with Autosave("sheet-{}.txt", _COMMAND, lang) as autosave:
        content = autosave.resume(path) if path is not None and os.path.exists(path) else b""
        if not content.strip():
            table = Scorekeeper(flags.new_sheet(lang), autosave, skill, lang, asks_names=not flags.players)
            if path is not None:
                autosave.save(table.text(path), path)
            return table.run()
        sheet = Scoresheet.parse(content, lenient=flags.lenient)
        flags.check(sheet, lang)
        table = Scorekeeper(sheet, autosave, skill, lang, asks_names=False)
        autosave.already_holds(table.text())
        if content != table.text().encode():  # Someone typed it, or a spreadsheet saved it.
            autosave.back_up_first(content)
        return table.run()


class _Entry(NamedTuple):
    """A turn as it was typed: the next, or one in place of turn `number`."""

    text: str
    number: int | None = None

    def on(self, sheet: Scoresheet, keep: bool = False) -> Scoresheet:
        if self.number is None:
            return sheet.add(self.text, keep=keep)
        return sheet.correct(self.number, self.text, keep=keep)

    def fits(self, sheet: Scoresheet, keep: bool = False) -> bool:
        try:
            self.on(sheet, keep)
        except CalculaError:
            return False
        return True


class Scorekeeper(Sitting):
    """A sitting with real tiles. Only the players can end it."""

    def __init__(
        self, sheet: Scoresheet, autosave: Autosave, skill: int | None, lang: str, *, asks_names: bool
    ) -> None:
        super().__init__(autosave, skill, lang)
        self.sheet, self._asks_names = sheet, asks_names
        self._at_terminal = keyboard.interactive()
        self._lines_read = 0
        self._refused: _Entry | None = None  # What `keep` would let stand.
        self._ended = False

    def text(self, path: str | None = None) -> str:
        is_json = (path or self.autosave.path or "").lower().endswith(".json")
        return sheet_writer.to_json(self.sheet) if is_json else str(self.sheet)

    def has_turns(self) -> bool:
        return bool(self.sheet.turns)

    def next_command(self) -> str:
        return self.review_command() if self._ended and self.has_turns() else _COMMAND

    def suited_skill(self, seat: int) -> int:
        return shown_skill(self._moves_of(seat))

    def _moves_of(self, seat: int) -> Iterator[tuple[Position, Move]]:
        for number, turn in reversed(list(enumerate(self.sheet.turns, 1))):
            if turn.player == seat and isinstance(turn.action, Move) and not turn.kept:
                yield self.sheet.position(number), turn.action

    def play(self) -> None:
        if self._at_terminal:
            while self._asks_names:
                self._ask_names()
            self._show_table()
            self.show(screens.welcome(self.sheet.rules))
        elif self.has_turns():
            self._show_table()
        self.show(sheet_screens.slips(self.sheet.warnings))
        while not self._ended:
            self._take(self._read())

    def _ask_names(self) -> None:
        """Someone who answers with a move or a command has no wish to name anyone."""
        line = keyboard.ask(Message("Who plays, in turn order? (as in North, South) ").render(self.lang))
        if not line or "=" in line or read_command(line)[0] is not None:
            self._asks_names = False
            self._take(line)
            return
        try:
            self._change(with_players(self.sheet, read_names(line, self.lang)))
            self._asks_names = False
        except CalculaError as error:
            self.complain(error)

    def _read(self) -> str:
        sheet, position = self.sheet, self.sheet.position()
        rack = (position.rack or "") + position.signs
        prompt = f"{len(sheet.turns) + 1}. {sheet.players[sheet.to_move]}{f' [{rack}]' if rack else ''}> "
        self._lines_read += 1
        return keyboard.ask(prompt, echo=True)

    def _take(self, line: str) -> None:
        try:
            self._obey(checks.string(line, "move", MAX_LINE))
        except CalculaError as error:
            self.complain(error)

    def complain(self, error: CalculaError) -> None:
        """Where no one is typing, the refused line is named by its number."""
        place = "" if self._at_terminal else Message("line {line}: ", line=self._lines_read)
        if isinstance(error, InvalidPositionError):
            self.show([[(place, "red"), (Message("That is not allowed:"), "red")], *problems(error.problems)])
        else:
            self.show([[(place, "red"), (error.message, "red")]])

    def _obey(self, line: str) -> None:
        sheet = self.sheet
        match read_command(line):
            case "help", _:
                self.show(sheet_screens.instructions(self.lang))
            case "hint", request:
                self._hint(HintRequest.parse(request))
            case "rack", tiles:
                self._change(sheet.with_rack(tiles.strip("[]")))
            case "keep", "" if self._refused is None:
                raise QueryError(Message("no move has just been refused: write keep and the move"))
            case "keep", text:
                self._enter(_Entry(text) if text or self._refused is None else self._refused, keep=True)
            case "correct", text:
                self._correct(text)
            case "undo", "":
                self._undo()
            case "turns", "":
                self.show(sheet_screens.turns(sheet, self.lang))
            case "board", "":
                self._show_table(whole=True)
            case "players", names if names:
                self._change(with_players(sheet, read_names(names, self.lang)))
            case "rules", options:
                self._rules(options)
            case "save", path:
                self.save(path)
            case "end", "":
                self._ended = True
                self.show([*sheet_screens.turns(sheet, self.lang), sheet_screens.verdict(sheet)])
            case "quit", "":
                raise EOFError
            case _ if line:
                self._write(line)

    def _write(self, line: str) -> None:
        """A line as a sheet would have it: a turn, a comment, or a rack on its own."""
        sheet = self.sheet
        content, comment = sheet_lines.split_comment(line)
        turn = sheet_lines.read_turn(sheet_lines.split_cells(content), list(map(name_key, sheet.players)))
        if not content.strip():
            self._change(sheet._commented(len(sheet.turns), comment or ""))
        elif turn.rack and not turn.move and not comment:
            sheet._check_place(turn)
            self._change(sheet.with_rack(turn.rack))
        elif only_swaps(turn.move):
            raise QueryError(Message("write a swap with its move, as in swap C3; C5 9x2=18"))
        else:
            self._enter(_Entry(line))

    def _correct(self, text: str) -> None:
        if not (parts := _CORRECTION.fullmatch(text)):
            self.show(sheet_screens.turns(self.sheet, self.lang))
            raise QueryError(Message("write the turn's number and its move, as in correct 3 H1 x2=42"))
        self._enter(_Entry(parts[2], int(parts[1])))

    def _enter(self, entry: _Entry, keep: bool = False) -> None:
        before, self._refused = self.sheet, None
        try:
            sheet = entry.on(before, keep)
        except IllegalMoveError as error:
            self._refused = entry
            self.complain(error)
            self.show([[(advice, "dim")] for advice in self._ways_out(entry)])
            return
        self._change(sheet)
        news = [sheet_screens.told(sheet, entry.number or len(sheet.turns))]
        if entry.number is not None:
            label = Message("Turn {number} was: ", number=entry.number)
            news.insert(0, [label, *sheet_screens.told(before, entry.number)])
        news += sheet_screens.slips([warning for warning in sheet.warnings if warning not in before.warnings])
        self._show_table(*news)

    def _ways_out(self, refused: _Entry) -> Iterator[Message]:
        if refused.number is None and refused.fits(self.sheet.with_rack(None)):
            yield Message("If the noted rack is wrong, type rack to forget it, and the move again.")
        elif refused.fits(self.sheet, keep=True):
            yield Message("Type it again, or keep if the table let it stand.")
        elif refused.number and refused.fits(
            self.sheet.undo(len(self.sheet.turns) - refused.number), keep=True
        ):
            yield Message("Later turns depend on it: undo back to it, and type them again.")

    def _undo(self) -> None:
        before, sheet = self.sheet, self.sheet.undo()
        if comment := before.turns[-1].comment:  # It is not the referee's to take back.
            sheet = sheet._commented(len(sheet.turns), comment)
        self._change(sheet)
        self._show_table([Message("Taken back: "), *sheet_screens.told(before, len(before.turns))])

    def _rules(self, options: str) -> None:
        if options:
            self._change(with_rules(self.sheet, Rules.parse(options)))
        self.show([[rules_line(self.sheet.rules) or Message("The rules are the standard ones.")]])

    def _hint(self, request: HintRequest) -> None:
        seat, tiles = self.sheet.to_move, request.rack
        if request.skill is not None:  # It holds even if there is no rack to search yet.
            self.choose_skill(seat, request.skill)
        if tiles is None and self.sheet.position().rack is None and self._at_terminal:
            question = Message("Which tiles does {name} hold? ", name=self.sheet.players[seat])
            tiles = keyboard.ask(question.render(self.lang))
        sheet = self.sheet.with_rack(tiles) if tiles else self.sheet
        position = sheet.position()
        if position.rack is None:
            raise QueryError(Message("a hint needs the player's tiles, as in hint 1279?"))
        if sheet.rules.sign_rack and not position.signs:
            raise QueryError(Message("a hint needs the player's signs too, as in hint 1279? +x"))
        if sheet is not self.sheet:
            self._change(sheet)
        self.hint(position, seat, request, sheet.lenient)

    def _change(self, sheet: Scoresheet) -> None:
        """The sheet is saved before anything is said of it."""
        self.sheet, self._refused = sheet, None
        self.autosave.keep(self.text(), self.has_turns())

    def _show_table(self, *news: StyledLine, whole: bool = False) -> None:
        """Piped turns are answered in brief: a board after each would bury the scores."""
        sheet = self.sheet
        if self._at_terminal or whole:
            self.show([[], *sheet_screens.board(sheet, whole=whole), *sheet_screens.stock(sheet)])
        self.show([*news, sheet_screens.totals(sheet)])
        if notices := list(sheet_screens.notices(sheet)):
            self.show([*notices, [(Message("When the game is over, type end."), "dim")]])
