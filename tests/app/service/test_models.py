"""The models say what the table of operations does."""

import json
import subprocess

import pytest
from jsonschema import Draft202012Validator
from service_clients import CALCULA, POSITION, Engine

import calcula
from calcula.board import position, rules
from calcula.operations import ENVELOPE, OPERATIONS, answer
from calcula.service.models import EXCHANGES, values
from calcula.service.models.examples import examples
from calcula.service.models.replies import ErrorReply
from calcula.service.schema import json_schema
from calcula.solver.bots import BOTS

EXAMPLES = examples()
SCHEMA = json_schema()
# Their highest values would run for long, or are narrowed by the game that the query carries.
COSTLY = {"n", "threads", "player", "turns"}


def names(model):
    return {field.alias or name: field for name, field in model.model_fields.items()}


def typed(op):
    """Each field's schema, without the null that stands for leaving it out."""
    properties = SCHEMA["$defs"][EXCHANGES[op].query.__name__]["properties"]
    return {name: schema.get("anyOf", [schema])[0] for name, schema in properties.items() if name != "op"}


def test_there_are_models_and_an_example_for_every_operation():
    assert list(EXCHANGES) == list(EXAMPLES) == [*OPERATIONS, "stop"]


@pytest.mark.parametrize("op", OPERATIONS)
def test_the_fields_are_the_tables(op):
    fields = names(EXCHANGES[op].query)
    assert {"op", *fields} == {*ENVELOPE, *OPERATIONS[op].fields}
    assert {name for name, field in fields.items() if field.is_required()} == set(OPERATIONS[op].required)


@pytest.mark.parametrize("op", OPERATIONS)
def test_the_stated_defaults_are_the_real_ones(op):
    needed = (*OPERATIONS[op].required, "position", "given", "seed" if op == "new_game" else None)
    bare = {"op": op} | {name: value for name, value in EXAMPLES[op].items() if name in needed}
    defaults = {name: field.default for name, field in names(EXCHANGES[op].query).items() if name != "id"}
    reply = answer(bare)
    assert "error" not in reply and answer(defaults | bare) == reply


@pytest.mark.parametrize("op", OPERATIONS)
def test_the_stated_ranges_and_choices_are_the_real_ones(op):
    def refused(name, value):
        return answer({"op": op, **EXAMPLES[op], name: value}).get("error", {}).get("field") == name

    for name, schema in typed(op).items():
        if "enum" in schema:
            assert [refused(name, word) for word in (*schema["enum"], "?")] == [False] * len(
                schema["enum"]
            ) + [True]
        if "minimum" in schema:
            assert not refused(name, schema["minimum"]) and refused(name, schema["minimum"] - 1), name
        if "maximum" in schema:
            assert refused(name, schema["maximum"] + 1), name
            assert name in COSTLY or not refused(name, schema["maximum"]), name


def test_the_values_have_the_fields_and_defaults_of_the_real_ones():
    assert tuple(names(values.Position)) == position.FIELDS
    assert tuple(names(values.Rules)) == rules.OPTIONS
    assert calcula.Position.from_dict(values.Position().model_dump()) == calcula.Position()
    assert calcula.Rules.from_dict(values.Rules().model_dump()) == calcula.Rules()
    assert tuple(typed("bot")["bot"]["enum"]) == BOTS


def varied_queries():
    yield from ({"op": op, **example} for op, example in EXAMPLES.items())
    wrong = {"board": ["7x8=54"], "rack": "123"}
    yield from ({"op": "hint", "position": POSITION, "level": level} for level in (1, 2, 4))
    yield {"op": "hint", "position": {"rack": "1"}}
    yield {"op": "moves", "position": POSITION, "limit": 1}
    yield {"op": "verify", "position": wrong, "lenient": True}
    yield {"op": "check", "position": wrong, "move": "pass"}
    yield {"op": "best", "position": wrong}
    yield {"op": "parse", "text": "rak: 1"}
    yield {"op": "advise", "position": POSITION | {"opponents": [5]}, "include": ["pass 12"]}
    game = calcula.Game.deal({"open_bag": True, "sign_rack": 4, "turn_seconds": 9, "digit_copies": 2}, seed=2)
    yield {"op": "act", "game": game.to_dict(), "action": "pass", "seconds": 10}
    yield {"op": "act", "game": game.to_dict(), "action": f"pass {game.view().signs[0]}"}
    while not game.over:
        action = answer({"op": "bot", "game": game.to_dict()})["action"]
        yield {"op": "advise", "position": game.view().to_dict(), "nodes": 200_000}
        yield {"op": "act", "game": game.to_dict(), "action": action}
        game = game.act(action)
    yield {"op": "view", "game": game.to_dict()}


def test_real_replies_fit_their_models_and_use_every_field():
    queries, replies = (
        Draft202012Validator(SCHEMA),
        Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": "#/$defs/Reply"}),
    )
    unused = {
        (model, name)
        for model in (ErrorReply, *(pair.reply for pair in EXCHANGES.values()))
        for name in names(model)
    }
    with Engine() as engine:
        for query in varied_queries():
            queries.validate(query)
            reply = engine.ask(query | {"id": 1})
            model = ErrorReply if "error" in reply else EXCHANGES[query["op"]].reply
            model.model_validate(reply, extra="forbid")
            replies.validate(reply)
            unused -= {(model, name) for name in reply}
    assert not unused


def test_the_engine_prints_a_schema_that_refuses_wrong_queries():
    printed = json.loads(subprocess.check_output([*CALCULA, "engine", "--schema"], timeout=60))
    Draft202012Validator.check_schema(printed)
    query = {"op": "best", "position": POSITION}
    variants = [query, query | {"op": "bets"}, query | {"n": 0}, query | {"limit": 1}, {"position": POSITION}]
    assert [Draft202012Validator(printed).is_valid(variant) for variant in variants] == [True] + [False] * 4
