from collections.abc import Callable
from typing import TypeAlias, TypeVar

from calcula.ext.api.position import PackedPosition
from calcula.ext.api.search import Control
from calcula.ext.bots.network import Network

_T = TypeVar("_T")
_Action: TypeAlias = tuple[int, int, str, int, int, int, str, str]
_Option: TypeAlias = tuple[_Action, int, int]

TILES: str
CERTAINTY: int
CHANCE_STEPS: int

class Situation:
    def __init__(
        self,
        position: PackedPosition,
        seats: list[tuple[str, int, int]],
        unseen: list[int],
        rack_size: int,
        sign_rack: int,
        open_bag: bool,
        passes: int,
        control: Control | None,
        seconds: float,
    ) -> None: ...
    def consult(self, network: Network, totals: list[int], to_win: bool) -> None: ...
    def stop(self) -> None: ...
    def charge(self, nodes: int) -> None: ...
    def allow(self, nodes: int) -> None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def running(self) -> bool: ...
    @property
    def stopped(self) -> bool: ...
    def best_moves(self, limit: int, make: Callable[..., _T]) -> list[_T]: ...
    def rank(self, breadth: dict[str, int], limit: int) -> list[_Option]: ...
    def evaluate(self, action: _Action) -> _Option: ...
    def other_draws(self, action: _Action) -> list[_Action]: ...
