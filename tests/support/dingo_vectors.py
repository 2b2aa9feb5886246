"""The card games' known answers, and what it takes to agree with one."""

import pytest
from samples import vectors


def case(number, vector):
    whole_equilibrium = vector["question"] == "equilibrium" and "target" not in vector["options"]
    slow = whole_equilibrium or (vector["game"] in ("cuckoo", "countdown") and vector["question"] == "census")
    name = f"{number}-{vector['game']}-{vector['question']}"
    return pytest.param(vector, id=name, marks=[pytest.mark.slow] * slow)


CASES = [case(number, vector) for number, vector in enumerate(vectors("dingo"), 1)]


def check_vector(vector, reply):
    """`reply` is that of the `dingo` operation."""
    expected, answer, kind = vector["answer"], reply["answer"], reply["kind"]
    assert list(answer) == list(expected)
    assert reply["complete"]
    if "tolerance" in expected:
        assert kind in ("numeric", "model")
        assert answer["tolerance"] <= expected["tolerance"]
        for key in expected.keys() - {"tolerance"}:
            assert answer[key] == pytest.approx(expected[key], abs=expected["tolerance"], rel=0)
    elif "seat0_share_between" in expected:
        (low, high), (known_low, known_high) = answer["seat0_share_between"], expected["seat0_share_between"]
        assert kind == "numeric"
        assert max(low, known_low) <= min(high, known_high)
        assert high - low <= 1e-4
    elif "samples" in expected:
        assert kind == "estimate"
        margin = answer["half_width_95"] + expected["half_width_95"]
        assert answer["seat0_wins"] == pytest.approx(expected["seat0_wins"], abs=margin)
    else:
        assert kind == ("model" if vector["question"] in ("race", "odds") else "exact")
        assert answer == expected
