"""The rules' worked examples, and the values that others have published."""

from fractions import Fraction

import pytest
from dingo_plain import start

from calcula.solver.dingo import Match, ask
from calcula.solver.dingo.battle.game import Battle
from calcula.solver.dingo.blackjack.game import BUST, BlackJack
from calcula.solver.dingo.countdown.game import Countdown
from calcula.solver.dingo.cuckoo.game import Cuckoo
from calcula.solver.dingo.memory.game import Memory
from calcula.solver.dingo.mistigri.game import Mistigri
from calcula.solver.dingo.pharaoh.game import Pharaoh
from calcula.solver.dingo.poker.game import Poker, rank
from calcula.solver.dingo.rummy.game import Rummy, is_rami


def setup(game, **options):
    return start(game, options).setup


def after(state, *events):
    for event in events:
        assert event in ([outcome for outcome, _ in state.chances()] or state.actions())
        state = state.after(event)
    return state


@pytest.mark.parametrize(("game", "drawn"), [("mistigri-add", 4), ("mistigri-sub", 3)])
def test_mistigri_lays_the_pair_that_the_drawn_card_makes(game, drawn):
    state = after(Mistigri(setup(game), ((2, 9, 11), (drawn, "M"))), "draw", drawn)
    assert state.actions() == [(drawn, 11)]
    assert after(state, (drawn, 11)).hands == ((2, 9), ("M",))


def test_mistigri_soustractions_up_to_19_pairs_cards_10_apart():
    hint = ask("mistigri-sub", "hint", {"max_card": 19}, {"hand": [1, 9, 11], "sizes": [3, 2]})
    assert hint.answer["pairs"] == [[1, 11]]


def test_memory_passes_the_turn_on_a_miss():
    state = after(Memory(setup("memory"), (0, 1, 5, 7, *[None] * 12), (0, 0)), 4, 2, 5, 11)
    assert (state.mover, state.pairs_won, state.passes) == (1, (0, 0), 0)
    assert state.places[:6] == (0, 1, 5, 7, 2, 11)


def test_black_jack_draws_on_12():
    state = after(BlackJack(setup("blackjack"), ((7, 5), (0, 3))), "draw")
    assert [after(state, card).scores()[0] for card in (10, 9, 8)] == [BUST, 21, 20]
    assert after(state, 10).winners() == (1,)
    assert after(state, 9).winners() is None
    assert after(state, 8, "draw", 1, "call").winners() == (0,)
    assert setup("blackjack", max_card=19)["target"] == 38


@pytest.mark.parametrize(("game", "card"), [("battle-add", 16), ("battle-double", 8), ("battle-run", 13)])
def test_a_battle_captures_the_table(game, card):
    table = (4, 7, 12, 29)
    state = after(Battle(setup(game, max_card=31), ((card, 1), (30,)), table), "lay")
    assert (state.piles[0], state.table, state.mover) == ((1, *table, card), (), 0)
    assert card in ask(game, "capture_chance", {"max_card": 31}, {"table": table}).answer["cards"]


@pytest.mark.parametrize(
    ("game", "options", "cards"),
    [
        ("battle-double", {}, [1, 2, 4]),
        ("battle-double", {"factor": 3}, [3, 6]),
        ("battle-run", {}, [1, 2, 3, 4]),
    ],
)
def test_what_captures_with_super_mat(game, options, cards):
    assert ask(game, "capture_chance", options, {"table": ["S"]}).answer["cards"] == cards


def test_rummy_takes_4_and_discards_2():
    state = Rummy(setup("rummy"), ((2, 5, 9, 18), (0, 1, 3, 20)), (4,), (6,))
    assert after(state, "take", 2).winners() == (0,)
    hint = ask("rummy", "hint", given={"hand": [2, 5, 9, 18], "top": 4}).answer
    assert (hint["best"], hint["discard"], hint["take"]) == ("take", 2, "1")


def test_rummy_turns_the_pile_over_and_lets_super_mat_copy_a_card():
    state = after(Rummy(setup("rummy"), ((2, 5, 9, 18), (0, 1, 3, 20)), (4, 7, 6), ()), "draw", 2)
    assert (state.hands[0], state.pile, state.stock) == ((5, 6, 9, 18), (2,), (7, 4))
    assert is_rami((0, 1, "S"))


def test_poker_caps_the_stakes_and_splits_the_pot():
    hands = ((12, 19, 20, 21, 22, 23, 31), (14, 17, 24, 25, 26, 27, 31), (15, 16, 18, 28, 29, 30, 0))
    assert [*map(rank, hands)] == [(2, 31), (2, 31), (0, 0)]
    # Two hands share the 31, as no deal would let them, to have the simplest tie.
    state = Poker(setup("poker", players=3), (20, 7, 3), 1, (1, 1, 1), hands, (), mover=1)
    assert state.actions() == ["fold", "call", 2, 3]
    end = after(state, 3, "call", "call", (), (), ()).waiting
    assert (end.tokens, end.opener) == ((21, 9, 0), 0)


