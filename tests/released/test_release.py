"""Programs written against release 2052fd4 keep working, and what users stored with it opens whole.

Each part looks at today's calcula exactly as make_record.py looked at the release.
"""

import base64
import json
import pickle
import shutil

import pytest
import release_python as python
from make_record import PARTS
from release_record import FILES, at_least, at_most, breaches, recorded

import calcula
from calcula import Game, Position
from calcula.operations import answer


@pytest.mark.parametrize("part", PARTS)
def test_the_record_holds(part):
    assert recorded(part)
    assert breaches(recorded(part), PARTS[part]()) == []


def test_every_call_still_fits():
    now = python.signatures()
    found = {
        name: list(python.signature_breaches(then, now[name])) if name in now else ["it is gone"]
        for name, then in recorded("signatures").items()
    }
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_cursors_resume():
    issued = recorded("cursors")
    listings = {name: (position, filters) for name, position, filters, _ in python.cursors()}
    assert {
        name: [cursor, python.resumed(*listings[name], cursor)] for name, (cursor, _) in issued.items()
    } == issued


def test_every_public_class_of_the_release_is_pickled():
    classes = {name.rpartition(".")[2] for name, entry in recorded("names").items() if "has" in entry}
    values = python.unpickled()
    held = [
        *values.values(),
        values["advice"].choices[0],
        values["review"].turns[0],
        *values["verdict"].problems,
    ]
    # The first is a protocol, and the release cannot pickle the second.
    assert classes - {type(value).__name__ for value in held} == {"Bot", "SearchControl"}


@pytest.mark.parametrize("name", [name for name in recorded("pickles") if not name.endswith("played on")])
def test_an_unpickled_value_is_in_working_order(name):
    """A slot that was added since the release would be missing from it."""
    value = python.unpickled()[name]
    again = pickle.loads(pickle.dumps(value))
    assert python.look(again) == python.look(value)
    assert repr(value) and str(value)
    if type(value).__eq__ is not object.__eq__:
        assert again == value and hash(again) == hash(value)
    if hasattr(value, "to_dict"):
        assert json.dumps(value.to_dict())
    if hasattr(value, "render"):
        assert value.render("fr")


def test_unpickled_values_equal_new_ones_and_can_be_played_with():
    values = python.unpickled()
    position, game = values["position"], values["game"]
    assert position == Position.from_dict(position.to_dict())
    assert list(values["moves"]) == list(calcula.best_moves(position, n=len(values["moves"])))
    assert position.play(values["moves"][0]).board != position.board
    assert values["rules"] == calcula.Rules(cap=999)
    saved = Game.load(FILES / "game-standard.json")
    assert game == saved
    assert game.act("pass").racks == saved.act("pass").racks
    assert game.undo(5).view() == saved.undo(5).view()
    assert values["verdict"].problems[0].message.render("fr") == "7x8 fait 56, et non 54"


@pytest.mark.parametrize("name", recorded("saved-games"))
def test_a_saved_game_is_saved_again_without_loss(name, tmp_path):
    Game.load(FILES / name).save(tmp_path / name)
    assert (
        Game.load(tmp_path / name).to_dict()["history"] == json.loads((FILES / name).read_text())["history"]
    )


def test_what_the_page_stored_and_shared_opens_whole():
    """The server's side. test_page_solve.py gives the same file to a browser."""
    page = json.loads((FILES / "page.json").read_text())
    play, solve, text = (json.loads(page["storage"][f"calcula.1.{key}"]) for key in ("play", "solve", "text"))
    linked = base64.urlsafe_b64decode(page["link"].removeprefix("#position=") + "==").decode()
    for written in (linked, text, json.dumps(solve["position"])):
        assert answer({"op": "parse", "text": written})["position"] == solve["position"]
    view = answer({"op": "view", "game": play["game"], "player": play["seat"]})
    assert (view["scores"], view["position"]["rack"]) == ([94, 97], "23344")


def test_an_arena_gives_its_result_from_its_file(tmp_path):
    before = (FILES / "arena.jsonl").read_bytes()
    shutil.copy(FILES / "arena.jsonl", tmp_path)
    with pytest.warns(UserWarning, match="played by calcula 0.1.0"):
        result = calcula.arena("equity", "greedy", 6, seed=1, out=tmp_path / "arena.jsonl")
    assert breaches(recorded("arena"), result.to_dict()) == []
    assert (tmp_path / "arena.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    ("then", "now", "allowed"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}, True),
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}, False),
        ({"a": None}, {}, False),
        ([1], [1, 2], False),
        (1, True, False),
        (0.5, 0.51, False),
        (at_least("ab"), at_least("cba"), True),
        (at_least("ab"), at_least("a"), False),
        (at_most("ab"), at_most("a"), True),
        (at_most("ab"), at_most("abc"), False),
    ],
)
def test_additions_are_allowed_and_changes_are_not(then, now, allowed):
    assert (breaches(then, now) == []) == allowed


@pytest.mark.parametrize(
    ("now", "allowed"),
    [
        (lambda a, n=5, *, seed=0, skill=None: None, True),
        (lambda a=None, n=5, seed=0: None, True),
        (lambda a, n=6, *, seed=0: None, False),
        (lambda a, skill=None, n=5, *, seed=0: None, False),
        (lambda a, *, n=5, seed=0: None, False),
        (lambda b, n=5, *, seed=0: None, False),
        (lambda a, n=5: None, False),
        (lambda a, n=5, *, seed=0, skill: None, False),
    ],
)
def test_a_signature_may_only_gain_optional_arguments(now, allowed):
    faults = list(python.signature_breaches(["a", "n=5", "*", "seed=0"], python.parameters(now)))
    assert (faults == []) == allowed
