"""A review as the terminal shows it: a table of the turns, then how each player did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil

from calcula.board.messages import Message, Plural, Term, printable, render
from calcula.board.words import action_name
from calcula.cli.chances import chance_of, percent
from calcula.cli.games.chance_chart import chance_charts
from calcula.cli.games.seats import HUMAN, labels
from calcula.cli.terminal import StyledLine
from calcula.solver.bots.arguments import bot_name
from calcula.solver.bots.registry import BUILT_IN
from calcula.solver.review import Review, TurnReview
from calcula.solver.review.games import GamesReview
from calcula.solver.review.summary import PlayerSummary
from calcula.solver.review.words import INCOMPLETE, faults, points

_BAR = 8
_STAR = "\N{BLACK STAR}"
_MARKS = {"best": _STAR, "best-of-skill": _STAR, "above-skill": 2 * _STAR}
_GRADES = {
    "close": (Message("too close"), "dim"),
    "inaccuracy": (Message("inaccuracy"), "yellow"),
    "mistake": (Message("mistake"), "red"),
    "serious": (Message("serious"), "bold red"),
}


def names_of(found: Review, seats: Sequence[str], lang: str) -> list[str]:
    """The names on a sheet are people's, and stay as they were written."""
    return list(map(printable, found.players)) or labels(seats, len(found.scores), lang)


def one_game(found: Review, seats: Sequence[str], lang: str) -> Iterator[StyledLine]:
    names = names_of(found, seats, lang)
    if found.turns:
        yield from _turns(found, names, lang)
        yield []
        yield from chance_charts(found, names, lang)
    for seat, (name, summary) in enumerate(zip(names, found.summaries, strict=True)):
        yield from _player(name, summary, is_bot=bool(seats) and seats[seat] in BUILT_IN)
    if notes := found.notes:
        yield []
        yield from [[(note, "dim")] for note in notes]
    if not found.complete:
        yield [(INCOMPLETE, "bold yellow")]


def several_games(found: GamesReview, lang: str) -> Iterator[StyledLine]:
    reviewed = [(game, game.review) for game in found.games if game.review is not None]
    for game, review in reviewed:
        yield [(printable(game.file or ""), "bold underline")]
        yield from one_game(review, game.players, lang)
        yield []
    if len(reviewed) < 2 or not (summaries := found.summaries):
        return
    yield [(Message("All {count} games", count=len(reviewed)), "bold underline")]
    for summary in summaries:
        name = summary.name or ""
        shown = Term(HUMAN, "humain") if name == HUMAN else bot_name(printable(name))
        games = Plural("{name} ({count} game)", "{name} ({count} games)", name=shown, count=summary.games)
        yield from _player(games, summary, is_bot=name in BUILT_IN)
    if not all(review.complete for _, review in reviewed):
        yield [(INCOMPLETE, "bold yellow")]


def _player(name: str, summary: PlayerSummary, is_bot: bool) -> Iterator[StyledLine]:
    best = Plural(
        "best on {best} of {count} turn",
        "best on {best} of {count} turns",
        count=summary.judged,
        best=summary.best,
    )
    figures: Message = Plural(
        ": {points}, {count} lost; {best}",
        ": {points}, {count} lost; {best}",
        count=round(summary.loss),
        points=points(summary.score),
        best=best,
    )
    if summary.graded:
        figures = Message(
            ": {points}; {faults}; {best}", points=points(summary.score), faults=faults(summary), best=best
        )
    yield [(name, "bold"), figures]
    for remark in summary.remarks:
        yield ["  ", (remark, "green")]
    if summary.suggested_skill is not None and not is_bot:
        advice = Message(
            "These simple sums were set against an expert's moves. To be fair, add --skill {skill}.",
            skill=summary.suggested_skill,
        )
        yield ["  ", (advice, "cyan")]


def _turns(found: Review, names: Sequence[str], lang: str) -> Iterator[StyledLine]:
    """Under a turn that was outdone stands the best action, with its score.

    Marks stand before the action, so that a row can be pasted wherever a move is read.
    """
    turns = found.turns
    columns: list[list[str]] = [
        [Message("turn"), *[str(number) for number in range(1, len(turns) + 1)]],
        [Message("player"), *[names[turn.player] for turn in turns]],
        [Message("rack"), *map(_rack, turns)],
        [Message("score"), *[str(turn.played.score) for turn in turns]],
        [Message("lost"), *map(_lost, turns)],
    ]
    if any(turn.grade for turn in turns):
        columns.insert(-1, [Message("chance"), *[chance_of(turn.played, turn.kind) for turn in turns]])
    header, *rows = [[render(cell, lang) for cell in row] for row in zip(*columns, strict=True)]
    blanks = [""] * (len(columns) - 4)
    better = [["", "", Message("best").render(lang), str(turn.best.score), *blanks] for turn in turns]
    widths = [max(map(len, column)) for column in zip(header, *rows, *better, strict=True)]

    def cells(row: list[str]) -> str:
        return "  ".join(
            [f"{cell:{side}{width}}" for cell, side, width in zip(row, "><<>>>", widths, strict=False)]
        )

    worst = max([turn.loss for turn in turns if not turn.grade], default=0)
    marks = [_mark(turn, worst, lang) for turn in turns]
    room = max([_BAR, *[len(mark) for mark, _ in marks]])
    yield [(cells(header), "dim")]
    for turn, row, best, (mark, style) in zip(turns, rows, better, marks, strict=True):
        notes = [Message(" (too late)")] * turn.late + [Message(" (search cut short)")] * (not turn.complete)
        yield [
            cells(row),
            (f" {mark:{room}} ", style),
            action_name(turn.played.action),
            *[(n, "yellow") for n in notes],
        ]
        if turn.outdone:
            yield [(f"{cells(best)} {'':{room}} ", "green"), (action_name(turn.best.action), "green")]


def _lost(turn: TurnReview) -> str:
    """The chance of winning if the judge knows it, and otherwise points."""
    if turn.grade:
        return percent(turn.win_loss) if turn.win_loss else ""
    return "-" if turn.basis == "none" else str(ceil(turn.loss) or "")


def _mark(turn: TurnReview, worst: float, lang: str) -> tuple[str, str]:
    """A star, a grade or a bar for the points lost, and its style."""
    if turn.praise:
        return _MARKS[turn.praise], "green"
    if turn.grade or turn.played.close:
        word, style = _GRADES.get(turn.grade or "close", ("", ""))
        return render(word, lang), style
    return "\N{BLACK SQUARE}" * ceil(_BAR * turn.loss / (worst or 1)), "red"


def _rack(turn: TurnReview) -> str:
    return {"rack": turn.rack, "laid": f"({turn.rack})", "none": "-"}[turn.basis]
