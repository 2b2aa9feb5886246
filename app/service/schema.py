"""The JSON Schema of the engine's lines and the OpenAPI document of the server, both from the models."""

from __future__ import annotations

import inspect
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

import calcula
from calcula.operations import OPERATIONS
from calcula.service.limits import Limits
from calcula.service.models import EXCHANGES, Exchange
from calcula.service.models.examples import examples
from calcula.service.models.replies import ErrorReply

Schema = dict[str, Any]

_FAILURES = {
    "400": "The body is not a JSON object within the limits on nesting and numbers.",
    "403": "The request comes from a page whose origin is not allowed.",
    "408": "The body took too long to arrive.",
    "413": "The body is too large.",
    "422": "The query is wrong, breaks the rules of the game, or asks for more than the server allows.",
    "429": "The queue is full. Retry-After says when to try again.",
}


class _WithoutFieldTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False  # They only repeat the name, and code generators make a type of each.


def _definitions(exchanges: dict[str, Exchange], home: str) -> Schema:
    models = dict.fromkeys([*(model for exchange in exchanges.values() for model in exchange), ErrorReply])
    _, document = models_json_schema(
        [(model, "validation") for model in models],
        ref_template=home + "{model}",
        schema_generator=_WithoutFieldTitles,
    )
    definitions: Schema = document["$defs"]
    for op, (query, _) in exchanges.items():
        described = definitions[query.__name__]
        described["properties"] = {"op": {"type": "string", "const": op}} | described["properties"]
    return definitions


def json_schema() -> Schema:
    """It validates any query. `#/$defs/Reply` validates any reply."""
    home = "#/$defs/"
    definitions = _definitions(EXCHANGES, home)
    for op, example in examples().items():
        described = definitions[EXCHANGES[op].query.__name__]
        described["required"] = ["op", *described.get("required", ())]
        described["examples"] = [{"op": op, **example}]
    replies = dict.fromkeys(
        [*(exchange.reply.__name__ for exchange in EXCHANGES.values()), ErrorReply.__name__]
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A query to calcula engine",
        "oneOf": [{"$ref": home + exchange.query.__name__} for exchange in EXCHANGES.values()],
        "$defs": definitions | {"Reply": {"anyOf": [{"$ref": home + name} for name in replies]}},
    }


def openapi(limits: Limits) -> Schema:
    home = "#/components/schemas/"
    exchanges = {op: EXCHANGES[op] for op in OPERATIONS}
    definitions = _definitions(exchanges, home)
    shown = examples()

    def content(model: type) -> Schema:
        return {"application/json": {"schema": {"$ref": home + model.__name__}}}

    paths = {}
    for op, (query, reply) in exchanges.items():
        properties = definitions[query.__name__]["properties"]
        for field, most in limits.bounds(op).items():
            number = properties[field]["anyOf"][0]
            number["maximum"] = min(most, number.get("maximum", most))
        body = content(query)
        body["application/json"]["example"] = shown[op]
        failures = {status: {"$ref": f"#/components/responses/Error{status}"} for status in _FAILURES}
        operation = {
            "operationId": op,
            "summary": inspect.getdoc(query),
            "requestBody": {"required": bool(OPERATIONS[op].required), "content": body},
            "responses": {"200": {"description": "The reply.", "content": content(reply)}, **failures},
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
                f"Error{status}": {"description": meaning, "content": content(ErrorReply)}
                for status, meaning in _FAILURES.items()
            },
        },
    }
