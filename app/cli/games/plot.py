"""The plot of a review: the race of the totals, and what each turn scored and lost."""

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
from calcula.solver.bots.arguments import bot_name
from calcula.solver.review import Review
from calcula.solver.review.words import INCOMPLETE

if TYPE_CHECKING:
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
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    figure = Figure(figsize=(9, 7), layout="constrained")
    race, scores, losses = figure.subplots(3, sharex=True)
    numbers = range(1, len(found.turns) + 1)
    colours = [_COLOURS[turn.player] for turn in found.turns]
    lines = []
    for seat, colour in zip(range(len(names)), _COLOURS, strict=False):
        gains = [float(turn.played.score * (turn.player == seat)) for turn in found.turns]
        lines += race.step([0, *numbers], [0, *accumulate(gains)], where="post", color=colour, linewidth=2)
    scores.bar(numbers, [float(turn.played.score) for turn in found.turns], color=colours)
    best = [nan if turn.basis == "none" else float(turn.best.score) for turn in found.turns]
    lines += scores.plot(numbers, best, "k_", markersize=14, mew=2)
    losses.bar(numbers, [turn.loss for turn in found.turns], color=colours)

    scores.set_yscale("symlog", linthresh=10)  # A game's scores run from one digit to five or more.
    scores.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:.0f}"))
    race.set_ylabel(Message("total").render(lang))
    scores.set_ylabel(Message("score (log scale)").render(lang))
    losses.set_ylabel(Message("lost, by {bot}'s judgement", bot=bot_name(found.bot)).render(lang))
    losses.set_xlabel(Message("turn").render(lang))
    losses.set_ylim(0, max([1.0, *[turn.loss for turn in found.turns]]) * 1.05)
    losses.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in (race, scores, losses):
        axes.grid(axis="y", alpha=0.3)
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
    labels = [*names, Message("score of the best action").render(lang)]
    figure.legend(lines, labels, loc="outside upper center", ncols=min(4, len(labels)), frameon=False)
    if notes := [*found.notes, *[INCOMPLETE] * (not found.complete)]:
        figure.supxlabel("\n".join([fill(note.render(lang), _NOTE_WIDTH) for note in notes]), size=9)
    return figure
