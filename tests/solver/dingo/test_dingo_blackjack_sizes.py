"""The sizes by which a question about Black Jack is refused as too large."""

from itertools import permutations

import pytest

from calcula.solver.dingo.blackjack.sizes import histories


@pytest.mark.parametrize("rooms", [(0, 0), (3, 9), (9, 3), (12, 12), (40, 40)])
def test_histories_are_the_orders_of_drawing_within_each_room(rooms):
    stock = (0, 1, 2, 4, 5, 7, 9)
    orders = [order for length in range(len(stock) + 1) for order in permutations(stock, length)]
    within = [order for order in orders if sum(order[::2]) <= rooms[0] and sum(order[1::2]) <= rooms[1]]
    assert histories(stock, rooms) == len(within)


def test_the_largest_deck_is_counted_exactly():
    assert histories(tuple(range(32)), (62, 62)) == 1_679_105_080_096_169
