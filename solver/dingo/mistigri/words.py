"""A pair, as a child would say it."""

from __future__ import annotations

from calcula.solver.dingo.spec import Setup


def operation(setup: Setup, pair: tuple[int, int]) -> str:
    """As in `11 + 4`, or `11 - 3`."""
    low, high = pair
    return f"{high} {'+' if setup.game == 'mistigri-add' else '-'} {low}"


def equation(setup: Setup, pair: tuple[int, int]) -> str:
    low, high = pair
    return f"{operation(setup, pair)} = {high + low if setup.game == 'mistigri-add' else high - low}"
