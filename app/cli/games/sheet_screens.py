"""What `calcula score` and `calcula table` show of a score sheet, as styled lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from calcula.board.game.game import is_passed_out
from calcula.board.game.scoresheet import Scoresheet
from calcula.board.messages import Message, Phrase, printable
from calcula.board.move import Move
from calcula.board.notation.position_writer import rules_line
from calcula.board.reports import Problem
from calcula.board.words import action_name
from calcula.cli.games import screens
from calcula.cli.screens import grid
from calcula.cli.terminal import Span, StyledLine

_SPARE_ROWS = 2
_KEPT = Message("(kept)")
_HEADINGS = (
    Message("turn"),
    Message("player"),
    Message("rack"),
    Message("move"),
    Message("score"),
    Message("total"),
)


def report(sheet: Scoresheet, lang: str) -> Iterator[StyledLine]:
    if rules := rules_line(sheet.rules):
        yield [rules]
    yield from board(sheet)
    yield []
    yield from turns(sheet, lang)
    yield from slips(sheet.warnings)
    yield []
    yield from stock(sheet)
    yield from notices(sheet)
    yield totals(sheet)


def board(sheet: Scoresheet, *, whole: bool = False) -> list[StyledLine]:
    """The board with the last move marked. Its empty bottom is cut, to leave the screen room for the rest."""
    now = sheet.position()
    lines = grid(now)
    if sheet.turns and isinstance(last := sheet.turns[-1].action, Move):
        lines = grid(sheet.position(len(sheet.turns)), last)
    used = max([number for number, row in enumerate(now.board, 1) if row.strip(".")], default=0)
    return list(lines)[: None if whole else 1 + used + _SPARE_ROWS]


def turns(sheet: Scoresheet, lang: str) -> Iterator[StyledLine]:
    """A table of the turns, each with its player's total so far."""
    if not sheet.turns:
        yield [Message("No turn has been played.")]
        return
    rows = [[heading.render(lang) for heading in _HEADINGS]]
    running = list(sheet.position(1).scores)
    for number, turn in enumerate(sheet.turns, 1):
        running[turn.player] += turn.score
        name, rack = sheet.players[turn.player], (turn.rack or "") + turn.signs
        action = Phrase(action_name(turn.action), *[" ", _KEPT] * turn.kept).render(lang)
        rows.append([str(number), name, rack, action, str(turn.score), str(running[turn.player])])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if not any(turn.rack or turn.signs for turn in sheet.turns):
        widths[2] = 0
    for row, turn_shown in zip(rows, [None, *sheet.turns], strict=True):
        cells = zip(row, "><<<>>", widths, strict=True)
        text = "  ".join([f"{cell:{side}{width}}" for cell, side, width in cells if width])
        if turn_shown is None:
            yield [(text, "dim")]
        else:
            comment = f"  # {printable(turn_shown.comment)}" if turn_shown.comment else ""
            yield [(text, "yellow" if turn_shown.kept else ""), (comment, "dim")]


def told(sheet: Scoresheet, number: int) -> StyledLine:
    """A turn in full, so that whoever typed it short sees how it was read."""
    turn = sheet.turns[number - 1]
    line: list[Span] = [(sheet.players[turn.player], "bold"), *screens.deed(turn.action, turn.score)]
    return [*line, " ", (_KEPT, "yellow")] if turn.kept else line


def slips(warnings: Iterable[Problem]) -> list[StyledLine]:
    """The scores that were written wrong."""
    return [[(Message("warning:"), "yellow"), " ", warning.message] for warning in warnings]


def totals(sheet: Scoresheet) -> StyledLine:
    line: list[Span] = []
    for name, total in zip(sheet.players, sheet.scores, strict=True):
        line += ["   ", f"{name} ", (str(total), "bold")]
    return line[1:]


def stock(sheet: Scoresheet) -> Iterator[StyledLine]:
    """The tiles that are not on the board, and the jokers that are."""
    unseen, now = sheet.unseen, sheet.position()
    yield [(Message("{count} unseen: {tiles}", count=sum(unseen.values()), tiles=_counted(unseen)), "dim")]
    yield screens.signs_and_jokers(sheet.signs_left, now)


def _counted(tiles: Mapping[str, int]) -> str:
    return " ".join([f"{tile}({count})" for tile, count in tiles.items() if count]) or "-"


def notices(sheet: Scoresheet) -> Iterator[StyledLine]:
    """The signs that a game is ending. Only the table can say that it has."""
    if not sheet.signs_left["="]:
        yield [(Message("No = remains: a move can now only use one that is on the board."), "bold yellow")]
    if sum(sheet.unseen.values()) <= len(sheet.players) * sheet.rules.rack_size:
        yield [(Message("The bag is empty: the game ends when a rack is empty too."), "yellow")]
    if is_passed_out(sheet.position(), len(sheet.players)):
        yield [(Message("The game is over: everyone keeps passing."), "yellow")]


def verdict(sheet: Scoresheet) -> StyledLine:
    top = max(sheet.scores)
    winners = [name for name, total in zip(sheet.players, sheet.scores, strict=True) if total == top]
    return screens.verdict(winners, top, len(sheet.players))


def instructions(lang: str) -> Iterator[StyledLine]:
    rows = [
        (Message("swap C3; C5 x2=18"), Message("Take the joker on C3 for its digit, then play.")),
        (Message("pass"), Message("Pass.")),
        (Message("rack 1279?"), Message("Note the player's tiles, for hints and reviews.")),
        (Message("keep"), Message("Let the move that was just refused stand.")),
        (Message("undo"), Message("Take back the last turn.")),
        (Message("correct 3 H1 x2=42"), Message("Put another move in place of turn 3.")),
        (Message("turns"), Message("List the turns, with their numbers.")),
        (Message("players: East, West"), Message("Name the players.")),
        (Message("rules: cap=99"), Message("Change the rules, for the whole game.")),
        (Message("end"), Message("Name the winner, and leave.")),
        (Message("hint"), Message("Get a hint. Ask again, up to four times, for more.")),
    ]
    return screens.help_page(rows, Message("Leave, and go on later."), lang)
