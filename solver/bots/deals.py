"""Ways in which the hidden tiles may lie: every one when they are few, and otherwise a well-spread sample."""

from __future__ import annotations

import random
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, count
from math import comb
from typing import NamedTuple

from calcula.board.tiles import DIGITS, JOKER, RACK_TILES
from calcula.solver.bots.equity import family_of
from calcula.solver.bots.turn import Decision

MOST_LISTED = 400
# Where jokers can make huge scores, players hold them back. An unseen joker is then taken to be this many
# times likelier to be on a hidden rack than an unseen digit: about 1 is right for `greedy`, 6 for `equity`.
_HOARDING = 3
_GOLDEN = 0x9E3779B97F4A7C15  # Its multiples spread evenly over 64 bits, however many of them are taken.


class HiddenTiles(NamedTuple):
    seed: int  # For whatever the rest leaves to chance.
    racks: tuple[str, ...]  # The hidden digits of each opponent.
    first_tiles: str = ""  # Of the bag.


def _hoarding(decision: Decision) -> int:
    rules = decision.position.rules
    pays = rules.chains and family_of(rules) == "standard"
    return _HOARDING if pays and decision.position.cells.strip(b".") else 1


def _orders(tiles: str, length: int) -> Iterator[tuple[str, str, int]]:
    """Each different way to draw so many of the tiles in turn, with those left and how often it happens."""
    if not length:
        yield "", tiles, 1
        return
    for tile in dict.fromkeys(tiles):
        for later, left, ways in _orders(tiles.replace(tile, "", 1), length - 1):
            yield tile + later, left, ways * tiles.count(tile)


def every_deal(decision: Decision, seed: int) -> list[tuple[HiddenTiles, int]] | None:
    """Each order of a two-player game's last tiles, with its weight, shuffled. None if they are too many."""
    if (
        decision.players != 2
        or decision.sign_bag_size
        or decision.next_player.hidden_signs
        or decision.bag_size > 4
    ):
        return None
    unseen = "".join([tile * decision.unseen[tile] for tile in RACK_TILES])
    hoarding = _hoarding(decision)
    deals: list[tuple[HiddenTiles, int]] = []
    for order, rack, ways in _orders(unseen, decision.bag_size):
        if len(deals) == MOST_LISTED:
            return None
        deals.append((HiddenTiles(seed + len(deals), (rack,), order), ways * hoarding ** rack.count(JOKER)))
    rng = random.Random(seed)
    return sorted(deals, key=lambda _: rng.random())


def sampled_deals(decision: Decision, seed: int) -> Iterator[tuple[HiddenTiles, int]]:
    """Deals of equal weight, without end.

    Jokers decide most replies, so the next player gets each number of them in its due share of the deals.
    """
    rng, hoarding = random.Random(seed), _hoarding(decision)
    digits = [digit for digit in DIGITS for _ in range(decision.unseen[digit])]
    start = rng.getrandbits(64)
    for number in count():
        left, jokers = digits.copy(), decision.unseen[JOKER]
        racks: list[str] = []
        for seat in decision.seats[1:]:
            size = seat.hidden_digits
            ways = [
                comb(jokers, held) * comb(len(left), size - held) * hoarding**held for held in range(size + 1)
            ]
            luck = rng.getrandbits(64) if racks else (start + number * _GOLDEN) % 2**64
            held = bisect_right(list(accumulate(ways)), luck * sum(ways) >> 64)
            drawn = [left.pop(int(rng.random() * len(left))) for _ in range(size - held)]
            racks.append(JOKER * held + "".join(drawn))
            jokers -= held
        yield HiddenTiles(rng.getrandbits(63), tuple(racks)), 1
