"""The operation on exercises."""

from __future__ import annotations

from typing import Any

from calcula.board.fields import FLAG, TEXT, WHOLE_NUMBER, Field, Shape, list_of, needed
from calcula.operations.spec import Context, Reply, operation
from calcula.operations.values import MOVE, POSITION, RULES, TILE
from calcula.solver.exercises import worksheet
from calcula.solver.exercises.instructions import allowed_moves

_EXERCISE = Shape(
    "Exercise",
    "A question about a position, with every answer.",
    [
        needed("kind", worksheet.SHEET_KIND.kind, "What is asked."),
        needed("skill", WHOLE_NUMBER, "Only moves of this skill count."),
        needed("prompt", TEXT, "The question, in the query's language."),
        needed("position", POSITION, "Its `size` is that of the printed board."),
        needed(
            "answers",
            list_of(MOVE),
            "Every move of the skill that has the `score`. For `mistake`, the wrong line as it should read.",
        ),
        Field("score", WHOLE_NUMBER, "For `best`, the highest score; for `target`, the one to reach."),
        Field("correction", TILE, "For `mistake`, the tile that mends the board."),
    ],
).kind()


@operation(
    takes=[
        worksheet.SHEET_SKILL,
        worksheet.SHEET_LENGTH,
        worksheet.SHEET_SEED,
        worksheet.SHEET_KIND,
        Field(
            "rules",
            RULES,
            "Left out, the standard game, but with parentheses at skill 9 and seven tiles at 10.",
        ),
        Field("html", FLAG, "Also give the sheet and its key as a page to print.", False),
        Field("allowed", FLAG, "Also say which moves the skill allows.", False),
        worksheet.SHEET_SECONDS,
    ],
    gives=[
        needed("exercises", list_of(_EXERCISE), "In the order of the sheet."),
        needed("skill", WHOLE_NUMBER, "As asked."),
        needed("seed", WHOLE_NUMBER, "As asked."),
        needed(
            "complete", FLAG, "False if time ran out or the query was stopped. Each key is whole even so."
        ),
        Field("html", TEXT, "If it was asked for."),
        Field("allowed", list_of(TEXT), "If they were asked for: sentences in the query's language."),
    ],
    example={"skill": 3, "n": 1, "seed": 1, "kind": "best"},
    searches=True,
)
def exercises(context: Context, html: bool, allowed: bool, **fields: Any) -> Reply:
    """Exercises at a skill, from a seed, each with all its answers."""
    sheet = worksheet.exercises(**fields, lang=context.lang, control=context.control)
    reply = sheet.to_dict()
    if html:
        reply["html"] = sheet.to_html()
    if allowed:
        reply["allowed"] = [text.render(context.lang) for text in allowed_moves(sheet.skill, sheet.rules)]
    return reply
