import pytest
from baseline import Baseline
from report import Report

REPORT = Report()


def pytest_addoption(parser):
    parser.addoption("--write-docs", action="store_true", help="put the results in docs/performance.md")


@pytest.fixture(scope="session")
def baseline(tmp_path_factory):
    return Baseline.build(tmp_path_factory.mktemp("baseline"))


@pytest.fixture(scope="session")
def report():
    return REPORT


def pytest_terminal_summary(terminalreporter, config):
    for name in REPORT.tables:
        terminalreporter.section(name)
        terminalreporter.write_line(REPORT.markdown(name))
    if config.getoption("--write-docs"):
        REPORT.write_docs()
