"""Read a move as people write it at a table, which takes the board to make sense of: `H1 x3=63`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from calcula.board import checks, kernel
from calcula.board.errors import CalculaError, IllegalMoveError, NotationError
from calcula.board.messages import Message, Phrase, listed, quote
from calcula.board.move import Move, Pass, bad_move, parse_symbols
from calcula.board.notation.move_text import split_action, tidied
from calcula.board.notation.placings import Jotting, Placing, placings
from calcula.board.notation.scored_text import score_splits
from calcula.board.payment import Payment
from calcula.board.play import as_judged, settle
from calcula.board.position import Position
from calcula.board.position_fields import EMPTY_BOARD
from calcula.board.reports import Problem
from calcula.board.squares import parse_direction, parse_square
from calcula.board.tiles import DIGITS, parse_hand
from calcula.board.words import action_name

_MOVES_LISTED = 8
_MOST_EXPLAINED = 12  # The referee is slow, and a move without a square has hundreds of placings.

# An x is a tile: no column has that letter, and no direction starts with it.
_SHORT_MOVE = re.compile(
    r"""(?:(?P<square>[a-wyz][a-z]?\s*[0-9]+)[\s,]*)?
        (?:(?P<direction>down[-_\ ](?:right|left) | bas[-_\ ](?:droite|gauche)
                        | [^\W\d_x]{2,}(?![^\W\d_x]))[\s,]*)?
        (?P<text>.*)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_NUMBER_IN_A_LIST = re.compile(r"\s*[0-9]{1,9}(?:\.|\)(?=\s+[a-wyzé]))\s+", re.IGNORECASE)
_MISFITS = ("square-taken", "off-board")


class AmbiguousMoveError(NotationError):
    """A short form could be any of `moves`. The message lists the first few."""

    code = "ambiguous-move"
    moves: tuple[Move, ...] = ()


class ReadAction(NamedTuple):
    """What a text means. The action has `problems` only if a wrong one was asked for."""

    action: Move | Pass
    written_score: int | None = None
    problems: tuple[Problem, ...] = ()


def read_action(position: Position, text: str, *, lenient: bool = False) -> Move | Pass:
    """The legal move or pass that a text means, whole or in a short form. A move knows its score.

    Raises an `IllegalMoveError` for the likeliest reading if none is legal, and a `NotationError` that
    lists the moves if several are.
    """
    return read_scored(position, text, lenient=lenient).action


def read_scored(position: Position, text: str, *, lenient: bool = False, keep: bool = False) -> ReadAction:
    """Like `read_action`, with the score that follows the move. With `keep`, a wrong move is read too."""
    lenient = checks.flag(lenient, "lenient")
    try:
        return _Reader(position, lenient, keep).read(re.sub(r"(?<=[0-9])\.\s*$", "", tidied(text)))
    except NotationError as error:
        error.field = "move"  # A text has no fields of its own.
        raise


