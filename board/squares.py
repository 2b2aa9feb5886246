"""Squares and directions. A *cell* is a square's index, row * 20 + column, whatever the board's size."""

from __future__ import annotations

from calcula.board.errors import NotationError
from calcula.board.messages import Message, quote
from calcula.board.spelling import tidy

WIDTH = 20
COLUMNS = "ABCDEFGHIJKLMNOPQRST"
SQUARES = tuple([f"{column}{row}" for row in range(1, WIDTH + 1) for column in COLUMNS])
CELLS = {name: cell for cell, name in enumerate(SQUARES)}

DIRECTIONS = ("across", "down", "down-right", "down-left")
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))  # Rows and columns, by direction.
DIRECTION_WORDS = {
    **{name: direction for direction, name in enumerate(DIRECTIONS)},
    **dict.fromkeys(("horizontal", "horizontale", "horizontalement"), 0),
    **dict.fromkeys(("vertical", "verticale", "verticalement"), 1),
    "bas-droite": 2,
    "bas-gauche": 3,
}


def parse_square(name: object, field: str = "square") -> int:
    """The cell of a square's name, in any letter case."""
    if isinstance(name, str) and len(name) < 10:
        cell = CELLS[name] if name in CELLS else CELLS.get(tidy(name).strip().upper())
        if cell is not None:
            return cell
    message = Message("{name} is not a square: they run from A1 to T20", name=quote(name))
    raise NotationError(message, code="bad-square", field=field)


def parse_direction(word: object, field: str = "direction") -> int:
    """The index in `DIRECTIONS` of a direction's English or French name."""
    if isinstance(word, str) and len(word) < 20:
        direction = DIRECTION_WORDS.get("-".join(tidy(word).lower().replace("_", " ").split()))
        if direction is not None:
            return direction
    message = Message(
        "{word} is not a direction: write across, down, down-right or down-left", word=quote(word)
    )
    raise NotationError(message, code="bad-direction", field=field)


def neighbour(cell: int, direction: int, distance: int, size: int = WIDTH) -> int | None:
    """The cell `distance` steps along a direction (backwards if negative), or None off the board."""
    down, right = STEPS[direction]
    row, column = cell // WIDTH + down * distance, cell % WIDTH + right * distance
    return row * WIDTH + column if 0 <= row < size and 0 <= column < size else None


def path(cell: int, direction: int, length: int, size: int = WIDTH) -> tuple[int, ...]:
    """`length` cells in a row from `cell` on, or as many as come before the edge."""
    row, column = divmod(cell, WIDTH)
    if row >= size or column >= size:
        return ()
    down, right = STEPS[direction]
    room = (size - column, size - row, size - max(row, column), min(size - row, column + 1))[direction]
    step = down * WIDTH + right
    return tuple(range(cell, cell + step * min(length, room), step))


def names(cells: tuple[int, ...] | list[int]) -> tuple[str, ...]:
    return tuple([SQUARES[cell] for cell in cells])
