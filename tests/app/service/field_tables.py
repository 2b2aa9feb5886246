"""The manual's tables of fields, from the models. Run this file to rewrite them."""

import inspect
import json
import re

from paths import ROOT

from calcula.service.models import EXCHANGES, queries, replies, values

MANUAL = ROOT / "docs/protocol.md"
SHARED = {
    queries.Search: "[search fields](#search-fields)",
    replies.Standing: "[standing](#standing)",
}
VALUES = ["Position", "Rules", "Move", "Tile", "Pass", "Game", "Turn", "Problem", "Operation", "Choice"]
PATTERNS = {values.Square.__metadata__[0].metadata[0].pattern: "square"}


def number(value):
    for base, offset, suffix in ((10, 0, ""), (2, 1, " - 1")):
        for power in range(6 if base == 10 else 32, 64):
            if abs(value) + offset == base**power:
                return f"{'-' * (value < 0)}{base}^{power}{suffix}"
    return f"{value:,}".removesuffix(".0")


def type_of(schema, nullable=False):
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(
            type_of(part) for part in schema["anyOf"] if nullable or part.get("type") != "null"
        )
    if "enum" in schema or "const" in schema:
        words = schema.get("enum") or [schema["const"]]
        return ", ".join("`{}`".format(json.dumps(word).strip('"')) for word in words)
    if schema.get("type") == "array":
        return f"list of {type_of(schema['items'])}"
    if "exclusiveMinimum" in schema:
        return f"{schema['type']} above {schema['exclusiveMinimum']}"
    if "minimum" in schema:
        high = f"to {number(schema['maximum'])}" if "maximum" in schema else "or more"
        return f"{schema['type']}, {number(schema['minimum'])} {high}"
    return PATTERNS.get(schema.get("pattern"), schema.get("type", "any"))


def table(model, base=values.Model):
    """The fields that a model adds to its base, the required ones first."""
    schema, inherited = model.model_json_schema(), base.model_json_schema()["properties"]
    sent = issubclass(model, values.Closed)
    rows = [["field", "type", "default", "meaning"] if sent else ["reply", "type", "meaning"]]
    required = schema.get("required", ())
    for name, field in sorted(schema["properties"].items(), key=lambda item: item[0] not in required):
        if name in inherited:
            continue
        kind = type_of(field, nullable=name in required)
        if sent:
            default = "none" if field.get("default") is None else f"`{json.dumps(field['default'])}`"
            rows.append(
                [f"`{name}`", kind, "required" if name in required else default, field["description"]]
            )
        else:
            rows.append([f"`{name}`" + " (optional)" * (name not in required), kind, field["description"]])
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows) if len(rows) > 2 else ""


def operation(op):
    summary, tables = inspect.getdoc(EXCHANGES[op].query), []
    for model, root, verb in zip(
        EXCHANGES[op], (queries.Query, replies.Reply), ("takes", "gives"), strict=True
    ):
        base = next((base for base in SHARED if issubclass(model, base)), root)
        if base is not root:
            summary += f" It {verb} the {SHARED[base]}."
        tables.append(table(model, base))
    return [f"### {op}", summary, *tables]


def described(title, model, base=values.Model):
    return [f"### {title}", inspect.getdoc(model), table(model, base)]


def blocks():
    return {
        "envelope": [table(queries.Query)],
        "operations": [
            *[part for op in EXCHANGES for part in operation(op)],
            *described("Search fields", queries.Search, queries.Query),
            *described("Standing", replies.Standing, replies.Reply),
        ],
        "values": [part for name in VALUES for part in described(name, getattr(values, name))],
        "error": [table(values.Error)],
    }


def rewritten(text):
    for name, parts in blocks().items():
        block = "\n\n".join(filter(None, parts))
        text, count = re.subn(rf"(?s)(<!-- {name} -->\n).*?(<!-- end -->)", rf"\g<1>{block}\n\2", text)
        assert count == 1, name
    return text


if __name__ == "__main__":
    MANUAL.write_text(rewritten(MANUAL.read_text(encoding="utf-8")), encoding="utf-8")
