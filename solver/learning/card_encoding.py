"""A card game's views as vectors, and its actions as numbers. Both follow from what the game declares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.seating import SeatView
from calcula.solver.dingo.spec import Setup

Entries = Iterator[tuple[int, float]]  # The places in a part of the vector that are not 0, with their values.


class CardEncoding:
    """Seats are in turn order from the one that looks, so that one policy can play them all."""

    def __init__(self, setup: Setup) -> None:
        seating = TABLE[setup.game].seating
        self._players, self._fields = setup.players, seating.fields
        self._places = {card: place for place, card in enumerate(setup.deck)}
        self.actions = [list(seating.every_action(setup, seat)) for seat in range(setup.players)]
        self._numbers = [{action: number for number, action in enumerate(own)} for own in self.actions]
        widths = {"player": setup.players, "to_move": setup.players}
        widths |= {field.name: self._width(field) * self._repeats(field) for field in self._fields}
        self.layout: dict[str, slice] = {}
        self.size = 0
        for name, width in widths.items():
            self.layout[name], self.size = slice(self.size, self.size + width), self.size + width

    def number(self, seat: int, action: Any) -> int:
        return self._numbers[seat][action]

    def mask(self, seat: int, legal: Sequence[Any]) -> NDArray[np.int8]:
        mask = np.zeros(len(self.actions[seat]), np.int8)
        mask[[self._numbers[seat][action] for action in legal]] = 1
        return mask

    def observe(self, view: SeatView) -> NDArray[np.float32]:
        vector, seat = np.zeros(self.size, np.float32), view.player
        vector[seat] = 1
        if view.to_move is not None:
            vector[self._players + (view.to_move - seat) % self._players] = 1
        for field in self._fields:
            value, start, width = view[field.name], self.layout[field.name].start, self._width(field)
            for part in (*value[seat:], *value[:seat]) if field.per_seat else (value,):
                for place, amount in () if part is None else self._entries(field, part, seat):
                    vector[start + place] = amount
                start += width
        return vector

    def _repeats(self, field: InputField) -> int:
        return self._players if field.per_seat else 1

    def _width(self, field: InputField) -> int:
        """For one seat, if the field has a value for each."""
        cards = len(self._places)
        widths = {"flag": 1, "integer": 1, "choice": len(field.choices), "seat": self._players}
        widths |= {
            "counts": 1 if field.per_seat else field.high + 1,
            "row": 1 + cards**2,
            "piles": 1 + 2 * cards,
        }
        return widths.get(field.type, cards)

    def _entries(self, field: InputField, value: Any, seat: int) -> Entries:
        cards = len(self._places)
        match field.type:
            case "flag":
                yield 0, value
            case "counts" if not field.per_seat:
                yield from ((count, 1) for count in value)
            case "integer" | "counts":
                yield 0, value / field.high
            case "choice":
                yield field.choices.index(value), 1
            case "seat":
                yield (value - seat) % self._players, 1
            case "card":
                yield self._places[value], 1
            case "row" | "piles":
                yield 0, len(value) / cards
                known = [(depth, self._places[card]) for depth, card in enumerate(value) if card is not None]
                if field.type == "row":
                    yield from ((1 + depth * cards + place, 1) for depth, place in known)
                else:
                    yield from ((1 + place, 1) for depth, place in known[:1] if depth == 0)
                    yield from ((1 + cards + place, 1 - depth / cards) for depth, place in known)
            case _:
                yield from ((self._places[card], 1) for card in value)
