"""The twelve CalculoDingo card games: play them move by move, and ask what is known about them.

The names in `__all__` are the public interface. Every submodule is internal and may change.
"""

from calcula.solver.dingo.answer import Answer
from calcula.solver.dingo.asking import ask
from calcula.solver.dingo.bots import choose
from calcula.solver.dingo.catalogue import GAMES, describe
from calcula.solver.dingo.match import Match

__all__ = ["GAMES", "Answer", "Match", "ask", "choose", "describe"]
