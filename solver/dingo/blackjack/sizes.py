"""How large a search is, counted before it starts."""

from __future__ import annotations

from collections.abc import Sequence
from math import factorial, prod

from calcula.solver.dingo.blackjack.game import low_total
from calcula.solver.dingo.cards import Cards


def histories(stock: Cards, rooms: Sequence[int]) -> float:
    """In how many orders two players can draw in turn from `stock`, each adding at most their room."""
    import numpy as np

    most = 12  # 0, S and 1 to 10, in the largest room.
    ways = np.zeros((most + 1, rooms[0] + 1, most + 1, rooms[1] + 1))  # By each player's cards and total.
    ways[0, 0, 0, 0] = 1
    for value in [low_total([card]) for card in stock]:
        before = ways.copy()
        if value <= rooms[0]:
            ways[1:, value:] += before[:-1, : rooms[0] + 1 - value]
        if value <= rooms[1]:
            ways[:, :, 1:, value:] += before[:, :, :-1, : rooms[1] + 1 - value]
    sets = ways.sum(axis=(1, 3))
    turns = [(count, other) for count in range(most + 1) for other in {count, max(count - 1, 0)}]
    return float(sum(sets[count, other] * factorial(count) * factorial(other) for count, other in turns))


def layouts(stock: Cards, rooms: Sequence[int]) -> int:
    """Roughly how many states open hands need: the sets that can be drawn, by the ways to share out a total.

    The factor is measured. It is small for two players, since the one who leads calls at once.
    """
    ways = [1] + [0] * sum(rooms)
    for value in [low_total([card]) for card in stock]:
        ways = [count + (ways[total - value] if total >= value else 0) for total, count in enumerate(ways)]
    return sum(ways) * 5 * prod(room + 1 for room in sorted(rooms)[:-2])
