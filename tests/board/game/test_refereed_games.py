"""Bots play under random mixtures of options, and the referee follows every turn."""

import json
import random

import pytest
from tables import assert_every_tile_is_somewhere, random_game

import calcula
from calcula import Game, Move

NODES = 30_000


def referee_a_game(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    names = rng.choices(calcula.BOTS, k=game.players)
    bots = [calcula.make_bot(name, nodes=NODES) for name in names]
    while (seat := game.to_move) is not None:
        view = game.view()
        action = bots[seat].choose(view, rng.randrange(2**53))
        context = f"game {seed}, {names[seat]}: {action} in {view!r}"
        report = calcula.check_move(view, action)  # This verifies the position too.
        assert report.legal, context
        game = game.act(action, seconds=61 if rng.random() < 0.03 else 1)
        turn = game.history[-1]
        if not turn.late:
            assert turn.score == report.score, context
            if isinstance(action, Move):
                assert turn.action.to_dict() == report.move.to_dict(), context
                assert action.score == report.score, context
            else:
                assert turn.action == action, context
        assert_every_tile_is_somewhere(game)
    assert all(calcula.verify(game.view(seat)).valid for seat in range(game.players))
    copy = Game.from_dict(json.loads(json.dumps(game.to_dict())))
    assert (copy, copy.racks, copy.view()) == (game, game.racks, game.view())
    return sum(isinstance(turn.action, Move) for turn in game.history)


def test_a_sample_of_games():
    assert sum(map(referee_a_game, range(25))) > 125


@pytest.mark.slow
@pytest.mark.parametrize("first", range(25, 3025, 100))
def test_thousands_of_games(first):
    assert sum(map(referee_a_game, range(first, first + 100))) > 500
