"""The card games' manual says what the table of questions says."""

import pytest
from dingo_reference import tables
from paths import DOCS
from report import Report

from calcula.solver import dingo

REFERENCE = (DOCS / "dingo-questions.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", tables())
def test_the_generated_tables_are_up_to_date(name):
    advice = "run: pytest bench/test_dingo_results.py -k reference --write-docs"
    assert f"<!-- {name} -->\n{Report(tables()).markdown(name)}\n<!-- end -->" in REFERENCE, advice


def test_every_public_name_is_in_the_manual():
    manual = (DOCS / "dingo.md").read_text(encoding="utf-8")
    members = [name for kind in (dingo.Answer, dingo.Match) for name in dir(kind) if name[0] != "_"]
    assert [name for name in [*dingo.__all__, *members] if f"`{name}" not in manual] == []
