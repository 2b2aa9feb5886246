"""Players, from a child's sums to simulation, and the advice that they give."""

from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.adviser import ADVISERS, advise
from calcula.solver.bots.endgame import Endgame, solve_endgame
from calcula.solver.bots.players import BOTS, Bot, make_bot
from calcula.solver.bots.turn import DEFAULT_NODES, MAX_NODES

__all__ = [
    "ADVISERS",
    "BOTS",
    "DEFAULT_NODES",
    "MAX_NODES",
    "Advice",
    "Bot",
    "Choice",
    "Endgame",
    "advise",
    "make_bot",
    "solve_endgame",
]
