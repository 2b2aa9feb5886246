"""A chance of winning as screens write it. Only a proof is shown as certain."""

from __future__ import annotations

from calcula.board.messages import Message, Phrase
from calcula.solver.bots.advice import Choice
from calcula.solver.review.grades import is_guess

_STEP = 0.001
_OUTCOMES = {1.0: Message("win"), 0.5: Message("draw"), 0.0: Message("loss")}


def percent(share: float) -> Message:
    return Message("{share:.1%}", share=float(round(share, 3)))


def whole_percent(share: float) -> Message:
    return Message("{share:.0%}", share=float(share))


def estimate(chance: float) -> Message:
    if round(chance, 3) >= 1:
        return Phrase(">", percent(1 - _STEP))
    return Phrase("<", percent(_STEP)) if round(chance, 3) <= 0 else percent(chance)


def ends_game(choice: Choice, kind: str) -> bool:
    """The evaluation and the playouts never round an estimate up to certainty; a narrow lookahead may."""
    return kind in ("equity", "simulation") and choice.win in (0, 1)


def chance_of(choice: Choice, kind: str) -> str:
    """In an endgame it is the outcome, with a question mark until that is proved."""
    if choice.win is None:
        return "-"
    if ends_game(choice, kind):
        return _OUTCOMES[choice.win]
    if kind == "endgame":
        return Phrase(_OUTCOMES[choice.win], "?" * is_guess(choice))
    return estimate(choice.win)


def interval_of(choice: Choice) -> str:
    if choice.win_interval is None or is_guess(choice) or ends_game(choice, "simulation"):
        return "-"
    low, high = map(estimate, choice.win_interval)
    return low if low == high else Message("{low} to {high}", low=low, high=high)
