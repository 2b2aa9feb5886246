"""One suite for all twelve games: each reference game is sound, and each solver agrees with it."""

from itertools import islice
from random import Random

import dingo_plain as plain
import pytest
from dingo_checks import CHECKS

from calcula import QueryError
from calcula.solver.dingo import GAMES, Match, describe
from calcula.solver.dingo.catalogue import TABLE

LARGEST = {"blackjack": {"max_card": 19}, "battle-run": {"max_card": 20}}
TABLES = [
    pytest.param(game, options, id=f"{game}-{options['players']}")
    for game in GAMES
    for options in (
        {"players": 2},
        {"players": describe(game)["options"][0]["high"], **LARGEST.get(game, {})},
    )
]


def cards_of(state):
    groups = [*getattr(state, "hands", ()), *getattr(state, "piles", ())]
    groups += [getattr(state, name, ()) for name in ("table", "pile", "stock", "cards", "places")]
    return [card for group in groups if isinstance(group, tuple) for card in group if card is not None]


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_every_state_is_sound(game, options):
    for seed in range(3):
        for state in islice(plain.playout(plain.start(game, options), Random(seed)), 150):
            actions, cards = state.actions(), cards_of(state)
            assert 0 <= state.mover < options["players"]
            assert len(set(actions)) == len(actions) > 0
            assert len(set(cards)) == len(cards)
            assert set(cards) <= set(state.setup.deck)
            assert not state.automatic or len(actions) == 1
            after = state.after(actions[-1])
            assert {after} == {state.after(actions[-1])} != {state}
            if after.winners() is None and (chances := after.chances()):
                assert sum(chance for _, chance in chances) == 1
                assert len({event for event, chance in chances if chance > 0}) == len(chances)


def played(game, options, seed):
    match, random, positions = Match(game, options, seed), Random(1), []
    while not match.over:
        positions.append((match.to_move, match.position))
        match.play(random.choice(match.actions))
    return match, positions


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_a_match_ends_and_repeats_from_its_seed(game, options):
    match, positions = played(game, options, 7)
    assert positions == played(game, options, 7)[1] != played(game, options, 8)[1]
    assert set(match.winners) <= set(range(options["players"]))
    assert bool(match.winners) != match.endless
    assert (match.to_move, match.actions) == (None, [])
    with pytest.raises(QueryError, match="over"):
        match.play("draw")
    with pytest.raises(QueryError, match="cannot be played"):
        Match(game, options, 8).play("cheat")


@pytest.mark.parametrize(
    ("game", "options", "check"),
    [
        pytest.param(game, options, check, id="-".join(map(str, [game, check.__name__, *options.values()])))
        for game, _, options, check in CHECKS
    ],
)
def test_the_solver_agrees_with_the_reference_game(game, options, check):
    check(game, options, Random(f"{game} {options}"))


def test_every_question_and_option_is_checked():
    assert len(GAMES) == 12
    for game, spec in TABLE.items():
        own = [entry for entry in CHECKS if entry[0] == game]
        assert {name for _, names, _, _ in own for name in names} == {q.name for q in spec.questions}
        varied = {name for _, _, options, _ in own for name in options} | {"players"}
        assert varied == {option.name for option in spec.options}
