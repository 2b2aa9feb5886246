"""What `best --bot` says of chances. The advice is scripted, so that each case is met."""

import re

import pytest

import calcula
from calcula import Advice, Choice, Move, Pass
from calcula.cli.advice_screen import with_spares
from calcula.cli.chances import estimate

POSITION = "rack: 12369\nscores: 120 85\n"
FIRST, SECOND, THIRD, OWN = map(
    Move.parse, ["A1 across 3+6=9", "A1 across 2x3=6", "A1 across 1+2=3", "A1 across 9:3=1+2"]
)
REPLY = Move._from_kernel(0, 1, "3x9=27", 27, 62, 0, (), None, "")


def choice(action, win, value=0, noise=0.02, close=False):
    interval = noise if isinstance(noise, tuple | None) else (win - noise, min(1, win + noise))
    return Choice(action, 9, value, (value - 5, value + 5), 64, REPLY, win, interval, close)


@pytest.fixture
def shown(run, monkeypatch):
    def show(choices, included=(), *flags, kind="simulation", objective="win", complete=True):
        found = Advice(kind, tuple(choices), tuple(included), complete, objective=objective)
        monkeypatch.setattr(calcula, "advise", lambda *_, **__: found)
        status, out, err = run("best", "-", "--bot", "sim", *flags, typed=POSITION)
        assert status == 0, err
        return out

    return show


def rows(out):
    return [line for line in out.splitlines() if re.match(r" +\d+\.  ", line)]


THREE = choice(FIRST, 0.7, 10), choice(SECOND, 0.69, 50, close=True), choice(THIRD, 0.4, 90)


def test_the_chance_its_interval_and_what_is_too_close(shown):
    out = shown(THREE)
    assert "Chance of winning: 70.0% (68.0% to 72.0%)." in out and f"It fears {REPLY}" in out
    assert rows(out)[1].split()[1:6] == ["69.0%", "67.0%", "to", "71.0%", "+50"]
    assert out.count("too close to call") == 1 and f"{SECOND}\n      too close to call" in out


def test_playing_for_the_margin_puts_the_margin_first(shown):
    out = shown(THREE[::-1], objective="margin")
    assert rows(out)[0].split()[1:6] == ["+90", "+85", "to", "+95", "40.0%"]


@pytest.mark.parametrize(
    ("own", "rank", "verdict"),
    [
        (choice(OWN, 0.3), 4, "a serious mistake, 30.0% instead of 70.0%"),
        (choice(OWN, 0.64), 3, "a mistake, 64.0% instead of 70.0%"),
        (choice(OWN, 0.5, close=True), 3, "not ruled out, though more --nodes may settle it"),
        (choice(OWN, 0.67, close=True), 3, "too close to call, though more --nodes may settle it"),
        (choice(OWN, 0.7, -20), 2, "it gives up 30 points"),
        (choice(OWN, 0.71), 1, "it looks at least as good as the bot's choice"),
        (choice(Pass(), 0.1), 4, "a serious mistake, 10.0% instead of 70.0%"),
        (THREE[0], 1, "it is the bot's own choice"),
        (THREE[2], 3, "a serious mistake, 40.0% instead of 70.0%"),
    ],
)
def test_your_own_move_takes_its_rank_even_beyond_the_rows_asked_for(shown, own, rank, verdict):
    out = shown(THREE, [own], "-n", 1)
    [row] = [row for row in rows(out) if row.endswith(f"  {own.action}")]
    assert row.startswith(f" {rank}.") and f"{row}\n      your move" in out
    assert f"Your move {own.action}: {verdict}." in out
    assert len(rows(out)) == 1 + (own.action != FIRST)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_rows_paste_back(shown, lang):
    out = shown([choice(FIRST, 1.0), *THREE[1:]], [choice(OWN, 0.0, noise=(0, 0.01))], "--lang", lang)
    assert list(map(Move.parse, rows(out))) == [FIRST, SECOND, THIRD, OWN]
    assert not re.search(r"\b(100|0)[.,]0 ?%", out)


@pytest.mark.parametrize(
    ("chance", "text"), [(1, ">99.9%"), (0.9996, ">99.9%"), (0.9994, "99.9%"), (0.0006, "0.1%"), (0, "<0.1%")]
)
def test_an_estimate_is_never_certain(chance, text):
    assert estimate(chance) == text


def test_an_endgame_says_what_is_proved(shown):
    choices = choice(FIRST, 1.0, noise=None), choice(SECOND, 1.0, -1, (0, 1)), choice(THIRD, 0.5, noise=None)
    out = shown(choices, [choices[2]], kind="endgame", complete=False)
    assert [row.split()[1] for row in rows(out)] == ["win", "win?", "draw"]
    assert "It is proved to win." in out and "a serious mistake, draw instead of win" in out
    assert "Who wins is not proved." in shown(choices[1:], kind="endgame", complete=False)


def test_a_real_bot_ranks_each_move_given_and_refuses_a_wrong_one(run):
    out = run("best", "-", "--bot", "greedy", "-n", 1, "--move", THIRD, "--move", "pass", typed=POSITION)[1]
    top = calcula.best_moves(calcula.Position.parse(POSITION), 1)[0].score
    assert f"Your move {THIRD}: it gives up {top - 3} points." in out and len(rows(out)) == 3
    status, _, err = run("best", "-", "--bot", "sim", "--move", "A1 across 1+2=6", typed=POSITION)
    assert status != 0 and "1+2" in err
    assert "--move needs --bot" in run("best", "-", "--move", "pass", typed=POSITION)[2]


def test_spare_rows_are_asked_for_only_where_they_leave_the_search_as_it_is():
    position = calcula.Position.parse(POSITION)
    spared = calcula.advise(position, n=with_spares(position, "sim", 3, False), nodes=300_000).choices
    assert len(spared) > 3 and spared[:3] == calcula.advise(position, n=3, nodes=300_000).choices
    open_bag = position.replace(rules={"open_bag": True})
    last_tiles = position.replace(rules={"digit_copies": 1, "joker_tiles": 0})
    assert [with_spares(each, "sim", 3, False) for each in (open_bag, last_tiles)] == [3, 3]


def test_a_pass_that_ends_the_game_is_no_estimate(run, tmp_path):
    (path := tmp_path / "ahead.txt").write_text("rack: 12799\nscores: 100 0\npasses: 5\n\n8+13=21\n")
    _, out, _ = run("best", str(path), "--bot", "sim", "--nodes", "200000", "-n", "1")
    assert "It is proved to win." in out and "99.9" not in out
