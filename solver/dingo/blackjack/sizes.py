"""How large a search is, counted before it starts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import factorial, prod

from calcula.solver.dingo.blackjack.game import low_total
from calcula.solver.dingo.cards import Cards

_DIGIT_BITS = 64  # The 33 cards of the largest deck are shared out in fewer than 2**53 ways.


def histories(stock: Cards, rooms: Sequence[int]) -> float:
    """In how many orders two players can draw in turn from `stock`, each adding at most their room."""
    # The ways to share out some cards, by each player's number of cards and the first player's total. For
    # speed, those for all of the second player's totals are one number, with a digit for each total.
    ways = Counter({(0, 0, 0): 1})
    within_room = (1 << _DIGIT_BITS * (rooms[1] + 1)) - 1
    for value in [low_total([card]) for card in stock]:
        for (count, other, total), digits in list(ways.items()):
            if total + value <= rooms[0]:
                ways[count + 1, other, total + value] += digits
            if raised := (digits << _DIGIT_BITS * value) & within_room:
                ways[count, other + 1, total] += raised
    orders = sum(
        _digit_sum(digits) * factorial(count) * factorial(other)
        for (count, other, _), digits in ways.items()
        if count - other in (0, 1)
    )
    return float(orders)


def _digit_sum(digits: int) -> int:
    """As in casting out nines. The sum is always less than the largest digit."""
    return digits % ((1 << _DIGIT_BITS) - 1)


def layouts(stock: Cards, rooms: Sequence[int]) -> int:
    """Roughly how many states open hands need: the sets that can be drawn, by the ways to share out a total.

    The factor is measured. It is small for two players, since the one who leads calls at once.
    """
    ways = [1] + [0] * sum(rooms)
    for value in [low_total([card]) for card in stock]:
        ways = [count + (ways[total - value] if total >= value else 0) for total, count in enumerate(ways)]
    return sum(ways) * 5 * prod(room + 1 for room in sorted(rooms)[:-2])
