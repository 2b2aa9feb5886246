"""What this release offers, for clients that adapt to it."""

from __future__ import annotations

import sys

import calcula
from calcula.board.fields import ANYTHING, TEXT, WHOLE_NUMBER, Field, either, list_of, needed, object_of
from calcula.board.messages import LANGUAGES, Message
from calcula.board.notation import files, json_text, text_lines
from calcula.board.position_fields import MAX_PLAYERS
from calcula.board.rules import BOX, OPTIONS, Option
from calcula.board.words import option_name, option_setting
from calcula.operations.positions import MAX_PAGE
from calcula.operations.spec import Context, Reply, operation
from calcula.operations.values import RULES
from calcula.solver.bots.arguments import MAX_NODES
from calcula.solver.bots.registry import BUILT_IN, BotEntry
from calcula.solver.skills import SKILLS

PROTOCOL = 1


@operation(
    gives=[
        needed(
            "versions", object_of(either(TEXT, WHOLE_NUMBER)), "Of `calcula`, the `protocol` and `python`."
        ),
        needed("operations", list_of(TEXT), "The values of `op`."),
        needed("languages", list_of(TEXT), "The values of `lang`."),
        needed("options", RULES, "Every option, with its default."),
        needed(
            "bots", list_of(TEXT), "Five from the gentlest to the strongest, then the ladder and `companion`."
        ),
        needed(
            "labels",
            object_of(ANYTHING),
            "For a front-end's menus. Under `options`: each one's `title`, the sheet's `letter`, its `usual`"
            " value, and the titles of its `values` if there is a choice; also how messages write its"
            " `name`, and its `settings` to the `default` and to those values."
            " Under `bots`: each one's `title`,"
            " `about`, the `skill` of hints that suit its rival, and its `level` on the ladder or null."
            " Under `skills`, by number: each one's `title`, which says what it adds, and an `example`."
            " Every text is an object, by language.",
        ),
        needed("limits", object_of(ANYTHING), "The limits in force, by name."),
        Field(
            "load",
            object_of(WHOLE_NUMBER),
            "How many long searches are running (`searching`), and how many queries wait (`queued`).",
        ),
    ],
    example={},
)
def info(context: Context) -> Reply:
    """Versions, options, bots and limits."""
    from calcula.operations import OPERATIONS

    schemas = {name: option.field.kind.schema for name, option in OPTIONS.items()}
    return {
        "versions": {"calcula": calcula.__version__, "protocol": PROTOCOL, "python": sys.version.split()[0]},
        "operations": list(OPERATIONS),
        "languages": list(LANGUAGES),
        "options": {name: option.field.default for name, option in OPTIONS.items()}
        | {"sign_tiles": dict(BOX)},
        "bots": list(BUILT_IN),
        "labels": {
            "options": {name: _option_labels(name, option) for name, option in OPTIONS.items()},
            "bots": {name: _bot_labels(bot) for name, bot in BUILT_IN.items()},
            "skills": {
                str(number): {"title": _by_language(skill.adds), "example": skill.example}
                for number, skill in SKILLS.items()
            },
        },
        "limits": {
            "options": {
                name: [schema["minimum"], schema["maximum"]]
                for name, schema in schemas.items()
                if schema["type"] == "integer"
            },
            "text_bytes": files.MAX_BYTES,
            "text_lines": text_lines.MAX_LINES,
            "line_length": text_lines.MAX_LINE,
            "nesting": json_text.MAX_NESTING,
            "page": MAX_PAGE,
            "players": MAX_PLAYERS,
            "nodes": MAX_NODES,
        },
    }


def _option_labels(name: str, option: Option) -> Reply:
    settings = {"default": option.field.default} | {value: value for value in option.value_titles}
    return {
        "title": _by_language(option.title),
        "letter": option.letter,
        "usual": option.usual,
        "values": {value: _by_language(title) for value, title in option.value_titles.items()},
        "name": _by_language(option_name(name)),
        "settings": {key: _by_language(option_setting(name, value)) for key, value in settings.items()},
    }


def _bot_labels(bot: BotEntry) -> Reply:
    return {
        "title": _by_language(bot.title),
        "about": _by_language(bot.about),
        "skill": bot.skill,
        "level": bot.level,
    }


def _by_language(message: Message) -> dict[str, str]:
    return {lang: message.render(lang) for lang in LANGUAGES}
