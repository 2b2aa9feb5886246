"""PettingZoo environments for Calcula and the card games, and self-play as arrays.

The names in `__all__` are the public interface. Each loads what it needs when it is first used, so the data
can be read without PettingZoo.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from calcula.envs.cards import dingo_env as dingo_env
    from calcula.envs.tiles import calcula_env as calcula_env
    from calcula.solver.learning.batches import ArenaBatch as ArenaBatch
    from calcula.solver.learning.batches import arena_batches as arena_batches
else:
    _HOMES = {
        "ArenaBatch": "solver.learning.batches",
        "arena_batches": "solver.learning.batches",
        "calcula_env": "envs.tiles",
        "dingo_env": "envs.cards",
    }
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'calcula.envs' has no attribute {name!r}")
        return getattr(import_module(f"calcula.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
