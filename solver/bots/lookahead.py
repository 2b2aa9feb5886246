"""`sim` under variation L with every rack known: a search of the turns to come, and of the tiles to draw."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from calcula.board.move import Move, Pass
from calcula.ext.bots.lookahead import MAX_TURNS, look_ahead
from calcula.ext.bots.situation import CERTAINTY
from calcula.solver.bots import equity
from calcula.solver.bots.actions import Action, Candidate, as_reply, unpack, variation
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.equity import Forecast
from calcula.solver.bots.turn import Decision

_FIRST_FIELD = 16  # Actions for the shallowest search. Each deeper one takes fewer, down to...
_LAST_FIELD = 6
_DRAWN_FOR = 3  # ... and this many of the best are tried with other draws.


class Line(NamedTuple):
    merit: int  # Only an upper bound, for a line that is not among the best.
    forecast: Forecast
    actions: list[Action]


def applies(decision: Decision) -> bool:
    rules = decision.position.rules
    return rules.open_bag and not rules.sign_rack and not any(seat.hidden_digits for seat in decision.seats)


def _depths(players: int) -> Iterator[int]:
    """The network judges for the mover just before their turn, or just after it."""
    return (turns for turns in range(2, MAX_TURNS + 1) if turns % players in (0, 1))


def _line(decision: Decision, action: Action, turns: int, floor: int | None = None) -> Line | None:
    found = look_ahead(decision.situation, action, turns, floor)
    if found is None:
        return None
    merit, win, margin, actions = found
    return Line(merit, Forecast(win / CERTAINTY, margin), [action, *map(Action._make, actions[1:])])


def _search(decision: Decision, field: list[Action], turns: int, n: int) -> list[Line]:
    """The lines that there was time for, the best first. The merits of the first `n` are exact."""
    lines: list[Line] = []
    for action in field:
        line = _line(decision, action, turns, lines[n - 1].merit if len(lines) >= n else None)
        if line is None:
            break
        lines = sorted([*lines, line], key=lambda line: -line.merit)
        decision.spent()
    return lines


def _with_other_draws(decision: Decision, field: list[Action]) -> list[Action]:
    others = [
        Action._make(other)
        for action in field[:_DRAWN_FOR]
        for other in decision.situation.other_draws(action)
    ]
    return list(dict.fromkeys([*field[:_DRAWN_FOR], *others, *field[_DRAWN_FOR:]]))


def advise(
    decision: Decision, n: int, ranked: dict[Action, Forecast], included: Sequence[Candidate]
) -> Advice | None:
    """From the deepest search that there was time for. None if there was time for none."""
    field = list(islice(ranked, max(n, _FIRST_FIELD)))
    asked = [equity.evaluate(decision, action)[0] for action, _ in included]
    best: list[Line] = []
    others: list[Line] = []
    for turns in _depths(decision.players):
        if turns == decision.players + 1:  # The first search that plays the tiles drawn.
            field = _with_other_draws(decision, field)
        guests = [line for action in asked if (line := _line(decision, action, turns))]
        lines = _search(decision, field, turns, n)
        # The last search's best come first, so even part of this one is the better guide.
        if len(lines) < min(n, len(field)) or len(guests) < len(asked):
            break
        best, others = lines[:n], guests
        if not decision.situation.running or all(len(line.actions) < turns for line in lines):
            break
        field = [line.actions[0] for line in lines[: max(n, _LAST_FIELD, len(lines) * 2 // 3)]]
    if not best:
        return None

    def choice(named: Move | Pass, line: Line) -> Choice:
        own, *later = line.actions
        reply = as_reply(later[0]) if later and decision.players > 1 else None
        return replace(equity.as_choice(decision, named, own.score, line.forecast), reply=reply)

    choices = [choice(unpack(decision.position, line.actions[0]), line) for line in best]
    judged = [choice(candidate.named, line) for candidate, line in zip(included, others, strict=True)]
    foreseen = variation(decision.position, [seat.known for seat in decision.seats], best[0].actions)
    return Advice(
        "lookahead", tuple(choices), tuple(judged), not decision.cut_short, foreseen, decision.objective
    )
