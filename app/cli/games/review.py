"""`calcula review`: a table of the turns, and a plot."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Sequence
from math import ceil

from calcula.board.errors import FileError
from calcula.board.game import record
from calcula.board.messages import Message, Plural
from calcula.board.notation import files
from calcula.board.words import action_name
from calcula.cli import terminal
from calcula.cli.games import plot
from calcula.cli.games.seats import labels
from calcula.cli.options import BAD_INPUT, DONE
from calcula.cli.progress import watched
from calcula.cli.terminal import StyledLine
from calcula.solver.bots.arguments import bot_name
from calcula.solver.bots.registry import BUILT_IN
from calcula.solver.review import Review, TurnReview, review

_BAR = 8


def run(
    file: str,
    bot: str,
    nodes: int | None,
    seconds: float | None,
    seed: int,
    picture: str | None,
    as_json: bool,
    lang: str,
) -> int:
    if picture is not None:
        plot.check(picture)
        if files.same_file(picture, file):
            raise FileError(Message("--plot would overwrite the game's own file"), field="plot")
    game, seats = record.parse(files.read_input(file, record.MAX_BYTES))
    names = labels(seats, game.players, lang)
    done: list[TurnReview] = []
    with watched(lang, fraction=lambda: len(done) / max(1, len(game.history))) as control:
        found = review(
            game, bot, nodes=nodes, seconds=seconds, seed=seed, control=control, progress=done.append
        )
    if as_json:
        print(json.dumps(found.to_dict()))
    else:
        terminal.write(_report(found, names, lang), lang)
    if picture is not None:
        try:
            plot.save(found, names, picture, lang)
        except FileError as error:  # Not for the usual handler: --json has had its one reply.
            sys.stdout.flush()
            terminal.write([[(error.message, "yellow")]], lang, sys.stderr)
            return BAD_INPUT
    return DONE


def _report(found: Review, names: Sequence[str], lang: str) -> Iterator[StyledLine]:
    if found.turns:
        yield from _turns(found, names, lang)
        yield []
    for seat, name in enumerate(names):
        own = [turn for turn in found.turns if turn.player == seat]
        points = Plural("{count} point", "{count} points", count=found.scores[seat])
        best = Plural(
            "best on {best} of {count} turn",
            "best on {best} of {count} turns",
            count=len(own),
            best=sum(not turn.loss for turn in own),
        )
        summary = Plural(
            ": {points}, {count} lost; {best}",
            ": {points}, {count} lost; {best}",
            count=round(found.losses[seat]),
            points=points,
            best=best,
        )
        yield [(name, "bold"), summary]
    if BUILT_IN[found.bot].estimates:
        yield [(Message("Losses are estimates, as {bot} judges each turn.", bot=bot_name(found.bot)), "dim")]
    if not found.complete:
        yield [(Message("The review is incomplete: a search was cut short."), "bold yellow")]


def _turns(found: Review, names: Sequence[str], lang: str) -> Iterator[StyledLine]:
    """Under a turn that lost something stands the best action, with its score."""
    titles = Message("turn"), Message("player"), Message("rack"), Message("score"), Message("lost")
    header, rows = [title.render(lang) for title in titles], []
    for number, turn in enumerate(found.turns, 1):
        lost = str(ceil(turn.loss)) if turn.loss else ""
        rows.append([str(number), names[turn.player], turn.rack, str(turn.played.score), lost])
    better = [["", "", Message("best").render(lang), str(turn.best.score), ""] for turn in found.turns]
    widths = [max(map(len, column)) for column in zip(header, *rows, *better, strict=True)]

    def cells(row: list[str]) -> str:
        return "  ".join(
            [f"{cell:{side}{width}}" for cell, side, width in zip(row, "><<>>", widths, strict=True)]
        )

    worst = max(turn.loss for turn in found.turns)
    yield [(cells(header), "dim")]
    for turn, row, best in zip(found.turns, rows, better, strict=True):
        bar = "\N{BLACK SQUARE}" * ceil(_BAR * turn.loss / (worst or 1))
        notes = [Message(" (too late)")] * turn.late + [Message(" (search cut short)")] * (not turn.complete)
        yield [
            cells(row),
            (f" {bar:{_BAR}} ", "red"),
            action_name(turn.played.action),
            *[(n, "yellow") for n in notes],
        ]
        if turn.loss:
            yield [(f"{cells(best)} {'':{_BAR}} ", "green"), (action_name(turn.best.action), "green")]
