"""The operation that answers a question about a CalculoDingo card game."""

from collections.abc import Mapping
from typing import Any

from calcula.board.fields import ANYTHING, FLAG, TEXT, Field, needed, object_of, one_of
from calcula.operations.spec import Context, Reply, operation
from calcula.solver.search import TIME_LIMIT

_OBJECT = object_of(ANYTHING)
CARD_GAME = needed("game", TEXT, "Its name, such as `rummy`.")
CARD_OPTIONS = Field("options", _OBJECT, "Variants and rulings that differ from the defaults.")


def asks_for_time(query: Mapping[str, Any]) -> bool:
    """A hint that is given more than a second may fill large tables."""
    return isinstance(seconds := query.get("seconds"), int | float) and seconds > 1


def _may_be_heavy(query: Mapping[str, Any]) -> bool:
    from calcula.solver.dingo.asking import is_quick

    return asks_for_time(query) or not is_quick(query.get("game"), query.get("question"), query.get("given"))


@operation(
    takes=[
        CARD_GAME,
        needed("question", TEXT, "One of that game's questions."),
        CARD_OPTIONS,
        Field("given", _OBJECT, "What is known. Left out, the game starts from the shuffle."),
        TIME_LIMIT,
    ],
    gives=[
        needed("answer", _OBJECT, "Its fields depend on the question."),
        needed("exact", FLAG, "Whether `kind` is `exact`."),
        needed(
            "kind", one_of("exact", "numeric", "model", "estimate", "undecided"), "What the answer is worth."
        ),
        needed("complete", FLAG, "False if time ran out or the query was stopped."),
        needed("text", TEXT, "The answer in words, in the query's language."),
        Field("details", _OBJECT, "How it was found."),
        Field("game", TEXT, "Its English name."),
        Field("question", TEXT, "Its English name."),
        Field("options", _OBJECT, "Every option, defaults included."),
        Field("given", _OBJECT, "As it was read."),
    ],
    example={"game": "battle-add", "question": "capture_chance", "given": {"table": [4, 7, 12, 29]}},
    searches=True,
    isolated=_may_be_heavy,
)
def dingo(context: Context, **fields: Any) -> Reply:
    """Answer a question about a CalculoDingo card game."""
    from calcula.solver.dingo import ask

    return ask(**fields, control=context.control).to_dict(context.lang)
