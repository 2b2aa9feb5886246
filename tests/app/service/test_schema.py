"""The schema says what the operations do."""

import inspect
import json
import subprocess

import pytest
from exchanges import EXAMPLES, check_reply, reply_shape
from jsonschema import Draft202012Validator
from service_clients import CALCULA, POSITION, Engine

import calcula
from calcula.board import position
from calcula.operations import OPERATIONS, answer
from calcula.service.schema import json_schema
from calcula.service.stopping import ENGINE_OPERATIONS

SCHEMA = json_schema()
# Their highest values would run for long, or are narrowed by the game that the query carries.
COSTLY = {"n", "threads", "player", "turns"}


def properties(name):
    return SCHEMA["$defs"][name]["properties"]


def typed(op):
    """Each field's schema, without the null that stands for leaving it out."""
    fields = properties(OPERATIONS[op].query.name)
    return {name: schema.get("anyOf", [schema])[0] for name, schema in fields.items() if name != "op"}


@pytest.mark.parametrize(
    ("op", "function"),
    [
        ("best", calcula.best_moves),
        ("count", calcula.count_moves),
        ("hint", calcula.hint),
        ("check", calcula.check_move),
        ("new_game", calcula.Game.deal),
        ("advise", calcula.advise),
    ],
)
def test_the_protocol_and_python_have_the_same_defaults(op, function):
    parameters = inspect.signature(function).parameters
    shared = [
        field for field in OPERATIONS[op].query.fields if field.name in parameters and not field.required
    ]
    in_python = [parameters[field.name].default for field in shared]
    assert shared and json.dumps([field.default for field in shared]) == json.dumps(in_python)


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
    def defaults(name):
        return {key: schema["default"] for key, schema in properties(name).items()}

    assert tuple(properties("Position")) == position.FIELDS
    assert calcula.Position.from_dict(defaults("Position")) == calcula.Position()
    assert calcula.Rules.from_dict(defaults("Rules")) == calcula.Rules()


def varied_queries():
    yield from ({"op": op, **example} for op, example in EXAMPLES.items())
    wrong = {"board": ["7x8=54"], "rack": "123"}
    yield from ({"op": "hint", "position": POSITION, "level": level} for level in (1, 2, 4))
    yield {"op": "hint", "position": {"rack": "1"}}
    for rack in ("123", "248", "778"):
        yield {"op": "hint", "position": {"rack": rack}, "skill": 1}
    for text in ("1+2=3", "3+2=1"):
        tiles = [{"square": f"{column}1", "symbol": tile} for column, tile in zip("ABCDE", text, strict=True)]
        yield {"op": "draft", "position": {"rack": "123"}, "tiles": tiles}
    yield {"op": "exercises", "n": 1, "html": True, "allowed": True}
    yield {"op": "moves", "position": POSITION, "limit": 1}
    yield {"op": "verify", "position": wrong, "lenient": True}
    yield {"op": "check", "position": wrong, "move": "pass"}
    yield {"op": "best", "position": wrong}
    yield {"op": "parse", "text": "rak: 1"}
    yield {"op": "play", "position": POSITION | {"opponents": [5, 5], "seen": ["", "??"]}, "move": "pass"}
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
    yield {"op": "dingo_describe"}


def test_real_replies_fit_their_shapes_and_use_every_field():
    queries = Draft202012Validator(SCHEMA)
    replies = Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": "#/$defs/Reply"})
    shapes = ["ErrorReply", *(spec.reply.name for spec in ENGINE_OPERATIONS.values())]
    unused = {(shape, name) for shape in shapes for name in properties(shape)}
    with Engine() as engine:
        for query in varied_queries():
            queries.validate(query)
            reply = engine.ask(query | {"id": 1})
            check_reply(query["op"], reply)
            replies.validate(reply)
            unused -= {(reply_shape(query["op"], reply), name) for name in reply}
    assert not unused


def test_the_engine_prints_a_schema_that_refuses_wrong_queries():
    printed = json.loads(subprocess.check_output([*CALCULA, "engine", "--schema"], timeout=60))
    Draft202012Validator.check_schema(printed)
    query = {"op": "best", "position": POSITION}
    variants = [query, query | {"op": "bets"}, query | {"n": 0}, query | {"limit": 1}, {"position": POSITION}]
    assert [Draft202012Validator(printed).is_valid(variant) for variant in variants] == [True] + [False] * 4
