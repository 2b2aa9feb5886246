"""The deals of a simulation, and whether what it says of its noise is true."""

import random
from collections import Counter
from itertools import islice
from math import comb
from statistics import fmean

import pytest
from sittings import midgame, unlimited

import calcula
from calcula.ext.bots.situation import CERTAINTY
from calcula.solver.bots import correction, deals, simulation
from calcula.solver.bots.actions import Action
from calcula.solver.bots.equity import Forecast
from calcula.solver.bots.runner import WIN, Runner
from calcula.solver.bots.turn import Budget, Decision

VIEW = midgame(0)


def rigged_race(monkeypatch, seed, chances, playouts):
    """Playouts that share their luck, and in which each action wins with a known chance."""
    rng = random.Random(seed)

    def play_out(situation, actions, deal, rounds, nodes):
        luck = rng.gauss(0, 0.08)
        wins = [chances[action.cell] + luck + rng.gauss(0, 0.03) for action in actions]
        return len(actions), [(round(win * CERTAINTY), 0, None, 0, True) for win in wins]

    monkeypatch.setattr(simulation, "play_out", play_out)
    monkeypatch.setitem(correction.FITTED, "standard", ())
    decision = Decision(VIEW, Budget(nodes=playouts))
    decision.begin(playouts)
    field = [Runner(Action(cell), Forecast(0.5, 0)) for cell in range(len(chances))]
    race = simulation.Simulation(decision, field, [], seed)
    race.run()
    return race, sorted(field, key=race.merit, reverse=True)


def test_among_ten_equal_actions_one_is_seldom_called_worse(monkeypatch):
    false_alarms = 0
    for seed in range(120):
        race, (first, *others) = rigged_race(monkeypatch, seed, [0.5] * 10, 200)
        false_alarms += not all(race.is_close(other, first) for other in others)
    assert false_alarms <= 0.05 * 120


def test_a_better_action_is_found_and_said_to_be_so(monkeypatch):
    for seed in range(30):
        race, (first, *others) = rigged_race(monkeypatch, seed, [0.5, 0.4, 0.6, 0.45], 200)
        assert first.action.cell == 2
        assert not any(race.is_close(other, first) for other in others)


def test_a_weak_action_is_dropped_and_intervals_cover_the_truth(monkeypatch):
    covered = []
    for seed in range(100):
        race, ranked = rigged_race(monkeypatch, seed, [0.5, 0.5, 0.5, 0.2], 200)
        *equal, weak = ranked
        assert weak.deals < 15 < race.favourite.deals
        covered += [abs(race.forecast(runner).win - 0.5) <= race.noise(runner, WIN) for runner in equal]
    assert 0.93 <= fmean(covered) < 1


def test_jokers_are_dealt_in_their_due_share():
    decision = unlimited(calcula.Game.deal(seed=1).view())
    jokers, digits = decision.unseen["?"], 103 - decision.unseen["?"]
    held = Counter(deal.racks[0].count("?") for deal, _ in islice(deals.sampled_deals(decision, 0), 200))
    for count in range(3):
        assert abs(held[count] - 200 * comb(jokers, count) * comb(digits, 5 - count) / comb(103, 5)) < 3


def test_a_deal_leaves_seen_tiles_where_they_are():
    view = calcula.Position(["8+13=21"], "12345", opponents=[5, 5], seen=["??", ""], rules={"joker_tiles": 2})
    for deal, _ in islice(deals.sampled_deals(unlimited(view), 0), 50):
        assert [len(rack) for rack in deal.racks] == [3, 5]
        assert "?" not in "".join(deal.racks)


LAST_TILES = calcula.Position(
    ["4+5=9"],
    "137",
    opponents=[3],
    scores=[9, 0],
    rules={"digit_copies": 1, "joker_tiles": 1, "rack_size": 3},
)


def test_the_last_draws_are_all_listed():
    listed = deals.every_deal(unlimited(LAST_TILES), 0)
    assert len({deal for deal, _ in listed}) == len(listed) == 5 * 4
    assert all(sorted(deal.racks[0] + deal.first_tiles) == sorted("0268?") for deal, _ in listed)
    assert deals.every_deal(unlimited(VIEW), 0) is None


def test_listed_draws_leave_no_noise_unless_the_bag_is_shuffled():
    asked = ["A1 down 4+3=7", "pass"]
    (move, exchange), (again, _) = (
        calcula.advise(LAST_TILES, seed=seed, include=asked).included for seed in (0, 1)
    )
    assert (move.playouts, move.win_interval, move.value) == (20, (again.win, again.win), again.value)
    assert exchange.interval[0] < exchange.interval[1]


def test_a_few_games_that_were_all_won_still_leave_doubt():
    far_ahead = LAST_TILES.replace(scores=[10**6, 0], rules=LAST_TILES.rules.replace(joker_tiles=4))
    first = calcula.advise(far_ahead).choices[0]
    assert first.playouts >= 6 and first.win == 0.999
    assert first.win_interval[0] <= first.win - 2 / first.playouts


@pytest.mark.parametrize("family", correction.FITTED)
@pytest.mark.parametrize("players", range(1, 7))
def test_the_correction_keeps_the_order_of_chances(family, players):
    for stage in (0, *correction.STAGES, 0.2, 0.5, 1):
        applied = correction.Correction(family, players, stage).applied
        corrected = [applied(steps / 999) for steps in range(1000)]
        assert corrected == sorted(set(corrected))
        assert (corrected[0], corrected[-1]) == (0, 1)


def test_the_correction_makes_a_lead_safer(monkeypatch):
    ahead = midgame(0, turns=14).replace(scores=[3000, 0])
    stated = calcula.advise(ahead, n=1, nodes=300_000).choices[0].win
    monkeypatch.setitem(correction.FITTED, "standard", ())
    assert 0.5 < calcula.advise(ahead, n=1, nodes=300_000).choices[0].win < stated - 0.02
