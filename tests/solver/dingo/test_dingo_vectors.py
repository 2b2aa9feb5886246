"""Every known answer in tests/vectors/dingo.jsonl is computed again, in the same form."""

import json

import pytest
from paths import ROOT

from calcula.solver.dingo import ask

VECTORS = [json.loads(line) for line in (ROOT / "tests/vectors/dingo.jsonl").open()]


def case(number, vector):
    whole_equilibrium = vector["question"] == "equilibrium" and "target" not in vector["options"]
    slow = whole_equilibrium or (vector["game"] in ("cuckoo", "countdown") and vector["question"] == "census")
    name = f"{number}-{vector['game']}-{vector['question']}"
    return pytest.param(vector, id=name, marks=[pytest.mark.slow] * slow)


@pytest.mark.parametrize("vector", [case(number, vector) for number, vector in enumerate(VECTORS, 1)])
def test_vector(vector):
    expected = vector["answer"]
    result = ask(vector["game"], vector["question"], vector["options"], vector["given"])
    answer = result.answer
    assert list(answer) == list(expected)
    assert result.complete
    if "tolerance" in expected:
        assert result.kind in ("numeric", "model")
        assert answer["tolerance"] <= expected["tolerance"]
        for key in expected.keys() - {"tolerance"}:
            assert answer[key] == pytest.approx(expected[key], abs=expected["tolerance"], rel=0)
    elif "seat0_share_between" in expected:
        (low, high), (known_low, known_high) = answer["seat0_share_between"], expected["seat0_share_between"]
        assert result.kind == "numeric"
        assert max(low, known_low) <= min(high, known_high)
        assert high - low <= 1e-4
    elif "samples" in expected:
        assert result.kind == "estimate"
        margin = answer["half_width_95"] + expected["half_width_95"]
        assert answer["seat0_wins"] == pytest.approx(expected["seat0_wins"], abs=margin)
    else:
        assert result.kind == ("model" if vector["question"] in ("race", "odds") else "exact")
        assert answer == expected
