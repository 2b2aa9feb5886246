"""The operations on a whole game, and those that ask a bot."""

from __future__ import annotations

from typing import Any

import calcula
from calcula.board.errors import CalculaError, QueryError
from calcula.board.fields import (
    DIRECTION,
    FLAG,
    NULL,
    SQUARE,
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
)
from calcula.board.game.game import Game, Turn
from calcula.board.game.sheet_turns import signs_left, unseen
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.payment import MAX_EXCHANGE
from calcula.board.position import Position
from calcula.board.position_fields import MAX_PLAYERS
from calcula.board.squares import DIRECTIONS
from calcula.operations.spec import Context, Reply, operation
from calcula.operations.values import (
    ACTION,
    ACTION_OR_TEXT,
    ADVICE_KIND,
    CHOICE,
    EXAMPLE_POSITION,
    GAME,
    ON_POSITION,
    PLAYERS,
    POSITION,
    RULES,
)
from calcula.solver.bots.arguments import ADVISER, BOT, CHOICES, MAX_CHOICES, NODES, OBJECTIVE, SECONDS, SEED
from calcula.solver.search import LENIENT, THREADS

STANDING = [
    needed("to_move", either(WHOLE_NUMBER, NULL), "Whose turn it is; null once the game is over."),
    needed("over", FLAG, "Whether the game has ended."),
    needed("winners", list_of(WHOLE_NUMBER), "Once it has, the seats with the highest total."),
    needed("scores", list_of(WHOLE_NUMBER), "The totals, by seat."),
    needed("bag_size", WHOLE_NUMBER, "Tiles left to draw."),
]
_GAME_REPLY = Shape("GameReply", "", [needed("game", GAME, "To send with the next query."), *STANDING])
_LINE = Shape(
    "Line",
    "A move's main line, as it stands on the board.",
    [
        needed("square", SQUARE, "Its first square."),
        needed("direction", DIRECTION, "Where it runs from there."),
        needed("text", TEXT, "All its symbols, old and new."),
    ],
).kind()
_SEEN_TURN = Shape(
    "SeenTurn",
    "What the whole table saw of a turn: not the tiles that were kept or exchanged.",
    [
        needed("player", WHOLE_NUMBER, "The seat, from 0."),
        needed("line", either(_LINE, NULL), "What it laid; null for a pass."),
        needed("score", WHOLE_NUMBER, "What it scored."),
        needed("late", FLAG, "Whether it was lost to `turn_seconds`."),
    ],
).kind()
_WITH_TOTALS = {**EXAMPLE_POSITION, "scores": [120, 85]}
_ON_GAME = needed("game", GAME, "As the last reply gave it.")
_EXAMPLE = {"game": {"version": 1, "rules": {}, "players": 2, "seed": 1, "history": [{"action": "pass"}]}}


def _standing(game: Game) -> Reply:
    """What every player may know, by seat."""
    return {
        "to_move": game.to_move,
        "over": game.over,
        "winners": list(game.winners),
        "scores": list(game.scores),
        "bag_size": game.bag_size,
    }


@operation(
    takes=[
        Field("rules", RULES, "Left out, the standard game."),
        Field("players", PLAYERS, "How many.", 2),
        Field("seed", SEED.kind, "Decides every draw. Left out, it is random."),
    ],
    gives=_GAME_REPLY,
    example={"rules": {"cap": 999}, "players": 2, "seed": 1},
)
def new_game(context: Context, **fields: Any) -> Reply:
    """Deal a game. Seats count from 0, and seat 0 starts."""
    game = Game.deal(**fields)
    return {"game": game.to_dict(), **_standing(game)}


@operation(
    takes=[
        _ON_GAME,
        needed("action", ACTION_OR_TEXT, "As an object, or as text: `swap C3; C5 across 9x2=18`, `pass 07`."),
        Field(
            "seconds",
            Kind({"type": "number", "minimum": 0}),
            "How long the turn took. Past the rules' `turn_seconds`, it becomes a pass.",
        ),
    ],
    gives=[
        *_GAME_REPLY.fields,
        needed("action", ACTION, "What was played, with all its fields."),
        needed("score", WHOLE_NUMBER, "What it scored."),
    ],
    example={**_EXAMPLE, "action": "pass"},
)
def act(context: Context, game: Game, action: Any, seconds: Any = None) -> Reply:
    """Take the mover's turn, and refill the rack."""
    try:
        after = game.act(action, seconds=seconds)
    except CalculaError as error:
        if error.field in (None, "move"):  # The referee calls any action a move.
            error.field = "action"
        raise
    turn = after.history[-1]
    return {"game": after.to_dict(), "action": turn.action.to_dict(), "score": turn.score, **_standing(after)}


