"""The JSON Schema of the engine's lines and the OpenAPI document of the server, from the declarations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import calcula
from calcula.board.fields import NULL, Field, Schema, Shape, either
from calcula.operations import OPERATIONS
from calcula.operations.spec import ECHO, ID, LANG, OperationSpec
from calcula.operations.values import ERROR_REPLY
from calcula.service.limits import Limits
from calcula.service.stopping import ENGINE_OPERATIONS

_FAILURES = {
    "400": "The body is not a JSON object within the limits on nesting and numbers.",
    "403": "The request comes from a page whose origin, or whose name for the server, is not allowed.",
    "408": "The body took too long to arrive.",
    "413": "The body is too large.",
    "422": "The query is wrong, breaks the rules of the game, or asks for more than the server allows.",
    "429": "The queue is full. Retry-After says when to try again.",
}


class _Definitions(dict[str, Schema]):
    """The schema of each shape that some operations use, by name. `home` is where a document keeps them."""

    def __init__(self, operations: Iterable[OperationSpec], home: str) -> None:
        self._home = home
        for spec in operations:
            op = {"op": {"type": "string", "const": spec.name}}
            query = self._define(spec.query, ID, LANG)
            query["properties"] = op | query["properties"]
            self._define(spec.reply, ECHO)
        self._define(ERROR_REPLY, ECHO)

    def reference(self, shape: Shape) -> Schema:
        if shape.name not in self:
            self._define(shape)
        return {"$ref": self._home + shape.name}

    def _define(self, shape: Shape, *envelope: Field) -> Schema:
        fields = [*envelope, *shape.fields]
        schema: Schema = {"title": shape.name, "type": "object"}
        if shape.summary:
            schema["description"] = shape.summary
        schema["properties"] = {field.name: self._property(field) for field in fields}
        if required := [field.name for field in fields if field.required]:
            schema["required"] = required
        if shape.sent:
            schema["additionalProperties"] = False
        self[shape.name] = schema
        return schema

    def _property(self, field: Field) -> Schema:
        # A null field counts as left out. One that takes anything needs no more said.
        kind = either(field.kind, NULL) if field.kind.schema and not field.required else field.kind
        default = {} if field.required else {"default": field.default}
        return {**self._as_json(kind.schema | default), "description": field.help}

    def _as_json(self, value: Any) -> Any:
        """A copy in which each reference names its shape."""
        if isinstance(value, Mapping):
            if "$ref" in value:
                return {**value, **self.reference(value["$ref"])}
            return {key: self._as_json(item) for key, item in value.items()}
        return [self._as_json(item) for item in value] if isinstance(value, list) else value


def json_schema() -> Schema:
    """It validates any query. `#/$defs/Reply` validates any reply."""
    operations = ENGINE_OPERATIONS.values()
    definitions = _Definitions(operations, "#/$defs/")
    for spec in operations:
        described = definitions[spec.query.name]
        described["required"] = ["op", *described.get("required", ())]
        described["examples"] = [{"op": spec.name, **spec.example}]
    replies = {shape.name: shape for shape in (*[spec.reply for spec in operations], ERROR_REPLY)}
    any_reply = {"anyOf": [definitions.reference(shape) for shape in replies.values()]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A query to calcula engine",
        "oneOf": [definitions.reference(spec.query) for spec in operations],
        "$defs": definitions | {"Reply": any_reply},
    }


def openapi(limits: Limits) -> Schema:
    definitions = _Definitions(OPERATIONS.values(), "#/components/schemas/")

    def content(shape: Shape) -> Schema:
        return {"application/json": {"schema": definitions.reference(shape)}}

    paths = {}
    for op, spec in OPERATIONS.items():
        properties = definitions[spec.query.name]["properties"]
        for field, most in limits.bounds(op).items():
            number = properties[field]["anyOf"][0]
            number["maximum"] = min(most, number.get("maximum", most))
        body = content(spec.query)
        body["application/json"]["example"] = spec.example
        failures = {status: {"$ref": f"#/components/responses/Error{status}"} for status in _FAILURES}
        operation = {
            "operationId": op,
            "summary": spec.query.summary,
            "requestBody": {"required": "required" in definitions[spec.query.name], "content": body},
            "responses": {"200": {"description": "The reply.", "content": content(spec.reply)}, **failures},
        }
        paths[f"/v1/{op}"] = {"post": operation}
    info = paths["/v1/info"]
    info["get"] = {name: info["post"][name] for name in ("summary", "responses")} | {
        "operationId": "get_info"
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "calcula", "version": calcula.__version__},
        "paths": paths,
        "components": {
            "schemas": definitions,
            "responses": {
                f"Error{status}": {"description": meaning, "content": content(ERROR_REPLY)}
                for status, meaning in _FAILURES.items()
            },
        },
    }
