"""What the commands show, as styled lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from calcula.board.drawing.preview import Look, preview
from calcula.board.messages import Message, Phrase, Term
from calcula.board.move import Move
from calcula.board.notation.position_writer import key_lines
from calcula.board.position import Position
from calcula.board.squares import COLUMNS
from calcula.board.tiles import DIGITS, EMPTY
from calcula.board.words import action_name
from calcula.cli.terminal import Span, StyledLine

if TYPE_CHECKING:
    from calcula.board.reports import MoveReport, PositionReport, Problem
    from calcula.board.scoring import Operation
    from calcula.solver.hints import Hint

_SQUARES_NAMED = 6


def board(position: Position, move: Move | None = None, flagged: Iterable[str] = ()) -> Iterator[StyledLine]:
    """The position as text that reads back. Brackets mark the move's tiles even where colour is lost."""
    yield from keys(position)
    yield from grid(position, move, flagged)


def keys(position: Position) -> Iterator[StyledLine]:
    return ([line] for line in key_lines(position))


def grid(position: Position, move: Move | None = None, flagged: Iterable[str] = ()) -> Iterator[StyledLine]:
    yield [("    " + "  ".join(COLUMNS[: position.rules.size]), "dim")]
    for number, looks in enumerate(preview(position, move, flagged), 1):
        yield [(f"{number:2} ", "dim"), *map(_square, looks)]


def _square(look: Look) -> Span:
    text = f"[{look.symbol}]" if look.laid else f" {look.symbol} "
    if look.flagged:
        return text, "bold white on red"
    if look.symbol == EMPTY:
        return text, "dim"
    ink = "bold underline color(90)" if look.joker else "color(16)"
    if look.in_move or look.laid:
        return text, f"bold {ink} on color({120 if look.laid else 194})"
    return text, f"{ink} on color({223 if look.symbol in DIGITS else 153})"


def best(position: Position, moves: Sequence[Move], complete: bool, lang: str) -> Iterator[StyledLine]:
    if not moves:
        from calcula.solver.hints import no_move

        yield from board(position)
        yield from ([], [(no_move(complete), "bold")])
        return
    from calcula.board.working import operations

    move = moves[0]
    yield from board(position, move)
    yield []
    heading = Message("Best move:") if complete else Message("Best move so far:")
    yield [(heading, "bold"), " ", (action_name(move), "bold green")]
    yield from working(position, move, operations(position, move))
    if len(moves) > 1:
        yield []
        yield from _ranking(moves, lang)
    if not complete:
        yield from ([], [(Message("The search is incomplete: there may be better moves."), "bold yellow")])


def hint(given: Hint, lang: str) -> Iterator[StyledLine]:
    """A hint at a skill is read out and followed a sentence at a time, so each has its own line."""
    text = given.message.render(lang)
    for line in (text if given.skill is None else text.replace(". ", ".\n")).splitlines():
        yield [(line, "bold")]


def working(position: Position, move: Move, operations: Iterable[Operation]) -> Iterator[StyledLine]:
    """How a legal move is played, and where its score comes from."""
    for square in move.swaps:
        digit = position.symbol_at(square)
        yield [
            "  ",
            Message("First put your {digit} on {square} and take its joker.", digit=digit, square=square),
        ]
    for square, symbol in move.laid:
        if square in move.jokers:
            yield ["  ", Message("The {digit} on {square} is a joker.", digit=symbol, square=square)]
    for operation in operations:
        if operation.new:
            yield [
                "  ",
                Message("{text} is new and scores {score}.", text=operation.text, score=operation.result),
            ]
        else:
            yield [
                "  ",
                (Message("{text} scores nothing: its result already stood.", text=operation.text), "dim"),
            ]
    yield ["  ", (Message("Score: {score}", score=move.score), "bold")]


def _ranking(moves: Sequence[Move], lang: str) -> Iterator[StyledLine]:
    texts = [action_name(move).render(lang) for move in moves]
    ranks, width = len(str(len(moves))), max(map(len, texts))
    scores = max([len(str(move.score)) for move in moves])
    for rank, (move, text) in enumerate(zip(moves, texts, strict=True), 1):
        kept = Message("keeps {tiles}", tiles=move.leave) if move.leave else Message("uses the whole rack")
        yield [
            (f"{rank:{ranks + 1}}. ", "dim"),
            (f"{move.score:{scores}}", "bold"),
            f"  {text:{width}}  ",
            (kept, "dim"),
        ]


def position_verdict(report: PositionReport) -> Iterator[StyledLine]:
    if report.problems:
        yield [(Message("The position is invalid."), "bold red")]
    elif report.warnings:
        yield [(Message("The position is accepted, with warnings."), "bold yellow")]
    else:
        yield [(Message("The position is valid."), "bold green")]
    yield from problems(report.problems, report.warnings)


def move_verdict(position: Position, report: MoveReport) -> Iterator[StyledLine]:
    if report.legal:
        yield [(Message("{move} is legal.", move=action_name(report.move)), "bold green")]
        if isinstance(report.move, Move):
            yield from working(position, report.move, report.operations)
    else:
        yield [(Message("{move} is illegal.", move=action_name(report.move)), "bold red")]
    yield from problems(report.problems, report.warnings)


def problems(errors: Iterable[Problem], warnings: Iterable[Problem] = ()) -> Iterator[StyledLine]:
    for problem in errors:
        yield ["  - ", *_problem(problem)]
    for warning in warnings:
        yield ["  - ", (Message("warning:"), "yellow"), " ", *_problem(warning)]


def _problem(problem: Problem) -> list[Span]:
    squares = problem.squares
    if len(squares) > _SQUARES_NAMED:
        squares = (*squares[:2], "...", squares[-1])
    source = Message("rule sheet") if problem.source == "sheet" else Message("our ruling")
    place = [" ".join(squares), Term("; ", " ; ")] if squares else []
    return [problem.message, (Phrase(" (", *place, source, ")"), "dim")]
