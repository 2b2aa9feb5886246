"""The operations that play a CalculoDingo card game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from calcula.board.errors import QueryError
from calcula.board.fields import (
    ANYTHING,
    FLAG,
    NULL,
    TEXT,
    WHOLE_NUMBER,
    Field,
    Kind,
    Shape,
    either,
    integer,
    list_of,
    needed,
    object_of,
    one_of,
)
from calcula.board.messages import Message
from calcula.operations.cards import CARD_GAME, CARD_OPTIONS, asks_for_time
from calcula.operations.spec import Context, Reply, operation
from calcula.solver.search import TIME_LIMIT

if TYPE_CHECKING:
    from calcula.solver.dingo import Match

_OBJECT = object_of(ANYTHING)
_CARD = either(WHOLE_NUMBER, TEXT)
_ACTION = either(_CARD, list_of(_CARD))
_MATCH = Shape(
    "Match",
    "A card game in progress, which is also its saved file. It tells every hidden card: show players a view.",
    [
        needed("version", WHOLE_NUMBER, "Of the format: 1."),
        needed("game", TEXT, "Its English name."),
        needed("options", _OBJECT, "Every option, defaults included."),
        needed("seed", WHOLE_NUMBER, "Decides all that is left to chance."),
        Field("resumed", _OBJECT, "Only for a match that release 0.1.0 pickled: where it then stood."),
        Field("deck", list_of(_CARD), "Replaces the first shuffle."),
        needed("history", list_of(_ACTION), "The actions so far."),
        Field(
            "seats", list_of(TEXT), "Who sits where: a front-end's note to itself, which replies leave out."
        ),
    ],
    sent=True,
).kind()
_EVENT = Shape(
    "MatchEvent",
    "Something that happened in a card game.",
    [
        needed("type", TEXT, "Such as `deal`, `draw` or `end`."),
        needed("player", either(WHOLE_NUMBER, NULL), "The seat that it is about."),
        needed("text", TEXT, "In words, in the query's language. Seat 0 is player 1 here."),
        needed("data", _OBJECT, "The same as data. Its fields depend on the type."),
    ],
).kind()
_MATCH_REPLY = Shape(
    "MatchReply",
    "",
    [
        needed("match", _MATCH, "To send with the next query."),
        needed("to_move", either(WHOLE_NUMBER, NULL), "Whose turn it is; null once the match is over."),
        needed("over", FLAG, "Whether the match has ended."),
        needed("winners", list_of(WHOLE_NUMBER), "Once it has, the seats that won: none, if it was endless."),
        needed("events", list_of(_EVENT), "What has just happened."),
    ],
)
_ON_MATCH = needed("match", _MATCH, "As the last reply gave it.")
_SEED = Kind({"type": "integer", "minimum": 0})
_COUNT = integer(0, 1000)
_WITNESS = Field("player", WHOLE_NUMBER, "Tell the events as this seat saw them. Left out, as everyone did.")
_EXAMPLE = {"match": {"version": 1, "game": "rummy", "options": {}, "seed": 1, "history": []}}


def standing(match: Match, events: list[dict[str, Any]]) -> Reply:
    ending = {"over": match.over, "winners": list(match.winners)}
    return {"match": match.to_dict(), "to_move": match.to_move, **ending, "events": events}


@operation(
    takes=[
        CARD_GAME._replace(required=False, help="Its name, such as `rummy`. Left out, all twelve."),
        CARD_OPTIONS._replace(help="With `game`: the variants whose `deck` is wanted."),
    ],
    gives=[
        Field("games", list_of(_OBJECT), "Without `game`: for each game, the fields below."),
        Field("name", TEXT, "Its English name."),
        Field("french", TEXT, "The booklet's title."),
        Field("summary", TEXT, "Its aim, in a line."),
        Field("rules", TEXT, "Its rules, in a paragraph."),
        Field("options", list_of(_OBJECT), "Each with its `name`, `type`, `default`, range and `help`."),
        Field("questions", list_of(_OBJECT), "Each with its `name`, `summary`, `kinds` and `given` fields."),
        Field("view", list_of(_OBJECT), "The fields that this game adds to a view."),
        Field("deck", list_of(_CARD), "Only with `game`: the cards that it is played with."),
    ],
    example={"game": "pharaoh"},
)
def dingo_describe(context: Context, game: Any = None, options: Any = None) -> Reply:
    """List the card games, or give one game's rules, options and questions."""
    from calcula.solver.dingo import GAMES, describe
    from calcula.solver.dingo.catalogue import find_game

    if game is None:
        return {"games": [describe(name, context.lang) for name in GAMES]}
    return describe(game, context.lang) | {"deck": list(find_game(game).setup(options).deck)}


