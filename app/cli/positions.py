"""The commands that ask about one position. Each returns its exit status."""

import sys
from typing import Annotated, Any, Unpack

from typer import Argument, Option

import calcula
from calcula.board import checks
from calcula.board.errors import IllegalMoveError, QueryError
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.words import action_name
from calcula.cli import screens
from calcula.cli.flags import flag
from calcula.cli.inquiry import Inquiry
from calcula.cli.options import (
    DONE,
    INVALID,
    Json,
    Lang,
    Lenient,
    MoreRules,
    MoveText,
    Nodes,
    OtherRack,
    Seconds,
    Svg,
    Swaps,
    Threads,
)
from calcula.cli.progress import watched
from calcula.cli.terminal import print_json
from calcula.solver.bots.arguments import ADVISER, CHOICES, OBJECTIVE, SEED
from calcula.solver.filters import Filters
from calcula.solver.hints import LEVEL
from calcula.solver.search import BEST_COUNT, LISTED_SWAPS, THREADS
from calcula.solver.stream import Page
from calcula.solver.variety import varied_moves

PositionFile = Annotated[
    str,
    Argument(metavar="FILE", help=Message("A position, a score sheet or a saved game; - is standard input.")),
]
AtTurn = Annotated[
    int | None, Option(help=Message("In a score sheet or a saved game, the position before this turn."))
]
OwnMoves = Annotated[
    list[str] | None,
    Option("--move", metavar="MOVE", help=Message("Have the bot rank this move too. It may be repeated.")),
]


def best(
    file: PositionFile,
    n: Annotated[int, flag(BEST_COUNT, "-n", "--n", "--top")] = BEST_COUNT.default,
    bot: Annotated[str | None, flag(ADVISER)] = None,
    nodes: Nodes = None,
    seed: Annotated[int | None, flag(SEED)] = None,
    objective: Annotated[str | None, flag(OBJECTIVE)] = None,
    move: OwnMoves = None,
    turn: AtTurn = None,
    rack: OtherRack = None,
    rules: MoreRules = None,
    swaps: Swaps = True,
    seconds: Seconds = None,
    threads: Threads = None,
    lenient: Lenient = False,
    svg: Svg = None,
    json: Json = False,
    lang: Lang = None,
    **filters: Unpack[Filters],
) -> int:
    if bot is None and (name := _first_given(nodes=nodes, seed=seed, objective=objective, move=move)):
        raise QueryError(Message("--{name} needs --bot", name=name), field=name)
    if bot is not None and (name := _first_given(**filters, no_swaps=None if swaps else True)):
        message = Message("a bot makes its own search: --bot takes no --{name}", name=name.replace("_", "-"))
        raise QueryError(message, field=name)
    inquiry = Inquiry.read(file, rack, rules, lenient, svg, lang, turn, needs_rack=True)
    if bot is not None:
        budget = {"nodes": nodes, "seconds": seconds, "threads": THREADS.optional(threads)}
        asked = {"seed": SEED.optional(seed), "objective": objective, "include": move or ()}
        return _advise(inquiry, ADVISER.check(bot), n, json, **budget, **asked)
    with watched(inquiry.lang) as control:
        found = (calcula.best_moves if json else varied_moves)(
            inquiry.position,
            n,
            swaps=swaps,
            seconds=seconds,
            threads=THREADS.optional(threads),
            lenient=inquiry.lenient,
            control=control,
            **filters,
        )
    if json:
        print_json(found.to_dict())
    else:
        inquiry.show(screens.best(inquiry.position, found, found.complete, inquiry.lang))
        inquiry.warn()
    return inquiry.draw(found[0] if found else None)


def _first_given(**flags: object) -> str | None:
    return next((name for name, value in flags.items() if value is not None), None)


def _advise(inquiry: Inquiry, bot: str, n: int, json: bool, **options: Any) -> int:
    from calcula.cli.advice_screen import advice, with_spares

    n = CHOICES.check(n)
    with watched(inquiry.lang) as control:
        found = calcula.advise(
            inquiry.position,
            bot,
            n if json else with_spares(inquiry.position, bot, n, inquiry.lenient),
            lenient=inquiry.lenient,
            control=control,
            **options,
        )
    if json:
        print_json(found.to_dict())
    else:
        inquiry.show(advice(inquiry.position, bot, found, n, inquiry.lang))
        inquiry.warn()
    return inquiry.draw(found.choices[0].action)


def hint(
    file: PositionFile,
    level: Annotated[int, flag(LEVEL, "--level", "-l")] = LEVEL.default,
    turn: AtTurn = None,
    rack: OtherRack = None,
    rules: MoreRules = None,
    swaps: Swaps = True,
    seconds: Seconds = None,
    threads: Threads = None,
    lenient: Lenient = False,
    svg: Svg = None,
    json: Json = False,
    lang: Lang = None,
    **filters: Unpack[Filters],
) -> int:
    inquiry = Inquiry.read(file, rack, rules, lenient, svg, lang, turn, needs_rack=True)
    with watched(inquiry.lang) as control:
        given = calcula.hint(
            inquiry.position,
            level,
            swaps=swaps,
            seconds=seconds,
            threads=THREADS.optional(threads),
            lenient=inquiry.lenient,
            control=control,
            **filters,
        )
    marked = [*(given.uses or ()), *filter(None, [given.square])] if given.move is None else []
    if json:
        print_json(given.to_dict(inquiry.lang))
    else:
        inquiry.show(
            [*screens.board(inquiry.position, given.move, marked), [], *screens.hint(given, inquiry.lang)]
        )
        inquiry.warn()
    return inquiry.draw(given.move, marked)


