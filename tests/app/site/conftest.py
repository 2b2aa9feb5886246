from contextlib import closing

import pytest
from site_clients import SiteEngine


@pytest.fixture(scope="session")
def site_engine(node):
    with closing(SiteEngine(node)) as engine:
        yield engine
