"""Every table of the manual that follows from a declaration. `make docs` runs this to rewrite them."""

import re

import dingo_reference
import protocol_tables
from paths import DOCS
from protocol_tables import default_of, markdown, type_of

from calcula.board.rules import OPTIONS
from calcula.solver.bots.registry import BUILT_IN
from calcula.solver.filters import FILTERS
from calcula.solver.skills import SKILLS


def _in_french(option):
    words = option.field.kind.words
    return [f"{option.french}={word.render('fr')}" for word in words] or [option.french]


def _options():
    return [
        {
            "letter": option.letter,
            "option": f"`{name}`",
            "in French": ", ".join(f"`{word}`" for word in _in_french(option)),
            "default": default_of(option.field),
            "values": type_of(option.field.kind.schema),
            "effect": option.field.help,
        }
        for name, option in OPTIONS.items()
    ]


def _filters():
    return [
        {"filter": f"`{name}`", "values": type_of(field.kind.schema), "effect": field.help}
        for name, field in FILTERS.items()
    ]


def _skills():
    return [
        {"skill": str(number), "adds": skill.adds, "example": f"`{skill.example}`", "rough age": skill.age}
        for number, skill in SKILLS.items()
    ]


def _bots():
    return [
        {"bot": f"`{name}`", "in French": f"`{bot.french}`", "on the page": bot.title, "plays": bot.plays}
        for name, bot in BUILT_IN.items()
    ]


def blocks():
    """The text that belongs between `<!-- name -->` and `<!-- end -->`, by name."""
    tables = {
        "options": _options(),
        "filters": _filters(),
        "skills": _skills(),
        "bots": _bots(),
        **dingo_reference.tables(),
    }
    return {name: markdown(rows) for name, rows in tables.items()} | protocol_tables.blocks()


def with_blocks(text, named):
    for name, block in named.items():
        text = re.sub(
            rf"(?s)(<!-- {name} -->\n).*?(?=<!-- end -->)", lambda m, block=block: f"{m[1]}{block}\n", text
        )
    return text


if __name__ == "__main__":
    generated = blocks()
    for page in DOCS.glob("*.md"):
        page.write_text(with_blocks(page.read_text(encoding="utf-8"), generated), encoding="utf-8")
