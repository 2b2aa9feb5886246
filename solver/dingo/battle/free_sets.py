"""Count, by size, the sets of cards that hold no combination."""

from __future__ import annotations

from collections import Counter
from functools import reduce

from calcula.ext.dingo.battle import Battle
from calcula.solver.dingo.cards import Cards, mask, numbers, without
from calcula.solver.dingo.spec import Setup


def free_sets(setup: Setup, kernel: Battle) -> list[int]:
    if setup.game == "battle-add":
        return kernel.free_sets(mask(setup.deck))
    if setup.game == "battle-double":
        return reduce(_product, [kernel.free_sets(mask(chain)) for chain in _chains(setup.deck, kernel)])
    return _without_runs(setup, kernel)


def _product(one: list[int], other: list[int]) -> list[int]:
    counts = [0] * (len(one) + len(other) - 1)
    for i, a in enumerate(one):
        for j, b in enumerate(other):
            counts[i + j] += a * b
    return counts


def _chains(deck: Cards, kernel: Battle) -> list[Cards]:
    """The cards in groups such that no capture joins two of them: x, 2x, 4x... and those that S links."""
    chains: list[Cards] = []
    for card in deck:
        linked = [chain for chain in chains if any(kernel.captures(mask([card, other])) for other in chain)]
        chains = [*[chain for chain in chains if chain not in linked], sum(linked, (card,))]
    return chains


def _without_runs(setup: Setup, kernel: Battle) -> list[int]:
    """Takes the characters, then the numbers in rising order, forgetting those too low to share a run."""
    characters = without(setup.deck, numbers(setup.deck))
    sets = Counter({(0, 0): 1})  # By the cards remembered, and the size.
    for card in (*characters, *numbers(setup.deck)):
        forgotten = mask(range(card - setup["run_length"] + 2)) if isinstance(card, int) else 0
        longer: Counter[tuple[int, int]] = Counter()
        for (cards, size), count in sets.items():
            longer[cards & ~forgotten, size] += count
            if not kernel.captures(added := cards | mask([card])):
                longer[added & ~forgotten, size + 1] += count
        sets = longer
    counts = [0] * (1 + max(size for _, size in sets))
    for (_, size), count in sets.items():
        counts[size] += count
    return counts
