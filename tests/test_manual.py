"""The examples of the README and the manual are true."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from paths import ROOT

import calcula
from calcula.board.referee import is_line
from calcula.board.rules import OPTIONS

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}


def blocks(kind, page):
    return re.findall(rf"^```{kind}\n(.*?)^```$", TEXTS[page], re.MULTILINE | re.DOTALL)


SHELL_EXAMPLES = [
    example.partition("\n")[::2]
    for page in PAGES
    for block in blocks("console", page)
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
    if example.startswith(("calcula ", "cat "))
]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks("pycon", page)])
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon", page)), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert attempted and not failed


@pytest.mark.parametrize(("command", "shown"), SHELL_EXAMPLES, ids=[command for command, _ in SHELL_EXAMPLES])
def test_shell_examples(command, shown):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "LANGUAGE": "en", "FORCE_COLOR": "", "PYTHONUTF8": "1"}
    done = subprocess.run(
        command, shell=True, cwd=ROOT, env=env, capture_output=True, encoding="utf-8", timeout=60
    )
    assert [line.rstrip() for line in done.stdout.splitlines()] == shown.splitlines()


def test_the_table_of_rulings_on_lines():
    rules = calcula.Rules(algebraic=True, parentheses=True)
    table = (
        TEXTS["rules.md"].partition("| ruling | lines | not lines |\n|---|---|---|\n")[2].partition("\n\n")[0]
    )
    assert table
    for row in table.splitlines():
        lines, others = (re.findall("`(.*?)`", cell) for cell in row.split("|")[2:4])
        assert [text for text in lines + others if is_line(text, rules)] == lines


def test_every_public_name_and_option_is_in_the_manual():
    assert [name for name in calcula.__all__ if not re.search(rf"`{name}\b", TEXTS["python.md"])] == []
    assert [name for name in OPTIONS if f"| `{name}` |" not in TEXTS["rules.md"]] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", TEXTS[page])
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_the_solitaire_example_ends_on_a_valid_board():
    output = subprocess.check_output([sys.executable, ROOT / "examples/solitaire.py"], text=True, timeout=60)
    lines = output.splitlines()
    position = calcula.Position.parse("\n".join(lines[6:]))
    assert calcula.verify(position).valid
    assert position.scores == (sum(int(line.split()[-1]) for line in lines[:6]),)
