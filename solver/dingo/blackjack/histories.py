"""The public tree of the game of two players, told to CFR+."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

from calcula.ext.dingo.cfr import Tree
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo.blackjack import sight
from calcula.solver.dingo.blackjack.game import low_total
from calcula.solver.dingo.cards import Card, Cards, without
from calcula.solver.dingo.equilibrium import Subgame
from calcula.solver.dingo.spec import Setup

Shown: TypeAlias = tuple[int, bool]  # A player's face-up total with S as 1, and whether S is in it.

_SUPER_MAT = sight.place("S")
_DRAW = 1  # Its place among the choices.
EVERY_DRAW = (_DRAW, -1)  # As part of a solver's path.


@cache
def _places(cards: int) -> tuple[int, ...]:
    return tuple(place for place in range(cards.bit_length()) if cards >> place & 1)


def _secret(hidden: int, place: int) -> int:
    return (hidden & (1 << place) - 1).bit_count()


class Histories:
    """A set of cards has a bit for each one's place. A node's secrets are the cards not face up: `hidden`."""

    def __init__(self, setup: Setup, pulse: Pulse) -> None:
        self._target, self._pulse = setup["target"], pulse
        self._cards: Cards = tuple(sorted(setup.deck, key=sight.place))
        self._tree = Tree(len(self._cards), True)
        self._values = [low_total([card]) for card in self._cards]
        # By a total: the cards that can be added to it.
        self._fitting = [
            sum(1 << place for place, value in enumerate(self._values) if total + value <= self._target)
            for total in range(self._target + 1)
        ]
        self._calls: dict[tuple[int, int, Shown, Shown], int] = {}
        self._turns: dict[tuple[int, Shown, Shown], int] = {}

    def _scores(self, cards: int, total: int, wild: bool) -> list[int]:
        totals = [(total + self._values[place], wild or place == _SUPER_MAT) for place in _places(cards)]
        return [low + (higher and low < self._target) for low, higher in totals]

    def _draws(self, hidden: int, total: int, other_total: int) -> list[int]:
        """The cards after which the game may go on: the players can hold two others, and both be in."""
        found = []
        for place in _places(hidden & self._fitting[total]):
            own = hidden & ~(1 << place) & self._fitting[total + self._values[place]]
            other = hidden & ~(1 << place) & self._fitting[other_total]
            if own and other and (own | other).bit_count() > 1:
                found.append(place)
        return found

    def _turn(self, hidden: int, first: Shown, second: Shown) -> int:
        if (node := self._turns.get((hidden, first, second))) is not None:
            return node
        secrets = hidden & self._fitting[first[0]], hidden & self._fitting[second[0]]
        if (node := self._calls.get(key := (*secrets, first, second))) is None:
            scores = self._scores(secrets[0], *first), self._scores(secrets[1], *second)
            node = self._calls[key] = self._tree.showdown(scores, 0.5, 0.5)
        mover = (len(self._cards) - hidden.bit_count()) % 2
        (total, wild), other = (second, first) if mover else (first, second)
        # A draw that is sure to bust is never better than a call, so such a turn is no choice.
        if hidden.bit_count() > 2 and (places := self._draws(hidden, total, other[0])):
            children = []
            for place in places:
                shown = (total + self._values[place], wild or place == _SUPER_MAT)
                children.append(
                    self._turn(hidden ^ 1 << place, *((other, shown) if mover else (shown, other)))
                )
            widths, cards = (
                [secret.bit_count() for secret in secrets],
                [_secret(hidden, place) for place in places],
            )
            draw = self._tree.draw(mover, widths, 1 / (hidden.bit_count() - 2), cards, children)
            node = self._tree.decision(mover, [node, draw])
        self._turns[hidden, first, second] = node
        if len(self._turns) % 1024 == 0:
            self._pulse.check()
        return node

    def _hidden(self, up: Sequence[Card]) -> int:
        return sum(1 << place for place, card in enumerate(self._cards) if card not in up)

    def safe(self, up: Sequence[Card]) -> list[list[Card]]:
        """For each of the two first face-up cards, the hidden cards that leave its player in."""
        return [[h for h in without(self._cards, up) if low_total([card, h]) <= self._target] for card in up]

    def deals(self, up: Sequence[Card]) -> int:
        """The pairs of hidden cards with which the game goes on after these two cards."""
        first, second = self.safe(up)
        return sum(one != other for one in first for other in second)

    def subgame(self, up: Sequence[Card]) -> Subgame:
        root = self._turn(self._hidden(up), *[(low_total([card]), card == "S") for card in up])
        return Subgame(self._tree, root, [1.0] * len(self._cards), self.deals(up))

    def later(self, drawn: Sequence[Card], likely: Callable[[int, Card], float]) -> Subgame:
        """What follows these draws, if `likely` weighs each seat's hidden cards."""
        up, secrets = (drawn[::2], drawn[1::2]), without(self._cards, drawn)
        root = self._turn(self._hidden(drawn), *[(low_total(cards), "S" in cards) for cards in up])
        first, second = [
            [likely(seat, card) if low_total([card, *up[seat]]) <= self._target else 0 for card in secrets]
            for seat in range(2)
        ]
        weight = sum(one * other for i, one in enumerate(first) for j, other in enumerate(second) if i != j)
        return Subgame(self._tree, root, first, weight, second)

    def locate(self, up: Sequence[Cards], card: Card) -> tuple[list[int], int] | None:
        """The edges from the subgame's root to the turn after these cards, and a hidden card's secret there.

        None if that turn is no choice.
        """
        edges = []
        for turn in range(2, len(up[0]) + len(up[1]) + 1):
            shown = up[0][: (turn + 1) // 2], up[1][: turn // 2]
            hidden, mover = self._hidden(shown[0] + shown[1]), turn % 2
            places = self._draws(hidden, low_total(shown[mover]), low_total(shown[1 - mover]))
            for drawn in up[mover][turn // 2 :][:1]:
                edges += [_DRAW, places.index(self._cards.index(drawn))]
        return (edges, _secret(hidden, self._cards.index(card))) if places else None
