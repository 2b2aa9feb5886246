"""Why a draft is dead: one cause, in the referee's form and with its codes.

The referee itself would not do. It judges whole moves, it takes milliseconds, and it tells a child who lays
7x8=54 that the answer is 56. Nothing here states the value of a sum.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from calcula.board import kernel
from calcula.board.messages import Message, Plural, joined
from calcula.board.position import Position
from calcula.board.reports import Problem, Source
from calcula.board.rules import MAX_COPIES, Rules
from calcula.board.squares import DIRECTIONS, SQUARES, WIDTH, names
from calcula.board.tiles import DIGITS, EMPTY, HELD_SIGNS, JOKER, OPERATORS, SIGNS
from calcula.board.words import direction_name
from calcula.ext.api.position import PackedPosition
from calcula.solver.drafts.layout import DraftLane, Layout, lane_cells

# Neighbours that no line holds, without signed numbers and with them.
_CLASH = r"[-+x:(=][x:)=]|[0-9)=]\(|\)[0-9]"
_CLASHES = re.compile(_CLASH + "|[-+x:(=][-+]"), re.compile(_CLASH)
_LEADING_ZERO = re.compile(r"(?<![0-9.])0[0-9]+")
_NUMBER = re.compile("[0-9]+")
_RESULT = re.compile("=([-+]?[0-9]+)")


def evident_problem(layout: Layout, rack: str) -> Problem | None:
    """A cause that needs no search. `rack` is the one that the swaps leave."""
    for problems in (_misplaced(layout), _short_of_digits(layout, rack), _short_of_signs(layout)):
        for problem in problems:
            return problem
    return None


def likeliest_cause(layout: Layout, leave: str) -> Problem:
    """The most useful thing to say of a draft that the search has proved dead."""
    if not layout.tiles:
        return _problem("no-completion", Message("there is no legal move with this rack"), ())
    # A lone tile is taken to be meant for the lane in which it touches the most.
    lane = max(
        layout.lanes,
        key=lambda lane: (len(lane.run_through(layout.cells[0])[1]), bool(lane.before.strip(EMPTY))),
    )
    for problems in (
        _out_of_reach(layout, lane, leave),
        _side_runs(layout, lane),
        _ill_formed(layout, lane),
        _false_operations(layout, lane),
        _true_but_no_move(layout, lane),
    ):
        for problem in problems:
            return problem
    return _problem(
        "no-completion", Message("no legal move lays all these tiles with this rack"), layout.cells
    )


def _problem(code: str, message: Message, cells: Iterable[int], source: Source = "sheet") -> Problem:
    return Problem(code, message, names(list(cells)), source)


def _misplaced(layout: Layout) -> Iterator[Problem]:
    size = layout.rules.size
    for cell in layout.cells:
        if max(divmod(cell, WIDTH)) >= size:
            yield _problem("off-board", Message("{square} is off the board", square=SQUARES[cell]), [cell])
        if (old := layout.before[cell]) != EMPTY:
            message = Message("{square} already holds {symbol}", square=SQUARES[cell], symbol=old)
            yield _problem("square-taken", message, [cell])
    if layout.lanes or not layout.tiles:
        return
    for direction, name in enumerate(DIRECTIONS):
        if set(layout.cells).issubset(lane_cells(layout.cells[0], direction, size)):
            message = Message("the direction {direction} is not in play", direction=direction_name(name))
            yield _problem("direction-not-in-play", message, layout.cells)
    yield _problem("not-in-line", Message("the tiles of a move must lie in one straight line"), layout.cells)


def _short_of_digits(layout: Layout, rack: str) -> Iterator[Problem]:
    left, lacking, cells = rack, [], []
    for cell, symbol, joker in layout.tiles:
        if (tile := JOKER if joker else symbol) in left:
            left = left.replace(tile, "", 1)
        elif symbol in DIGITS:
            lacking.append(tile)
            cells.append(cell)
    if lacking:
        message = Message("the rack [{rack}] is short of {tiles}", rack=rack, tiles=" ".join(lacking))
        if left.count(JOKER) >= len(lacking):
            message = joined([message, Message("a joker must be marked as one")])
        yield _problem("not-on-rack", message, cells)


def _short_of_signs(layout: Layout) -> Iterator[Problem]:
    rules, symbols = layout.rules, "".join([tile.symbol for tile in layout.tiles])

    def among(wanted: str) -> list[int]:
        return [tile.cell for tile in layout.tiles if tile.symbol in wanted]

    for sign in SIGNS:
        if not (count := symbols.count(sign)):
            continue
        if sign in "()" and not rules.parentheses:
            yield _problem(
                "needs-parentheses", Message("parentheses need the parentheses option"), among("()")
            )
        if count > (left := max(0, rules.sign_counts[SIGNS.index(sign)] - layout.before.count(sign))):
            message = Message(
                "the move lays {count} of the {sign} tile, with {left} left",
                count=count,
                sign=sign,
                left=left,
            )
            yield _problem("no-sign-left", message, among(sign), "ruling")
        if rules.sign_rack is not None and sign in HELD_SIGNS and count > layout.position.signs.count(sign):
            yield _problem(
                "sign-not-held", Message("the player does not hold {signs}", signs=sign), among(sign)
            )
    if rules.max_operators is not None and len(cells := among(OPERATORS)) > rules.max_operators:
        message = Plural(
            "the move lays {count} of + - x :, but max_operators is {most}",
            "the move lays {count} of + - x :, but max_operators is {most}",
            count=len(cells),
            most=rules.max_operators,
        )
        yield _problem("too-many-operators", message, cells)


def _out_of_reach(layout: Layout, lane: DraftLane, leave: str) -> Iterator[Problem]:
    rules = layout.rules
    if not layout.before.strip(EMPTY):
        opening = lane_cells(0, rules.directions_in_play[0], rules.size)
        if not rules.free_start and any(cell not in opening for cell in layout.cells):
            yield _unanchored(layout)
        return
    first, last = lane.cells.index(layout.cells[0]), lane.cells.index(layout.cells[-1])
    gaps = [max(first - at, at - last) - 1 for at, symbol in enumerate(lane.before) if symbol != EMPTY]
    # Without signs and parentheses, at least every other square of a gap takes a digit.
    if not gaps or (min(gaps) // 2 > len(leave) and not (rules.algebraic or rules.parentheses)):
        yield _unanchored(layout)


def _unanchored(layout: Layout) -> Problem:
    if layout.before.strip(EMPTY):
        message = Message("the line must use a tile that is already on the board")
        return _problem("not-connected", message, layout.cells)
    first = layout.rules.directions_in_play[0]
    message = Message("the first move starts at A1 {direction}", direction=direction_name(DIRECTIONS[first]))
    return _problem("bad-start", message, layout.cells, "sheet" if first == 0 else "ruling")


def _side_runs(layout: Layout, main: DraftLane) -> Iterator[Problem]:
    rules = layout.rules
    for cell in layout.cells:
        for direction in rules.directions_in_play:
            if direction == main.direction:
                continue
            cells, text = layout.lane(cell, direction).run_through(cell)
            if len(text) < 2 or _is_line(text, rules):
                continue
            if rules.directions != "all":
                message = Message(
                    "the tile on {square} also makes {text} {direction}, which is not a line",
                    square=SQUARES[cell],
                    text=text,
                    direction=direction_name(DIRECTIONS[direction]),
                )
                yield _problem("bad-side-run", message, cells)
            for part in (text[: cells.index(cell)], text[cells.index(cell) + 1 :]):
                if _is_line(part, rules):
                    message = Message("the move turns the line {text} into {run}", text=part, run=text)
                    yield _problem("spoils-line", message, cells, "ruling")


def _ill_formed(layout: Layout, lane: DraftLane) -> Iterator[Problem]:
    """Faults of writing that no further tile could mend, from the first run of the draft to the last."""
    rules, text = layout.rules, lane.after
    start = lane.cells.index(lane.run_through(layout.cells[0])[0][0])
    stop = lane.cells.index(lane.run_through(layout.cells[-1])[0][-1]) + 1
    if clash := _CLASHES[rules.algebraic].search(text, start, stop):
        message = Message("{second} cannot follow {first}", first=clash[0][0], second=clash[0][1])
        yield _problem("misplaced-symbol", message, lane.cells[clash.start() : clash.end()], "ruling")
    if start == 0 and text[0] in ("x:)=" if rules.algebraic else "+-x:)="):
        message = Message("a line cannot start with {symbol}", symbol=text[0])
        yield _problem("misplaced-symbol", message, lane.cells[:1], "ruling")
    if stop == len(text) and text[-1] not in DIGITS:
        message = Message("a line cannot end with {symbol}", symbol=text[-1])
        yield _problem("misplaced-symbol", message, lane.cells[-1:], "ruling")
    if zero := _LEADING_ZERO.search(text, start, stop):
        message = Message("{number} starts with a zero", number=zero[0])
        yield _problem("leading-zero", message, lane.cells[zero.start() : zero.end()], "ruling")
    if (at := text.find(":0", start, stop)) >= 0:
        message = Message("nothing can be divided by zero")
        yield _problem("division-by-zero", message, lane.cells[at : at + 2], "ruling")
    if rules.cap is not None:
        for number in _NUMBER.finditer(text, start, stop):
            if int(number[0]) > rules.cap:
                message = Message("{number} is over the cap of {cap}", number=number[0], cap=rules.cap)
                yield _problem("over-cap", message, lane.cells[number.start() : number.end()])
    if not rules.chains:
        for part in lane.before[start:stop].split(EMPTY):
            if _is_line(part, rules):
                message = Message("without chains, the line {text} may not be extended", text=part)
                yield _problem("extends-line", message, lane.cells[start:stop], "ruling")
        if text.count("=", start, stop) > 1:
            message = Message("{text} is a chain, and chains are not in play", text=text[start:stop])
            yield _problem("chain", message, lane.cells[start:stop])


def _false_operations(layout: Layout, lane: DraftLane) -> Iterator[Problem]:
    """The operations that look finished and are false. The search has found that no tiles can mend them."""
    for cells, text in dict.fromkeys(map(lane.run_through, layout.cells)):
        start = 0
        for result in _RESULT.finditer(text):
            operation = text[start : result.end()]
            if not _is_line(operation, layout.rules) and _is_well_formed(operation, layout.rules):
                message = Message(
                    "{text} is not true, and this rack cannot make it true here", text=operation
                )
                # As for the referee, the sheet condemns only what is false in both orders of operations.
                source: Source = "ruling" if _is_line(operation, _other_order(layout.rules)) else "sheet"
                yield _problem("false-operation", message, cells[start : result.end()], source)
            start = result.start(1)


def _true_but_no_move(layout: Layout, lane: DraftLane) -> Iterator[Problem]:
    cells, text = lane.run_through(layout.cells[0])
    if layout.cells[-1] not in cells or not _is_line(text, layout.rules):
        return
    if len(cells) == len(layout.tiles):
        yield _unanchored(layout)
    if not any(tile.symbol in DIGITS for tile in layout.tiles):
        yield _problem("no-digit", Message("a move must lay a digit or a joker"), cells, "ruling")
    message = Message("every operation of {text} already stood with its result", text=text)
    yield _problem("nothing-new", message, cells, "ruling")


def _is_well_formed(text: str, rules: Rules) -> bool:
    from calcula.board.referee.grammar import GrammarError, Parser

    try:
        return bool(Parser(text, rules).line())
    except GrammarError:
        return False


def _is_line(text: str, rules: Rules) -> bool:
    return "=" in text and _open_board(rules).score_move(0, 0, text) is not None


@lru_cache(maxsize=64)
def _open_board(rules: Rules) -> PackedPosition:
    """An empty board on which every line is a legal first move."""
    plenty = dict.fromkeys(SIGNS, MAX_COPIES)
    free = rules.replace(directions="straight", max_operators=None, sign_rack=None, sign_tiles=plenty)
    return kernel.pack(Position(rules=free), lenient=True)


@lru_cache(maxsize=64)
def _other_order(rules: Rules) -> Rules:
    return rules.replace(precedence="standard" if rules.precedence == "left-to-right" else "left-to-right")
