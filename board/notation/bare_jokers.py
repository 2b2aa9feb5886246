"""Work out the digits of jokers written as a bare `?`, which is how they look on a real table."""

from __future__ import annotations

from itertools import product
from math import prod
from typing import TYPE_CHECKING

from calcula.board.messages import Message
from calcula.board.referee.line import is_line
from calcula.board.rules import Rules
from calcula.board.runs import Run, all_runs
from calcula.board.squares import SQUARES
from calcula.board.tiles import DIGITS, JOKER

if TYPE_CHECKING:
    from calcula.board.notation.sketch import Sketch

MAX_BARE_JOKERS = 16
_MOST_TRIALS = 1000  # For one run: enough to try every digit for three jokers.


def fill_in(sketch: Sketch) -> None:
    """Give each bare joker the one digit that makes its runs true, or else raise."""
    board = "".join(sketch.symbols)
    choices = {cell: set(DIGITS) for cell, symbol in enumerate(board) if symbol == JOKER}
    runs = [run for run in all_runs(board, sketch.rules) if JOKER in run.text]
    if len(choices) <= MAX_BARE_JOKERS:
        while any([_narrow(choices, run, sketch.rules) for run in runs]):
            pass
    for cell, digits in choices.items():
        if len(digits) != 1:
            message = Message(
                "the digit of the joker on {square} is not determined: write it, and add jokers: {square}",
                square=SQUARES[cell],
            )
            raise sketch.spots[cell].error("unknown-joker", message)
        sketch.symbols[cell] = digits.pop()


def _narrow(choices: dict[int, set[str]], run: Run, rules: Rules) -> bool:
    """Keep only the digits with which a run can be a line. Says whether any were dropped."""
    cells = [cell for cell in run.cells if cell in choices]
    if not 0 < prod([len(choices[cell]) for cell in cells]) <= _MOST_TRIALS:
        return False
    pattern = run.text.replace(JOKER, "{}")
    trials = product(*[choices[cell] for cell in cells])
    fits = [digits for digits in trials if is_line(pattern.format(*digits), rules)]
    if not fits and rules.directions == "all":  # A mere contact says nothing about its digits.
        return False
    narrowed = {cell: {digits[index] for digits in fits} for index, cell in enumerate(cells)}
    changed = any(choices[cell] != digits for cell, digits in narrowed.items())
    choices.update(narrowed)
    return changed
