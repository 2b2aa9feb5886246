"""The manual's tables of the card games' options, questions, givens and views, from their declarations."""

from calcula.cli.dingo.screens import field_help
from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.french import named, spelt
from calcula.solver.dingo.report import large


def _field(field):
    return {
        "name": f"`{field.name}`",
        "in French": f"`{named(field.name).render('fr')}`",
        "type": ", ".join(f"`{choice}` (`{spelt(choice).render('fr')}`)" for choice in field.choices)
        or field.type,
        "meaning": str(field_help(field)),
    }


def _shown(field):
    kind = ", ".join(f"`{choice}`" for choice in field.choices) or field.type
    return {"view": f"`{field.name}`", "type": kind, "meaning": str(field.help)}


def _question(question):
    limit = question.limit
    return {
        "question": f"`{question.name}`",
        "in French": f"`{question.french}`",
        "tells": str(question.summary),
        "givens": ", ".join(f"`{field.name}`" for field in question.givens),
        "kind": ", ".join(question.kinds),
        "limit": f"{large(limit.most)} {limit.unit}" if limit else "",
    }


def _merged(rows, column):
    """Rows that differ only in `column` become one."""
    groups = {}
    for cells in rows:
        key = tuple(value for name, value in cells.items() if name != column)
        groups.setdefault(key, (cells, {}))[1][cells[column]] = None
    return [(cells, list(names)) for cells, names in groups.values()]


def tables():
    families = {}
    for game in TABLE.values():
        families.setdefault(game.name.partition("-")[0], []).append(game)
    found = {}
    for family, games in families.items():
        questions = games[0].questions
        options = [_field(field) | {"for": f"`{game.name}`"} for game in games for field in game.options]
        givens = [_field(field) | {"for": f"`{q.name}`"} for q in questions for field in q.givens]
        found[f"dingo-{family}-questions"] = [_question(question) for question in questions]
        found[f"dingo-{family}-fields"] = [
            cells | {"for": "option" if len(names) == len(games) else f"option of {', '.join(names)}"}
            for cells, names in _merged(options, "for")
        ] + [cells | {"for": ", ".join(names)} for cells, names in _merged(givens, "for")]
        found[f"dingo-{family}-view"] = [_shown(field) for field in games[0].seating.fields]
    return found
