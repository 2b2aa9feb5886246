"""`calcula score`: referees a score sheet, and prints its board, its turns and its totals."""

from __future__ import annotations

from calcula.board.errors import IllegalMoveError
from calcula.board.game import record
from calcula.board.game.game import Game
from calcula.board.game.records import read_record
from calcula.board.game.scoresheet import Scoresheet
from calcula.board.messages import Message
from calcula.board.notation import files
from calcula.cli import terminal
from calcula.cli.games import sheet_screens
from calcula.cli.games.seats import labels
from calcula.cli.options import DONE


def run(path: str, lenient: bool, as_json: bool, lang: str) -> int:
    try:
        sheet = _read(files.read_input(path, record.MAX_BYTES), lenient, lang)
    except IllegalMoveError as error:
        if not as_json:
            error.message = Message(
                "{cause}. If the table let it stand, write (kept) after it.", cause=error.message
            )
        raise
    if as_json:
        from calcula.operations import perform

        terminal.print_json(perform({"op": "score", "sheet": sheet, "lang": lang}))
    else:
        terminal.write(sheet_screens.report(sheet, lang), lang)
    return DONE


def _read(content: bytes, lenient: bool, lang: str) -> Scoresheet:
    """Any text is taken for a sheet, even bare moves. Only JSON can be a saved game."""
    is_json = files.decode(content, record.MAX_BYTES).lstrip().startswith("{")
    if is_json and isinstance(read_record(content), Game):
        game, seats = record.parse(content)
        return Scoresheet.from_game(game, labels(seats, game.players, lang))
    return Scoresheet.parse(content, lenient=lenient)
