"""Answers as people read them: sentences and tables, in either language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from calcula.board.messages import Message, Phrase, Plural, render
from calcula.solver.dingo.cards import Card, listed

Quantity: TypeAlias = Fraction | float

_LONGEST_FRACTION = 10**10


@dataclass(frozen=True, slots=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def lines(self, lang: str) -> Iterator[str]:
        cells = [
            [render(cell, lang) if isinstance(cell, str) else str(cell) for cell in row]
            for row in (self.header, *self.rows)
        ]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            yield (
                "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
            )


Part: TypeAlias = Message | Table


def lines_of(parts: Sequence[Part], lang: str) -> Iterator[tuple[str, str]]:
    """Each line, with its style in a terminal. The first sentence is the headline."""
    for index, part in enumerate(parts):
        if isinstance(part, Table):
            header, *rows = part.lines(lang)
            if index and isinstance(parts[index - 1], Table):
                yield "", ""
            yield header, "dim"
            yield from [(row, "") for row in rows]
        else:
            yield part.render(lang), "" if index else "bold"


def by_seat(*columns: tuple[Message, Iterable[object]]) -> Table:
    rows = zip(*[cells for _, cells in columns], strict=True)
    header = [Message("player"), *[title for title, _ in columns]]
    return Table(header, [[number, *row] for number, row in enumerate(rows, 1)])


def players(seats: Sequence[int]) -> Message:
    """As in `players 1, 3`. People count from 1, and seats from 0."""
    numbers = listed(seat + 1 for seat in seats)
    return Plural("player {numbers}", "players {numbers}", count=len(seats), numbers=numbers)


def decimal(number: Quantity, places: int = 2) -> Message:
    whole, _, part = f"{float(number):.{places}f}".partition(".")
    return Message("{whole}.{part}", whole=whole, part=part) if part else Phrase(whole)


def percent(chance: Quantity, places: int = 2) -> Message:
    """Only a certainty is shown as 0% or 100%."""
    if chance in (0, 1):
        return Message("{number}%", number=100 * int(chance))
    least = 10**-places
    shown = min(max(100 * float(chance), least), 100 - least)
    sign = "<" if 100 * chance < least / 2 else ">" if 100 * chance > 100 - least / 2 else ""
    return Message("{sign}{number}%", sign=sign, number=decimal(shown, places))


def _with_fraction(number: Quantity, rounded: Message) -> Message:
    if isinstance(number, Fraction) and 1 < number.denominator < _LONGEST_FRACTION:
        return Message("{rounded} ({fraction})", rounded=rounded, fraction=number)
    return rounded


def chance(number: Quantity) -> Message:
    """A percentage, with the fraction if it is short enough to read."""
    return _with_fraction(number, percent(number))


def amount(number: Quantity) -> str:
    return str(int(number)) if number == int(number) else _with_fraction(number, decimal(number, 3))


def large(number: float) -> str:
    """A count with its thousands marked, or as in 8.7e36."""
    if number >= 10**10:
        whole, _, part = f"{number:.1e}".replace("+", "").partition(".")
        return Message("{whole}.{part}", whole=whole, part=part)
    thousands, units = divmod(round(number), 1000)
    if not thousands:
        return str(units)
    return Message("{thousands},{units}", thousands=large(thousands), units=f"{units:03}")


def some(cards: Sequence[Card]) -> str:
    return listed(cards) if cards else Message("none of them")


def forced_win_report(can_force: Sequence[bool | None]) -> Message:
    if True in can_force:
        return Message(
            "Player {player} can force a win against all the others.", player=can_force.index(True) + 1
        )
    if None in can_force:
        undecided = players([seat for seat, forces in enumerate(can_force) if forces is None])
        return Message("No forced win was found. Undecided: {players}.", players=undecided)
    return Message("Nobody can force a win against all the others.")
