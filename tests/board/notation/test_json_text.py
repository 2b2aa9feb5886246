"""Files and queries share one JSON reader, and so agree on what a document holds."""

import pytest

from calcula import CalculaError, Position
from calcula.board.notation import json_text
from calcula.service import wire


def from_wire(text):
    query, error = wire.decode(text.encode())
    if error:
        raise error
    return query


@pytest.fixture(params=[json_text.parse_json, from_wire], ids=["file", "query"])
def read(request):
    return lambda value: request.param(f'{{"n": {value}}}')["n"]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("9.0", 9),
        ("9e0", 9),
        ("0.5", 0.5),
        ("1e30", 1e30),
        ("0.5" + "0" * 60, 0.5),
        ("-" + "9" * 40, 1 - 10**40),
        ('"' + "[9" * 50 + '"', "[9" * 50),
    ],
)
def test_values(read, written, value):
    found = read(written)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("NaN", "bad-json"),
        ("-Infinity", "bad-json"),
        ("1e999", "bad-json"),
        ('{"a": 1, "a": 1}', "bad-json"),
        ("9" * 41, "too-large"),
        pytest.param("[" * 20_000, "too-large", id="unclosed"),
    ],
)
def test_refusals(read, written, code):
    with pytest.raises(CalculaError) as caught:
        read(written)
    assert caught.value.code == code


@pytest.mark.parametrize(("parse", "most"), [(json_text.parse_json, 8), (from_wire, 16)])
def test_nesting_is_refused_at_the_first_bracket_too_many(parse, most):
    def nested(depth):
        return '{"a":\n' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

    assert list(parse(nested(most))) == ["a"]
    with pytest.raises(CalculaError) as caught:
        parse(nested(most + 1))
    assert (caught.value.code, caught.value.line, caught.value.column) == ("too-large", 2, most)


def test_a_position_file_may_write_whole_numbers_with_a_point():
    assert Position.parse('{"scores": [9.0, 21], "rules": {"cap": 99.0}}') == Position(
        scores=[9, 21], rules={"cap": 99}
    )
