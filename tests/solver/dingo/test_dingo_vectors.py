"""Every known answer in tests/vectors/dingo.jsonl is computed again, in the same form."""

import pytest
from dingo_vectors import CASES, check_vector

from calcula.solver.dingo import ask


@pytest.mark.parametrize("vector", CASES)
def test_vector(vector):
    result = ask(vector["game"], vector["question"], vector["options"], vector["given"])
    check_vector(vector, result.to_dict())
