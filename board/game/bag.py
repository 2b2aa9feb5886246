"""A bag of face-down tiles, in an order that its seed fixes.

Saved games hold a seed and no draws, so nothing here may ever change. docs/formats.md specifies it.
"""

from __future__ import annotations

from typing import NamedTuple

MAX_SEED = 2**53 - 1  # JavaScript holds every integer up to here.

_MASK = 2**64 - 1


def splitmix64(state: int) -> tuple[int, int]:
    """The generator's next state, and its output."""
    state = mixed = state + 0x9E3779B97F4A7C15 & _MASK
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
    return state, mixed ^ mixed >> 31


def derived_seed(seed: int, *labels: int) -> int:
    """A seed for one use of another, such as one turn of one game. Different labels give unrelated seeds."""
    for label in labels:
        seed = splitmix64(splitmix64(seed)[1] ^ label)[1]
    return seed & MAX_SEED


class Bag(NamedTuple):
    """`tiles` are drawn from the front. `state` is the generator's, for the tiles that come back."""

    tiles: str
    state: int

    @staticmethod
    def shuffled(tiles: str, state: int) -> Bag:
        from calcula.ext.api.shuffle import shuffle  # Every command loads this module, and few deal.

        return Bag(*shuffle(tiles, state))

    def draw(self, count: int, chosen: str = "") -> tuple[str, Bag]:
        """`count` tiles and the bag without them: the `chosen`, which it must hold, then the foremost."""
        tiles = self.tiles
        for tile in chosen:
            tiles = tiles.replace(tile, "", 1)
        count -= len(chosen)
        return chosen + tiles[:count], Bag(tiles[count:], self.state)

    def put_back(self, returned: str) -> Bag:
        tiles, state = self
        for tile in returned:
            state, number = splitmix64(state)
            place = number % (len(tiles) + 1)
            tiles = tiles[:place] + tile + tiles[place:]
        return Bag(tiles, state)
