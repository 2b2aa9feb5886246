"""How sure a win rate is. The sample is the share of its games that the first bot won on each deal.

The games of one deal share their luck, so the deal is the unit, and not the game.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import exp, fsum, log, log1p, sqrt

Shares = Mapping[float, int]  # How many deals gave each share, from 0 to 1.

Z = 1.959964  # A normal variable lies within this many deviations 95% of the time.
_RISK = 0.025  # On each side.
_STAKES = (0.8, 0.4, 0.2, 0.1, 0.05, 0.02)
_HALVINGS = 24


def interval(shares: Shares) -> tuple[float, float]:
    """A 95% interval, for a number of deals that was fixed beforehand.

    As in Agresti and Coull's interval, about two deals are added at each extreme; otherwise a short or
    one-sided run would show no spread, and claim certainty.
    """
    sample = [*shares.items(), (0.0, Z**2 / 2), (1.0, Z**2 / 2)]
    size = fsum(count for _, count in sample)
    mean = fsum(count * share for share, count in sample) / size
    variance = fsum(count * (share - mean) ** 2 for share, count in sample) / size
    half = Z * sqrt(variance / (size - 1))
    return max(0.0, mean - half), min(1.0, mean + half)


def verdict(shares: Shares, target: float) -> str | None:
    """Whether the true rate is clearly "above" the target or "below" it. It may be asked after every deal."""
    if _exceeds(shares, target):
        return "above"
    return "below" if _exceeds(_mirrored(shares), 1 - target) else None


def running_interval(shares: Shares) -> tuple[float, float]:
    """The targets that get no verdict. In 95% of runs it holds the true rate from first deal to last."""
    return _floor(shares), 1 - _floor(_mirrored(shares))


def _exceeds(shares: Shares, rate: float) -> bool:
    """A test by betting. Each of several gamblers stakes a fixed part of their purse on every deal, at
    odds that are fair if the true rate is `rate`. If it is no higher, then by Ville's inequality the chance
    that their mean purse ever grows by a factor of 1 / _RISK is at most _RISK, whatever the distribution.
    Bold stakes show a wide gap soon, and timid ones a narrow gap in the end.
    """
    growths = [
        fsum(count * log1p(stake * (share / rate - 1)) for share, count in shares.items())
        for stake in _STAKES
    ]
    enough = len(_STAKES) / _RISK
    return max(growths) >= log(enough) or fsum(map(exp, growths)) >= enough


def _floor(shares: Shares) -> float:
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _exceeds(shares, middle) else (low, middle)
    return low


def _mirrored(shares: Shares) -> Shares:
    return {1 - share: count for share, count in shares.items()}
