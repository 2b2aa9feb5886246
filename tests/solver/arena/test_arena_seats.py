"""The arena's seats, budgets, clocks and kept games."""

import json
import statistics
from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

import calcula
from calcula.board.game.bag import derived_seed
from calcula.solver.arena import Length
from calcula.solver.arena.contest import seatings
from calcula.solver.arena.terms import Terms
from calcula.solver.bots import equity, registry
from calcula.solver.bots.turn import Budget

SHORT = {"digit_copies": 2, "joker_tiles": 2}


class Passer:
    def choose(self, view, seed):
        return "pass"


@pytest.fixture
def kept(tmp_path):
    calcula.arena("medium", ["easy", "greedy"], 6, rules=SHORT, out=tmp_path / "out", keep=True)
    return tmp_path / "out"


@pytest.mark.parametrize("bots", range(1, 7))
def test_every_bot_takes_every_seat_and_follows_every_other_as_often(bots):
    deals = [seatings(bots, number) for number in range(120)]
    assert all(sorted(seat) == list(range(bots)) for deal in deals for seat in zip(*deal, strict=True))
    follows = Counter((game[seat - 1], game[seat]) for deal in deals for game in deal for seat in range(bots))
    assert (len(follows), len(set(follows.values()))) == (max(1, bots * (bots - 1)), 1)


def test_three_bots_are_counted_as_their_games_went(kept):
    result = calcula.arena("medium", ["easy", "greedy"], 6, rules=SHORT, out=kept, keep=True)
    games = [(game.bots, game.replay()) for game in calcula.arena_games(kept)]
    totals = [[game.scores[bots.index(bot)] for bots, game in games] for bot in result.bots]
    assert result.mean_scores == tuple([sum(each) / 6 for each in totals])
    assert result.mean_margin == sum(ours - max(others) for ours, *others in zip(*totals, strict=True)) / 6
    winners = [bots[game.winners[0]] for bots, game in games]
    assert result.win_rates == tuple([winners.count(bot) / 6 for bot in result.bots])
    assert len({bots for bots, _ in games}) == 6


def test_six_bots_that_tie_share_the_win():
    result = calcula.arena(Passer, [Passer] * 5, 6)
    assert (result.draws, result.win_rates) == (6, (1 / 6,) * 6)


def test_the_default_number_of_games_suits_three_bots():
    assert Length.read(3, 200, False, None).games == 201


def test_alone_a_bot_is_measured_by_its_totals(run):
    command = "arena", "greedy", "-n", 7, "-j", 1, "--out", "out", "--keep"
    result = json.loads(run(*command, "--json")[1])
    totals = sorted(game.scores[0] for game in calcula.arena_games("out"))
    mean, half = statistics.mean(totals), 1.959964 * statistics.stdev(totals) / 7**0.5
    assert result["score_interval"] == pytest.approx([mean - half, mean + half])
    assert result["score_quartiles"] == totals[1::2]
    out = run(*command)[1]
    assert (f"Mean total: {mean:.0f} " in out, f"Median: {totals[3]} " in out, "Win" in out) == (1, 1, 0)


@pytest.mark.parametrize(
    ("text", "name", "budget"),
    [
        ("Champion", "sim", Budget(7, 3, threads=4)),
        ("level 3  nodes=2,000", "level-3 nodes=2000", Budget(2000, threads=4)),
        ("sim threads=1 seconds=0,5", "sim seconds=0.5 threads=1", Budget(seconds=0.5)),
        ("simulation secondes=2 fils=3", "sim seconds=2 threads=3", Budget(seconds=2, threads=3)),
        ("x timeout=9 @ env A=1  'my engine' a:b", "x @ env A=1 'my engine' a:b", Budget(7, 3, threads=4)),
        ("my bots/a b=c@d.py:Bot", "my bots/a b=c@d.py:Bot", Budget(7, 3, threads=4)),
    ],
)
def test_a_bots_own_budget_replaces_the_shared_one(text, name, budget):
    terms = Terms.parse(text)
    assert (str(terms), terms.budget(Budget(7, 3, threads=4))) == (name, budget)


def test_each_bot_plays_as_make_bot_does_with_its_budget(tmp_path):
    calcula.arena("sim nodes=30000", "sim", 2, nodes=50, rules=SHORT, out=tmp_path / "out", keep=True)
    bots = {"sim nodes=30000": calcula.make_bot("sim", nodes=30000), "sim": calcula.make_bot("sim", nodes=50)}
    first, second = calcula.arena_games(tmp_path / "out")
    assert first.record != second.record
    for kept in first, second:
        game = calcula.Game.deal(SHORT, seed=kept.record["seed"])
        while not game.over:
            seed = derived_seed(0, 0, len(game.history))
            game = game.act(bots[kept.bots[game.to_move]].choose(game.view(), seed))
        assert game == kept.replay()


def test_time_is_counted_for_the_bot_that_took_it(monkeypatch):
    now = [0]

    class Slow:
        def choose(self, view, seed):
            now[0] += (32 if view.passes == 4 else 2) * 10**6
            return "pass"

    monkeypatch.setattr("calcula.solver.arena.contest.perf_counter_ns", lambda: now[0])
    result = calcula.arena(Passer, Slow, 2)  # Each passes 30 times in a game.
    assert (result.ms_per_move, result.longest_ms) == ((0, 2.5), (0, 32))


def test_the_stated_chances_are_kept_by_turn(tmp_path, monkeypatch):
    turns, real = count(), equity.advise

    def advise(*arguments, **options):
        advice = real(*arguments, **options)
        return replace(advice, choices=(replace(advice.choices[0], win=next(turns) / 100),))

    load = registry.load_function
    monkeypatch.setattr(registry, "load_function", lambda name: advise if "equity" in name else load(name))
    calcula.arena("easy", "equity", 2, rules=SHORT, out=tmp_path / "out", keep=True)
    first, second = calcula.arena_games(tmp_path / "out")
    assert {*first.chances[::2], *second.chances[1::2]} == {None}
    assert [*first.chances[1::2], *second.chances[::2]] == [turn / 100 for turn in range(next(turns))]
    assert (first.shares, second.shares) == ((0, 1), (1, 0))


def test_games_are_read_as_they_come_and_a_cut_off_line_is_left_out(kept):
    content = kept.read_bytes()
    kept.write_bytes(content[:-20])
    assert [game.deal for game in calcula.arena_games(kept)] == [0] * 3
    kept.write_bytes(content[:-20] + b"\n")
    games = calcula.arena_games(kept)
    assert [next(games).deal for _ in range(3)] == [0] * 3
    with pytest.raises(calcula.FileError, match="line 3 is damaged"):
        next(games)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (', "keep": true', "", "did not keep the games"),
        ('"arena"', '"x"', "something other than"),
        ('["medium", "easy", "greedy"]', "[]", "players must be"),
        ("[0, 1, 2]", "[0, 1, 1]", "bots must be like"),
        ('"chances": [null', '"chances": [2', "chances must be"),
        ('"game": {', '"gam": {', "did you mean 'game'"),
    ],
)
def test_a_file_without_sound_games_is_refused(kept, old, new, said):
    kept.write_text(kept.read_text().replace(old, new))
    with pytest.raises(calcula.FileError, match=said):
        list(calcula.arena_games(kept))
