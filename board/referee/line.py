"""The referee's judgement of one run: its grammar, its numbers and its truth."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from calcula.board.messages import Message
from calcula.board.referee.grammar import Equation, Fault, GrammarError, Parser, SumTree
from calcula.board.rules import Rules


def is_line(text: str, rules: Rules) -> bool:
    """Whether a run of bare symbols fits the grammar, keeps to the cap and is true."""
    # Most texts of a brute force fail the first test, and need not crowd the cache.
    return "=" in text and not faults(text, rules)


@lru_cache(maxsize=1 << 16)
def faults(text: str, rules: Rules) -> tuple[Fault, ...]:
    """All that keeps a run from being a line; of its faults of grammar, only the first."""
    try:
        equations = Parser(text, rules).line()
    except GrammarError as error:
        return (error.fault,)
    found = [fault for equation in equations if (fault := _falsehood(text, equation))]
    if len(equations) > 1 and not rules.chains:
        message = Message("{text} is a chain, and chains are not in play", text=text)
        found.append(Fault("chain", message, 0, len(text), "sheet"))
    return (*found, *_over_cap(text, rules.cap))


def _over_cap(text: str, cap: int | None) -> Iterator[Fault]:
    for number in re.finditer("[0-9]+", text):
        if cap is not None and int(number[0]) > cap:
            message = Message("{number} is over the cap of {cap}", number=number[0], cap=cap)
            yield Fault("over-cap", message, number.start(), number.end(), "sheet")


def _falsehood(text: str, equation: Equation) -> Fault | None:
    written = text[equation.start : equation.equals]
    try:
        value = _evaluate(equation.tree)
    except ZeroDivisionError:
        message = Message("{sum} divides by zero", sum=written)
        return Fault("division-by-zero", message, equation.start, equation.stop, "ruling")
    if value == equation.result:
        return None
    message = Message("{sum} is {value}, not {result}", sum=written, value=str(value), result=equation.result)
    return Fault("false-operation", message, equation.start, equation.stop, "sheet")


def _evaluate(tree: SumTree) -> Any:
    """The exact value of a tree, as a SymPy rational."""
    from sympy import Integer

    if isinstance(tree, int):
        return Integer(tree)
    operator, left, right = tree[0], _evaluate(tree[1]), _evaluate(tree[2])
    if operator == ":":
        if right == 0:  # SymPy would answer infinity, and 1 divided by that is 0.
            raise ZeroDivisionError
        return left / right
    if operator == "x":
        return left * right
    return left + right if operator == "+" else left - right
