"""What `calcula best --bot` shows: a bot's choice, why, the others that it weighed, and the user's own."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator

from calcula.board.messages import Message, listed, render
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.board.position_fields import racks_facing
from calcula.board.words import action_name
from calcula.board.working import operations
from calcula.cli import screens
from calcula.cli.chances import chance_of, ends_game, interval_of
from calcula.cli.terminal import StyledLine
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import MAX_CHOICES, bot_name
from calcula.solver.bots.registry import BUILT_IN
from calcula.solver.bots.turn import Budget, Decision
from calcula.solver.review.grades import grade, is_guess, standing
from calcula.solver.review.words import points
from calcula.solver.variety import sum_of

_FAULTS = {
    "minor": Message("a small loss"),
    "inaccuracy": Message("an inaccuracy"),
    "mistake": Message("a mistake"),
    "serious": Message("a serious mistake"),
}
_PROVED = {
    1.0: Message("It is proved to win."),
    0.5: Message("It is proved to draw against best play."),
    0.0: Message("Every action is proved to lose against best play."),
}


def with_spares(position: Position, bot: str, n: int, lenient: bool) -> int:
    """How many choices to ask for, since those that repeat a sum are left out. Spares must cost no search."""
    if (field := BUILT_IN[bot].field) is None:
        return MAX_CHOICES
    # Where nothing is hidden, each further choice would make the search shallower.
    is_open = position.rules.open_bag or not Decision(position, Budget(), lenient).bag_size
    return n if is_open else max(n, field)


def advice(position: Position, bot: str, found: Advice, n: int, lang: str) -> Iterator[StyledLine]:
    """The ranking has up to `n` of the bot's choices, each with another sum, and every included action."""
    first, players = found.choices[0], _players(position)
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
    yield from [["  ", remark] for remark in _outlook(found)]
    yield []
    yield from _ranking(_ranks(position, found, n), found, lang)
    if found.included:
        yield []
        yield from [[(_verdict(own, found), "cyan")] for own in found.included]
    if found.variation:
        yield []
        yield from _variation(found, players)
    if notes := list(_notes(found, players)):
        yield []
        yield from [[(note, "dim")] for note in notes]
    if not found.complete and found.kind != "endgame":
        yield from ([], [(Message("The search is incomplete: there may be better moves."), "bold yellow")])


def _players(position: Position) -> int:
    return 1 + len(racks_facing(position.opponents, position.scores, position.rules))


def _outlook(found: Advice) -> Iterator[Message]:
    first = found.choices[0]
    if first.win is not None and (found.kind == "endgame" or (ends_game(first, found.kind) and first.win)):
        yield Message("Who wins is not proved.") if is_guess(first) else _PROVED[first.win]
    elif first.win is not None:
        chance, interval = chance_of(first, found.kind), interval_of(first)
        if interval in ("-", chance):
            yield Message("Chance of winning: {chance}.", chance=chance)
        else:
            yield Message("Chance of winning: {chance} ({interval}).", chance=chance, interval=interval)
    if (reply := first.reply) is not None:
        yield Message("It fears {move}, which scores {score}.", move=action_name(reply), score=reply.score)


def _ranks(position: Position, found: Advice, n: int) -> dict[int, Choice]:
    """The rows by their rank among all that was weighed."""
    own = {choice.action: choice for choice in found.included}
    by_sum: dict[Hashable, Choice] = {}
    for choice in found.choices:
        by_sum.setdefault(sum_of(position, choice.action), choice)
    listed_first = [choice.action for choice in by_sum.values()][:n]
    weighed = {choice.action: choice for choice in by_sum.values()} | own
    ranked = sorted(weighed.values(), key=lambda choice: standing(choice, found.objective), reverse=True)
    return {rank: choice for rank, choice in enumerate(ranked, 1) if choice.action in (*listed_first, *own)}


