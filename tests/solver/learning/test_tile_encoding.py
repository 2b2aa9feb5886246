"""Calcula's steps, masks and observations."""

from functools import partial
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from calcula import Game, IllegalMoveError, Move, Pass, Position, Rules, check_move, legal_moves, make_bot
from calcula.board import kernel
from calcula.ext.api.onward import Onward
from calcula.solver.learning import tile_masks
from calcula.solver.learning.tile_encoding import TileEncoding
from calcula.solver.learning.tile_steps import all_steps, bag_size

SMALL = [
    "size=6 rack_size=3 digit_copies=2 joker_tiles=4",
    "size=7 rack_size=4 directions=all",
    "size=6 rack_size=3 directions=diagonal free_start joker_tiles=15",
    "size=6 rack_size=4 algebraic joker_tiles=0 max_operators=2",
    "size=8 rack_size=3 parentheses precedence=left-to-right chains=false",
    "size=8 rack_size=3 algebraic parentheses max_operators=2 cap=20",
    "size=7 rack_size=3 algebraic parentheses sign_rack=3",
    "size=6 rack_size=3 open_bag digit_copies=1 joker_tiles=3",
    "size=5 rack_size=3 open_bag sign_rack=2 digit_copies=1 joker_tiles=2",
]
LARGE = [
    "",
    "algebraic parentheses joker_tiles=20 size=12",
    "rack_size=7 cap=999 directions=all",
    "open_bag sign_rack=4 parentheses rack_size=4",
    "free_start directions=diagonal algebraic max_operators=2 size=12",
]


@pytest.fixture(params=[4096, 1], ids=["usual", "long-way"])
def budget(request, monkeypatch):
    """Small positions are settled by the first search, unless it is cut short."""
    monkeypatch.setattr(tile_masks, "Onward", partial(Onward, budget=request.param))


def subsets(items, most):
    return {chosen for size in range(most + 1) for chosen in combinations(items, size)}


def accepted(game, actions):
    """What the game makes of those actions that it allows."""
    for action in actions:
        try:
            yield game.act(action).history[-1].action
        except IllegalMoveError:
            continue


def legal_actions(game):
    """By the search for the texts of moves, and by trying everything else on the referee and the game."""
    view, found = game.view(), set()
    for swaps in subsets(view.jokers, len(view.rack)):
        if check_move(view, Pass(swaps=swaps)).problems:
            continue
        swapped = view.play(Pass(swaps=swaps))
        for move in legal_moves(swapped):
            digits = [square for square, symbol in move.laid if symbol.isdigit()]
            for jokers in subsets(digits, swapped.rack.count("?")):
                marked = Move(move.square, move.direction, move.text, jokers=jokers, swaps=swaps)
                found.update(accepted(game, [marked]))
        for tiles, signs in product(subsets(swapped.rack, 2), subsets(view.signs, 2)):
            # No view tells whether signs are left to draw, so those named stay as they are.
            for done in accepted(game, [Pass("".join(tiles), swaps, "".join(signs))]):
                found.add(Pass(done.exchange, swaps, "".join(signs)))
    if view.rules.open_bag:
        draws = subsets(sorted(game._bag.tiles), view.rules.rack_size)
        for action, draw in product(list(found), draws - {()}):
            drawing = type(action).from_dict(action.to_dict() | {"draw": "".join(draw)})
            found.update(drawing for _ in accepted(game, [drawing]))
    return found


def walk(encoding, view, steps=()):
    """Every action that the masks lead to, with its steps."""
    allowed = np.flatnonzero(encoding.mask(view, steps)).tolist()
    if (action := encoding.action(view, steps)) is not None:
        assert not allowed
        yield action, list(steps)
    else:
        assert allowed, f"a dead end after {[str(all_steps(view.rules)[step]) for step in steps]} in\n{view}"
    for step in allowed:
        yield from walk(encoding, view, (*steps, step))


def check_whole_trees(rules, seed, turns):
    encoding, random, kinds = TileEncoding(rules), Random(seed), set()
    game = Game.deal(encoding.rules, 2, seed)
    while not game.over and len(game.history) < turns:
        reached = list(walk(encoding, game.view()))
        assert sorted(str(action) for action, _ in reached) == sorted(map(str, legal_actions(game)))
        for action, steps in random.sample(reached, min(len(reached), 20)):
            assert encoding.steps(game.view(), action) == steps
        moves = [action for action, _ in reached if isinstance(action, Move)]
        kinds |= {type(action) for action, _ in reached}
        game = game.act(random.choice(moves) if moves else random.choice(reached)[0])
    return kinds


@pytest.mark.parametrize("rules", SMALL)
def test_the_masks_lead_to_each_legal_action_once_and_to_nothing_else(rules, budget):
    assert check_whole_trees(rules, seed=3, turns=4) == {Move, Pass}


