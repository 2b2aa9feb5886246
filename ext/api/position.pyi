class PackedRules:
    def __init__(
        self,
        *,
        size: int,
        directions: int,
        cap: int,
        max_operators: int,
        algebraic: bool,
        parentheses: bool,
        chains: bool,
        free_start: bool,
        left_to_right: bool,
        contacts: bool,
        sign_rack: bool,
        box: tuple[int, ...],
        joker_tiles: int,
    ) -> None: ...

class PackedPosition:
    def __init__(
        self,
        rules: PackedRules,
        cells: bytes,
        rack: str,
        joker_cells: tuple[int, ...],
        signs: str,
        others: str,
    ) -> None: ...
    @property
    def valid(self) -> bool: ...
    def score_move(self, cell: int, direction: int, text: str) -> int | None: ...
    def play(
        self, cells: bytes, cell: int, direction: int, text: str, marks: int, swaps: tuple[int, ...]
    ) -> tuple[int, int, int, bytes, str, tuple[int, ...]] | None: ...
