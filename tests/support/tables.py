"""Games for the tests, and an account of their tiles."""

from collections import Counter

import calcula
from calcula import Game


def dealt_with(tiles, rules=None, players=2):
    """The first deal in which seat 0 holds these digits."""
    deals = (Game.deal(rules, players, seed) for seed in range(100_000))
    return next(game for game in deals if Counter(tiles) <= Counter(game.racks[0]))


def greedy_turn(game):
    moves = calcula.best_moves(game.view(), 1)
    return game.act(moves[0] if moves else "pass")


def played(game, until=lambda game: False):
    while not (game.over or until(game)):
        game = greedy_turn(game)
    return game


def random_game(rng, **fixed):
    """A deal under a random mixture of every option."""
    chances = {
        "cap": (0.3, [9, 30, 99, 999]),
        "turn_seconds": (0.15, [60]),
        "joker_tiles": (0.4, [0, 1, 3, 12]),
        "max_operators": (0.2, [1, 2, 3]),
        "rack_size": (0.5, [3, 4, 4, 6, 7]),
        "digit_copies": (0.7, [1, 2, 3, 4, 6]),
        "algebraic": (0.25, [True]),
        "parentheses": (0.25, [True]),
        "sign_rack": (0.25, [1, 2, 4, 8]),
        "chains": (0.2, [False]),
        "free_start": (0.35, [True]),
        "open_bag": (0.25, [True]),
        "directions": (0.3, ["diagonal", "all"]),
        "precedence": (0.2, ["left-to-right"]),
        "size": (0.5, [5, 7, 9, 12, 15]),
        "sign_tiles": (0.3, [{sign: rng.randrange(6) for sign in rng.sample("+-x:()=", 3)}]),
    }
    while True:
        options = {
            name: rng.choice(values) for name, (chance, values) in chances.items() if rng.random() < chance
        }
        try:
            return Game.deal(options | fixed, rng.choice([1, 2, 2, 2, 3, 4, 5, 6]), rng.randrange(2**53))
        except calcula.RulesError as error:
            assert error.code == "unplayable-rules"


def assert_every_tile_is_somewhere(game):
    rules, view = game.rules, game.view()
    board = Counter("".join(view.board))
    board.subtract(view.symbol_at(square) for square in view.jokers)
    board["?"] = len(view.jokers)
    signs = [game.view(seat).signs for seat in range(game.players)]
    found = board + Counter("".join([*game.racks, *signs, game._bag.tiles, game._sign_bag.tiles]))
    assert [found[digit] for digit in "0123456789"] == [rules.digit_copies] * 10
    assert found["?"] == rules.joker_tiles
    drawn = "" if rules.sign_rack is None else "+-x:()" if rules.parentheses else "+-x:"
    for sign, copies in rules.sign_tiles.items():
        assert found[sign] == copies if sign in drawn else found[sign] == board[sign] <= copies
    assert not game.bag_size or {len(rack) for rack in game.racks} == {rules.rack_size}
    assert not game._sign_bag.tiles or {len(hand) for hand in signs} == {rules.sign_rack}
