"""A saved match replays alike in every release. Never write saved/ again to make these pass."""

import json
import pickle
from pathlib import Path

import pytest
from paths import ROOT

from calcula import CalculaError
from calcula.solver.dingo import GAMES, Match
from calcula.solver.dingo.answer import as_json
from calcula.solver.dingo.saving import MAX_ACTIONS

SAVED = [json.loads(line) for line in (Path(__file__).parent / "saved/version-1.jsonl").open()]
PICKLED = pickle.loads((ROOT / "tests/released/files/more-values.pickle").read_bytes())


@pytest.mark.parametrize("saved", SAVED, ids=GAMES)
def test_a_saved_match_ends_as_it_did(saved):
    match = Match.from_dict(saved["match"])
    assert (list(match.winners), as_json(match.position)) == (saved["winners"], saved["position"])
    assert match.to_dict() == saved["match"]


def test_a_match_that_was_opened_before_does_not_decide_the_next():
    start = Match("rummy", seed=1).to_dict()
    for history in (["draw"], ["take"], [], ["draw"]):
        opened, fresh = Match.from_dict(start | {"history": history}), Match("rummy", seed=1)
        for action in history:
            fresh.play(action)
        assert (opened.position, opened.events(0)) == (fresh.position, fresh.events(0))
        opened.play(opened.actions[0])


@pytest.mark.parametrize("game", GAMES)
def test_a_match_that_the_first_release_pickled_is_played_on_and_saved(game):
    match = PICKLED[f"match {game}"].copy()
    twin = Match.from_dict(json.loads(json.dumps(match.to_dict())))
    for _ in range(8):
        if not match.over:
            action = match.bot_action("easy")
            assert twin.act(action) == match.act(action)
    assert Match.from_dict(twin.to_dict()).position == match.position
    damaged = twin.to_dict()
    damaged["resumed"]["position"]["mover"] = 7
    with pytest.raises(CalculaError, match="damaged"):
        Match.from_dict(damaged)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_opens_as_editors_save_it(tmp_path, encoding):
    path = tmp_path / "match.json"
    path.write_text(json.dumps({"match": SAVED[0]["match"]}, indent=2), encoding, newline="\r\n")
    assert Match.load(path).to_dict() == SAVED[0]["match"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"version": 2, "news": 1}, "newer-version"),
        ({"history": ["draw"] * (MAX_ACTIONS + 1)}, "bad-game"),
        ({"history": ["lay"]}, "bad-game"),
        ({"seed": None}, "bad-game"),
        ({"seats": ["North"]}, "bad-game"),
    ],
)
def test_a_wrong_record_is_refused(change, code):
    with pytest.raises(CalculaError) as refusal:
        Match.from_dict(SAVED[0]["match"] | change)
    assert refusal.value.code == code
