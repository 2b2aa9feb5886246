"""The chance of winning over a game, as columns of blocks in the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from calcula.board.messages import Message
from calcula.cli.chances import whole_percent
from calcula.cli.terminal import Span, StyledLine
from calcula.solver.review import Review

_BLOCKS = " ▁▂▃▄▅▆▇█"
_EIGHTHS = len(_BLOCKS) - 1
_ROWS = 4
_WIDTH = 72  # The most characters for the turns. A longer game goes on below.
_MARGIN = 6  # For the scale.
_NUMBERED = 5  # Every fifth turn has its number.
_SERIOUS = "\N{BLACK UP-POINTING TRIANGLE}"


def charted_seats(found: Review) -> list[int]:
    """The seats whose chances are known. Of two players, the first tells all."""
    seats = [seat for seat, row in enumerate(found.chances) if any(chance is not None for chance in row)]
    return seats[:1] if len(found.scores) == 2 else seats


def chart_title(name: str) -> Message:
    return Message("{name}: chance of winning", name=name)


def chance_charts(found: Review, names: Sequence[str], lang: str) -> Iterator[StyledLine]:
    step = max(1, min(3, _WIDTH // len(found.turns)))
    for seat in charted_seats(found):
        chances = found.chances[seat]
        serious = [
            turn.grade == "serious" and chance is not None
            for turn, chance in zip(found.turns, chances, strict=True)
        ]
        legend = Message(" ({mark} a serious mistake)", mark=_SERIOUS) if any(serious) else ""
        yield [(chart_title(names[seat]), "bold"), (legend, "dim")]
        for start in range(0, len(chances), _WIDTH):
            part = slice(start, start + _WIDTH)
            yield from _columns(chances[part], step, lang)
            if any(serious[part]):
                marks = "".join([(_SERIOUS * flagged).ljust(step) for flagged in serious[part]])
                yield [" " * (_MARGIN + 2), (marks.rstrip(), "bold red")]
            yield [(_numbers(range(1, len(chances) + 1)[part], step, lang), "dim")]
        yield []


def _columns(chances: Sequence[float | None], step: int, lang: str) -> Iterator[StyledLine]:
    # A chance of nothing keeps a sliver, which tells it from a turn whose chance is not known.
    heights = [0 if chance is None else max(1, round(chance * _ROWS * _EIGHTHS)) for chance in chances]
    for row in reversed(range(_ROWS)):
        blocks = [_BLOCKS[min(max(height - row * _EIGHTHS, 0), _EIGHTHS)] for height in heights]
        scale = whole_percent((row + 1) / _ROWS).render(lang)
        drawn = "".join([(block * max(1, step - 1)).ljust(step) for block in blocks])
        line: list[Span] = [(f"{scale:>{_MARGIN}}▔ ", "dim"), (drawn.rstrip(), "cyan")]
        yield line


def _numbers(numbers: range, step: int, lang: str) -> str:
    line = Message("turn").render(lang).rjust(_MARGIN)
    for index, number in enumerate(numbers):
        if number == 1 or number % _NUMBERED == 0:
            line = line.ljust(_MARGIN + 2 + index * step) + str(number)
    return line
