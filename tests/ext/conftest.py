import pytest
from baseline import Baseline


@pytest.fixture(scope="session")
def baseline(tmp_path_factory):
    return Baseline.build(tmp_path_factory.mktemp("baseline"))
