"""The one way in: check a question against the table, and run its solver."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import inf
from typing import Any

from calcula.board import checks
from calcula.board.errors import CalculaError
from calcula.board.messages import Message
from calcula.ext.dingo.pulse import Exhausted, Pulse, Stopped
from calcula.solver.dingo import fields
from calcula.solver.dingo.answer import Answer
from calcula.solver.dingo.catalogue import find_game, find_question
from calcula.solver.dingo.spec import Finding, Request
from calcula.solver.search import SearchControl, read_control


def ask(
    game: str,
    question: str,
    options: Mapping[str, Any] | None = None,
    given: Mapping[str, Any] | None = None,
    *,
    seconds: float | None = None,
    control: SearchControl | None = None,
) -> Answer:
    """Answer a question about a card game, under some `options` of its rules and `given` a position.

    After `seconds`, or once `control` is stopped, the answer has `complete` false: a sample or a bracket
    gives what it has, and anything else is undecided. Work that could not finish raises `TooLargeError`.
    """
    spec = find_game(game)
    asked = find_question(spec, question)
    values = fields.read(asked.givens, given, "given")
    seats = [len(values[field.name]) for field in asked.givens if field.per_seat and values[field.name]]
    assumed: dict[str, Any] = {}
    if asked.suggests is not None and (suggested := asked.suggests(values)):
        stated = fields.read([replace(option, default=None) for option in spec.options], options, "options")
        assumed = {name: value for name, value in suggested.items() if stated[name] is None}
        options = stated | assumed
    setup = spec.setup(options, next((count for count in seats if count > 1), None))
    fields.check_at_table(asked.givens, values, setup.deck, setup.players)
    pulse = Pulse(read_control(control), inf if seconds is None else checks.seconds(seconds, "seconds"))
    request = Request(setup, asked, values, pulse, seconds, tuple(assumed))
    finding = _solve(request, asked.solve)
    if control is not None and finding.complete:
        control.report(1)
    return Answer(request, finding)


def _solve(request: Request, solver: Callable[[Request], Finding]) -> Finding:
    try:
        return solver(request)
    except Stopped:
        return _undecided(Message("The search was stopped before it had an answer."))
    except (Exhausted, MemoryError):
        pass  # The answer is made once the traceback has gone, and with it what filled the memory.
    return _undecided(Message("The search reached its limit before it had an answer."))


def is_hint(game: object, question: object) -> bool:
    try:
        return find_question(find_game(game), question).name == "hint"
    except CalculaError:
        return False


def is_quick(game: object, question: object, given: object) -> bool:
    """Whether this is a hint that keeps to its own limits on time and memory, or is refused at once."""
    try:
        asked = find_question(find_game(game), question)
        values = fields.read(asked.givens, given, "given")
    except CalculaError:
        return True
    raised = [field for field in asked.givens if field.costly and values[field.name] != field.default]
    return asked.name == "hint" and not raised


def _undecided(reason: Message) -> Finding:
    return Finding("undecided", {"undecided": True}, [reason], complete=False)
