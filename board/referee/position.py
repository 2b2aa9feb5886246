"""The referee's rules for a valid position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from calcula.board.messages import Message
from calcula.board.position import Position
from calcula.board.referee.line import is_line
from calcula.board.referee.other_rules import explained_faults, explained_places
from calcula.board.reports import Problem
from calcula.board.rules import Rules
from calcula.board.runs import Run, all_runs, occupied
from calcula.board.squares import DIRECTIONS, SQUARES, names
from calcula.board.tiles import DIGITS, JOKER
from calcula.board.words import direction_name


@lru_cache(maxsize=64)  # Checking many moves asks about the same position each time.
def position_problems(position: Position) -> tuple[Problem, ...]:
    board, rules = position.cells.decode(), position.rules
    problems = tuple(board_problems(board, rules))
    explained = explained_places(problems, rules, lambda other: not any(board_problems(board, other)))
    return (*explained, *_tile_problems(position))


def run_problems(run: Run, rules: Rules) -> Iterator[Problem]:
    for fault in explained_faults(run.text, rules):
        yield Problem(fault.code, fault.message, names(run.cells[fault.start : fault.stop]), fault.source)


def board_problems(board: str, rules: Rules) -> Iterator[Problem]:
    runs = list(all_runs(board, rules))
    if rules.directions == "all":  # Here a run that is no line is a mere contact.
        lines = [run for run in runs if is_line(run.text, rules)]
        in_lines = {cell for line in lines for cell in line.cells}
        # A run with an = and a tile that no line accounts for was meant as a line: show its working.
        runs = lines + [run for run in runs if "=" in run.text and not in_lines.issuperset(run.cells)]
    for run in runs:
        yield from run_problems(run, rules)
    # From here on a faulty run counts as a line, so that one mistake is reported once.
    covered = {cell for run in runs for cell in run.cells}
    for cell in occupied(board):
        if cell not in covered:
            message = Message(
                "the {symbol} on {square} is in no line", symbol=board[cell], square=SQUARES[cell]
            )
            yield Problem("lone-tile", message, (SQUARES[cell],), "ruling")
    yield from _islands(runs)
    first = rules.directions_in_play[0]
    if (
        runs
        and not rules.free_start
        and not any(run.cells[0] == 0 and run.direction == first for run in runs)
    ):
        message = Message("no line starts at A1 {direction}", direction=direction_name(DIRECTIONS[first]))
        yield Problem("no-start", message, ("A1",), "sheet" if first == 0 else "ruling")


def _islands(runs: list[Run]) -> Iterator[Problem]:
    if len(runs) < 2:
        return
    import networkx as nx

    graph = nx.Graph()
    for run in runs:
        nx.add_path(graph, run.cells)
    mainland, *islands = sorted(sorted(cells) for cells in nx.connected_components(graph))
    for island in islands:
        message = Message(
            "the lines at {square} are not joined to those at {other}",
            square=SQUARES[island[0]],
            other=SQUARES[mainland[0]],
        )
        yield Problem("disconnected", message, names(island), "sheet")


def _tile_problems(position: Position) -> Iterator[Problem]:
    rules, board = position.rules, position.cells.decode()
    tiles = {cell: board[cell] for cell in occupied(board)}
    for cell in position.joker_cells:
        if board[cell] in DIGITS:
            tiles[cell] = JOKER
        else:
            message = Message("{square} is marked as a joker but holds no digit", square=SQUARES[cell])
            yield Problem("joker-not-digit", message, (SQUARES[cell],), "sheet")
    held = (position.rack or "") + position.signs + position._known_to_be_held()
    used = Counter(tiles.values()) + Counter(held)
    box = {**dict.fromkeys(DIGITS, rules.digit_copies), JOKER: rules.joker_tiles, **rules.sign_tiles}
    for tile, copies in box.items():
        if used[tile] > copies:
            cells = [cell for cell, laid in tiles.items() if laid == tile]
            message = Message(
                "board and racks hold {count} of the {tile} tile, but the box has {copies}",
                count=used[tile],
                tile=Message("joker") if tile == JOKER else tile,
                copies=copies,
            )
            yield Problem(
                "too-many-tiles", message, names(cells), "sheet" if tile in DIGITS + JOKER else "ruling"
            )