def _columns(found: Advice) -> list[tuple[Message, Callable[[Choice], str]]]:
    """The figure that the rows are ranked by comes first, then its interval."""
    chance = Message("outcome") if found.kind == "endgame" else Message("chance")
    figures: list[tuple[Message, Callable[[Choice], str]]] = []
    if found.kind != "score":
        figures.append((Message("margin"), lambda choice: f"{round(choice.value):+}"))
    if found.choices[0].win is not None:
        figures.insert(found.objective != "win", (chance, lambda choice: chance_of(choice, found.kind)))
    if found.kind == "simulation":
        figures.insert(1, (Message("95% interval"), interval_of if found.objective == "win" else _interval))
        figures.append((Message("playouts"), lambda choice: str(choice.playouts)))
    return [*figures, (Message("score"), lambda choice: str(choice.score))]


def _ranking(ranks: dict[int, Choice], found: Advice, lang: str) -> Iterator[StyledLine]:
    """Remarks stand under a row, so that the row can be pasted wherever a move is read."""
    columns = [["", *[f"{rank}." for rank in ranks]]]
    for title, cell in _columns(found):
        columns.append([render(text, lang) for text in (title, *map(cell, ranks.values()))])
    aligned = [[text.rjust(max(map(len, column))) for text in column] for column in columns]
    header, *rows = [" " + "  ".join(row) for row in zip(*aligned, strict=True)]
    own = [choice.action for choice in found.included]
    yield [(header, "dim")]
    for row, choice in zip(rows, ranks.values(), strict=True):
        is_own = choice.action in own
        yield [row, "  ", (action_name(choice.action), "bold cyan" if is_own else "bold")]
        remarks = [Message("your move")] * is_own + [_doubt(choice, found)] * choice.close
        if (reply := choice.reply) is not None:
            remarks.append(Message("fears {move} ({score})", move=action_name(reply), score=reply.score))
        if remarks:
            yield [" " * 6, (listed(remarks), "dim")]


def _doubt(choice: Choice, found: Advice) -> Message:
    """An action dropped after a few playouts can lie far behind, and yet not be shown to be worse."""
    ours, best = [
        c.win_interval if found.objective == "win" else c.interval for c in (choice, found.choices[0])
    ]
    overlaps = ours is not None and best is not None and ours[1] >= best[0]
    return Message("too close to call") if overlaps else Message("not ruled out")


def _interval(choice: Choice) -> str:
    if choice.interval is None:
        return "-"
    low, high = map(round, choice.interval)
    return Message("{low:+} to {high:+}", low=low, high=high)


def _verdict(own: Choice, found: Advice) -> Message:
    first = found.choices[0]
    graded = grade(own, first) if found.objective == "win" else None
    if own.action == first.action:
        said = Message("it is the bot's own choice")
    elif standing(own, found.objective) >= standing(first, found.objective):
        said = Message("it looks at least as good as the bot's choice")
    elif own.close or graded == "close":
        said = Message("{doubt}, though more --nodes may settle it", doubt=_doubt(own, found))
    elif graded and (ours := chance_of(own, found.kind)) != (best := chance_of(first, found.kind)):
        said = Message("{fault}, {ours} instead of {best}", fault=_FAULTS[graded], ours=ours, best=best)
    else:
        said = Message("it gives up {points}", points=points(max(1, round(first.value - own.value))))
    return Message("Your move {move}: {verdict}.", move=action_name(own.action), verdict=said)


def _variation(found: Advice, players: int) -> Iterator[StyledLine]:
    margin = round(found.choices[0].value)
    if found.kind != "endgame":
        yield [(Message("It expects:"), "bold")]
    elif found.complete:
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
    for index, (action, score) in enumerate(zip(found.variation, scores, strict=True)):
        side = Message(" opponent") if index % players else Message(" mover   ")
        yield [
            (f"{index + 1:2}.", "dim"),
            side,
            (f"  {score:>{max(map(len, scores))}}", "bold"),
            "  ",
            action_name(action),
        ]


def _notes(found: Advice, players: int) -> Iterator[Message]:
    if found.kind in ("score", "endgame"):
        return
    if players == 1:
        yield Message("The margin is an estimate of the points still to be scored.")
    else:
        yield Message("The margin is an estimate of the points gained on the best rival by the end.")
    if players > 1 and found.choices[0].win is None:
        yield Message("For the chance of winning, give the totals, the mover's first: 'scores: 120 85'.")
    if found.kind == "simulation":
        yield Message(
            "An interval covers the luck of the samples, and not the errors of the bot's judgement."
        )
