"""The three bots of the card games. Each decides from a seat's view alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from calcula.board import checks
from calcula.board.messages import Term
from calcula.solver.dingo import views
from calcula.solver.dingo.answer import Answer, as_json
from calcula.solver.dingo.asking import ask
from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.common import SEED
from calcula.solver.dingo.seating import SeatView
from calcula.solver.search import SearchControl

BOTS = (Term("random", "hasard"), Term("easy", "facile"), Term("best", "meilleur"))


def choose(
    view: Mapping[str, Any],
    bot: str = "best",
    *,
    seconds: float | None = None,
    seed: int = 0,
    control: SearchControl | None = None,
) -> Any:
    """The action that a bot plays, from the view of the seat that is to move."""
    return decide(*views.from_dict(view), bot, seconds, seed, control)


def hint_for(view: SeatView, seconds: float | None, control: SearchControl | None) -> Answer:
    game = view.setup.game
    given = TABLE[game].seating.given(view)
    return ask(game, "hint", view.setup.options, given, seconds=seconds, control=control)


def decide(
    view: SeatView, turn: int, bot: str, seconds: float | None, seed: int, control: SearchControl | None
) -> Any:
    bot, seed = checks.choice(bot, "bot", BOTS), checks.integer(seed, "seed", SEED.low, SEED.high)
    if seconds is not None:
        checks.seconds(seconds, "seconds")
    seating = TABLE[view.setup.game].seating
    legal = seating.actions(view)
    if len(legal) == 1:
        return legal[0]
    if bot == "best":
        return advised_action(view, legal, hint_for(view, seconds, control))
    # With the turn, one seed serves a whole match without making the same choice each time.
    random = Random(f"{seed} {turn} {as_json(view.seen)}")
    return _among(legal, random.choice(legal) if bot == "random" else seating.easy(view, random))


def advised_action(view: SeatView, legal: Sequence[Any], hint: Answer) -> Any:
    return _among(legal, TABLE[view.setup.game].seating.advised(view, hint.answer))


def _among(legal: Sequence[Any], action: Any) -> Any:
    """The action as `legal` spells it, where JSON may have made a list of a tuple."""
    return legal[as_json(legal).index(as_json(action))]
