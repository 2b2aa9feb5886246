"""Lays small boards and deals racks, from a seed.

Every choice is made from a sorted list that a finished search gave, with the generator of the game's bag. So
a seed gives the same boards on every machine, in whatever order the search finds its moves.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar, Unpack

from calcula.board.game.bag import Bag, splitmix64
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.rules import Rules
from calcula.board.runs import all_runs, occupied
from calcula.board.squares import SQUARES
from calcula.board.tiles import DIGITS, HELD_SIGNS
from calcula.solver.exercises.sums import is_trivial, stays_natural
from calcula.solver.filters import Filters
from calcula.solver.search import MAX_BEST, SearchControl, best_moves
from calcula.solver.skills import SKILLS

_Item = TypeVar("_Item")

_RACKS_A_LINE = 8
_SCORES_A_RACK = 6
_MOST_TIES = 200


class OutOfTime(Exception):
    """A search was cut short, so nothing can be built on it."""


class DealtBoard(NamedTuple):
    position: Position  # It has no rack.
    hard_lines: list[Move]  # The moves that laid it and were beyond the skill asked for as `easier`.
    lines: int


class Dealer:
    """The random choices and the searches behind one sheet."""

    def __init__(
        self, rules: Rules, skill: int, seed: int, seconds: float | None, control: SearchControl | None
    ) -> None:
        self.rules, self.skill = rules, skill
        # The skill that a good exercise goes beyond. A small board has hardly any move that needs skill 10,
        # nor one that needs skill 9 unless parentheses are in play.
        self.outgrown = min(skill - 1, 8 if rules.parentheses else 7)
        self._state, self._control = seed, control
        self._deadline = None if seconds is None else time.monotonic() + seconds
        # The lines that already stand need not come from a real rack, and read better without signs.
        # Chains take many digits; but where lines may grow, short ones leave room for it.
        tiles = 7 if SKILLS[skill].chains and not SKILLS[skill].extend else 6
        self._laying_rules = rules.replace(rack_size=tiles, sign_rack=None, algebraic=False)

    def choose(self, items: Sequence[_Item]) -> _Item:
        self._state, number = splitmix64(self._state)
        return items[number % len(items)]

    def ranked(self, position: Position, n: int, **filters: Unpack[Filters]) -> Sequence[Move]:
        """Like `best_moves`, but never cut short."""
        seconds = None if self._deadline is None else self._deadline - time.monotonic()
        if (seconds is not None and seconds <= 0) or (self._control and self._control.stopped):
            raise OutOfTime
        moves = best_moves(position, n, seconds=seconds, control=self._control, **filters)
        if not moves.complete:
            raise OutOfTime
        return moves

    def scores(self, position: Position, operators: str) -> list[int]:
        """The scores above zero that moves of the skill make with these operators, the highest first."""
        moves = self.ranked(
            position, MAX_BEST, skill=self.skill, operators=operators, distinct="score", min_score=1
        )
        return [move.score or 0 for move in moves]

    def can_score(self, position: Position, skill: int, score: int) -> bool:
        """Skill 0 has no move."""
        return bool(skill and self.ranked(position, 1, skill=skill, min_score=score, max_score=score))

    def score_beyond(self, position: Position, scores: Sequence[int], easier: int) -> int | None:
        """One of the scores that no move of the skill `easier` makes, if a few tries find one."""
        for _ in range(min(len(scores), _SCORES_A_RACK)):
            if not self.can_score(position, easier, score := self.choose(scores)):
                return score
        return None

    def scoring(self, position: Position, score: int, most: int, operators: str | None = None) -> list[Move]:
        """Every move of the skill that has this score, the simplest first; none if they are over `most`."""
        moves = self.ranked(
            position, most + 1, skill=self.skill, operators=operators, min_score=score, max_score=score
        )
        return sorted(moves, key=_simplicity) if len(moves) <= most else []

    def some_operators(self) -> str:
        """Left to chance, nearly every score would come from a product, and none from a division."""
        skill = SKILLS[self.skill]
        return "".join([self.choose(skill.operators) for _ in range(skill.max_steps or 3)])

    def suits(self, move: Move, position: Position) -> bool:
        """Whether a move takes working out, of a kind that the skill knows, and is no copy of a line."""
        standing = all_runs(position.cells.decode(), position.rules)
        if is_trivial(move.text) or any(move.text in run.text for run in standing):
            return False
        return SKILLS[self.skill].padding or stays_natural(move.text, self.rules.precedence)

    def board(self, lines: int, easier: int) -> DealtBoard:
        """A board of up to so many moves of the skill, most of them beyond the skill `easier`."""
        position, hard_lines, laid = Position(rules=self._laying_rules), [], 0
        for _ in range(lines * _RACKS_A_LINE):
            position = self.with_rack(position)
            operators = self.some_operators()
            if not (scores := self.scores(position, operators)):
                continue
            harder = self.score_beyond(position, scores, easier) if self.choose((True, True, False)) else None
            score = harder or self.choose(scores)
            ties = self.scoring(position, score, _MOST_TIES, operators)
            moves = [move for move in ties if self.suits(move, position)]
            if moves:
                move = self.choose(moves)
                position, laid = position.play(move), laid + 1
                hard_lines += [move] * (harder is not None)
                if laid == lines:
                    break
        return DealtBoard(Position(position.board, rules=self.rules), hard_lines, laid)

    def with_rack(self, position: Position) -> Position:
        """The position with a rack of digits from what the board leaves in the box."""
        rules = position.rules
        on_board = Counter(position.cells.decode())

        def drawn(box: Mapping[str, int], count: int) -> str:
            left = [tile for tile, copies in box.items() for _ in range(min(copies - on_board[tile], count))]
            self._state, seed = splitmix64(self._state)
            return Bag.shuffled("".join(left), seed).draw(count)[0]

        rack = drawn(dict.fromkeys(DIGITS, rules.digit_copies), rules.rack_size)
        signs = None
        if rules.sign_rack:
            in_play = HELD_SIGNS if rules.parentheses else HELD_SIGNS.rstrip("()")
            signs = drawn({sign: rules.sign_tiles[sign] for sign in in_play}, rules.sign_rack)
        return Position(position.board, rack, rules=rules, signs=signs)

    def with_joker(self, position: Position) -> Position:
        """Half the time, if the skill has swaps, a digit of the board that the rack holds becomes a joker."""
        skill, rules = SKILLS[self.skill], self.rules
        # With signs or parentheses as well, there would be too many moves to compare.
        padded = skill.padding and (rules.parentheses or rules.algebraic)
        if not skill.swaps or not rules.joker_tiles or padded or self.choose((True, False)):
            return position
        board = position.cells.decode()
        squares = [SQUARES[cell] for cell in occupied(board) if board[cell] in (position.rack or "")]
        return position.replace(jokers=[self.choose(squares)]) if squares else position


def _simplicity(move: Move) -> tuple[int, int, int, str]:
    return len(move.swaps), len(move.jokers), len(move.laid), str(move)
