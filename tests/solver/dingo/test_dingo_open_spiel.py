"""A second opinion from OpenSpiel, on Black Jack and on Black soustractions."""

from random import Random

import dingo_plain as plain
import pytest
from dingo_spiel import black_jack, efg

from calcula.solver.dingo import ask

pyspiel = pytest.importorskip("pyspiel")


@pytest.mark.parametrize(
    "options",
    [{"max_card": 4, "target": 6}, pytest.param({"max_card": 5, "target": 9}, marks=pytest.mark.slow)],
)
def test_its_cfr_finds_the_same_value(options):
    game = pyspiel.load_efg_game(black_jack(options))
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(100):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    gap = pyspiel.nash_conv(game, policy)
    value = 0.5 + pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]
    low, high = ask("blackjack", "equilibrium", options, {"gap": 1e-6}).answer["seat0_share_between"]
    assert gap < 5e-4
    assert low - gap <= value <= high + gap


@pytest.mark.parametrize("deals", [3, pytest.param(40, marks=pytest.mark.slow)])
def test_its_alpha_beta_finds_the_same_winner(deals):
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    options, random = {"variant": "easy"}, Random(deals)
    for _ in range(deals):
        state = plain.start("countdown", options).waiting.dealt(
            plain.random_deck("countdown", options, random)
        )
        game = pyspiel.load_efg_game(efg(state, lambda state: object()))
        value, _ = alpha_beta_search(game, maximizing_player_id=0)
        assert ask("countdown", "forced_win", options, {"hands": state.hands}).answer == {
            "can_force": [value > 0, value < 0]
        }