def test_countdown_at_15():
    state = Countdown(setup("countdown"), 15, ((2, 7, 18), (1,)))
    assert state.actions() == [7, 2]
    assert after(state, 7).count == 8


def test_pharaoh_pays_the_highest_card():
    assert after(Pharaoh(setup("pharaoh", players=3), (3, 6, 3)), "deal", 4, 7, 12).tokens == (2, 5, 5)


def test_cuckoo_puts_5_on_6():
    state = Cuckoo(setup("cuckoo", players=4), ((5, 10, 1), (8,), (6,), (12,)))
    assert state.actions() == [2]
    state = after(state, 2, "pass")
    assert (state.piles, state.mover) == (((10, 1), (8,), (5, 6), (12,)), 1)


def test_a_match_knows_when_it_is_endless():
    deck = [2, 3, 14, 15, "S", 9, 6, 1, 10, 16, 7, 17, 19, 12, 5, "C", 8, 18, 13, 4, 11]
    match = Match("cuckoo", deck=deck)
    while not match.over:
        match.play(match.actions[0])
    assert (match.endless, match.winners) == (True, ())


@pytest.mark.parametrize(
    ("pairs", "gain"), [(8, -0.033), (10, -0.038), (12, -0.020), (16, -0.018), (20, -0.012)]
)
def test_the_memory_game_of_zwick_and_paterson(pairs, gain):
    options = {"max_card": 2 * pairs - 1, "replay": True, "objective": "gain"}
    assert round(float(Fraction(ask("memory", "value", options).answer["value"][0])), 3) == gain


def test_the_dealer_wins_old_maid_17_times_in_33():
    assert ask("mistigri-add", "lose_probability", {"discard": "all"}).answer["lose"][0] == "17/33"


@pytest.mark.parametrize(("a", "b", "c"), [(1, 1, 1), (2, 3, 7), (9, 4, 5)])
def test_the_length_of_a_gamblers_ruin(a, b, c):
    def rounds(*tokens):
        return Fraction(ask("pharaoh", "outcome", given={"tokens": tokens}).answer["expected_rounds"])

    assert (rounds(a, b), rounds(a, b, c)) == (a * b, Fraction(a * b * c, a + b + c - 2))


@pytest.mark.parametrize(("max_card", "max_terms", "total"), [(31, 2, 1_238_592), (20, 20, 14_151)])
def test_sum_free_sets_are_oeis_a085489_and_a151897(max_card, max_terms, total):
    options = {"min_card": 1, "max_card": max_card, "max_terms": max_terms, "super_mat": False}
    assert sum(ask("battle-add", "first_capture", options).answer["free_sets"]) == total


def test_counts_of_hands():
    assert ask("rummy", "census", {"variant": "easy"}).answer == {"rami_hands": 69, "hands": 560}
    assert ask("rummy", "census", {"variant": "hard"}).answer["hands"] == 4_272_048


@pytest.mark.parametrize(
    ("max_card", "players", "states"),
    [
        *[(15, players, states) for players, states in enumerate([53, 485, 3430, 17_813], 2)],
        *[(31, players, states) for players, states in enumerate([169, 4638, 105_511], 2)],
        pytest.param(31, 5, 2_091_422, marks=pytest.mark.slow),
    ],
)
def test_the_states_of_mistigri(max_card, players, states):
    options = {"max_card": max_card, "players": players}
    result = ask("mistigri-add", "lose_probability", options, {"fractions": False})
    assert result.details["states"] + players == states  # One end for each loser.
    assert sum(result.answer["lose"]) == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize("players", [4, pytest.param(5, marks=pytest.mark.slow)])
def test_mistigri_in_fractions_is_the_same_as_in_decimals(players):
    exact, numeric = (
        ask("mistigri-add", "lose_probability", {"players": players}, {"fractions": fractions})
        for fractions in (True, False)
    )
    assert (exact.kind, numeric.kind) == ("exact", "numeric")
    assert sum(map(Fraction, exact.answer["lose"])) == 1
    assert [*map(Fraction, exact.answer["lose"])] == pytest.approx(numeric.answer["lose"], abs=1e-11)


@pytest.mark.parametrize(
    ("options", "states"),
    [
        ({}, 1220),
        ({"players": 3}, 3758),
        ({"players": 4}, 9737),
        ({"max_card": 23, "zizanie": True}, 10_184),
        pytest.param({"max_card": 23, "zizanie": True, "players": 4}, 157_450, marks=pytest.mark.slow),
    ],
)
def test_the_states_of_memory(options, states):
    assert ask("memory", "value", options).details["states"] == states


@pytest.mark.slow
def test_the_full_decks_of_the_variants():
    hard = ask("countdown", "estimate", {"variant": "hard"}, {"samples": 50})
    assert sum(hard.details["can_force"]) == 50
    for options in ({"players": 3}, {"max_card": 16}, {"max_card": 19}):
        assert sum(map(Fraction, ask("blackjack", "open_value", options).answer["share"])) == 1
    low, high = ask("poker", "betting_model").details["opener_gain_between"]
    assert 0 < high - low <= 1e-4
    assert 0.5 < Fraction(ask("poker", "mean_best_strength").answer["strength"]) < 1
