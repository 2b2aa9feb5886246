"""Spends a review's search where it matters: a turn whose grade is in doubt gets a longer look."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import hypot
from time import monotonic

from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import DEFAULT_NODES
from calcula.solver.bots.turn import Budget
from calcula.solver.review.grades import FAULTS, chance_lost

_GROWTH = 4  # Each look has this many times the samples of the last, which halves its noise.
_ALL_LOOKS = 1 + _GROWTH + _GROWTH**2  # In first looks.
_FIRST_SECONDS = 0.1  # About what `DEFAULT_NODES` take.


def look_until_clear(ask: Callable[..., Advice], budget: Budget) -> Advice:
    """`ask(nodes=, seconds=)` gives advice that includes the action played. The looks share the budget."""
    looks = _looks(budget)
    advice = ask(**next(looks))
    while _in_doubt(advice) and (limits := next(looks, None)):
        longer = ask(**limits)
        if advice.complete and not longer.complete and longer.kind != "endgame":
            break  # The clock stopped it, perhaps sooner than the look before.
        advice = longer
    return advice


def _looks(budget: Budget) -> Iterator[dict[str, float | None]]:
    """The limits of each look."""
    if budget.seconds is not None and budget.nodes is None:
        yield from ({"nodes": None, "seconds": share} for share in _shares(budget.seconds, _FIRST_SECONDS))
        return
    started, left = monotonic(), budget.seconds
    for share in _shares(budget.nodes or _ALL_LOOKS * DEFAULT_NODES, DEFAULT_NODES):
        yield {"nodes": int(share), "seconds": left}
        if budget.seconds is not None and (left := budget.seconds - (monotonic() - started)) <= 0:
            return


def _shares(whole: float, least: float) -> Iterator[float]:
    """Growing parts of the whole. A budget too small to be worth parting goes to one look."""
    share = max(least, whole / _ALL_LOOKS)
    while whole >= 3 * share:
        yield share
        whole, share = whole - share, share * _GROWTH
    yield whole


def _in_doubt(advice: Advice) -> bool:
    """Whether more search could move the turn into the serious mistakes, or out of them."""
    best, played = advice.choices[0], advice.included[0]
    lost = chance_lost(played, best)
    if lost is None or (advice.kind == "equity" and not advice.complete):
        return True
    if played.action == best.action:
        return False
    if played.close and lost >= FAULTS["mistake"]:
        return True
    return abs(lost - FAULTS["serious"]) < hypot(_noise(played), _noise(best))


def _noise(choice: Choice) -> float:
    low, high = choice.win_interval or (0, 0)
    return (high - low) / 2
