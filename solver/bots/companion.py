"""The bot `companion`: it plays sums like those on the board, and scores what keeps the game close."""

from __future__ import annotations

import re
from statistics import fmean, median_high
from zlib import crc32

from calcula.board.move import Move, Pass
from calcula.board.runs import all_runs
from calcula.solver.bots.actions import stuck
from calcula.solver.bots.aiming import chance, nearest_move
from calcula.solver.bots.turn import Decision
from calcula.solver.skills import lowest_skill

_OPENING_PACE = 10  # Before anyone has scored, the table may be a child's.
# These are in turns, that is, in multiples of what the others score in a turn.
_LEAD = 0.5  # How far ahead it wants to be after its move. The reply then leaves it as far behind.
_LAST_LEAD = 0.15  # Once the bag is empty, there may be no reply.
_RESERVE = 0.2  # More for each 1,000 points that a turn scores, since such moves are not always there.
_FORM = 1.2  # Its form of the day moves the lead by up to this much, either way.
_VARIETY = 0.2  # And so does chance, at each turn.
_LEAST = 0.25  # It aims no lower, however far ahead it is.


def play(decision: Decision, seed: int) -> Move | Pass:
    view = decision.position
    lines = [run.text for run in all_runs(view.cells.decode(), view.rules) if "=" in run.text]
    skill = _table_skill(lines)
    return nearest_move(decision, _aim(decision, lines, seed), skill) or stuck(decision)


def _aim(decision: Decision, lines: list[str], seed: int) -> float:
    own, *others = decision.position.scores or (0,)
    rival = fmean(others) if others else 0
    if rival <= 0:  # There is no total to follow.
        return _usual_result(lines) * (1 + _either_way(_VARIETY, seed))
    # A view has no history, but nearly every turn lays one line.
    pace = rival / max(1, len(lines) / decision.players)
    lead = (_LEAD if decision.bag_size else _LAST_LEAD) + _RESERVE * min(pace / 1000, 1)
    # Were it always level, the game would go to whoever moves last. A bot has no memory, so its form
    # comes from something that lasts: the start of the board's first line.
    opening = lines[0][:5] if lines else ""
    lead += _either_way(_FORM, crc32(opening.encode())) + _either_way(_VARIETY, seed)
    return max(rival - own + lead * pace, _LEAST * pace)


def _either_way(most: float, seed: int) -> float:
    return most * (2 * chance(seed) - 1)


def _usual_result(lines: list[str]) -> int:
    results = [int(result) for line in lines for result in re.findall(r"=[-+]?(\d+)", line)]
    return median_high(results) if results else _OPENING_PACE


def _table_skill(lines: list[str]) -> int:
    """The skill that three lines in four keep to. Nobody uses all of their skill at every turn."""
    return sorted([lowest_skill(line, line) for line in lines])[len(lines) * 3 // 4] if lines else 1
