"""The operations on the turns of games that were played."""

from __future__ import annotations

from typing import Any

import calcula
from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.fields import (
    FLAG,
    NULL,
    NUMBER,
    TEXT,
    WHOLE_NUMBER,
    Field,
    Shape,
    either,
    list_of,
    needed,
    one_of,
)
from calcula.board.game.record import MAX_BYTES
from calcula.board.messages import Message
from calcula.operations.sheets import SHEET
from calcula.operations.spec import Context, Reply, operation
from calcula.operations.values import ACTION, ADVICE_KIND, CHOICE, COMPLETE, GAME, POSITION, _read_with
from calcula.solver.bots.arguments import JUDGE, NODES, SECONDS, SEED
from calcula.solver.search import THREADS
from calcula.solver.skills import SKILL

_NUMBER_OR_NULL = either(WHOLE_NUMBER, NULL)
_CHANCE = either(NUMBER, NULL)
_SHEET_TEXT = TEXT._replace(
    check=_read_with(lambda text: calcula.Scoresheet.parse(checks.string(text, "text", MAX_BYTES)))
)
_RECORDS = [
    Field("game", GAME, "A game that was played here."),
    Field("sheet", SHEET, "A score sheet, as `score` gives it."),
    Field("text", _SHEET_TEXT, "A score sheet, as people type it."),
]
_EXAMPLE = {"text": "players: North, South\nNorth [11238]: A1 across 8+13=21\nSouth: C1 down 1x9=9"}

_REPLAYED_TURN = Shape(
    "ReplayedTurn",
    "A turn, with what its player faced.",
    [
        needed("player", WHOLE_NUMBER, "The seat, from 0."),
        needed("position", POSITION, "Before the turn. It has a `rack` only if that is known."),
        needed("action", ACTION, "What was played."),
        needed("score", WHOLE_NUMBER, "What it scored."),
        needed("scores", list_of(WHOLE_NUMBER), "The totals after it, by seat."),
    ],
).kind()

_TURN_REVIEW = Shape(
    "TurnReview",
    "A turn, against the best.",
    [
        needed("player", WHOLE_NUMBER, "The seat, from 0."),
        needed("rack", TEXT, "The tiles that it was judged with."),
        needed(
            "basis",
            one_of("rack", "laid", "none"),
            "Whether those are the rack, or only the tiles laid; `none` if the turn could not be judged.",
        ),
        needed("played", CHOICE, "What was played."),
        needed("best", CHOICE, "The best action, or the best of the skill."),
        needed("loss", NUMBER, "How far `played` falls short of `best`, in points; never below 0."),
        needed("win_loss", _CHANCE, "The chance of winning that it gave up; null without chances."),
        needed(
            "grade",
            either(one_of("best", "close", "minor", "inaccuracy", "mistake", "serious"), NULL),
            "By `win_loss`, or `close` if that is within the noise; null without chances.",
        ),
        needed("outdone", FLAG, "Whether the judge prefers another action, in points or in chance."),
        ADVICE_KIND,
        needed(
            "praise",
            either(one_of("best", "best-of-skill", "above-skill"), NULL),
            "Why it was well played.",
        ),
        needed("late", FLAG, "Whether the turn was lost to `turn_seconds`."),
        needed("kept", FLAG, "Whether it is a wrong move that the table let stand."),
        needed("complete", FLAG, "False if its search was cut short."),
    ],
).kind()

_FINEST = Shape(
    "FinestTurn",
    "The right move that scored most for a player.",
    [
        needed("game", WHOLE_NUMBER, "Its game's index, where several were reviewed; otherwise 0."),
        needed("turn", WHOLE_NUMBER, "Its number, from 1."),
        needed("action", ACTION, "The move."),
        needed("score", WHOLE_NUMBER, "What it scored."),
    ],
).kind()