@operation(
    takes=[
        CARD_GAME,
        CARD_OPTIONS,
        Field("seed", _SEED, "Decides all that is left to chance. Left out, it is random."),
        Field("deck", list_of(_CARD), "Replaces the first shuffle, in a game that has one."),
        _WITNESS,
    ],
    gives=_MATCH_REPLY,
    example={"game": "rummy", "options": {"variant": "easy"}, "seed": 1},
)
def dingo_new(
    context: Context, game: Any, options: Any = None, seed: Any = None, deck: Any = None, player: Any = None
) -> Reply:
    """Deal a card game. Seats count from 0, and seat 0 starts."""
    from calcula.board.game.game import fresh_seed
    from calcula.solver.dingo import Match

    match = Match(game, options, fresh_seed() if seed is None else seed, deck=deck)
    return standing(match, match.events(player, context.lang))


@operation(
    takes=[
        _ON_MATCH,
        Field("player", WHOLE_NUMBER, "The seat that looks. Left out, the one to move."),
        Field("recall", _COUNT, "How many of the latest events to tell again.", 0),
    ],
    gives=[
        needed("view", _OBJECT, "Only what that seat has seen."),
        needed("text", TEXT, "The table in words, in the query's language."),
        Field("actions", list_of(_ACTION), "What it may play, if it is to move."),
        Field("labels", list_of(TEXT), "Each of those in a few words."),
        Field(
            "cards",
            list_of(either(list_of(_CARD), NULL)),
            "For each of those, the cards that it takes from the hand; null if it is not a choice of cards.",
        ),
        Field("given", _OBJECT, "What to send to `dingo` for its `hint`, if it is to move."),
        Field("out", list_of(WHOLE_NUMBER), "The seats that have left the game."),
        Field("events", list_of(_EVENT), "With `recall`: the latest events, as that seat saw them."),
    ],
    example={**_EXAMPLE, "player": 0, "recall": 1},
)
def dingo_view(context: Context, match: Any, player: Any = None, recall: int = 0) -> Reply:
    """Show a card game as one seat sees it."""
    from calcula.solver.dingo import Match, views

    opened = Match.from_dict(match)
    seen = opened._view(player)
    view = views.to_dict(seen, opened.winners, len(opened.history))
    reply = {"view": view, **views.presented(seen, context.lang), "out": opened._seats_out()}
    return reply | ({"events": opened._latest_events(seen.player, recall, context.lang)} if recall else {})


@operation(
    takes=[
        _ON_MATCH,
        needed("action", _ACTION, "One of the `actions` of the mover's view."),
        _WITNESS,
        Field("forced", _COUNT, "Then play up to this many more actions, while there is no choice.", 0),
    ],
    gives=_MATCH_REPLY,
    example={**_EXAMPLE, "action": "draw"},
)
def dingo_act(context: Context, match: Any, action: Any, player: Any = None, forced: int = 0) -> Reply:
    """Play the mover's action in a card game, then let chance act."""
    from calcula.solver.dingo import Match

    opened = Match.from_dict(match)
    events = opened.act(action, player, context.lang)
    for _ in range(forced):
        if len(opened.actions) != 1:
            break
        events += opened.act(opened.actions[0], player, context.lang)
    return standing(opened, events)


@operation(
    takes=[
        _ON_MATCH._replace(required=False, help="The bot is shown only the mover's view of it."),
        Field("view", _OBJECT, "In place of `match`: the view of the seat to move."),
        Field(
            "bot", one_of("random", "easy", "best").unchecked(), "`best` plays what the hint says.", "best"
        ),
        TIME_LIMIT,
        Field("seed", _SEED, "For the choices of `random` and `easy`.", 0),
    ],
    gives=[
        needed("action", _ACTION, "To send to `dingo_act`."),
        needed("complete", FLAG, "False if the query was stopped."),
    ],
    example={**_EXAMPLE, "bot": "easy"},
    searches=True,
    isolated=asks_for_time,
)
def dingo_bot(
    context: Context, match: Any = None, view: Mapping[str, Any] | None = None, **fields: Any
) -> Reply:
    """Ask a bot for its action in a card game."""
    from calcula.solver.dingo import Match, choose
    from calcula.solver.dingo.answer import as_json

    control = context.control
    if (match is None) == (view is None):
        raise QueryError(Message("give either match or view"), field="match")
    if view is None:
        action = Match.from_dict(match).bot_action(**fields, control=control)
    else:
        action = choose(view, **fields, control=control)
    return {"action": as_json(action), "complete": control is None or not control.stopped}
