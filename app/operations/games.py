"""The operations on a whole game, and those that ask a bot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

import calcula
from calcula.board.errors import CalculaError, QueryError
from calcula.board.messages import Message
from calcula.board.position import Position
from calcula.operations.context import Context, Reply

if TYPE_CHECKING:
    from calcula import Game

DEFAULT_BOT: Final = "equity"


def _standing(game: Game) -> Reply:
    """What every player may know, by seat."""
    return {
        "to_move": game.to_move,
        "over": game.over,
        "winners": list(game.winners),
        "scores": list(game.scores),
        "bag_size": game.bag_size,
    }


def new_game(context: Context, **fields: Any) -> Reply:
    game = calcula.Game.deal(**fields)
    return {"game": game.to_dict(), **_standing(game)}


def act(context: Context, game: Game, action: Any, seconds: Any = None) -> Reply:
    try:
        after = game.act(action, seconds=seconds)
    except CalculaError as error:
        if error.field in (None, "move"):  # The referee calls any action a move.
            error.field = "action"
        raise
    turn = after.history[-1]
    return {"game": after.to_dict(), "action": turn.action.to_dict(), "score": turn.score, **_standing(after)}


def view(context: Context, game: Game, player: Any = None) -> Reply:
    return {"position": game.view(player).to_dict(), **_standing(game)}


def undo(context: Context, game: Game, turns: Any = 1) -> Reply:
    before = game.undo(turns)
    return {"game": before.to_dict(), **_standing(before)}


def bot(
    context: Context,
    position: Position | None = None,
    game: Game | None = None,
    bot: Any = DEFAULT_BOT,
    seed: Any = 0,
    **budget: Any,
) -> Reply:
    from calcula.solver.bots import make_bot

    if game is not None:
        if position is not None:
            raise QueryError(Message("give a position or a game, not both"), field="game")
        if game.over:
            raise QueryError(Message("the game is over"), code="game-over", field="game")
        position = game.view()
    if position is None:
        raise QueryError(Message("{field} is missing", field="position"), field="position")
    player = make_bot(bot, **budget, control=context.control)
    action = player.choose(position, seed)
    stopped = context.control is not None and context.control.stopped
    return {"action": action.to_dict(), "complete": not stopped}


def advise(context: Context, **fields: Any) -> Reply:
    from calcula.solver import bots

    return bots.advise(**fields, control=context.control).to_dict()
