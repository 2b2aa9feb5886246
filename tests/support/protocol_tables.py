"""The protocol's tables of fields, from the declarations of the operations."""

import json

from calcula.board.fields import SQUARE, Shape
from calcula.operations import games, positions, values
from calcula.operations.spec import ID, LANG
from calcula.service.stopping import ENGINE_OPERATIONS

# Fields that several operations share stand once, under these titles.
SHARED = {"Search fields": (positions.SEARCH, True), "Standing": (games.STANDING, False)}


def markdown(rows):
    lines = [list(rows[0]), ["---"] * len(rows[0]), *[list(row.values()) for row in rows]]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def number(value):
    for base, offset, suffix in ((10, 0, ""), (2, 1, " - 1")):
        for power in range(6 if base == 10 else 32, 64):
            if abs(value) + offset == base**power:
                return f"{'-' * (value < 0)}{base}^{power}{suffix}"
    return f"{value:,}".removesuffix(".0")


def type_of(schema):
    if "$ref" in schema:
        return f"[{schema['$ref'].name}](#{schema['$ref'].name.lower()})"
    if "anyOf" in schema:
        return " or ".join(map(type_of, schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        words = schema.get("enum") or [schema["const"]]
        return ", ".join("`{}`".format(json.dumps(word).strip('"')) for word in words)
    if schema.get("type") == "array":
        return f"list of {type_of(schema['items'])}"
    if "exclusiveMinimum" in schema:
        return f"{schema['type']} above {schema['exclusiveMinimum']}, to {number(schema['maximum'])}"
    if "minimum" in schema:
        high = f"to {number(schema['maximum'])}" if "maximum" in schema else "or more"
        return f"{schema['type']}, {number(schema['minimum'])} {high}"
    return "square" if schema == SQUARE.schema else schema.get("type", "any")


def default_of(field):
    if field.required:
        return "required"
    return "none" if field.default is None else f"`{json.dumps(field.default)}`"


def table(fields, sent):
    """The required fields come first."""
    rows = []
    for field in sorted(fields, key=lambda field: not field.required):
        if sent:
            row = {
                "field": f"`{field.name}`",
                "type": type_of(field.kind.schema),
                "default": default_of(field),
            }
        else:
            row = {"reply": f"`{field.name}`" + " (optional)" * (not field.required)}
            row["type"] = type_of(field.kind.schema)
        rows.append(row | {"meaning": field.help})
    return markdown(rows) if rows else ""


def operation(spec):
    summary, tables = spec.query.summary, []
    for shape, verb in ((spec.query, "takes"), (spec.reply, "gives")):
        own = shape.fields
        for title, (shared, _) in SHARED.items():
            if all(field in own for field in shared):
                summary += f" It {verb} the [{title.lower()}](#{title.lower().replace(' ', '-')})."
                own = [field for field in own if field not in shared]
        tables.append(table(own, shape.sent))
    return [f"### {spec.name}", summary, *tables]


def shapes_in(value):
    """The shapes that a schema, or a shape's fields, refer to at any depth."""
    if isinstance(value, Shape):
        yield value
        value = [field.kind.schema for field in value.fields]
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from shapes_in(item)


def blocks():
    exchanged = [shape for spec in ENGINE_OPERATIONS.values() for shape in (spec.query, spec.reply)]
    carried = {shape.name: shape for shape in shapes_in(exchanged) if shape not in exchanged}
    parts = {
        "envelope": [table([ID, LANG], sent=True)],
        "operations": [
            *[part for spec in ENGINE_OPERATIONS.values() for part in operation(spec)],
            *[part for title, shared in SHARED.items() for part in (f"### {title}", table(*shared))],
        ],
        "values": [
            part
            for shape in carried.values()
            for part in (f"### {shape.name}", shape.summary, table(shape.fields, shape.sent))
        ],
        "error": [table(values.ERROR.fields, sent=False)],
    }
    return {name: "\n\n".join(filter(None, texts)) for name, texts in parts.items()}
