"""The examples of the README and the manual are true."""

import doctest
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest
from manual import with_blocks
from paths import ROOT

import calcula
from calcula.board.referee import is_line
from calcula.board.rules import OPTIONS

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}


# A block of code, and the comment that may stand just above it to say why its examples cannot run here.
BLOCK = re.compile(
    r"^(?:<!-- not run: (?P<excuse>\w[^\n]*) -->\n)?```(?P<kind>\w*)\n(?P<body>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
PROMPTS = {"console": "$ ", "pycon": ">>> "}


class ShellExample(NamedTuple):
    command: str
    output: list[str]
    status: int


def blocks(kind, text):
    return [block["body"] for block in BLOCK.finditer(text) if block["kind"] == kind and not block["excuse"]]


def shell_examples(text):
    """A command must succeed, unless the page follows it with `$ echo $?` and another status."""
    examples = []
    for block in blocks("console", text):
        for entry in re.split(r"^\$ (?!echo \$\?$)", block, flags=re.MULTILINE)[1:]:
            shown, _, status = entry.partition("$ echo $?\n")
            command, *output = shown.splitlines()
            examples.append(ShellExample(command, output, int(status or 0)))
    return examples


def check_shell_example(example):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "LANGUAGE": "en", "FORCE_COLOR": "", "PYTHONUTF8": "1"}
    shell = ["bash", "-o", "pipefail", "-c", example.command]
    done = subprocess.run(shell, cwd=ROOT, env=env, capture_output=True, encoding="utf-8", timeout=60)
    assert [line.rstrip() for line in done.stdout.splitlines()] == example.output, done.stderr
    assert done.returncode == example.status, f"wrong exit status\n{done.stderr}"
    assert not (example.status and " | " in example.command), "a reader's shell has no pipefail"


def skipped_examples(text):
    """The lines that start with a prompt, but that no test runs and no comment excuses."""

    def untested_part(block):
        tested = block["kind"] in PROMPTS and block["body"].startswith(PROMPTS[block["kind"]])
        return "" if tested or block["excuse"] else block["body"]

    lines = BLOCK.sub(untested_part, text).splitlines()
    return [line for line in lines if line.lstrip().startswith(tuple(PROMPTS.values()))]


def anchors(text):
    """The anchors that GitHub gives to a page's headings. It numbers those that repeat."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{repeat}" if repeat else name for name in counts for repeat in range(counts[name])}


def broken_links(page):
    def leads_somewhere(link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        return target.exists() and (not anchor or anchor in anchors(target.read_text(encoding="utf-8")))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    return [link for link in links if not leads_somewhere(link)]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks("pycon", TEXTS[page])])
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon", TEXTS[page])), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert attempted and not failed


@pytest.mark.parametrize(
    "example",
    [example for text in TEXTS.values() for example in shell_examples(text)],
    ids=lambda example: example.command,
)
def test_shell_examples(example):
    check_shell_example(example)


@pytest.mark.parametrize("page", PAGES)
def test_no_example_is_skipped_without_a_reason(page):
    advice = "start a console or pycon block with it, or put <!-- not run: REASON --> above its block"
    assert skipped_examples(TEXTS[page]) == [], advice


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    assert broken_links(PAGES[page]) == []


@pytest.mark.parametrize(
    ("session", "complaint"),
    [
        ("$ echo 1\n2\n", "'1'"),
        ("$ false\n", "wrong exit status"),
        ("$ false | cat\n", "wrong exit status"),
        ("$ true\n$ echo $?\n1\n", "wrong exit status"),
        ("$ false | cat\n$ echo $?\n1\n", "no pipefail"),
    ],
)
def test_a_wrong_shell_example_is_caught(session, complaint):
    [example] = shell_examples(f"```console\n{session}```\n")
    with pytest.raises(AssertionError, match=complaint):
        check_shell_example(example)


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("```sh\n$ ls\n```\n", ["$ ls"]),
        ("```python\n>>> 1\n```\n", [">>> 1"]),
        ("- A list\n  ```console\n  $ ls\n  ```\n", ["  $ ls"]),
        ("<!-- not run: -->\n```sh\n$ ls\n```\n", ["$ ls"]),
        ("<!-- not run: it waits for a player -->\n```sh\n$ calcula play\n```\n", []),
    ],
)
def test_a_skipped_example_is_caught(text, skipped):
    assert skipped_examples(text) == skipped


def test_a_broken_link_is_caught(tmp_path):
    right = ["#a-page", "#a-page-1", "other.md", "other.md#whats-best_moves"]
    wrong = ["#a-page-2", "#comment", "other.md#a-page", "lost.md"]
    links = " ".join(f"[link]({link})" for link in right + wrong)
    (tmp_path / "other.md").write_text("## What's `best_moves`?\n")
    (tmp_path / "page.md").write_text(f"# A page\n## A page\n```sh\n# comment\n```\n{links}\n")
    assert broken_links(tmp_path / "page.md") == wrong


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


def test_the_solitaire_example_ends_on_a_valid_board():
    output = subprocess.check_output([sys.executable, ROOT / "examples/solitaire.py"], text=True, timeout=60)
    lines = output.splitlines()
    position = calcula.Position.parse("\n".join(lines[6:]))
    assert calcula.verify(position).valid
    assert position.scores == (sum(int(line.split()[-1]) for line in lines[:6]),)


def test_filling_an_empty_block_leaves_the_rest_of_the_page():
    page = "<!-- first -->\n{}<!-- end -->\nProse.\n<!-- second -->\n<!-- end -->\n"
    assert with_blocks(page.format(""), {"first": "table"}) == page.format("table\n")
