"""The rows that the evaluation learns from describe a turn as the bots see it in play."""

import numpy as np
import pytest

import calcula
from calcula.ext.bots.lookahead import look_ahead
from calcula.ext.bots.network import LAYERS
from calcula.ext.bots.situation import CERTAINTY, CHANCE_STEPS
from calcula.ext.bots.turn_features import describe_turn
from calcula.solver.bots import equity
from calcula.solver.bots.actions import Action, pack, unpack
from calcula.solver.bots.arguments import MAX_NODES
from calcula.solver.bots.turn import Budget, Decision
from calcula.solver.learning.evaluation_rows import records_of


def played_out(game, bot="medium"):
    bot = calcula.make_bot(bot)
    while not game.over:
        game = game.act(bot.choose(game.view(), len(game.history)))
    return game


def thinking(view, objective=None):
    decision = Decision(view, Budget(), objective=objective)
    decision.begin(MAX_NODES)
    return decision, equity.rank(decision, limit=1)


def forecast(game, records, row):
    """The network's chance and change of lead from a row, with the limits that the bots put on a chance."""
    *_, unit = describe_turn(Decision(game.view(), Budget()).situation, Action(), [], "")
    lead = round(float(records.lead[row]) * unit / 100)
    win, change = equity.network(equity.family_of(game.rules)).forecast(
        records.features[row], row % 2, lead, unit
    )
    return min(max(win, 1 / CHANCE_STEPS), 1 - 1 / CHANCE_STEPS), lead + change


def lead_in(view):
    return view.scores[0] - max(view.scores[1:], default=0)


@pytest.mark.parametrize(
    ("rules", "players", "objective"),
    [
        ({}, 2, "win"),
        ({}, 2, "margin"),
        ({}, 1, "margin"),
        ({"cap": 999, "joker_tiles": 12}, 3, "win"),
        ({"sign_rack": 3, "rack_size": 4}, 4, "win"),
        ({"open_bag": True, "rack_size": 4}, 2, "win"),
    ],
)
def test_a_movers_row_gives_the_forecast_that_equity_makes(rules, players, objective):
    game = played_out(calcula.Game.deal(rules, players, 5), "equity")
    records = records_of(game, (objective,) * players, for_margin="margin")
    assert records.features.shape == (2 * len(game.history) - 2, LAYERS[0])
    for index, (before, turn) in enumerate(zip(game._stages(), game.history[:-1], strict=False)):
        decision, _ = thinking(before.view(), objective)
        _, seen = equity.evaluate(decision, pack(decision, turn.action).action)
        win, final_lead = forecast(before, records, 2 * index)
        assert final_lead == lead_in(before.view()) + seen.margin
        if players > 1:  # A lone player has no chance of winning to forecast.
            assert win == pytest.approx(seen.win, abs=2 / CERTAINTY)


def test_a_followers_row_gives_the_forecast_at_the_end_of_a_search():
    for seed in range(4):
        game = calcula.Game.deal({"open_bag": True, "rack_size": 4}, 2, seed)
        decision, [action] = thinking(game.view())
        _, win, margin, line = look_ahead(decision.situation, action, 2, None)
        for step in line:
            game = game.act(unpack(game.view(), Action._make(step)))
        found = forecast(game, records_of(played_out(game), ("a", "b")), 3)
        assert found == (pytest.approx(win / CERTAINTY, abs=2 / CERTAINTY), margin)


def test_a_follower_knows_the_tiles_that_they_kept_and_not_those_they_drew():
    game = played_out(calcula.Game.deal({}, 2, 1))
    records, stages = records_of(game, ("a", "b")), list(game._stages())
    for index in range(1, len(game.history) - 1):
        earlier, decision = game.history[index - 1].action, Decision(stages[index].view(), Budget())
        action, totals = pack(decision, game.history[index].action).action, list(decision.position.scores)
        kept = stages[index - 1].view().play(earlier).rack
        both, *_ = describe_turn(decision.situation, action, totals, kept)
        assert records.features[2 * index : 2 * index + 2].tobytes() == both
        told, *_ = describe_turn(decision.situation, action, totals, stages[index].view(1 - index % 2).rack)
        assert told[: LAYERS[0]] == both[: LAYERS[0]]
        assert (told == both) == (len(kept) == len(stages[index].racks[1 - index % 2]))


@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_row_leads_to_a_later_one_of_the_same_player(players):
    game = played_out(calcula.Game.deal({}, players, 2))
    records = records_of(game, ("a",) * players)
    rows = np.flatnonzero(records.step)
    later = rows + records.step[rows]
    assert len(rows) > 20
    assert (records.final_lead[rows] == records.final_lead[later]).all()
    assert (records.features[rows, 0] != records.features[later, 0]).all()  # The viewpoint alternates.
    assert records.final_lead[0] == pytest.approx(lead_in(game.view(0)) / 7)  # An ordinary move scores 700.
