"""What a bot plays for, and on how many threads: in Python, on the command line and in the protocol."""

import json
import pickle

import pytest
from paths import ROOT

import calcula
from calcula.operations import answer
from calcula.solver.bots import registry
from calcula.solver.bots.advice import Advice, Choice

MIDGAME = ROOT / "examples/midgame.txt"
WITH_TOTALS = calcula.Position.read(MIDGAME).replace(scores=[120, 85], opponents=[5])
WITHOUT = WITH_TOTALS.replace(scores=[])
ALONE = WITH_TOTALS.replace(scores=[120], opponents=[])


@pytest.fixture
def asked(monkeypatch):
    """The objective and the threads of each decision that is put to a bot."""
    seen = []

    def adviser(decision, n, included, seed):
        seen.append((decision.objective, decision.budget.threads))
        return Advice("equity", (Choice(calcula.Pass(), 0, 0),), (), True)

    monkeypatch.setattr(registry, "load_function", lambda name: adviser)
    return seen


@pytest.mark.parametrize(
    ("position", "given", "meant"),
    [
        (WITH_TOTALS, {}, ("win", 1)),
        (WITH_TOTALS, {"objective": "margin", "threads": 2}, ("margin", 2)),
        (WITH_TOTALS, {"objective": "Victoire"}, ("win", 1)),
        (WITHOUT, {}, ("margin", 1)),
        (ALONE, {}, ("margin", 1)),
    ],
)
def test_every_way_of_asking_reaches_the_bot(run, asked, position, given, meant):
    calcula.advise(position, **given)
    pickle.loads(pickle.dumps(calcula.make_bot("sim", **given))).choose(position, 0)
    for op in ("advise", "bot"):
        answer({"op": op, "position": position.to_dict(), **given})
    flags = [word for name, value in given.items() for word in (f"--{name}", value)]
    run("best", "-", "--bot", "sim", "--json", *flags, typed=str(position))
    assert asked == [meant] * 5


@pytest.mark.parametrize("position", [WITHOUT, ALONE])
@pytest.mark.parametrize("bot", ["greedy", "sim"])
def test_playing_to_win_needs_the_totals(run, position, bot):
    for op in ("advise", "bot"):
        error = answer({"op": op, "position": position.to_dict(), "bot": bot, "objective": "win"})["error"]
        assert (error["field"], "needs the totals" in error["message"]) == ("objective", True)
    status, _, err = run("best", "-", "--bot", bot, "--objective", "win", typed=str(position))
    assert (status, "needs the totals" in err) == (2, True)


@pytest.mark.parametrize("wrong", [{"objective": "points"}, {"objective": 1}, {"threads": 0}])
def test_a_wrong_argument_is_refused_before_any_play(wrong):
    for call in (lambda: calcula.make_bot("sim", **wrong), lambda: calcula.advise(WITH_TOTALS, **wrong)):
        with pytest.raises(calcula.QueryError) as refusal:
            call()
        assert [refusal.value.field] == list(wrong)


def test_json_has_the_chances():
    choice = Choice(calcula.Pass(), 0, 0, win=0.5, win_interval=(0.4, 0.6), close=True)
    sent = json.loads(json.dumps(Advice("simulation", (choice,), (), True, objective="win").to_dict()))
    [first] = sent["choices"]
    assert (first["win"], first["win_interval"], first["close"]) == (0.5, [0.4, 0.6], True)
    assert sent["objective"] == "win"
