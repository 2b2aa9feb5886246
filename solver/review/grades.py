"""How an action compares with the best, by the chance of winning that it gives up."""

from __future__ import annotations

from typing import Literal, TypeAlias

from calcula.solver.bots.advice import Choice

Grade: TypeAlias = Literal["best", "close", "minor", "inaccuracy", "mistake", "serious"]

# The least chance that each kind of fault loses, the worst first.
FAULTS: dict[Grade, float] = {"serious": 0.10, "mistake": 0.05, "inaccuracy": 0.02}
_DECIMALS = 3  # Bots rank by the chance to a tenth of a percent, and screens show it so.


def is_guess(choice: Choice) -> bool:
    """Whether nothing is known of its chance, as in an endgame whose outcome is not proved."""
    return choice.win_interval == (0, 1)


def chance(choice: Choice) -> float | None:
    return None if choice.win is None or is_guess(choice) else round(choice.win, _DECIMALS)


def standing(choice: Choice, objective: str) -> tuple[float, float]:
    """What bots rank their choices by. More is better."""
    return round(choice.win or 0, _DECIMALS) if objective == "win" else 0, choice.value


def chance_lost(played: Choice, best: Choice) -> float | None:
    ours, highest = chance(played), chance(best)
    return None if ours is None or highest is None else round(max(highest - ours, 0.0), _DECIMALS)


def grade(played: Choice, best: Choice) -> Grade | None:
    """None without chances. A loss that luck could explain is "close", however large."""
    if played.win is None:
        return None
    if standing(played, "win") >= standing(best, "win"):
        return "best"
    lost = chance_lost(played, best)
    if played.close or lost is None:
        return "close"
    return next((name for name, least in FAULTS.items() if lost >= least), "minor")