_SUMMARY = Shape(
    "PlayerSummary",
    "How one player did.",
    [
        needed("name", either(TEXT, NULL), "As on the score sheet."),
        needed("games", WHOLE_NUMBER, "How many games it covers."),
        needed("turns", WHOLE_NUMBER, "The player's turns."),
        needed("judged", WHOLE_NUMBER, "Those that could be judged."),
        needed("score", WHOLE_NUMBER, "Their total score."),
        needed("loss", NUMBER, "Their total loss."),
        needed("best", WHOLE_NUMBER, "The judged turns that lost nothing, other than wrong moves."),
        needed("praised", WHOLE_NUMBER, "The turns that have a `praise`."),
        needed("above_skill", WHOLE_NUMBER, "Those whose praise is `above-skill`."),
        needed("finest", either(_FINEST, NULL), "Null if no right move scored."),
        needed(
            "suggested_skill",
            _NUMBER_OR_NULL,
            "A `skill` to ask for, if none was, points were lost, and every move was a simple sum.",
        ),
        needed("graded", WHOLE_NUMBER, "The turns that have a `grade`."),
        needed("inaccuracies", WHOLE_NUMBER, "Those whose grade is `inaccuracy`."),
        needed("mistakes", WHOLE_NUMBER, "Those whose grade is `mistake`."),
        needed("serious", WHOLE_NUMBER, "Those whose grade is `serious`."),
        needed("remarks", list_of(TEXT), "What was well played, in the query's language."),
    ],
).kind()


@operation(
    takes=[
        *_RECORDS,
        SKILL._replace(help="Compare each turn with the best move of this skill."),
        JUDGE,
        NODES._replace(help="The most that the judge may search for each turn."),
        SECONDS._replace(help="The most time for the whole review, which then gives the turns that it has."),
        SEED,
        THREADS,
    ],
    gives=[
        needed("turns", list_of(_TURN_REVIEW), "In order."),
        needed("scores", list_of(WHOLE_NUMBER), "By seat, over those turns."),
        needed("losses", list_of(NUMBER), "By seat."),
        needed(
            "chances",
            list_of(list_of(_CHANCE)),
            "By seat, its chance of winning after each turn; null where that is not known.",
        ),
        needed("summaries", list_of(_SUMMARY), "By seat."),
        needed("players", list_of(TEXT), "The names on a score sheet; none for a game."),
        needed("notes", list_of(TEXT), "How the turns were judged, in the query's language."),
        needed("bot", TEXT, "The judge."),
        needed("skill", _NUMBER_OR_NULL, "As asked."),
        COMPLETE,
    ],
    example={**_EXAMPLE, "skill": 3},
    searches=True,
)
def review(
    context: Context,
    game: Any = None,
    sheet: Any = None,
    text: Any = None,
    seconds: float | None = None,
    **options: Any,
) -> Reply:
    """Compare each turn with the best. Give one of `game`, `sheet` and `text`."""
    record = _only(game, sheet, text)
    found = calcula.review(record, total_seconds=seconds, control=context.control, **options)
    return found.to_dict(context.lang)


@operation(
    takes=_RECORDS,
    gives=[
        needed("turns", list_of(_REPLAYED_TURN), "In order."),
        needed("position", POSITION, "After the last turn."),
    ],
    example=_EXAMPLE,
)
def replay(context: Context, game: Any = None, sheet: Any = None, text: Any = None) -> Reply:
    """Each turn with its board, at once and unjudged. Give one of `game`, `sheet` and `text`."""
    from calcula.solver.review.judge import played_turns

    record = _only(game, sheet, text)
    played = list(played_turns(record))
    totals = list(record.scores)
    for turn in played:  # A sheet may start from totals of its own.
        totals[turn.player] -= turn.score
    turns = []
    for turn in played:
        totals[turn.player] += turn.score
        faced = turn.position if turn.basis != "laid" else turn.position.replace(rack=None, signs="")
        told = {"player": turn.player, "position": faced.to_dict(), "action": turn.action.to_dict()}
        turns.append(told | {"score": turn.score, "scores": list(totals)})
    last = record.position() if game is None else record.view(played[-1].player if played else 0)
    return {"turns": turns, "position": last.to_dict()}


def _only(game: Any, sheet: Any, text: Any) -> Any:
    given = [record for record in (game, sheet, text) if record is not None]
    if not given:
        raise QueryError(Message("give a game, a sheet or a text"), field="game")
    if len(given) > 1:
        message = Message("give only one of game, sheet and text")
        raise QueryError(message, field="sheet" if text is None else "text")
    return given[0]
