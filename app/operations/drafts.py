"""The operation on tiles that are being laid."""

from __future__ import annotations

from typing import Any

import calcula
from calcula.board.fields import FLAG, SQUARE, TEXT, Field, Shape, either, list_of, matching, needed, one_of
from calcula.operations.spec import Context, Reply, operation
from calcula.operations.values import EXAMPLE_POSITION, MOVE, ON_POSITION, PROBLEM, SQUARES
from calcula.solver.drafts.tiles import MAX_TILES
from calcula.solver.search import LENIENT, TIME_LIMIT

_DRAFT_TILE = Shape(
    "DraftTile",
    "A tile that the mover has put down.",
    [
        needed("square", SQUARE, "Such as `D5`."),
        needed("symbol", matching("^[-0-9+x:()=]$"), "A digit, or one of `+ - x : ( ) =`."),
        Field("joker", FLAG, "Whether the digit is a joker. If not, it must be on the rack.", False),
    ],
    sent=True,
).kind()


@operation(
    takes=[
        ON_POSITION,
        needed(
            "tiles",
            either(list_of(_DRAFT_TILE, MAX_TILES), TEXT),
            "The tiles laid so far, in any order, or as text: `D5=x E5=?8`.",
        ),
        Field("swaps", SQUARES, "The board's jokers that were taken first.", []),
        LENIENT,
        TIME_LIMIT,
    ],
    gives=[
        needed(
            "state",
            one_of("legal", "unfinished", "dead"),
            "Whether the tiles are a move, a part of some legal move, or neither.",
        ),
        Field("move", MOVE, "If `legal`, the move, with its score."),
        Field("problems", list_of(PROBLEM), "If `dead`, the most useful cause."),
        needed(
            "complete", FLAG, "False if the search was cut short. An `unfinished` draft may then be dead."
        ),
    ],
    example={
        "position": EXAMPLE_POSITION,
        "tiles": [{"square": "D5", "symbol": "x"}, {"square": "E5", "symbol": "8", "joker": True}],
    },
    searches=True,
)
def draft(context: Context, **fields: Any) -> Reply:
    """Judges the tiles of a move that is being laid, without giving the move away."""
    return calcula.check_draft(**fields, control=context.control).to_dict(context.lang)
