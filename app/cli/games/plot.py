"""The plot of a review: the chances of winning, the totals, and what each turn scored and lost."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import accumulate
from math import nan
from textwrap import fill
from typing import TYPE_CHECKING

from calcula.board import checks
from calcula.board.errors import missing_extra
from calcula.board.messages import Message
from calcula.board.notation import files
from calcula.cli.chances import whole_percent
from calcula.cli.games.chance_chart import chart_title, charted_seats
from calcula.solver.bots.arguments import bot_name
from calcula.solver.review import Review
from calcula.solver.review.grades import FAULTS
from calcula.solver.review.words import INCOMPLETE

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = (".svg", ".png", ".pdf")
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_NOTE_WIDTH = 130  # Characters.


def check(path: str) -> None:
    """Refuse before the review what could only fail after it."""
    if _suffix(path) not in FORMATS:
        raise checks.wrong(
            path, "--plot", Message("a file name that ends in {ends}", ends=", ".join(FORMATS))
        )
    if find_spec("matplotlib") is None:
        raise missing_extra("--plot", "plot")


def save(found: Review, names: Sequence[str], path: str, lang: str) -> None:
    from matplotlib import rc_context

    picture = io.BytesIO()
    # A $ in a player's name is not the start of a formula.
    with rc_context({"svg.fonttype": "none", "text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _figure(found, names, lang).savefig(picture, format=_suffix(path).removeprefix("."), dpi=120)
    files.write_file(path, picture.getvalue())


def _suffix(path: str) -> str:
    _, suffix = os.path.splitext(path)
    return suffix.lower()


def _figure(found: Review, names: Sequence[str], lang: str) -> Figure:
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    graded = bool(charted_seats(found))
    heights = [1.8] * graded + [1, 1, 1]
    figure = Figure(figsize=(9, 9 if graded else 7), layout="constrained")
    *_, race, scores, losses = panels = figure.subplots(len(heights), sharex=True, height_ratios=heights)
    numbers = range(1, len(found.turns) + 1)
    colours = [_COLOURS[turn.player] for turn in found.turns]
    lines: list[Artist] = []
    for seat, colour in zip(range(len(names)), _COLOURS, strict=False):
        gains = [float(turn.played.score * (turn.player == seat)) for turn in found.turns]
        lines += race.step([0, *numbers], [0, *accumulate(gains)], where="post", color=colour, linewidth=2)
    scores.bar(numbers, [float(turn.played.score) for turn in found.turns], color=colours)
    best = [nan if turn.basis == "none" else float(turn.best.score) for turn in found.turns]
    lines += scores.plot(numbers, best, "k_", markersize=14, mew=2)
    lost = [(turn.win_loss or 0) if graded else turn.loss for turn in found.turns]
    bars = losses.bar(numbers, lost, color=colours)
    for bar, turn in zip(bars, found.turns, strict=True):
        if turn.played.close:
            bar.set_alpha(0.3)

    scores.set_yscale("symlog", linthresh=10)  # A game's scores run from one digit to five or more.
    scores.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:.0f}"))
    race.set_ylabel(Message("total").render(lang))
    scores.set_ylabel(Message("score (log scale)").render(lang))
    losses.set_ylabel(Message("lost, by {bot}'s judgement", bot=bot_name(found.bot)).render(lang))
    losses.set_xlabel(Message("turn").render(lang))
    losses.set_ylim(0, max([FAULTS["serious"] if graded else 1.0, *lost]) * 1.05)
    losses.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in panels:
        axes.grid(axis="y", alpha=0.3)
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
    labels = [*names, Message("score of the best action").render(lang)]
    if graded:
        _chances(panels[0], found, names, lang)
        ring, pale = Line2D([], [], ls="", marker="o", ms=11, mec="black", mfc="none"), Patch(color="0.8")
        keys = {"serious": (ring, Message("serious mistake")), "close": (pale, Message("too close to call"))}
        for grade, (key, meaning) in keys.items():
            if any(turn.grade == grade for turn in found.turns):
                lines.append(key)
                labels.append(meaning.render(lang))
        losses.set_ylabel(Message("chance lost").render(lang))
        losses.axhline(FAULTS["serious"], color="black", linewidth=0.8, linestyle=":")
        for axes in (panels[0], losses):
            axes.yaxis.set_major_formatter(lambda share, _: whole_percent(share).render(lang))
        losses.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    figure.legend(lines, labels, loc="outside upper center", ncols=4, frameon=False)
    if notes := [*found.notes, *[INCOMPLETE] * (not found.complete)]:
        figure.supxlabel("\n".join([fill(note.render(lang), _NOTE_WIDTH) for note in notes]), size=9)
    return figure


def _chances(axes: Axes, found: Review, names: Sequence[str], lang: str) -> None:
    """Each chance with its interval, and a ring for a serious mistake."""
    seats, serious = charted_seats(found), []
    for seat in seats:
        known = [
            (number, chance, turn)
            for number, (chance, turn) in enumerate(zip(found.chances[seat], found.turns, strict=True), 1)
            if chance is not None
        ]
        numbers, chances = [number for number, _, _ in known], [chance for _, chance, _ in known]
        axes.plot(numbers, chances, "o-", color=_COLOURS[seat], linewidth=2, markersize=3, clip_on=False)
        for number, chance, turn in known:
            ends = [end if turn.player == seat else 1 - end for end in turn.played.win_interval or ()]
            axes.plot([number] * len(ends), ends, color=_COLOURS[seat], linewidth=5, alpha=0.3)
            if turn.grade == "serious":
                serious.append((number, chance, _COLOURS[turn.player]))
    axes.axhline(1 / len(names), color="black", linewidth=0.8, linestyle=":")
    axes.set_ylim(0, 1)
    title = Message("chance of winning")
    axes.set_ylabel((chart_title(names[0]) if len(names) == 2 else title).render(lang))
    for number, chance, colour in serious:  # In the colour of whoever made it.
        axes.scatter(number, chance, 160, "none", edgecolors=colour, linewidths=2, clip_on=False)
