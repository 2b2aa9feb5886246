"""A solver and move-search engine for Calcula, the crossword of sums.

The names in `__all__` are the public interface. Every submodule is internal and may change.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from calcula.board.errors import (
        BotError,
        CalculaError,
        ClusterError,
        FileError,
        IllegalMoveError,
        IncompleteSearchError,
        InvalidPositionError,
        NotationError,
        QueryError,
        RulesError,
        TooLargeError,
    )
    from calcula.board.game.game import Game, Turn
    from calcula.board.move import Move, Pass, Tile
    from calcula.board.position import Position
    from calcula.board.referee import check_move, verify
    from calcula.board.reports import MoveReport, PositionReport, Problem
    from calcula.board.rules import Rules
    from calcula.board.scoring import Operation
    from calcula.solver.arena import ArenaResult, arena
    from calcula.solver.bots import (
        BOTS,
        Advice,
        Bot,
        Choice,
        Endgame,
        advise,
        make_bot,
        solve_endgame,
    )
    from calcula.solver.hints import Hint, hint
    from calcula.solver.review import Review, TurnReview, review
    from calcula.solver.search import (
        BestMoves,
        SearchControl,
        best_moves,
        count_moves,
        legal_moves,
        move_table,
    )

__all__ = [
    "BOTS",
    "Advice",
    "ArenaResult",
    "BestMoves",
    "Bot",
    "BotError",
    "CalculaError",
    "Choice",
    "ClusterError",
    "Endgame",
    "FileError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "IncompleteSearchError",
    "InvalidPositionError",
    "Move",
    "MoveReport",
    "NotationError",
    "Operation",
    "Pass",
    "Position",
    "PositionReport",
    "Problem",
    "QueryError",
    "Review",
    "Rules",
    "RulesError",
    "SearchControl",
    "Tile",
    "TooLargeError",
    "Turn",
    "TurnReview",
    "advise",
    "arena",
    "best_moves",
    "check_move",
    "count_moves",
    "hint",
    "legal_moves",
    "make_bot",
    "move_table",
    "review",
    "solve_endgame",
    "verify",
]

# Each name is loaded at its first use, so that a program pays only for what it calls.
_HOMES = {
    **{name: "board.errors" for name in __all__ if name.endswith("Error")},
    **dict.fromkeys(("Move", "Pass", "Tile"), "board.move"),
    **dict.fromkeys(("Game", "Turn"), "board.game.game"),
    "Position": "board.position",
    **dict.fromkeys(("check_move", "verify"), "board.referee"),
    **dict.fromkeys(("MoveReport", "PositionReport", "Problem"), "board.reports"),
    "Operation": "board.scoring",
    "Rules": "board.rules",
    **dict.fromkeys(("Hint", "hint"), "solver.hints"),
    **dict.fromkeys(("BestMoves", "SearchControl"), "solver.search"),
    **dict.fromkeys(("best_moves", "count_moves", "legal_moves", "move_table"), "solver.search"),
    **dict.fromkeys(("BOTS", "Bot", "make_bot"), "solver.bots"),
    **dict.fromkeys(("Advice", "Choice", "Endgame", "advise", "solve_endgame"), "solver.bots"),
    **dict.fromkeys(("ArenaResult", "arena"), "solver.arena"),
    **dict.fromkeys(("Review", "TurnReview", "review"), "solver.review"),
}

if not TYPE_CHECKING:  # With __getattr__ in sight, a type checker would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'calcula' has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"calcula.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
