"""The command that judges the tiles of a move that is being laid."""

from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

import calcula
from calcula.board.drawing.preview import Look, preview
from calcula.board.messages import Message
from calcula.board.position import Position
from calcula.board.squares import WIDTH
from calcula.board.tiles import EMPTY
from calcula.board.words import action_name
from calcula.board.working import operations
from calcula.cli import screens
from calcula.cli.inquiry import Inquiry
from calcula.cli.options import DONE, INVALID, Json, Lang, Lenient, MoreRules, OtherRack, Seconds
from calcula.cli.positions import AtTurn, PositionFile
from calcula.cli.progress import watched
from calcula.cli.terminal import StyledLine, print_json
from calcula.solver.drafts import DraftReport
from calcula.solver.drafts.tiles import read_tiles

LaidTiles = Annotated[
    list[str] | None,
    Argument(metavar="TILES", help=Message("The tiles laid so far, as in D5=x E5=2 or 'D5 across x2'.")),
]
Swap = Annotated[
    list[str] | None, Option(metavar="SQUARE", help=Message("First take the joker on this square."))
]


def draft(
    file: PositionFile,
    tiles: LaidTiles = None,
    swap: Swap = None,
    turn: AtTurn = None,
    rack: OtherRack = None,
    rules: MoreRules = None,
    seconds: Seconds = None,
    lenient: Lenient = False,
    json: Json = False,
    lang: Lang = None,
) -> int:
    inquiry = Inquiry.read(file, rack, rules, lenient, None, lang, turn, needs_rack=True)
    position, typed = inquiry.position, " ".join(tiles or ())
    swaps = " ".join(swap or ()).replace(",", " ").split()
    with watched(inquiry.lang) as control:
        report = calcula.check_draft(
            position, typed, swaps, lenient=inquiry.lenient, seconds=seconds, control=control
        )
    if json:
        print_json(report.to_dict(inquiry.lang))
    else:
        inquiry.show([*_board(position, typed, report), [], *_verdict(position, report)])
        inquiry.warn()
    return INVALID if report.state == "dead" else DONE


def _board(position: Position, typed: str, report: DraftReport) -> Iterator[StyledLine]:
    """The board with the draft on it. A tile of the draft never hides one that stands."""
    if report.move is not None:
        yield from screens.board(position, report.move)
        return
    looks = preview(position, None, [square for problem in report.problems for square in problem.squares])
    for cell, symbol, joker in read_tiles(typed, position):
        row, column = divmod(cell, WIDTH)
        if max(row, column) < len(looks) and looks[row][column].symbol == EMPTY:
            looks[row][column] = Look(symbol, joker, True, True, looks[row][column].flagged)
    yield from screens.keys(position)
    heading, *rows = screens.grid(position)
    yield heading
    for (number, *_), row_looks in zip(rows, looks, strict=True):
        yield [number, *map(screens._square, row_looks)]


def _verdict(position: Position, report: DraftReport) -> Iterator[StyledLine]:
    if report.move is not None:
        yield [(Message("{move} is legal.", move=action_name(report.move)), "bold green")]
        yield from screens.working(position, report.move, operations(position, report.move))
    elif report.problems:
        yield [(Message("This cannot become a move."), "bold red")]
        yield from screens.problems(report.problems)
    elif report.complete:
        yield [(Message("This is not a move yet, but it can become one."), "bold yellow")]
    else:
        message = Message("This is not a move yet. The search is incomplete: it may never become one.")
        yield [(message, "bold yellow")]
