from calcula.ext.dingo.piles import PileGame
from calcula.ext.dingo.pulse import Pulse

class Cuckoo(PileGame):
    work_left: int
    def __init__(self, pulse: Pulse, players: int, placed: bool, /) -> None: ...

class Playouts(Cuckoo):
    def __init__(self, pulse: Pulse, players: int, placed: bool, seed: int, /) -> None: ...

class Analysis(Cuckoo):
    def __init__(
        self, pulse: Pulse, players: int, placed: bool, by_target: bool, most_nodes: int, /
    ) -> None: ...
