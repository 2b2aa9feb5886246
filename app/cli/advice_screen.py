"""What `calcula best --bot` shows: a bot's choice, why, and the others that it weighed."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.words import action_name
from calcula.board.working import operations
from calcula.cli import screens
from calcula.cli.terminal import StyledLine
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import bot_name
from calcula.solver.variety import sum_of

_MEANINGS = {
    "equity": Message("A value is the score, plus the tiles kept, less what the move opens: an estimate."),
    "simulation": Message(
        "A value is the margin that the mover can expect to gain over the next turns: an estimate."
    ),
}


def advice(position: Position, bot: str, found: Advice, n: int, lang: str) -> Iterator[StyledLine]:
    """The ranking has up to `n` rows, each with another sum."""
    first = found.choices[0]
    move = first.action if isinstance(first.action, Move) else None
    yield from screens.board(position, move)
    yield []
    yield [
        (Message("{bot} plays:", bot=bot_name(bot)), "bold"),
        " ",
        (action_name(first.action), "bold green"),
    ]
    if move is not None:
        yield from screens.working(position, move, operations(position, move))
    if found.kind == "endgame":
        yield from _endgame(found)
        return
    if first.reply is not None:
        yield [
            "  ",
            Message(
                "It fears {move}, which scores {score}.",
                move=action_name(first.reply),
                score=first.reply.score,
            ),
        ]
    yield []
    choices = _varied(position, found.choices, n)
    yield from _ranking(choices, found.kind, lang)
    if found.kind in _MEANINGS:
        yield from ([], [(_MEANINGS[found.kind], "dim")])
    if any(choice.value > first.value for choice in choices):
        yield [(Message("It keeps its first choice unless another is significantly better."), "dim")]
    if not found.complete:
        yield from ([], [(Message("The search is incomplete: there may be better moves."), "bold yellow")])


def _varied(position: Position, choices: Sequence[Choice], n: int) -> list[Choice]:
    """A simulation's best-tested choices go first, since the values of the rest are little more than luck."""
    first, *others = choices
    by_sum: dict[Hashable, Choice] = {}
    for choice in [first, *sorted(others, key=lambda choice: -choice.playouts)]:
        by_sum.setdefault(sum_of(position, choice.action), choice)
    return sorted(list(by_sum.values())[:n], key=choices.index)


def _ranking(choices: Sequence[Choice], kind: str, lang: str) -> Iterator[StyledLine]:
    columns = {"": [f"{rank}." for rank in range(1, len(choices) + 1)]}
    if kind != "score":
        columns[Message("value").render(lang)] = [f"{round(choice.value):+}" for choice in choices]
    if kind == "simulation":
        columns[Message("95% interval").render(lang)] = [_interval(choice, lang) for choice in choices]
        columns[Message("playouts").render(lang)] = [str(choice.playouts) for choice in choices]
    columns[Message("score").render(lang)] = [str(choice.score) for choice in choices]
    aligned = [
        [cell.rjust(max(map(len, [title, *cells]))) for cell in [title, *cells]]
        for title, cells in columns.items()
    ]
    header, *rows = [" " + "  ".join(row) for row in zip(*aligned, strict=True)]
    yield [(header, "dim")]
    for row, choice in zip(rows, choices, strict=True):
        yield [row, "  ", (action_name(choice.action), "bold")]
        if choice.reply is not None:
            fear = Message("fears {move} ({score})", move=action_name(choice.reply), score=choice.reply.score)
            yield [" " * (len(row) + 4), (fear, "dim")]


def _interval(choice: Choice, lang: str) -> str:
    if choice.interval is None:
        return "-"
    low, high = map(round, choice.interval)
    return Message("{low:+} to {high:+}", low=low, high=high).render(lang)


def _endgame(found: Advice) -> Iterator[StyledLine]:
    margin = round(found.choices[0].value)
    yield []
    if found.complete:
        verdict = Message(
            "The endgame is solved exactly: best play gains a margin of {margin:+}.", margin=margin
        )
        yield [(verdict, "bold")]
    else:
        verdict = Message(
            "The endgame is not solved: a margin of {margin:+} is only an estimate.", margin=margin
        )
        yield [(verdict, "bold yellow")]
    scores = [str(action.score or 0) if isinstance(action, Move) else "0" for action in found.variation]
    for number, (action, score) in enumerate(zip(found.variation, scores, strict=True), 1):
        side = Message(" mover   ") if number % 2 else Message(" opponent")
        yield [
            (f"{number:2}.", "dim"),
            side,
            (f"  {score:>{max(map(len, scores))}}", "bold"),
            "  ",
            action_name(action),
        ]
