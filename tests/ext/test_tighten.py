"""`make tighten` is too slow to run often, so its list and its verdicts are checked here."""

import pytest
from paths import ROOT
from tighten import TIGHTENINGS, TrialError, fails_an_assertion


@pytest.mark.parametrize("name", TIGHTENINGS)
def test_each_rule_occurs_exactly_once(name):
    source = (ROOT / "ext" / name).read_text()
    for loose, tight in TIGHTENINGS[name]:
        assert source.count(loose) == 1, loose
        assert tight != loose


@pytest.fixture
def outcome_of(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(statement):
        tests = tmp_path / "test_trial.py"
        tests.write_text(f"import os\n\ndef test_trial():\n    {statement}\n")
        return fails_an_assertion(tests, tmp_path)

    return run


@pytest.mark.parametrize(("statement", "caught"), [("assert 1 == 1", False), ("assert 1 == 2", True)])
def test_a_failed_assertion_is_a_catch(outcome_of, statement, caught):
    assert outcome_of(statement) == caught


@pytest.mark.parametrize("statement", ["os.kill(os.getpid(), 9)", "raise MemoryError", "not Python at all"])
def test_any_other_failure_is_a_fault(outcome_of, statement):
    with pytest.raises(TrialError):
        outcome_of(statement)
