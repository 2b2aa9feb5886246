"""Finds the options that would allow what the referee refuses, since each table has its own habits."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import Any

from calcula.board.messages import Message, Plural, joined, listed
from calcula.board.referee.grammar import Fault
from calcula.board.referee.line import faults, is_line
from calcula.board.reports import Problem
from calcula.board.rules import Rules
from calcula.board.squares import WIDTH
from calcula.board.words import option_setting

# The values that are worth trying: for the options that decide what a line is, and where it may go.
_LINE_OPTIONS: dict[str, Sequence[Any]] = {
    "cap": [None],
    "algebraic": [True],
    "parentheses": [True],
    "chains": [True],
    "precedence": ["standard", "left-to-right"],
}
_PLACE_OPTIONS: dict[str, Sequence[Any]] = {
    "free_start": [True],
    "directions": ["straight", "diagonal", "all"],
    "size": [WIDTH],
}
_PLACE_CODES = ("bad-start", "direction-not-in-play", "lone-tile", "no-start", "off-board")
# These faults name their option already.
_NAMED = {"needs-algebraic": {"algebraic": True}, "needs-parentheses": {"parentheses": True}}


def explained_faults(text: str, rules: Rules) -> tuple[Fault, ...]:
    """The faults of a run. If other options would make it a line, the first fault says which."""
    if not (found := tuple([_with_source(fault, text, rules) for fault in faults(text, rules)])):
        return ()
    first, *others = found
    changes = _fewest_changes(rules, _LINE_OPTIONS, lambda other: is_line(text, other))
    if not changes or changes == _NAMED.get(first.code):
        return found
    remedy = Plural(
        "the line is true with the option {options}",
        "the line is true with the options {options}",
        count=len(changes),
        options=_written(changes),
    )
    return first._replace(message=joined([first.message, remedy])), *others


def explained_places(
    problems: tuple[Problem, ...], rules: Rules, accepts: Callable[[Rules], bool]
) -> tuple[Problem, ...]:
    """The same problems. If other options would clear them all, the first one about a place says which."""
    at = next((index for index, problem in enumerate(problems) if problem.code in _PLACE_CODES), None)
    if at is None or not (changes := _fewest_changes(rules, _PLACE_OPTIONS, accepts)):
        return problems
    remedy = Plural(
        "this is allowed with the option {options}",
        "this is allowed with the options {options}",
        count=len(changes),
        options=_written(changes),
    )
    explained = replace(problems[at], message=joined([problems[at].message, remedy]))
    return *problems[:at], explained, *problems[at + 1 :]


def _with_source(fault: Fault, text: str, rules: Rules) -> Fault:
    """The sheet gives no order of operations, so it condemns only an operation that is false in both."""
    if fault.code != "false-operation":
        return fault
    operation = text[fault.start : fault.stop]
    orders = [rules.replace(precedence=order, cap=None) for order in _LINE_OPTIONS["precedence"]]
    return fault._replace(source="ruling") if any(is_line(operation, order) for order in orders) else fault


def _fewest_changes(
    rules: Rules, options: dict[str, Sequence[Any]], accepts: Callable[[Rules], bool]
) -> dict[str, Any] | None:
    return next((changes for changes in _changes(rules, options) if accepts(rules.replace(**changes))), None)


def _changes(rules: Rules, options: dict[str, Sequence[Any]]) -> Iterator[dict[str, Any]]:
    """Every way to give some of the options another value, starting with one option at a time."""
    others = {name: [value for value in options[name] if value != getattr(rules, name)] for name in options}
    for count in range(1, len(others) + 1):
        for names in combinations(others, count):
            for values in product(*[others[name] for name in names]):
                yield dict(zip(names, values, strict=True))


def _written(changes: dict[str, Any]) -> Message:
    """Options as `--rules` takes them."""
    return listed([option_setting(name, value) for name, value in changes.items()], " ")
