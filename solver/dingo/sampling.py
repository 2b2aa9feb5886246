"""What every estimate states: its sample, its seed and its 95% interval."""

from __future__ import annotations

from math import sqrt

from calcula.board.messages import Message, Plural
from calcula.solver.dingo.report import large, percent
from calcula.solver.dingo.spec import Request

_Z = 1.959964


def effort(request: Request) -> float:
    """How many times its usual work a hint may do before it settles for less than an exact answer."""
    return min(max(request.seconds or 1, 1), 1000)


def half_width(successes: float, samples: int) -> float:
    """From the sampled rate to the farther end of Wilson's interval, which stays honest near 0 and 1."""
    rate, spread = successes / samples, _Z**2 / samples
    centre = (rate + spread / 2) / (1 + spread)
    return abs(centre - rate) + sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)


def win_rate(wins: int, samples: int) -> dict[str, float]:
    """The answer to `estimate`."""
    return {"seat0_wins": wins / samples, "half_width_95": half_width(wins, samples), "samples": samples}


def sampled(successes: float, samples: int, places: int = 2) -> Message:
    rate, margin = percent(successes / samples, places), percent(half_width(successes, samples), places)
    return Message("{rate} ± {margin}", rate=rate, margin=margin)


def sample_note(samples: int, seed: int) -> Message:
    return Plural(
        "{samples} sample, seed {seed}, 95% intervals",
        "{samples} samples, seed {seed}, 95% intervals",
        count=samples,
        samples=large(samples),
        seed=seed,
    )