class _Reader:
    def __init__(self, position: Position, lenient: bool, keep: bool) -> None:
        kernel.pack(position, lenient)  # An invalid position is refused before any move is.
        self.position, self.lenient, self.keep = position, lenient, keep
        self.packed = kernel.pack(as_judged(position), lenient=True)

    def read(self, text: str) -> ReadAction:
        """Whether a last number is a score or the end of the result depends on which makes a legal move."""
        if numbered := _NUMBER_IN_A_LIST.match(text):
            plain = text[numbered.end() :]
            text = text if re.match(r"-?[0-9]+\s+[a-wyzé]", plain, re.IGNORECASE) else plain
        failed: list[tuple[Jotting, int | None]] = []
        unread: list[CalculaError] = []
        for written, score in score_splits(text):
            try:
                jotting = _parse(written)
            except NotationError as error:
                unread.append(error)
                continue
            if isinstance(jotting, Pass):
                return self._pass(jotting, score)
            if move := self._legal(jotting):
                return ReadAction(move, score)
            failed.append((jotting, score))
        if not failed:
            raise unread[0]
        return self._wrong(*failed[0])

    def _pass(self, action: Pass, score: int | None) -> ReadAction:
        try:
            return ReadAction(settle(self.position, action, self.lenient)[0], score)
        except IllegalMoveError as error:
            if not self.keep:
                raise
            return ReadAction(action, score, error.problems)

    def _legal(self, jotting: Jotting) -> Move | None:
        found = list(placings(self.position, jotting))
        if self.keep and jotting.is_placed and any(placing.form == "whole" for placing in found):
            found = [placing for placing in found if placing.form == "whole"]  # It stands as it is written.
        legal = [(placing, move) for placing in found if (move := self._paid(placing.move))]
        # Without a rack, the referee allows more digits than any rack holds. Nobody means that by choice.
        if not (jotting.is_placed and any(placing.form == "whole" for placing, _ in legal)):
            legal = [pair for pair in legal if self._fits_a_rack(pair[1])] or legal
        legal = [pair for pair in legal if pair[0].form == "whole"] or legal
        # Tiles that make sense side by side are not also spread out from the same square.
        unbroken = {placing.start for placing, _ in legal if placing.form != "spread"}
        moves = {
            move: None for placing, move in legal if placing.form != "spread" or placing.start not in unbroken
        }
        if len(moves) > 1:
            raise _ambiguous(jotting, list(moves))
        return next(iter(moves), None)

    def _fits_a_rack(self, move: Move) -> bool:
        return sum([tile.symbol in DIGITS for tile in move.laid]) <= self.position.rules.rack_size

    def _score(self, move: Move) -> int | None:
        return self.packed.score_move(move._cell, move._direction, move._text)

    def _paid(self, move: Move) -> Move | None:
        if (score := self._score(move)) is None:
            return None
        payment = Payment(self.position)
        paid = payment.pay_move(move, move._cells(), score)
        return None if payment.problems else paid

    def _wrong(self, jotting: Jotting, score: int | None) -> ReadAction:
        """Refuse the likeliest reading for its own faults, or give it if it is to be kept."""
        from calcula.board.referee.move import judge_move

        judged = [(move, judge_move(self.position, move).problems) for move in self._likely(jotting)]
        least = min(_gravity(problems) for _, problems in judged)
        likeliest = [pair for pair in judged if _gravity(pair[1]) == least]
        likeliest = [pair for pair in likeliest if pair[0].text == jotting.text] or likeliest
        move, problems = likeliest[0]
        if not self.keep or any(problem.code in _MISFITS for problem in problems):
            raise IllegalMoveError(str(move), problems)
        if len(likeliest) > 1:
            raise _ambiguous(jotting, [move for move, _ in likeliest])
        return ReadAction(move, score, problems)

    def _likely(self, jotting: Jotting) -> list[Move]:
        """The readings that are worth explaining: at least one."""
        found = list(placings(self.position, jotting))
        if unpaid := [placing for placing in found if self._score(placing.move) is not None]:
            return _moves(unpaid)  # Only the rack is at fault.
        if jotting.looks_whole:
            found = [placing for placing in found if placing.form != "spread"]
        if jotting.cell is not None or self.position.cells == EMPTY_BOARD:
            if jotting.looks_whole:
                found = [placing for placing in found if placing.used] or found
            return _moves(found) or jotting.as_written(self.position.rules)
        if jotting.looks_whole and self.keep:
            found = [placing for placing in found if placing.form == "whole"]
        if not found or (jotting.looks_whole and not self.keep):
            raise IllegalMoveError(jotting.text, self._without_a_place(jotting))
        return _moves(sorted(found, key=lambda placing: (placing.form == "spread", -placing.used)))

    def _without_a_place(self, jotting: Jotting) -> list[Problem]:
        from calcula.board.referee.other_rules import explained_faults

        faults = explained_faults(jotting.text, self.position.rules) if jotting.looks_whole else ()
        nowhere = Message("it fits nowhere on the board: give its square to see why")
        found = [Problem(fault.code, fault.message, (), fault.source) for fault in faults]
        return found or [Problem("fits-nowhere", nowhere, (), "sheet")]


def _moves(found: Sequence[Placing]) -> list[Move]:
    return list(dict.fromkeys([placing.move for placing in found]))[:_MOST_EXPLAINED]


def _gravity(problems: Sequence[Problem]) -> tuple[bool, int, int]:
    """People get a sum wrong much more often than they put tiles where none can go."""
    codes = [problem.code for problem in problems]
    return any(code in _MISFITS for code in codes), len(codes) - codes.count("false-operation"), len(codes)


def _parse(text: str) -> Jotting | Pass:
    main, swaps, draw = split_action(text)
    if isinstance(main, Pass):
        return main
    parts = _SHORT_MOVE.fullmatch(main or "")
    if not parts or not re.search("[0-9]", parts["text"]) or re.search(r"[^\W\d_xX]", parts["text"]):
        message = Message(
            "{text} is not a move: write a square and a line, as in C1 1x9=9", text=quote(text.strip())
        )
        raise bad_move(message)
    return Jotting(
        parse_square("".join(parts["square"].split())) if parts["square"] else None,
        parse_direction(parts["direction"]) if parts["direction"] else None,
        *parse_symbols(re.sub("(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", parts["text"])),
        tuple(sorted([parse_square(square) for square in swaps])),
        parse_hand(draw, "draw"),
    )


def _ambiguous(jotting: Jotting, moves: Sequence[Move]) -> CalculaError:
    shown = listed([action_name(move) for move in moves[:_MOVES_LISTED]])
    if (more := len(moves) - _MOVES_LISTED) > 0:
        shown = Phrase(shown, " ", Message("and {count} more", count=more))
    message = Message(
        "{text} could be several moves, so write one of them: {moves}", text=jotting.text, moves=shown
    )
    error = AmbiguousMoveError(message)
    error.moves = tuple(moves)
    return error