def moves(
    file: PositionFile,
    count: Annotated[bool, Option("--count", help=Message("Print only how many there are."))] = False,
    limit: Annotated[int | None, Option(help=Message("Stop after this many moves."))] = None,
    cursor: Annotated[str | None, Option(help=Message("Go on from where a listing stopped."))] = None,
    turn: AtTurn = None,
    rack: OtherRack = None,
    rules: MoreRules = None,
    swaps: Annotated[bool, flag(LISTED_SWAPS, "--swaps/--no-swaps")] = False,
    seconds: Seconds = None,
    threads: Annotated[int | None, Option(help=Message("Count on this many threads."))] = None,
    lenient: Lenient = False,
    json: Json = False,
    lang: Lang = None,
    **filters: Unpack[Filters],
) -> int:
    if count and (limit is not None or cursor is not None):
        raise QueryError(Message("--count takes neither --limit nor --cursor"), field="count")
    if threads is not None and not count:
        raise QueryError(Message("a listing runs on one thread: --threads needs --count"), field="threads")
    inquiry = Inquiry.read(file, rack, rules, lenient, None, lang, turn, needs_rack=True)
    if count:
        with watched(inquiry.lang) as control:
            ending = inquiry.ask("count", control, swaps=swaps, seconds=seconds, threads=threads, **filters)
        print_json(ending) if json else print(ending["count"])
    else:
        limit = None if limit is None else checks.integer(limit, "limit", 1, sys.maxsize)
        # On a terminal the moves themselves show the progress, and a bar would garble them.
        with watched(inquiry.lang, bar=not sys.stdout.isatty()) as control:
            listing = calcula.legal_moves(
                inquiry.position,
                swaps=swaps,
                seconds=seconds,
                lenient=inquiry.lenient,
                control=control,
                cursor=cursor,
                **filters,
            )
            page = Page(listing, limit)
            _stream_json(page) if json else _stream_text(page, inquiry.lang)
        ending = page.ending
    if not json:
        inquiry.warn()
        if not ending["complete"]:
            inquiry.note(Message("The search is incomplete: there may be more moves."))
        if ending.get("next_cursor"):
            inquiry.note(Message("To go on, add --cursor {cursor}", cursor=ending["next_cursor"]))
    return DONE


def _stream_text(page: Page, lang: str) -> None:
    if lang == "en":  # A listing may run to millions of moves, and English needs no message made.
        sys.stdout.writelines(f"{move}  {move.score}\n" for move in page)
    else:
        sys.stdout.writelines(f"{action_name(move).render(lang)}  {move.score}\n" for move in page)


def _stream_json(page: Page) -> None:
    """The reply of the `moves` operation, written as it comes, so that it needs no limit."""
    import json

    written = (json.dumps(move.to_dict()) for move in page)
    # Nothing is printed until the first move is found, since the search may yet be refused.
    sys.stdout.write('{"moves": [' + next(written, ""))
    sys.stdout.writelines(", " + move for move in written)
    print("], " + json.dumps(page.ending).removeprefix("{"))


def verify(
    file: PositionFile,
    move: MoveText = None,
    turn: AtTurn = None,
    rack: OtherRack = None,
    rules: MoreRules = None,
    lenient: Lenient = False,
    svg: Svg = None,
    json: Json = False,
    lang: Lang = None,
) -> int:
    inquiry = Inquiry.read(file, rack, rules, lenient, svg, lang, turn)
    position, shown = inquiry.position, None
    report: calcula.MoveReport | calcula.PositionReport
    if move is None:
        report = calcula.verify(position, lenient=inquiry.lenient)
        verdict = screens.position_verdict(report)
    else:
        report = calcula.check_move(position, move, lenient=inquiry.lenient)
        verdict = screens.move_verdict(position, report)
        shown = report.move if isinstance(report.move, Move) else None
    flagged = [square for problem in report.problems + report.warnings for square in problem.squares]
    if json:
        print_json(report.to_dict(inquiry.lang))
    else:
        inquiry.show([*screens.board(position, shown, flagged), [], *verdict])
    return inquiry.draw(shown, flagged) or (DONE if report else INVALID)


def show(
    file: PositionFile,
    move: MoveText = None,
    turn: AtTurn = None,
    rack: OtherRack = None,
    rules: MoreRules = None,
    lenient: Lenient = False,
    svg: Svg = None,
    json: Json = False,
    lang: Lang = None,
) -> int:
    inquiry = Inquiry.read(file, rack, rules, lenient, svg, lang, turn)
    position, after, shown = inquiry.position, inquiry.position, None
    if move is not None:
        report = calcula.check_move(position, move, lenient=inquiry.lenient)
        if not report.legal:
            raise IllegalMoveError(str(report.move), report.problems)
        shown = report.move if isinstance(report.move, Move) else None
        after = position.play(report.move, inquiry.lenient)
    if json:
        print_json({"position": position.to_dict()} if move is None else inquiry.ask("play", move=move))
    else:
        inquiry.show([*screens.keys(after), *screens.grid(position, shown)])
    return inquiry.draw(shown)
