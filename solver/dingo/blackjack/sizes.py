"""How large a search is, counted before it starts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import factorial, prod

from calcula.solver.dingo.blackjack.game import low_total
from calcula.solver.dingo.cards import Cards


def histories(stock: Cards, rooms: Sequence[int]) -> float:
    """In how many orders two players can draw in turn from `stock`, each adding at most their room."""
    ways = Counter({(0, 0, 0, 0): 1})  # By each player's number of cards and their total.
    for value in [low_total([card]) for card in stock]:
        for (count, total, other, other_total), sets in list(ways.items()):
            if total + value <= rooms[0]:
                ways[count + 1, total + value, other, other_total] += sets
            if other_total + value <= rooms[1]:
                ways[count, total, other + 1, other_total + value] += sets
    in_turn = [(count, other, sets) for (count, _, other, _), sets in ways.items() if count - other in (0, 1)]
    return float(sum(sets * factorial(count) * factorial(other) for count, other, sets in in_turn))


def layouts(stock: Cards, rooms: Sequence[int]) -> int:
    """Roughly how many states open hands need: the sets that can be drawn, by the ways to share out a total.

    The factor is measured. It is small for two players, since the one who leads calls at once.
    """
    ways = [1] + [0] * sum(rooms)
    for value in [low_total([card]) for card in stock]:
        ways = [count + (ways[total - value] if total >= value else 0) for total, count in enumerate(ways)]
    return sum(ways) * 5 * prod(room + 1 for room in sorted(rooms)[:-2])
