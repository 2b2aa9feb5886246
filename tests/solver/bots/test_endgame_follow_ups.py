"""The endgame's catalogue, and its bound on a last tile, against searches of the whole board."""

import random

import pytest
from sittings import GREEDY

import calcula
from calcula import Game
from calcula.ext.bots.endgame_solver import EndgameSolver
from calcula.solver.bots.actions import pack
from calcula.solver.bots.turn import Budget, Decision

RULES = ["standard", "standard", "cap=99", "directions=diagonal free_start", "chains=false"]
RULES += ["precedence=left-to-right", "directions=all", "algebraic parentheses rack_size=4"]


def best_way_out(position):
    found = calcula.best_moves(position, 1, min_digits=len(position.rack), swaps=False)
    return found[0].score if found else None


def check(seed, moves_tried):
    """Gives how many moves opened something for a last tile, and how many were dismissed."""
    rng = random.Random(seed)
    game = Game.deal(calcula.Rules.parse(RULES[seed % len(RULES)] + " joker_tiles=20"), 2, seed)
    while not game.over and len(game.history) < 4 + seed % 13:
        game = game.act(GREEDY.choose(game.view(), 0))
    rack = rng.choice(["??", "???", "0??", "1??", "????"])
    position = game.view().replace(rack=rack, jokers=[], opponents=[1], seen=[], scores=[], passes=0)
    if not calcula.verify(position).valid:  # The box has run out of some digit.
        return 0, 0
    moves = list(calcula.legal_moves(position, max_digits=min(len(rack) - 1, 2 + seed % 2)))
    moves = rng.sample(moves, min(len(moves), moves_tried))
    decision = Decision(position, Budget())
    decision.begin(10**12)
    asked, expected = [], []
    for move in moves:
        action, best = pack(decision, move).action, best_way_out(position.play(move))
        for least in [1] if best is None or best < 1 else [best + 1, best]:
            asked.append((action, least))
            expected.append(best if best == least else None)
    answers = EndgameSolver(decision.situation).follow_ups(asked)
    assert [found for found, _ in answers] == expected
    assert not any(found is not None and dismissed for found, dismissed in answers)
    return sum(found is not None and dismissed is False for found, dismissed in answers), sum(
        bool(dismissed) for _, dismissed in answers
    )


@pytest.mark.parametrize(("seeds", "moves"), [(32, 120), pytest.param(400, 1500, marks=pytest.mark.slow)])
def test_nothing_that_a_move_opens_is_missed(seeds, moves):
    opened, dismissed = map(sum, zip(*[check(seed, moves) for seed in range(seeds)], strict=True))
    assert min(opened, dismissed) > 10 * seeds
