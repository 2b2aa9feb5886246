from calcula.ext.dingo.piles import PileGame
from calcula.ext.dingo.pulse import Pulse

class Cuckoo(PileGame):
    def __init__(self, pulse: Pulse, players: int, placed: bool, /) -> None: ...

class Analysis(Cuckoo):
    def __init__(
        self, pulse: Pulse, players: int, placed: bool, by_target: bool, most_nodes: int, /
    ) -> None: ...
