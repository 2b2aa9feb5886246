"""`calcula dingo`, as a parent or a script uses it."""

import json
import shlex
import subprocess
import sys

import pytest
from paths import ROOT

from calcula.cli import run
from calcula.cli.dingo.screens import example
from calcula.solver.dingo import GAMES, ask, french
from calcula.solver.dingo.catalogue import TABLE

REFERENCE = (ROOT / "docs/dingo-questions.md").read_text(encoding="utf-8")


@pytest.fixture
def dingo(capsys):
    def command(arguments, status=0):
        assert run(["dingo", *shlex.split(arguments)]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return command


def test_the_list_of_games(dingo):
    assert [line.split()[0] for line in dingo("").splitlines()[1:13]] == list(GAMES)
    assert dingo("--help") == dingo("")
    assert [game["name"] for game in json.loads(dingo("--json"))["games"]] == list(GAMES)
    assert "Les douze jeux" in dingo("--lang fr")


def test_the_list_fits_a_narrow_terminal(dingo, monkeypatch):
    wide = dingo("")
    monkeypatch.setenv("COLUMNS", "72")
    narrow = dingo("")
    assert narrow.split() == wide.split()
    assert max(map(len, narrow.splitlines())) <= 72 < max(map(len, wide.splitlines()))


@pytest.mark.parametrize("game", TABLE.values(), ids=GAMES)
def test_a_games_page_and_each_of_its_examples(dingo, game):
    page = dingo(game.name)
    assert game.rules in " ".join(page.split())
    assert example(game, game.questions[0], "en") in page
    for question in game.questions:
        assert f"  {question.name} " in page
        reply = json.loads(dingo(f"{game.name} {question.name} {question.example} --json"))
        assert reply["kind"] in question.kinds
        assert reply["complete"]
        assert [key for key in reply["answer"] if f"`{key}`" not in REFERENCE] == []
        assert reply["text"].splitlines()[-1].startswith(f"[{reply['kind']}")


def test_flags_give_what_python_gives(dingo):
    expected = ask("mistigri-sub", "lose_probability", {"zizanie": True}, {"hands": [[1, "Z"], [9, "M"], []]})
    for hands in ("--hands 1,Z/9,M/", "--hands 1,zizanie --hands '9 m' --hands ''"):
        assert (
            json.loads(dingo(f"--json mistigri-sub lose-probability --zizanie {hands}")) == expected.to_dict()
        )
        assert dingo(f"mistigri-sub lose_probability {hands} --zizanie") == f"{expected}\n"


def test_french(dingo):
    assert dingo("rami conseil --hand 2,5,9,18 --top 4 --lang=fr").startswith("Prenez 4, jetez 2 : Rami")
    assert "31,03 % (9/29)" in dingo('--lang fr "Bataille d\'additions" hint --table 4,7,12,29 --fractions')
    assert "Votre carte" in dingo("blackjack hint --help --lang fr")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("remmy", "did you mean 'rummy'?"),
        ("rummy --hand 1,2", "as in calcula dingo rummy hint"),
        ("rummy hint", "needs hand (--hand)"),
        ("rummy hint --hnad 1", "there is no --hnad"),
        ("rummy hint --hand 2 5 9 18", "quote a value that has spaces"),
        ("rummy hint --hand 2,5,9,18 --turns two", "whole number"),
        ("rummy hint --hand '[bold]'", "'[bold]' is not a card"),
        ("rummy census --seconds 0", "seconds must be"),
        ("battle-add census", "8.7e36 deals"),
    ],
)
def test_mistakes(dingo, arguments, words):
    assert words in dingo(arguments, 2)


def test_a_hint_loads_no_heavy_library():
    script = (
        "import sys; from calcula.cli import run; run('dingo rummy hint --hand 2,5,9,18'.split());"
        "sys.exit(' '.join({'sympy', 'networkx', 'numpy', 'rich'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")


def test_flags_and_values_are_read_in_either_language(dingo):
    english = dingo("countdown hint --variant easy --hand 1,2,6,7,11 --played 9,3 --json")
    for flags in ("--variante facile --jouées 9,3", "--variant=Facile --jouees=9,3"):
        assert dingo(f"countdown conseil --main 1,2,6,7,11 {flags} --json") == english
    french = ask("countdown", "conseil", {"variante": "facile"}, {"main": "1,2,6,7,11", "jouées": [9, 3]})
    assert french.to_dict() == json.loads(english)
    assert "main : 99" in dingo("countdown conseil --hand 99 --lang fr", 2)
    assert "--carte-max" in dingo("rami conseil --help --lang fr")


def test_every_field_and_value_has_its_french():
    for game in TABLE.values():
        for question in game.questions:
            declared = (*game.options, *question.givens)
            assert len({french.NAMES[field.name] for field in declared}) == len(declared)
            assert {choice for field in declared for choice in field.choices} <= {*french.VALUES, "gain"}


@pytest.mark.parametrize("game", TABLE.values(), ids=GAMES)
def test_the_french_example_runs(dingo, game):
    assert dingo(example(game, game.questions[0], "fr").removeprefix("calcula dingo"))


def test_a_player_may_be_named_by_their_number(dingo):
    command = "blackjack odds --hidden 7 --up 5/3 --json"
    assert dingo(f"{command} --me 2") == dingo(f"{command} --seat 1") != dingo(command)
    assert "not both" in dingo(f"{command} --me 2 --seat 1", 2)
    assert "--me" in dingo(f"{command} --me 0", 2)
