"""The referee's five rules for a move."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from calcula.board import scoring
from calcula.board.messages import Message, Phrase, Plural
from calcula.board.move import Move
from calcula.board.payment import Payment
from calcula.board.position import Position
from calcula.board.referee.line import is_line
from calcula.board.referee.other_rules import explained_places
from calcula.board.referee.position import board_problems, run_problems
from calcula.board.reports import MoveReport, Problem, Source
from calcula.board.rules import Rules
from calcula.board.runs import Run, run_through, standing_parts, with_tiles
from calcula.board.squares import DIRECTIONS, SQUARES, names, neighbour
from calcula.board.tiles import DIGITS, EMPTY, HELD_SIGNS, OPERATORS, without
from calcula.board.words import action_name, direction_name


def judge_move(position: Position, move: Move) -> MoveReport:
    """Judge a move alone, whatever is wrong with the position that it is played in."""

    def is_legal_under(rules: Rules) -> bool:
        legal = _Judge(position.replace(rules=rules), move).report().legal
        return legal and not any(board_problems(position.cells.decode(), rules))

    report = _Judge(position, move).report()
    if report.legal:
        return report
    return replace(report, problems=explained_places(report.problems, position.rules, is_legal_under))


def _problem(code: str, message: Message, cells: Iterable[int], source: Source) -> Problem:
    return Problem(code, message, names(list(cells)), source)


class _Judge:
    def __init__(self, position: Position, move: Move) -> None:
        self.position, self.rules, self.move = position, position.rules, move
        self.board = position.cells.decode()
        self.cells = move._cells(self.rules.size)
        self.main = Run(move._direction, self.cells, move.text)
        # A move that runs off the board has more symbols than cells.
        self.tiles = dict(zip(self.cells, move.text, strict=False))
        self.laid = {cell: symbol for cell, symbol in self.tiles.items() if self.board[cell] == EMPTY}

    def report(self) -> MoveReport:
        if misfits := tuple(self._misfits()):  # The other rules mean nothing for tiles that cannot be laid.
            return MoveReport(self.move, problems=misfits)
        if problems_of_part := self._as_part_of_a_run():
            return MoveReport(self.move, problems=problems_of_part)
        is_true = self._is_line(self.move.text)
        new = self._new_operations() if is_true else ()
        payment = Payment(self.position)
        paid = payment.pay_move(self.move, self.cells, sum(operation.result for operation in new))
        problems = [
            *self._main_line(),
            *self._tiles(),
            *payment.problems,
            *self._anchor(),
            *self._side_runs(),
        ]
        if is_true and not new:
            message = Message("every operation of {text} already stood with its result", text=self.move.text)
            problems.append(_problem("nothing-new", message, self.cells, "ruling"))
        if problems:
            return MoveReport(self.move, problems=tuple(problems))
        return MoveReport(paid, paid.score, new)

    def _new_operations(self) -> tuple[scoring.Operation, ...]:
        operations = scoring.operations(self.board, self.cells, self.move.text, self._is_line)
        return tuple(operation for operation in operations if operation.new)

    def _is_line(self, text: str) -> bool:
        return is_line(text, self.rules)

    def _standing_lines(self, run: Run) -> list[str]:
        return [part for _, part in standing_parts(self.board, run.cells) if self._is_line(part)]

    def _misfits(self) -> Iterator[Problem]:
        move = self.move
        if move._direction not in self.rules.directions_in_play:
            message = Message(
                "the direction {direction} is not in play", direction=direction_name(move.direction)
            )
            yield _problem("direction-not-in-play", message, self.cells, "sheet")
        if len(self.cells) < len(move.text):
            message = Plural(
                "{text} needs {count} square, but from {square} the board has {room}",
                "{text} needs {count} squares, but from {square} the board has {room}",
                text=move.text,
                count=len(move.text),
                square=move.square,
                room=len(self.cells),
            )
            yield _problem("off-board", message, self.cells, "sheet")
        for cell, symbol in self.tiles.items():
            if self.board[cell] not in (EMPTY, symbol):
                message = Message(
                    "{square} holds {old}, not {new}", square=SQUARES[cell], old=self.board[cell], new=symbol
                )
                yield _problem("square-taken", message, [cell], "sheet")

    def _as_part_of_a_run(self) -> tuple[Problem, ...]:
        """The problems of a move that leaves out tiles before or after it; none for any other move.

        A part of a run would seem unfinished or unconnected, so the whole run is judged in its place.
        """
        move, first = self.move, self.cells[0]
        ends = [neighbour(first, move._direction, distance) for distance in (-1, len(self.cells))]
        left_out = [cell for cell in ends if cell is not None and self.board[cell] != EMPTY]
        if not left_out:
            return ()
        run = run_through(with_tiles(self.board, self.cells, move.text), first, move._direction)
        whole = Move(
            SQUARES[run.cells[0]],
            move.direction,
            run.text,
            jokers=move.jokers,
            swaps=move.swaps,
            draw=move.draw,
        )
        cause = Message(
            "the {symbol} on {square} belongs to the same run: write the whole line",
            symbol=self.board[left_out[0]],
            square=SQUARES[left_out[0]],
        )
        problem = _problem("not-whole-run", Phrase(cause, ", ", action_name(whole)), left_out, "ruling")
        return problem, *_Judge(self.position, whole).report().problems

    def _main_line(self) -> Iterator[Problem]:
        """Rule 1: the text is a line."""
        yield from run_problems(self.main, self.rules)
        if not self.rules.chains:
            for line in self._standing_lines(self.main):
                message = Message("without chains, the line {text} may not be extended", text=line)
                yield _problem("extends-line", message, self.cells, "ruling")

    def _tiles(self) -> Iterator[Problem]:
        """Rule 2, but for the digits of the rack."""
        rules = self.rules
        if not self._laid_among(DIGITS):
            yield _problem("no-digit", Message("a move must lay a digit or a joker"), self.cells, "ruling")
        for sign, copies in rules.sign_tiles.items():
            cells = self._laid_among(sign)
            if cells and len(cells) > (left := max(0, copies - self.board.count(sign))):
                message = Message(
                    "the move lays {count} of the {sign} tile, with {left} left",
                    count=len(cells),
                    sign=sign,
                    left=left,
                )
                yield _problem("no-sign-left", message, cells, "ruling")
        if (
            rules.max_operators is not None
            and len(cells := self._laid_among(OPERATORS)) > rules.max_operators
        ):
            message = Plural(
                "the move lays {count} of + - x :, but max_operators is {most}",
                "the move lays {count} of + - x :, but max_operators is {most}",
                count=len(cells),
                most=rules.max_operators,
            )
            yield _problem("too-many-operators", message, cells, "sheet")
        if rules.sign_rack is not None and (self.position.rack is not None or self.position.signs):
            needed = "".join([symbol for symbol in self.laid.values() if symbol in HELD_SIGNS])
            if lacking := without(self.position.signs, needed)[1]:
                message = Message("the player does not hold {signs}", signs=" ".join(lacking))
                yield _problem("sign-not-held", message, self._laid_among(lacking), "sheet")

    def _laid_among(self, symbols: str) -> list[int]:
        return [cell for cell, symbol in self.laid.items() if symbol in symbols]

    def _anchor(self) -> Iterator[Problem]:
        """Rule 3: where a move may go."""
        first = self.rules.directions_in_play[0]
        if self.board.strip(EMPTY):
            if len(self.laid) == len(self.cells):
                message = Message("the line must use a tile that is already on the board")
                yield _problem("not-connected", message, self.cells, "sheet")
        elif not self.rules.free_start and (self.cells[0], self.main.direction) != (0, first):
            message = Message(
                "the first move starts at A1 {direction}", direction=direction_name(DIRECTIONS[first])
            )
            yield _problem("bad-start", message, self.cells, "sheet" if first == 0 else "ruling")

    def _side_runs(self) -> Iterator[Problem]:
        """Rule 4: the other runs through the laid tiles."""
        after = with_tiles(self.board, self.cells, self.move.text)
        others = [
            direction for direction in self.rules.directions_in_play if direction != self.main.direction
        ]
        for run in [run_through(after, cell, direction) for cell in self.laid for direction in others]:
            if len(run.cells) < 2 or self._is_line(run.text):
                continue
            if self.rules.directions == "all":
                for line in self._standing_lines(run):
                    message = Message("the move turns the line {text} into {run}", text=line, run=run.text)
                    yield _problem("spoils-line", message, run.cells, "ruling")
                continue
            for problem in run_problems(run, self.rules):
                message = Message(
                    "the move also makes a run at {square} {direction}, and {cause}",
                    square=SQUARES[run.cells[0]],
                    direction=direction_name(DIRECTIONS[run.direction]),
                    cause=problem.message,
                )
                # The sheet forbids a false run, but what makes it false may be our ruling.
                yield Problem("bad-side-run", message, problem.squares, problem.source)
