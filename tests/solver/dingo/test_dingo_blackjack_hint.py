"""Black Jack's hint, its stored strategies, and the best responses that measure them."""

from fractions import Fraction
from itertools import permutations
from math import inf
from random import Random

import blackjack_plain
import dingo_plain as plain
import pytest

from calcula.board.errors import CalculaError
from calcula.ext.dingo.blackjack_three import Responder, Strategy
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo import ask
from calcula.solver.dingo.blackjack import three
from calcula.solver.dingo.blackjack.game import BUST, BlackJack
from calcula.solver.dingo.blackjack.histories import Histories
from calcula.solver.dingo.blackjack.sight import Sight, place
from calcula.solver.dingo.cards import without
from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.reference import shares


def hint(hidden, up, options=None, seconds=None, **given):
    return ask("blackjack", "hint", options, {"hidden": hidden, "up": up, **given}, seconds=seconds)


@pytest.mark.parametrize(
    ("hidden", "up", "options", "headline"),
    [
        (4, "5/3/9", {}, "Draw: you have 4 + 5 = 9, and no card can bust you."),
        (7, "5/3", {}, "Call: you have 7 + 5 = 12, and a draw would not do better."),
        (4, "3/", {}, "Draw: you have 4, and nobody may call in the first round."),
        ("S", "11,9/3,4", {}, "Call: you have S(1) + 11 + 9 = 21, and you are sure to win."),
        (0, "S/9", {}, "Draw: you have 0 + S(2) = 2, and no card can bust you."),
        (1, "5,6/11,4", {}, "Draw: you have 1 + 5 + 6 = 12, and a call cannot win."),
        (9, "11,10,8/5,6/3,4", {}, "Call: you have 9 + 5 + 6 = 20, and you are sure to win."),
        (2, "5/30/31/9", {"max_card": 31}, "Draw: you have 2 + 5 = 7, and no card can bust you."),
        (0, "1/2", {"max_card": 2}, "Call: you have 0 + 1 = 1, and the stock is empty."),
    ],
)
def test_the_first_line_names_the_play_with_its_sum(hidden, up, options, headline):
    result = hint(hidden, up, options)
    assert result.render().splitlines()[0] == headline
    assert result.answer["best"] == headline[:4].lower()


def test_fractions_come_on_request():
    assert "/" not in hint(4, "5/3/9").render()
    assert "2.55% (11/432)" in hint(4, "5/3/9", fractions=True).render()


@pytest.mark.parametrize(("players", "max_card"), [(2, 11), (3, 11), (2, 16), (3, 19), (4, 31)])
def test_every_table_gets_a_legal_play(players, max_card):
    options = {"players": players, "max_card": max_card}
    for state in plain.some_states("blackjack", options, Random(0), 12):
        result = hint(state.hands[state.mover][0], blackjack_plain.face_up(state), options, samples=100)
        assert result.complete
        assert result.answer["best"] in state.actions()


@pytest.mark.parametrize(("hidden", "up"), [(7, "20/3"), (7, "20/3/9/11")])
def test_a_stopped_hint_still_names_a_play(hidden, up):
    result = hint(hidden, up, {"max_card": 31}, seconds=1e-6)
    assert (result.kind, result.complete, result.details["samples"]) == ("estimate", False, 1000)
    assert result.answer["best"] == hint(hidden, up, {"max_card": 31}).answer["best"]


def test_a_stopped_solver_falls_back_on_a_sample():
    solved = hint(4, "0,1,2/3,5")
    assert (solved.kind, solved.answer["best"]) == ("numeric", "call")
    result = hint(4, "0,1,2/3,5", seconds=1e-6)
    assert (result.kind, result.complete, result.answer["best"]) == ("estimate", False, "call")


def test_the_sampled_draw_is_right_where_the_next_turn_must_call():
    """The last card of the stock: the rule of thumb has no part, and nobody has had a choice."""
    options, up = {"players": 3, "max_card": 5, "target": 7}, ((2,), (1,), (3,))
    setup, won = TABLE["blackjack"].setup(options), []
    for one, other, _ in permutations(without(setup.deck, [4], *up)):
        state = BlackJack(setup, ((4, 2), (one, 1), (other, 3)))
        if BUST not in state.scores():
            state = state.after("draw").after(*state.stock()).after("call")
            won.append(shares(state.winners(), 3)[0])
    result = hint(4, up, options)
    assert result.details["call"] == pytest.approx(
        float(Fraction(result.details["share_if_call_and_all_in"]))
    )
    assert (
        0 < sum(won) / len(won) == pytest.approx(result.details["draw"], abs=result.details["half_width_95"])
    )


@pytest.mark.slow
@pytest.mark.parametrize("up", [((9,), (7,)), ((9, 1), (7,)), ((9, 1), (7, 2)), ((6, 1, 2), (7, 3))])
def test_the_stored_mix_for_two_is_that_of_the_whole_subgame(up):
    setup, pulse = TABLE["blackjack"].setup({}), Pulse(None, inf)
    tree = Histories(setup, pulse)
    for hidden in (0, 4, 8):
        (calls, _), _ = tree.subgame([up[0][0], up[1][0]]).mix(pulse, *tree.locate(up, hidden), 70)
        assert hint(hidden, up).answer["mix"]["call"] == pytest.approx(calls, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize(("max_card", "target", "pure"), [(5, 7, False), (5, 8, True), (6, 8, False)])
def test_best_responses_match_brute_force(max_card, target, pure):
    options, cards = {"players": 3, "max_card": max_card, "target": target}, max_card + 2
    # So little learning leaves a strategy that mixes, errs, and heeds the order of the cards.
    weights = Strategy(cards, target, three.TILES).learn(3000, 0.002, 0.002, 0)
    strategy, pulse, chances = Strategy(cards, target, three.TILES, weights), Pulse(None, inf), set()

    def calls(state):
        sight = Sight(state.setup, state.mover, state.hands[state.mover][0], blackjack_plain.face_up(state))
        chances.add(chance := strategy.calls(sight.draws, sight.seat, place(sight.hidden)))
        return chance > 0.5 if pure else chance

    expected = blackjack_plain.judged(options, calls)
    found = three.judged(Responder(pulse, strategy, pure, None), cards, pulse)
    assert len(chances) > 2
    assert [*found[0], *found[1]] == pytest.approx([*expected[0], *expected[1]], abs=1e-9)


def test_learning_leaves_little_to_gain():
    def gain(deals):
        weights = Strategy(9, 14, three.TILES).learn(deals, 0.01, 0.001, 0)
        pulse = Pulse(None, inf)
        shares, responses = three.judged(
            Responder(pulse, Strategy(9, 14, three.TILES, weights), True, None), 9, pulse
        )
        assert sum(shares) == pytest.approx(1)
        return max(map(float.__sub__, responses, shares))

    assert gain(100_000) < 0.005 < gain(1)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({}, "options.players"),
        ({"players": 3, "max_card": 16}, "options.max_card"),
        ({"players": 3, "target": 30}, "options.target"),
        ({"players": 3, "max_card": 9}, "given.threshold"),
    ],
)
def test_exploitability_refuses_what_it_cannot_measure(options, field):
    with pytest.raises(CalculaError) as refusal:
        ask("blackjack", "exploitability", options)
    assert refusal.value.field == field
