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
        middle = _MARGIN + index * _PITCH + _PITCH // 2
        parts += [
            _text(middle, 21, COLUMNS[index], 13, _LABEL),
            _text(15, middle + 5, str(index + 1), 13, _LABEL),
        ]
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
        shape += f'<path d="M{x + 25} {y + 3.5}l3.5 4l-3.5 4l-3.5 -4z" fill="{_JOKER}"/>'
    if look.symbol == EMPTY:
        return shape
    glyph = _GLYPHS.get(look.symbol, look.symbol)
    return shape + _text(x + _PITCH // 2, y + 23, glyph, 19, _JOKER if look.joker else _INK)


def _text(x: int, y: int, text: str, size: int, colour: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>'
