import compileall
import os
from pathlib import Path

import pytest
from baseline import Baseline
from paths import ROOT
from report import Report
from workloads import in_new_process

REPORT = Report()


def pytest_addoption(parser):
    parser.addoption("--write-docs", action="store_true", help="put the results in docs/performance.md")


@pytest.fixture(scope="session", autouse=True)
def bytecode():
    """Under PYTHONDONTWRITEBYTECODE, every process would otherwise be timed compiling the edited files."""
    for folder in ("app", "board", "ext", "solver"):
        compileall.compile_dir(ROOT / folder, quiet=1)


@pytest.fixture(scope="session")
def baseline(tmp_path_factory):
    return Baseline.build(tmp_path_factory.mktemp("baseline"))


@pytest.fixture(scope="session")
def release():
    """The folder that holds release 2052fd4, built."""
    site = (ROOT / os.environ.get("CALCULA_RELEASE", "build/release/site")).resolve()
    where = "import calcula; print(calcula.__file__)"
    theirs, ours = (Path(in_new_process(where, side)[0]) for side in (site, None))
    # Otherwise the working tree would be compared with itself, and could not lose.
    assert theirs.is_relative_to(site), f"{site} holds no calcula: `make bench` builds the release"
    assert ours != theirs
    return site


@pytest.fixture(scope="session")
def report():
    return REPORT


def pytest_terminal_summary(terminalreporter, config):
    for name in REPORT.tables:
        terminalreporter.section(name)
        terminalreporter.write_line(REPORT.markdown(name))
    if config.getoption("--write-docs"):
        REPORT.write_docs()
