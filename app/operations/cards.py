"""The operations on the CalculoDingo card games."""

from typing import Any

from calcula.board.fields import ANYTHING, FLAG, TEXT, Field, needed, object_of, one_of
from calcula.operations.spec import Context, Reply, operation
from calcula.solver.search import TIME_LIMIT

_OBJECT = object_of(ANYTHING)


@operation(
    takes=[
        needed("game", TEXT, "Its name, such as `rummy`."),
        needed("question", TEXT, "One of that game's questions."),
        Field("options", _OBJECT, "Variants and rulings that differ from the defaults."),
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
    isolated=True,
)
def dingo(context: Context, **fields: Any) -> Reply:
    """Answer a question about a CalculoDingo card game."""
    from calcula.solver.dingo import ask

    return ask(**fields, control=context.control).to_dict(context.lang)
