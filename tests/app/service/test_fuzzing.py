"""No input gives anything but an answer or a CalculaError. CALCULA_FUZZ=50 tries fifty times as many."""

import contextlib
import copy
import json
import os
import subprocess
import sys

import pytest
from exchanges import EXAMPLES, check_reply, field_names
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from paths import ROOT
from service_clients import POSITION, serving

import calcula
from calcula.board.rules import OPTIONS
from calcula.operations import OPERATIONS, answer
from calcula.service import wire

SCALE = int(os.environ.get("CALCULA_FUZZ", "1"))
FILES = [
    path.read_bytes()
    for path in sorted([*ROOT.glob("tests/board/notation/inputs/*/*"), *ROOT.glob("examples/*.txt")])
]


def fuzz(count):
    return settings(
        max_examples=count * SCALE,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


FRAGMENTS = [
    *"0123456789+-x:()=?. ,;\t\n\"'#{}[]\\\0\ud800\ufeff\N{SUPERSCRIPT TWO}\N{ARABIC-INDIC DIGIT THREE}",
    *[
        "A1",
        "C5",
        "T20",
        "U21",
        " across ",
        " down ",
        " down-left ",
        "swap C3;",
        "pass ",
        "; draw ",
        "9x2=18",
    ],
    *[
        "rack: ",
        "rules: ",
        "jokers: ",
        "scores: ",
        "opponents: ",
        "signs: ",
        "passes: ",
        "  A B C\n",
        "9" * 50,
    ],
    *OPTIONS,
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)
words = st.sampled_from([*OPTIONS, "all", "diagonal", "sim", "easy", "svg", "leave", "M", "S", "pass"])
numbers = st.integers(-2, 33) | st.sampled_from([999, 2**31, 2**53, 2**63, -(2**63), 10**39])
scalars = (
    st.none() | st.booleans() | numbers | st.floats(allow_nan=False, allow_infinity=False) | texts | words
)
json_values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def damaged(draw, originals):
    """One of some documents, with a few stretches replaced."""
    data = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        patch = draw(texts.map(lambda text: text.encode("utf-8", "surrogatepass")) | st.binary(max_size=3))
        data = data[:at] + patch + data[at + draw(st.integers(0, 8)) :]
    return data


def places(value):
    """Every (container, key) within a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def mutated(draw, originals):
    """One of some JSON objects, with a value or two replaced, removed or added."""
    data = copy.deepcopy(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(1, 2))):
        container, key = draw(st.sampled_from([*places(data)] or [(data, "id")]))
        if draw(st.integers(0, 5)) == 5 and key in container and isinstance(container, dict):
            del container[key]
        else:
            container[key] = draw(scalars | json_values)
    return data


def full_queries(op):
    """Valid queries in which every field, however deep, is there to be changed."""
    options = answer({"op": "info"})["options"]
    position = POSITION | {"rules": options, "signs": "", "scores": [9, 21], "opponents": [5], "passes": 0}
    move = calcula.best_moves(calcula.Position(**POSITION))[2].to_dict() | {"draw": ""}
    passing = {"pass": True, "exchange": "", "swaps": [], "exchange_signs": "", "draw": ""}
    bare = dict.fromkeys(("lang", *field_names(op))) | EXAMPLES[op]
    richer = [
        {"position": position, "rules": options, "move": move, "action": move, "include": [move, passing]}
    ]
    richer += [{"move": passing, "action": passing}]
    if op == "dingo":
        vectors = map(json.loads, (ROOT / "tests/vectors/dingo.jsonl").read_text().splitlines())
        richer += [vector for vector in vectors if vector["given"]]
    return [bare | {name: value for name, value in more.items() if name in bare} for more in richer]


@fuzz(400)
@given(damaged(FILES) | texts | st.binary(max_size=40) | st.text(max_size=40))
def test_what_reads_as_a_position_reads_back_and_can_be_judged(text):
    try:
        position = calcula.Position.parse(text)
    except calcula.CalculaError as error:
        assert error.render("fr")
        return
    assert calcula.Position.parse(str(position)) == position == calcula.Position.from_dict(position.to_dict())
    if position.rack is not None:
        searched = answer({"op": "best", "position": position, "seconds": 0.05})
        assert ("error" not in searched) == calcula.verify(position).valid


@fuzz(300)
@given(
    texts
    | damaged([b"swap C3; C5 across 9x2=1?8; draw 1", b"pass 07+", b"A G cap=9"]).map(
        lambda data: data.decode("latin-1")
    )
)
def test_the_readers_of_moves_and_rules(text):
    with contextlib.suppress(calcula.CalculaError):
        rules = calcula.Rules.parse(text)
        assert calcula.Rules.from_dict(rules.to_dict()) == rules
    checked, played = (answer({"op": op, "position": POSITION, "move": text}) for op in ("check", "play"))
    assert checked.get("legal", False) == ("error" not in played)


@fuzz(150)
@given(content=damaged([json.dumps(calcula.Game.deal(seed=3).act("pass").act("pass").to_dict()).encode()]))
def test_the_reader_of_saved_games(content, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.write_bytes(content)
    try:
        game = calcula.Game.load(path)
    except calcula.CalculaError as error:
        assert error.render("fr")
    else:
        assert calcula.Game.from_dict(game.to_dict()) == game


@fuzz(400)
@given(
    damaged([json.dumps({"id": 1, "op": op, **query}).encode() for op, query in EXAMPLES.items()])
    | st.binary()
)
def test_any_line_gives_a_query_or_names_a_field_and_can_be_echoed(line):
    query, error = wire.decode(line)
    assert query == json.loads(line.decode("utf-8-sig")) if error is None else error.field
    json.dumps(query, allow_nan=False)


@pytest.mark.parametrize("op", OPERATIONS)
def test_any_query_gets_a_reply_that_fits_its_model(op):
    @fuzz(100)
    @given(mutated(full_queries(op)))
    def check(query):
        if OPERATIONS[op].searches and (
            query.get("seconds") is None or type(query["seconds"]) in (int, float)
        ):
            query["seconds"] = min(query.get("seconds") or 0.02, 0.02)
        reply = json.loads(json.dumps(answer(query | {"op": op}), allow_nan=False))
        check_reply(op, reply)

    check()


def test_schemathesis_finds_no_fault_against_the_openapi_document(tmp_path):
    # Whether a well-formed query keeps the rules of the game is no matter for a schema.
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    env = os.environ | {"SCHEMATHESIS_HOOKS": "real_positions", "PYTHONPATH": str(ROOT / "tests/support")}
    with serving("--max-seconds", "0.2") as server:
        command = [sys.executable, "-m", "schemathesis.cli", "run", server.url + "openapi.json"]
        command += ["--checks", checks, "--phases", "examples,fuzzing" + ",coverage" * (SCALE > 1)]
        command += [
            "--seed",
            "1",
            "--max-examples",
            str(15 * SCALE),
            "--suppress-health-check",
            "all",
            "--no-color",
        ]
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=200 * SCALE
        )
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Tested: {len(OPERATIONS) + 1}" in done.stdout  # GET /v1/info is one more.
