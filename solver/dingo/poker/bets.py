"""Choose a bet by trying each one on a sample of the hidden hands, against a simple picture of the rivals.

A rival is judged by the strength of the hand that they were dealt, from 0 to 1. Those who have put in more
than the first token mostly have strong hands, and a higher stake makes the weaker part of their hands fold.
"""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple, TypeAlias

from calcula.ext.dingo.poker import HiddenHands
from calcula.solver.dingo.poker.table import PokerTable

PokerBet: TypeAlias = str | int

_BLUFFS = 0.35  # The part of the raises that are made with a weaker hand than they suggest.
_CURIOSITY = 1.2  # How much more often a rival pays than would just make a bluff worthless.
_Z = 1.96


class BetValue(NamedTuple):
    gain: float  # In tokens, from before the round.
    margin: float  # Of its 95% interval.


def _suggested(stake: int) -> float:
    """The least strength that a stake suggests: the best 46% of hands for 2 tokens, and 15% for 10."""
    return 1 - 0.75 / float(stake**0.7) if stake > 1 else 0


def _least_to_pay(staked: int, stake: int, rivals: int) -> float:
    """The least strength with which a rival who has `staked` goes on to `stake`."""
    paying = min(1, _CURIOSITY * 2 * staked / (staked + stake) / sqrt(rivals)) if stake > staked else 1
    suggested = _suggested(staked)
    bluffs = _BLUFFS if suggested else 0
    if paying > 1 - bluffs:
        return suggested * (1 - paying) / bluffs
    return 1 - (1 - suggested) * paying / (1 - bluffs)


def weigh(hidden: HiddenHands, table: PokerTable) -> tuple[float, float]:
    """Allow for what the stakes tell. Gives the share of a showdown with all who are in, and its margin."""
    least = [_suggested(table.stakes[seat]) for seat in table.rivals]
    hidden.weigh(least, [_BLUFFS / (1 - _BLUFFS) * (1 - bar) / bar if bar else 1 for bar in least])
    share, error = hidden.winnings(1, [0] * len(least), [0] * len(least))
    return share, _Z * error


def bet_values(hidden: HiddenHands, table: PokerTable) -> dict[PokerBet, BetValue]:
    """A rival who would raise again is taken to call."""
    staked = [table.stakes[seat] for seat in table.rivals]
    own = table.stakes[table.seat]

    def value(stake: int) -> BetValue:
        bars = [_least_to_pay(theirs, stake, len(staked)) for theirs in staked]
        pot = sum(table.stakes) + stake - own
        taken, error = hidden.winnings(pot, bars, [stake - theirs for theirs in staked])
        return BetValue(taken - stake, _Z * error)

    values: dict[PokerBet, BetValue] = {"call": value(table.highest), "fold": BetValue(-own, 0)}
    values.update({stake: value(stake) for stake in table.raises()})
    return values


def best_bet(values: dict[PokerBet, BetValue]) -> PokerBet:
    """A raise must be better by half its margin, or the luckiest of many raises would often seem best."""
    return max(values, key=lambda bet: values[bet].gain - isinstance(bet, int) * values[bet].margin / 2)
