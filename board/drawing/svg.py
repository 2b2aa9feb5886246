"""Draw a position as SVG. Only checked symbols and numbers reach the picture, so nothing needs escaping."""

from __future__ import annotations

from collections.abc import Iterable

from calcula.board.drawing.preview import Look, preview
from calcula.board.move import Move, as_action
from calcula.board.position import Position
from calcula.board.squares import COLUMNS
from calcula.board.tiles import DIGITS, EMPTY, JOKER
from calcula.board.words import action_name

_PITCH = 32
_MARGIN = 30
_INK, _LABEL, _PAPER, _SQUARE = "#22201c", "#6b6558", "#fbf9f4", "#ece7db"
_DIGIT, _SIGN, _LAID, _JOKER = "#f6d58f", "#cfe0ee", "#8fdca0", "#7a2fb0"
_EDGE, _MOVE_EDGE, _FLAG = "#b3a583", "#17702f", "#d02020"
_GLYPHS = {"x": "&#215;", "-": "&#8722;"}


def draw(
    position: Position, move: Move | str | None = None, flagged: Iterable[str] = (), *, lang: str = "en"
) -> str:
    """The board and the rack, with a move's tiles in green and the `flagged` squares ringed in red."""
    action = None if move is None else as_action(move)
    shown = action if isinstance(action, Move) else None
    rows = preview(position, shown, flagged)
    size = len(rows)
    parts = []
    for index in range(size):
        parts += [_column_label(index), _row_label(index)]
    for row, looks in enumerate(rows):
        parts += [_square(_MARGIN + i * _PITCH, _MARGIN + row * _PITCH, look) for i, look in enumerate(looks)]

    bottom = _MARGIN + size * _PITCH + 12
    hand = (position.rack or "") + position.signs
    for index, tile in enumerate(hand):
        row, column = divmod(index, size)
        look = Look(tile, joker=tile == JOKER, laid=False, in_move=False, flagged=False)
        parts.append(_square(_MARGIN + column * _PITCH, bottom + row * _PITCH, look))
    if hand:
        bottom += -(-len(hand) // size) * _PITCH + 12
    width = _MARGIN + size * _PITCH + 12
    if shown is not None:
        caption = action_name(shown).render(lang) + ("" if shown.score is None else f" ({shown.score:+})")
        # A character is about 0.6 em wide; a long caption shrinks to fit.
        parts.append(_text(width // 2, bottom + 14, caption, min(17, int(width / 0.62 / len(caption))), _INK))
        bottom += 30
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom}" '
            f'viewBox="0 0 {width} {bottom}" font-family="DejaVu Sans, Verdana, sans-serif" '
            'text-anchor="middle" role="img">',
            "<title>Calcula</title>",
            f'<rect width="{width}" height="{bottom}" fill="{_PAPER}"/>',
            *parts,
            "</svg>\n",
        ]
    )


def draw_for_print(
    position: Position, move: Move | None = None, flagged: Iterable[str] = (), *, trim: bool = False
) -> str:
    """The board alone, in little ink and no colour, to stand in an HTML page whose style sets its size.

    A move's tiles and the `flagged` squares are shaded. `trim` drops the empty rows and columns at the end.
    """
    rows = preview(position, move, flagged)
    height = width = len(rows)
    used = [(y, x) for y, looks in enumerate(rows) for x, look in enumerate(looks) if look.symbol != EMPTY]
    if trim and used:
        height, width = 1 + max([y for y, _ in used]), 1 + max([x for _, x in used])
    right, bottom = _MARGIN + width * _PITCH, _MARGIN + height * _PITCH
    grid = [f"M{x} {_MARGIN}V{bottom}" for x in range(_MARGIN, right + 1, _PITCH)]
    grid += [f"M{_MARGIN} {y}H{right}" for y in range(_MARGIN, bottom + 1, _PITCH)]
    parts = [*map(_column_label, range(width)), *map(_row_label, range(height))]
    parts.append(f'<path d="{"".join(grid)}" stroke="#aaa" stroke-width="0.7"/>')
    for row, column in used:
        x, y, look = _MARGIN + column * _PITCH, _MARGIN + row * _PITCH, rows[row][column]
        fill = "#d4d4d4" if look.laid or look.flagged else "none"
        parts.append(
            f'<rect x="{x}" y="{y}" width="{_PITCH}" height="{_PITCH}" fill="{fill}" stroke="#000" '
            'stroke-width="1.3"/>'
        )
        if look.joker:
            parts.append(_diamond(x + 1, y - 1, "#000"))
        parts.append(_text(x + _PITCH // 2, y + 24, _GLYPHS.get(look.symbol, look.symbol), 21, "#000"))
    return (
        f'<svg viewBox="0 0 {right + 2} {bottom + 2}" style="--rows: {height + 1}" text-anchor="middle">'
        f"{''.join(parts)}</svg>"
    )


def _column_label(index: int) -> str:
    return _text(_MARGIN + index * _PITCH + _PITCH // 2, 21, COLUMNS[index], 13, _LABEL)


def _row_label(index: int) -> str:
    return _text(15, _MARGIN + index * _PITCH + _PITCH // 2 + 5, str(index + 1), 13, _LABEL)


def _diamond(x: int, y: int, colour: str) -> str:
    """The mark of a joker, in the corner of its square."""
    return f'<path d="M{x + 25} {y + 3.5}l3.5 4l-3.5 4l-3.5 -4z" fill="{colour}"/>'


def _square(x: int, y: int, look: Look) -> str:
    if look.symbol == EMPTY:
        fill = edge = _SQUARE
    else:
        fill = _LAID if look.laid else _DIGIT if look.symbol in DIGITS + JOKER else _SIGN
        edge = _EDGE
    stroke = 2 if look.flagged or look.in_move else 1
    edge = _FLAG if look.flagged else _MOVE_EDGE if look.in_move else edge
    side = _PITCH - 3
    shape = (
        f'<rect x="{x + 1.5}" y="{y + 1.5}" width="{side}" height="{side}" rx="4" '
        f'fill="{fill}" stroke="{edge}" stroke-width="{stroke}"/>'
    )
    if look.joker:
        shape += _diamond(x, y, _JOKER)
    if look.symbol == EMPTY:
        return shape
    glyph = _GLYPHS.get(look.symbol, look.symbol)
    return shape + _text(x + _PITCH // 2, y + 23, glyph, 19, _JOKER if look.joker else _INK)


def _text(x: int, y: int, text: str, size: int, colour: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>'
