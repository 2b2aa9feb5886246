"""A solver and move-search engine for Calcula, the crossword of sums.

The names in `__all__` are the public interface. Every submodule is internal and may change.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from calcula.board import version as _version

__version__ = _version.VERSION

# Type checkers and editors read the imports, where `as` marks a name as public. Python reads the table, and
# loads each name at its first use, so that a program pays only for what it calls.
if TYPE_CHECKING:
    from calcula.board.errors import BotError as BotError
    from calcula.board.errors import CalculaError as CalculaError
    from calcula.board.errors import ClusterError as ClusterError
    from calcula.board.errors import FileError as FileError
    from calcula.board.errors import IllegalMoveError as IllegalMoveError
    from calcula.board.errors import IncompleteSearchError as IncompleteSearchError
    from calcula.board.errors import InvalidPositionError as InvalidPositionError
    from calcula.board.errors import NotationError as NotationError
    from calcula.board.errors import QueryError as QueryError
    from calcula.board.errors import RulesError as RulesError
    from calcula.board.errors import TooLargeError as TooLargeError
    from calcula.board.game.game import Game as Game
    from calcula.board.game.game import Turn as Turn
    from calcula.board.game.scoresheet import Scoresheet as Scoresheet
    from calcula.board.game.scoresheet import SheetTurn as SheetTurn
    from calcula.board.move import Move as Move
    from calcula.board.move import Pass as Pass
    from calcula.board.move import Tile as Tile
    from calcula.board.position import Position as Position
    from calcula.board.referee import check_move as check_move
    from calcula.board.referee import verify as verify
    from calcula.board.reports import MoveReport as MoveReport
    from calcula.board.reports import PositionReport as PositionReport
    from calcula.board.reports import Problem as Problem
    from calcula.board.rules import Rules as Rules
    from calcula.board.scoring import Operation as Operation
    from calcula.solver.arena import ArenaGame as ArenaGame
    from calcula.solver.arena import ArenaResult as ArenaResult
    from calcula.solver.arena import arena as arena
    from calcula.solver.arena import arena_games as arena_games
    from calcula.solver.bots.advice import Advice as Advice
    from calcula.solver.bots.advice import Choice as Choice
    from calcula.solver.bots.adviser import advise as advise
    from calcula.solver.bots.endgame import Endgame as Endgame
    from calcula.solver.bots.endgame import solve_endgame as solve_endgame
    from calcula.solver.bots.players import Bot as Bot
    from calcula.solver.bots.players import make_bot as make_bot
    from calcula.solver.bots.registry import BOTS as BOTS
    from calcula.solver.drafts import DraftReport as DraftReport
    from calcula.solver.drafts import check_draft as check_draft
    from calcula.solver.exercises import Exercise as Exercise
    from calcula.solver.exercises import Worksheet as Worksheet
    from calcula.solver.exercises import exercises as exercises
    from calcula.solver.hints import Hint as Hint
    from calcula.solver.hints import hint as hint
    from calcula.solver.review import Review as Review
    from calcula.solver.review import TurnReview as TurnReview
    from calcula.solver.review import review as review
    from calcula.solver.review.games import GameReview as GameReview
    from calcula.solver.review.games import GamesReview as GamesReview
    from calcula.solver.review.games import review_games as review_games
    from calcula.solver.review.summary import PlayerSummary as PlayerSummary
    from calcula.solver.scores import NO_MOVE as NO_MOVE
    from calcula.solver.scores import best_scores as best_scores
    from calcula.solver.search import BestMoves as BestMoves
    from calcula.solver.search import SearchControl as SearchControl
    from calcula.solver.search import best_moves as best_moves
    from calcula.solver.search import count_moves as count_moves
    from calcula.solver.search import legal_moves as legal_moves
    from calcula.solver.search import move_table as move_table
    from calcula.solver.tables import move_from_row as move_from_row
else:  # With __getattr__ in sight, a type checker would accept any misspelt name.
    _EXPORTS = {
        "board.errors": (
            "BotError",
            "CalculaError",
            "ClusterError",
            "FileError",
            "IllegalMoveError",
            "IncompleteSearchError",
            "InvalidPositionError",
            "NotationError",
            "QueryError",
            "RulesError",
            "TooLargeError",
        ),
        "board.game.game": ("Game", "Turn"),
        "board.game.scoresheet": ("Scoresheet", "SheetTurn"),
        "board.move": ("Move", "Pass", "Tile"),
        "board.position": ("Position",),
        "board.referee": ("check_move", "verify"),
        "board.reports": ("MoveReport", "PositionReport", "Problem"),
        "board.rules": ("Rules",),
        "board.scoring": ("Operation",),
        "solver.arena": ("ArenaGame", "ArenaResult", "arena", "arena_games"),
        "solver.bots.advice": ("Advice", "Choice"),
        "solver.bots.adviser": ("advise",),
        "solver.bots.endgame": ("Endgame", "solve_endgame"),
        "solver.bots.players": ("Bot", "make_bot"),
        "solver.bots.registry": ("BOTS",),
        "solver.drafts": ("DraftReport", "check_draft"),
        "solver.exercises": ("Exercise", "Worksheet", "exercises"),
        "solver.hints": ("Hint", "hint"),
        "solver.review": ("Review", "TurnReview", "review"),
        "solver.review.games": ("GameReview", "GamesReview", "review_games"),
        "solver.review.summary": ("PlayerSummary",),
        "solver.scores": ("NO_MOVE", "best_scores"),
        "solver.search": (
            "BestMoves",
            "SearchControl",
            "best_moves",
            "count_moves",
            "legal_moves",
            "move_table",
        ),
        "solver.tables": ("move_from_row",),
    }
    _HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'calcula' has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"calcula.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
