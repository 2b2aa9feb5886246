"""Each operation's example, and a strict check of replies against the schema."""

from functools import cache

from jsonschema import Draft202012Validator

from calcula.service.schema import json_schema
from calcula.service.stopping import ENGINE_OPERATIONS

EXAMPLES = {op: dict(spec.example) for op, spec in ENGINE_OPERATIONS.items()}


def field_names(op):
    return [field.name for field in ENGINE_OPERATIONS[op].query.fields]


def reply_shape(op, reply):
    return "ErrorReply" if "error" in reply else ENGINE_OPERATIONS[op].reply.name


def check_reply(op, reply):
    """Clients must allow fields that they do not know, but this release's replies may have none."""
    _strict(reply_shape(op, reply)).validate(reply)


@cache
def _strict(name):
    closed = {
        name: schema | {"additionalProperties": False} for name, schema in json_schema()["$defs"].items()
    }
    return Draft202012Validator({"$defs": closed, "$ref": f"#/$defs/{name}"})
