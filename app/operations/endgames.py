"""The operation that solves an endgame."""

from typing import Any

import calcula
from calcula.board.fields import FLAG, NULL, WHOLE_NUMBER, either, list_of, needed, one_of
from calcula.operations.spec import Context, Reply, operation
from calcula.operations.values import ACTION, CHOICE, ON_POSITION
from calcula.solver.bots.arguments import ENDGAME_CHOICES, NODES, SECONDS
from calcula.solver.search import LENIENT

_EXAMPLE = {
    "rules": {"digit_copies": 1, "joker_tiles": 0},
    "board": ["1+2=3"],
    "rack": "4579",
    "scores": [0, 3],
}


@operation(
    takes=[
        ON_POSITION,
        LENIENT,
        ENDGAME_CHOICES,
        NODES._replace(help="The most that it may search."),
        SECONDS._replace(help="The most time that it may take."),
    ],
    gives=[
        needed("action", ACTION, "The best that was found."),
        needed(
            "outcome",
            either(one_of("win", "draw", "loss"), NULL),
            "The mover's, under best play. Null until it is proved, and without `scores`.",
        ),
        needed("margin", WHOLE_NUMBER, "The mover's points to come, less the opponent's."),
        needed("complete", FLAG, "Whether the margins and the order of the choices are proved."),
        needed("variation", list_of(ACTION), "Both players' actions, from the mover's."),
        needed("choices", list_of(CHOICE), "The best first, each with its margin as `value`."),
        needed("nodes", WHOLE_NUMBER, "How much it searched."),
    ],
    example={"position": _EXAMPLE},
    searches=True,
)
def endgame(context: Context, **fields: Any) -> Reply:
    """Best play for two once the bag is empty: who wins, and by how much."""
    return calcula.solve_endgame(**fields, control=context.control).to_dict()