@pytest.mark.slow
@pytest.mark.parametrize("rules", SMALL)
def test_the_masks_of_many_more_games(rules, budget):
    assert set().union(*[check_whole_trees(rules, seed, turns=10) for seed in range(4, 6)]) == {Move, Pass}


@pytest.mark.parametrize("rules", LARGE)
def test_a_bots_game_replays_through_the_masks(rules):
    encoding, bot = TileEncoding(rules, 3), make_bot("greedy")
    game = Game.deal(encoding.rules, 3, 2)
    while not game.over and len(game.history) < 12:
        view = game.view()
        game = game.act(bot.choose(view, seed=1))
        steps = encoding.steps(view, game.history[-1].action)
        for taken, step in enumerate(steps):
            assert encoding.mask(view, steps[:taken])[step]
            assert (encoding.observe(view, steps[:taken]) <= encoding.bounds[1]).all()
        assert encoding.action(view, steps) == game.history[-1].action
        assert bag_size(game.view()) == game.bag_size


@pytest.mark.parametrize(
    "turns", [3, pytest.param(25, marks=pytest.mark.slow)], ids=["opening", "whole-game"]
)
@pytest.mark.parametrize(
    "rules",
    [
        "rack_size=4 directions=all",
        "rack_size=3 algebraic parentheses size=13",
        "rack_size=4 parentheses sign_rack=5 algebraic",
    ],
)
def test_long_lines_agree_with_the_listing(rules, turns, budget):
    """These trees are too large to walk, so each move that is played is followed among its rivals."""
    encoding, random = TileEncoding(rules), Random(1)
    game = Game.deal(encoding.rules.replace(joker_tiles=0), 2, 1)
    for _ in range(turns):
        view, moves = game.view(), list(legal_moves(game.view()))
        starts = tile_masks.Onward(kernel.pack(view, False)).starts()
        assert set(starts) == {(move._cell, move._direction) for move in moves}
        played = random.choice(moves) if moves else Pass()
        line = [move for move in moves if (move.square, move.direction) == (played.square, played.direction)]
        rivals, steps = [encoding.steps(view, move) for move in line], encoding.steps(view, played)
        for taken in range(1, len(steps) if moves else 0):
            following = {rival[taken] for rival in rivals if rival[:taken] == steps[:taken]}
            assert set(np.flatnonzero(encoding.mask(view, steps[:taken]))) == following
        if (game := game.act(played)).over:
            break


def test_the_layout():
    rules = Rules.parse("size=7 algebraic")
    view = Position(
        ["8+13=21", "..x", "..9", "..=", "..9"],
        "1279?",
        rules=rules,
        jokers=["C3", "F1"],
        scores=[-21, 1009],
        opponents=[4],
        seen=["?"],
        passes=1,
    )
    encoding = TileEncoding(rules)
    steps = encoding.steps(view, "swap C3; A1 down 8x?9=72")
    seen = encoding.observe(view, steps[:4])
    parts = {name: seen[part].tolist() for name, part in encoding.layout.items()}
    assert np.reshape(parts.pop("board"), (7, 7))[:4].tolist() == [
        [9, 11, 2, 4, 17, 20, 2],
        [13 + 27, 0, 13, 0, 0, 0, 0],
        [27 + 27, 0, 10 + 27, 0, 0, 0, 0],
        [0, 0, 17, 0, 0, 0, 0],
    ]
    assert parts == {
        "rack": [0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 1],
        "signs": [0] * 6,
        "symbols": [19, 10, 13, 5, 4, 4, 27],
        "unseen": [10, 7, 9, 9, 10, 10, 10, 9, 9, 8, 4],
        "bag": [92],
        "passes": [1],
        "line": [2, 1, 1, 4, 1],
        "passing": [0],
        "exchanged": [0] * 17,
        "drawn": [0] * 11,
        "totals": [1, *[0] * 10, 2, 1, 0, *[0] * 8, 1, 0, 0, 9],
        "rack_sizes": [4],
        "seen": [0] * 10 + [1],
    }


def test_a_full_rack_is_not_searched_for_what_the_grammar_forbids():
    """Trying every line of nine digits for a way to go on with `-)` or `-0` would take far too long."""
    encoding = TileEncoding("rack_size=9 algebraic parentheses cap=9")
    view = Position(rack="01113569?", rules=encoding.rules, opponents=[9])
    names = [str(step) for step in all_steps(encoding.rules)]
    mask = encoding.mask(view, [names.index("start A1 across"), names.index("lay -")])
    tiles = [names[step].removeprefix("lay ") for step in np.flatnonzero(mask)]
    assert tiles == [*"13569(", *[f"?{digit}" for digit in range(1, 10)]]