@operation(
    takes=[
        _ON_GAME,
        Field("player", integer(0, MAX_PLAYERS - 1).unchecked(), "The seat. Left out, the mover's."),
    ],
    gives=[
        needed("position", POSITION, "Its `scores` and `opponents` are in turn order from that player."),
        needed("player", WHOLE_NUMBER, "The seat whose view it is."),
        needed("turns", list_of(_SEEN_TURN), "The turns so far, in order."),
        needed(
            "unseen",
            object_of(WHOLE_NUMBER),
            "How many of each digit, and of `?`, are in the bag or hidden on other racks."
            " Under `open_bag`, that is the bag.",
        ),
        needed("signs_left", object_of(WHOLE_NUMBER), "How many of each sign in play are off the board."),
        needed("directions", list_of(DIRECTION), "Those in which the next move may run."),
        needed("exchange", WHOLE_NUMBER, "How many tiles of the rack a pass by that player gives back."),
        needed("exchange_signs", WHOLE_NUMBER, "How many held symbol tiles it may give back as well."),
        *STANDING,
    ],
    example={**_EXAMPLE, "player": 0},
)
def view(context: Context, game: Game, player: Any = None) -> Reply:
    """What one player can see, as a position."""
    position = game.view(player)
    rack = position.rack or ""
    held = rack + position._known_to_be_held()
    directions = game.rules.directions_in_play
    if not (position.board or game.rules.free_start):
        directions = directions[:1]
    return {
        "position": position.to_dict(),
        "player": len(game.history) % game.players if player is None else player,
        "turns": [_seen_turn(turn) for turn in game.history],
        "unseen": {tile: count - held.count(tile) for tile, count in unseen(position).items()},
        "signs_left": signs_left(position),
        "directions": [DIRECTIONS[direction] for direction in directions],
        "exchange": min(MAX_EXCHANGE, game.bag_size, len(rack)),
        "exchange_signs": min(MAX_EXCHANGE, len(position.signs)),
        **_standing(game),
    }


def _seen_turn(turn: Turn) -> Reply:
    move = turn.action
    line = None
    if isinstance(move, Move):
        line = {"square": move.square, "direction": move.direction, "text": move.text}
    return {"player": turn.player, "line": line, "score": turn.score, "late": turn.late}


@operation(
    takes=[_ON_GAME, Field("turns", Kind({"type": "integer", "minimum": 0}), "How many.", 1)],
    gives=_GAME_REPLY,
    example={**_EXAMPLE, "turns": 1},
)
def undo(context: Context, game: Game, turns: Any) -> Reply:
    """Take turns back."""
    before = game.undo(turns)
    return {"game": before.to_dict(), **_standing(before)}


@operation(
    takes=[
        Field("position", POSITION, "The bot's view."),
        Field("game", GAME, "A game, of which the bot is shown only the mover's view."),
        BOT,
        NODES,
        SECONDS,
        SEED,
        OBJECTIVE,
        THREADS,
    ],
    gives=[
        needed("action", ACTION, "Always legal."),
        needed("complete", FLAG, "False if the query was stopped, or met the server's time limit."),
    ],
    example={"position": _WITH_TOTALS, "bot": BOT.default},
    searches=True,
)
def bot(
    context: Context,
    bot: str,
    seed: int,
    position: Position | None = None,
    game: Game | None = None,
    **options: Any,
) -> Reply:
    """A bot's action, ready for `act`. Give either `position` or `game`."""
    if game is not None:
        if position is not None:
            raise QueryError(Message("give a position or a game, not both"), field="game")
        if game.over:
            raise QueryError(Message("the game is over"), code="game-over", field="game")
        position = game.view()
    if position is None:
        raise QueryError(Message("{field} is missing", field="position"), field="position")
    action = calcula.make_bot(bot, **options, control=context.control).choose(position, seed)
    stopped = context.control is not None and context.control.stopped
    return {"action": action.to_dict(), "complete": not stopped}


@operation(
    takes=[
        ON_POSITION,
        LENIENT,
        ADVISER,
        CHOICES,
        Field(
            "include",
            list_of(ACTION_OR_TEXT, MAX_CHOICES),
            "Actions to judge as well, such as the one that a player has in mind.",
            [],
        ),
        NODES,
        SECONDS,
        SEED,
        OBJECTIVE,
        THREADS,
    ],
    gives=[
        needed("choices", list_of(CHOICE), "The bot's own choice first."),
        ADVICE_KIND,
        needed("objective", OBJECTIVE.kind, "Whether the choices are in order of `win`, or of `value`."),
        needed("complete", FLAG, "False if it was cut short. For an endgame, whether it is exact."),
        needed("variation", list_of(ACTION), "For an endgame or a lookahead, the play that it expects."),
        needed("included", list_of(CHOICE), "One for each action of `include`."),
    ],
    example={"position": _WITH_TOTALS, "bot": BOT.default, "n": 3},
    searches=True,
)
def advise(context: Context, **fields: Any) -> Reply:
    """Actions ranked by a bot's judgement, and not by their score alone."""
    return calcula.advise(**fields, control=context.control).to_dict()
