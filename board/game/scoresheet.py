"""The record of a game at a real table, where nobody knows the order of the bag."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from calcula.board import checks, kernel
from calcula.board.errors import CalculaError, NotationError, QueryError, TooLargeError
from calcula.board.game import sheet_turns
from calcula.board.game.sheet_turns import SheetTurn as SheetTurn
from calcula.board.messages import Message, Phrase, listed, quote
from calcula.board.move import ActionLike, Move, Pass
from calcula.board.notation import sheet_lines
from calcula.board.notation.player_names import name_key, read_players, usable_names
from calcula.board.notation.sheet_lines import TurnLine
from calcula.board.notation.text_lines import MAX_LINE
from calcula.board.position import Position
from calcula.board.reports import Problem
from calcula.board.rules import Rules
from calcula.board.seen import with_what_fits

if TYPE_CHECKING:
    from calcula.board.game.game import Game

MAX_TURNS = 7380  # As many as in the longest game that the rules allow.
MAX_COMMENT = 700
MAX_COMMENTS = 1000
MAX_COMMENT_TEXT = 50_000


class Scoresheet:
    """An immutable score sheet. Turns are numbered from 1, and go round the players in order.

    `start` gives a board to begin from, and the totals that go with it. Unless `lenient`, it must be valid.
    """

    __slots__ = (
        "_boards",
        "_comments",
        "_hand",
        "_players",
        "_seen",
        "_start_is_kept",
        "_turns",
        "_warnings",
    )

    _players: tuple[str, ...]
    _start_is_kept: bool
    _turns: tuple[SheetTurn, ...]
    _hand: tuple[str | None, str]  # The rack and signs that are noted for the turn to come.
    _comments: tuple[tuple[int, str], ...]  # Each after so many turns; at -1, above the keys.
    _warnings: tuple[tuple[int, Problem], ...]  # Each with the number of its turn.
    _boards: tuple[Position, ...]  # Before each turn and after the last: no rack, and the totals by seat.
    _seen: tuple[tuple[str, ...], ...]  # At the same moments, what the table knows of each seat's rack.

    def __init__(
        self,
        players: Sequence[str] | int = 2,
        rules: Rules | Mapping[str, Any] | None = None,
        start: Position | None = None,
        *,
        lenient: bool = False,
    ) -> None:
        self._players = read_players(players)
        if start is None:
            start = Position(rules=rules)
        elif not isinstance(start, Position):
            raise checks.wrong(start, "start", Message("a Position"))
        elif rules is not None:
            start = start.replace(rules=rules)
        if start.scores and len(start.scores) != len(self._players):
            message = Message(
                "scores must hold {players} totals, one for each player, not {count}",
                players=len(self._players),
                count=len(start.scores),
            )
            raise NotationError(message, code="bad-sheet", field="scores")
        board = _board(start, start.rules, start.scores or (0,) * len(self._players))
        self._start_is_kept = not kernel.pack(board, checks.flag(lenient, "lenient")).valid
        self._boards, self._hand = (board,), (start.rack or None, start.signs)
        self._seen = (("",) * len(self._players),)
        self._turns = self._comments = self._warnings = ()

    @staticmethod
    def parse(text: str | bytes, *, lenient: bool = False) -> Scoresheet:
        """The sheet in a text: typed, exported from a spreadsheet, or JSON."""
        from calcula.board.game.sheet_reader import parse

        return parse(text, lenient)

    @staticmethod
    def read(path: str | os.PathLike[str], *, lenient: bool = False) -> Scoresheet:
        """The sheet in a file, in any form that `parse` takes."""
        from calcula.board.game.record import MAX_BYTES
        from calcula.board.notation.files import read_file

        return Scoresheet.parse(read_file(path, MAX_BYTES), lenient=lenient)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Scoresheet:
        """The sheet that a JSON object records. Every turn is checked again."""
        from calcula.board.game.sheet_reader import from_dict

        return from_dict(data)

    @staticmethod
    def from_game(game: Game, names: Sequence[str] | None = None) -> Scoresheet:
        """The sheet of a dealt game, with every rack noted. Names that repeat are numbered."""
        if names is not None and (isinstance(names, str) or len(names) != game.players):
            raise checks.wrong(names, "names", Message("one name for each player"))
        sheet = Scoresheet(game.players if names is None else usable_names(names), game.rules)
        views = [stage.view() for stage in game._stages()]
        for view, turn in zip(views, game.history, strict=False):
            sheet = sheet.add(turn.action, (view.rack or "") + view.signs)
        return sheet.with_rack((views[-1].rack or "") + views[-1].signs)

    @property
    def rules(self) -> Rules:
        return self._boards[0].rules

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in turn order."""
        return self._players

    @property
    def turns(self) -> tuple[SheetTurn, ...]:
        return self._turns

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals, by seat."""
        return self._boards[-1].scores

    @property
    def to_move(self) -> int:
        """The seat whose turn it is, from 0."""
        return len(self._turns) % len(self._players)

    @property
    def warnings(self) -> tuple[Problem, ...]:
        """The scores that were written beside a move, and are not the referee's."""
        return tuple([problem for _, problem in self._warnings])

    @property
    def lenient(self) -> bool:
        """Whether something wrong was let stand, so that searches of `position()` need `lenient=True`."""
        return self._start_is_kept or any(turn.kept for turn in self._turns)

    @property
    def unseen(self) -> dict[str, int]:
        """How many of each digit, and of `?`, are not on the board: they are in the bag or on a rack."""
        return sheet_turns.unseen(self._boards[-1])

    @property
    def signs_left(self) -> dict[str, int]:
        """How many of each sign in play are not on the board."""
        return sheet_turns.signs_left(self._boards[-1])

    def position(self, turn: int | None = None) -> Position:
        """What the player of a turn faced, with totals in turn order from them. By default, the next."""
        played = len(self._turns)
        index = played if turn is None else checks.integer(turn, "turn", 1, played + 1) - 1
        board, seat, (rack, signs) = self._boards[index], index % len(self._players), self._hand
        if index < played:
            rack, signs = self._turns[index].rack, self._turns[index].signs
            if rack is not None and not signs and (most := self.rules.sign_rack):
                signs = sheet_turns.signs_shown(self._turns[index])[:most]
        board = _board(board, board.rules, board.scores[seat:] + board.scores[:seat])
        seen = self._seen[index]
        # A joker that was laid without its mark may turn up elsewhere, which must not spoil the position.
        return with_what_fits(sheet_turns.holding(board, rack, signs), seen[seat + 1 :] + seen[:seat])

    def add(self, action: ActionLike, rack: str | None = None, *, keep: bool = False) -> Scoresheet:
        """The sheet with one more turn. A text may be a short form, or a whole line of a sheet.

        `rack` may also hold the player's signs. With `keep`, a wrong move stands.
        """
        keep = checks.flag(keep, "keep")
        if not isinstance(action, str):
            return self._after(TurnLine(rack=rack, kept=keep), action)
        content, comment = sheet_lines.split_comment(checks.string(action, "move", MAX_LINE))
        cells = sheet_lines.split_cells(" ".join(content.splitlines()))
        line = sheet_lines.read_turn(cells, [name_key(name) for name in self._players])
        line = line._replace(kept=line.kept or keep, comment=comment or "")
        return self._after(line if rack is None else line._replace(rack=rack), line.move)

    def with_rack(self, rack: str | None) -> Scoresheet:
        """The sheet with the rack of the player to move noted, for `position()` and the next `add`."""
        sheet = copy(self)
        sheet._hand = sheet_turns.read_hand(rack, self.rules)
        kernel.pack(sheet.position(), self.lenient)
        return sheet

    def undo(self, turns: int = 1) -> Scoresheet:
        """The sheet without its last turns. Lines of comment stay; a comment beside a turn goes with it."""
        if not self._turns and turns != 0:
            raise QueryError(Message("there is no turn to undo"), field="turns")
        left = len(self._turns) - checks.integer(turns, "turns", 0, len(self._turns))
        if left == len(self._turns):
            return self
        sheet = copy(self)
        sheet._turns, sheet._boards, sheet._hand = self._turns[:left], self._boards[: left + 1], (None, "")
        sheet._seen = self._seen[: left + 1]
        sheet._comments = tuple([(min(place, left), text) for place, text in self._comments])
        sheet._warnings = tuple([warning for warning in self._warnings if warning[0] <= left])
        return sheet

    def correct(
        self, turn: int, action: ActionLike, rack: str | None = None, *, keep: bool = False
    ) -> Scoresheet:
        """The sheet with another action in an earlier turn, and the later turns refereed again.

        Those lay the same tiles on the same squares. The turn keeps its noted rack unless another is given;
        `rack=""` forgets it.
        """
        if not self._turns:
            raise QueryError(Message("there is no turn to correct"), field="turn")
        index = checks.integer(turn, "turn", 1, len(self._turns)) - 1
        old, sheet = self._turns[index], copy(self.undo(len(self._turns) - index))
        sheet._hand = old.rack, old.signs
        sheet = sheet.add(action, rack, keep=keep)
        if not sheet._turns[-1].comment:
            sheet._turns = (*sheet._turns[:-1], replace(sheet._turns[-1], comment=old.comment))
        for number, later in enumerate(self._turns[index + 1 :], index + 2):
            line = TurnLine(rack=(later.rack or "") + later.signs, kept=later.kept, comment=later.comment)
            try:
                sheet = sheet._after(line, sheet_turns.laid_again(later.action, sheet._boards[-1]))
            except CalculaError as error:
                error.message = Message(
                    "turn {number} would no longer fit: {cause}", number=number, cause=error.message
                )
                error.args = (error.message,)
                raise
        sheet._comments, sheet._hand = self._comments, self._hand
        for number, problem in self._warnings:
            if number > turn and sheet._turns[number - 1].action == self._turns[number - 1].action:
                sheet._warnings += ((number, problem),)
        return sheet

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        from calcula.board.game.sheet_writer import to_dict

        return to_dict(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write text, or JSON if the name ends in `.json`. A failure leaves an earlier file as it was."""
        from calcula.board.game.sheet_writer import save

        save(self, path)

    def _check_place(self, line: TurnLine) -> None:
        """Refuse a name or a number that is not the next turn's, since a turn may have been left out."""
        number, expected = len(self._turns) + 1, self._players[self.to_move]
        if line.name is not None and name_key(line.name) != name_key(expected):
            if name_key(line.name) not in map(name_key, self._players):
                message = Message(
                    "{name} is none of the players: {players}",
                    name=quote(line.name),
                    players=listed(self._players),
                )
                raise NotationError(message, code="unknown-player")
            message = Message(
                "turn {number} is for {expected}, not {name}: list the players in turn order,"
                " and write pass for a turn that was missed",
                number=number,
                expected=expected,
                name=line.name,
            )
            raise NotationError(message, code="out-of-turn")
        # Some people number the rounds.
        if line.number not in (None, number, len(self._turns) // len(self._players) + 1):
            message = Message(
                "this is turn {number}, not {written}: a turn is missing or written twice",
                number=number,
                written=line.number,
            )
            raise NotationError(message, code="out-of-turn")

    def _after(self, line: TurnLine, action: ActionLike, line_number: int | None = None) -> Scoresheet:
        if len(self._turns) >= MAX_TURNS:
            raise too_many_turns()
        self._check_place(line)
        seat, board = self.to_move, self._boards[-1]
        rack, signs = self._hand if line.rack is None else sheet_turns.read_hand(line.rack, self.rules)
        facing = sheet_turns.holding(board, rack, signs)
        read, after = sheet_turns.judge(facing, action, self.lenient, line.kept)
        score = read.action.score or 0 if isinstance(read.action, Move) else 0
        comment = self._checked(line.comment)
        turn = SheetTurn(seat, read.action, score, rack, bool(read.problems), signs, comment)
        totals = tuple([total + score * (other == seat) for other, total in enumerate(board.scores)])

        sheet = copy(self)
        sheet._turns, sheet._hand = (*self._turns, turn), (None, "")
        sheet._boards = (*self._boards, _board(after, board.rules, totals))
        seen = list(self._seen[-1])
        seen[seat] = sheet_turns.still_seen(seen[seat], turn, board)
        sheet._seen = (*self._seen, tuple(seen))
        written = read.written_score if line.score is None else line.score
        if written is not None and written != score:
            number = len(sheet._turns)
            warning = _wrong_score(turn.action, score, written, number, line_number)
            sheet._warnings = (*self._warnings, (number, warning))
        return sheet

    def _commented(self, place: int, comment: str) -> Scoresheet:
        if len(self._comments) >= MAX_COMMENTS:
            message = Message("a score sheet may have {count} lines of comment at most", count=MAX_COMMENTS)
            raise TooLargeError(message)
        sheet = copy(self)
        added = (*self._comments, (place, self._checked(comment)))
        sheet._comments = tuple(sorted(added, key=lambda placed: placed[0]))
        return sheet

    def _checked(self, comment: str) -> str:
        """A comment on one printable line, and short enough that the saved sheet can be read again."""
        if not comment:
            return comment
        comment = "".join([c if c.isprintable() or c >= "\xa0" else " " for c in comment]).rstrip(" ;,")
        comment = " ".join(comment.encode(errors="replace").decode().splitlines()).strip()
        others = [text for _, text in self._comments] + [turn.comment for turn in self._turns]
        if len(comment) > MAX_COMMENT or len(comment) + sum(map(len, others)) > MAX_COMMENT_TEXT:
            message = Message(
                "a comment may have {count} characters at most, and all of them {total}",
                count=MAX_COMMENT,
                total=MAX_COMMENT_TEXT,
            )
            raise TooLargeError(message)
        return comment

    def _identity(self) -> tuple[Any, ...]:
        return self._players, self._boards[0], self._turns, self._hand, self._comments

    def __copy__(self) -> Scoresheet:
        sheet = object.__new__(Scoresheet)
        for name in Scoresheet.__slots__:
            setattr(sheet, name, getattr(self, name))
        return sheet

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Scoresheet) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Scoresheet.from_dict, (self.to_dict(),), (None, {"_warnings": self._warnings})

    def __repr__(self) -> str:
        return f"<Scoresheet after {len(self._turns)} turns, players {self._players}, scores {self.scores}>"

    def __str__(self) -> str:
        from calcula.board.game.sheet_writer import to_text

        return to_text(self)


def too_many_turns() -> TooLargeError:
    return TooLargeError(Message("a score sheet may have {count} turns at most", count=MAX_TURNS))


def _board(position: Position, rules: Rules, scores: tuple[int, ...]) -> Position:
    return Position._of(rules, position.cells, None, position.joker_cells, "", scores, (), position.passes)


def _wrong_score(action: Move | Pass, score: int, written: int, turn: int, line: int | None) -> Problem:
    place = Message("turn {number}: ", number=turn) if line is None else Message("line {line}: ", line=line)
    cause = Message("{move} scores {score}, not {written}", move=str(action), score=score, written=written)
    squares = tuple([tile.square for tile in action.laid]) if isinstance(action, Move) else ()
    return Problem("wrong-score", Phrase(place, cause), squares, "sheet")
