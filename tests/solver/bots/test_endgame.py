"""The endgame against a minimax that prunes nothing and tries every choice of swaps and jokers."""

import random
from contextlib import suppress
from itertools import combinations

import pytest
from sittings import GREEDY, midgame

import calcula
from calcula import Game, Pass, Position, solve_endgame
from calcula.board.tiles import without


def swap_choices(position):
    for count in range(len(position.jokers) + 1):
        for squares in combinations(position.jokers, count):
            if not without(position.rack, "".join(map(position.symbol_at, squares)))[1]:
                yield squares


def markings(position, move):
    """The move with each choice of jokers that the rack can pay for."""
    digits = [tile for tile in move.laid if tile.symbol.isdigit()]
    for count in range(len(move.jokers), position.rack.count("?") + 1):
        for marked in combinations(digits, count):
            if not without(position.rack, "".join(tile.symbol for tile in digits if tile not in marked))[1]:
                yield calcula.Move(move.square, move.direction, move.text, jokers=[t.square for t in marked])


def turned(after):
    return after.replace(rack=after.opponents[0], opponents=[after.rack])


def is_over(after):
    return not after.rack or after.passes >= 6


class TooBigError(Exception):
    pass


def minimax(position, known=None, limit=20_000):
    known = {} if known is None else known
    if position in known:
        return known[position]
    if len(known) > limit:
        raise TooBigError
    values = []
    for swaps in swap_choices(position):
        passed = position.play(Pass(swaps=swaps))
        values.append(0 if is_over(passed) else -minimax(turned(passed), known, limit))
        swapped = passed.replace(passes=0)
        for move in calcula.legal_moves(swapped):
            for marked in markings(swapped, move):
                after = swapped.play(marked)
                values.append(move.score - (0 if is_over(after) else minimax(turned(after), known, limit)))
    known[position] = max(values)
    return known[position]


def small_endgame(rng):
    """A random game at the moment its bag runs out, or soon after."""
    while True:
        options = {
            "size": rng.choice([8, 9, 10]),
            "rack_size": rng.choice([3, 3, 4]),
            "digit_copies": 2,
            "joker_tiles": rng.choice([0, 1, 2]),
            "free_start": True,
            "algebraic": rng.random() < 0.15,
            "directions": rng.choice(["straight", "straight", "all"]),
            "cap": rng.choice([None, 20]),
        }
        game = Game.deal(options, 2, rng.getrandbits(32))
        while not game.over and game.bag_size:
            game = game.act(GREEDY.choose(game.view(), 0))
        if game.over:
            continue
        view = game.view()
        view = view.replace(
            opponents=[game.racks[1 - game.to_move]], scores=[], passes=rng.choice([0, 0, 4, 5])
        )
        if calcula.count_moves(view):
            return view


def solved_endgame(seed, limit):
    """A small endgame whose whole tree has at most `limit` positions, and its value."""
    rng = random.Random(seed)
    while True:
        position = small_endgame(rng)
        if calcula.count_moves(position) * (1 + calcula.count_moves(turned(position))) < limit // 4:
            with suppress(TooBigError):
                return position, minimax(position, limit=limit)


def compare(seed, limit):
    position, value = solved_endgame(seed, limit)
    endgame = solve_endgame(position.replace(opponents=[len(position.opponents[0])]), seconds=30)
    assert endgame.complete
    assert endgame.margin == value
    margin, sign = 0, 1
    for number, action in enumerate(endgame.variation, 1):
        report = calcula.check_move(position, action)
        assert report.legal
        margin, sign, after = margin + sign * report.score, -sign, position.play(action)
        assert is_over(after) == (number == len(endgame.variation))
        position = turned(after)
    assert margin == endgame.margin


@pytest.mark.parametrize("first", range(0, 200, 20))
def test_it_agrees_with_minimax(first):
    for seed in range(first, first + 20):
        compare(seed, 250)


@pytest.mark.slow
def test_it_agrees_on_many_more():
    for seed in range(200, 500):
        compare(seed, 4000)


def last_turns(seed, **options):
    game = Game.deal(options, 2, seed)
    while game.bag_size:
        game = game.act(GREEDY.choose(game.view(), 0))
    return game


def test_the_variation_ends_a_real_game():
    game = last_turns(0)
    mover, before = game.to_move, game.scores
    endgame = solve_endgame(game.view(), seconds=60)
    assert endgame.complete
    for action in endgame.variation:
        game = game.act(action)
    gains = [after - start for after, start in zip(game.scores, before, strict=True)]
    assert (game.over, gains[mover] - gains[1 - mover]) == (True, endgame.margin)


@pytest.mark.parametrize("nodes", [1, 3000, 100_000])
def test_a_search_cut_short_says_so(nodes):
    game = last_turns(3, cap=999)
    endgame = solve_endgame(game.view(), nodes=nodes)
    assert not endgame.complete
    assert calcula.check_move(game.view(), endgame.action).legal
    assert not calcula.advise(game.view(), nodes=nodes).complete


def test_sim_uses_it_and_judges_other_actions_by_it():
    position, value = solved_endgame(5, 1000)
    moves = list(calcula.legal_moves(position))[:5]
    advice = calcula.advise(position, include=moves, nodes=10**9)
    assert (advice.kind, advice.complete, advice.choices[0].value) == ("endgame", True, value)
    for move, choice in zip(moves, advice.included, strict=True):
        after = position.play(move)
        assert choice.value == move.score - (0 if is_over(after) else minimax(turned(after)))


TINY = {"digit_copies": 1, "joker_tiles": 0}


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (midgame(0), "empty bag"),
        (Position(["1+2=3"], "456", rules=TINY, opponents=[2, 2]), "two players, not 3"),
        (Position(["1+2=3"], "456", rules=TINY | {"sign_rack": 2}, signs="++"), "face down"),
        (Position(["1+2=3"], "456", rules=TINY, passes=6), "over"),
        (Position(["1+2=3"], "", rules=TINY | {"rack_size": 7}), "over"),
    ],
)
def test_other_positions_are_refused(position, cause):
    with pytest.raises(calcula.QueryError, match=cause):
        solve_endgame(position)
