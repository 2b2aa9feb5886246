"""The kernel's games are the games that `Game` plays."""

import random
from collections import Counter
from itertools import islice

import pytest
from sittings import mixed_rules, played, unlimited

import calcula
from calcula.board.tiles import HELD_SIGNS, RACK_TILES, without
from calcula.ext.bots.playout import play_out, trace
from calcula.solver.bots import equity
from calcula.solver.bots.actions import Action, every_swap, pack, unpack
from calcula.solver.bots.arguments import MAX_NODES
from calcula.solver.bots.deals import sampled_deals


def only(tiles, kinds):
    return "".join(tile for tile in tiles if tile in kinds)


def stack(game, bag, drawn):
    """Put the kernel's draws on top of the game's bags."""
    order = drawn + without(bag, drawn)[0]
    game._bag = game._bag._replace(tiles=only(order, RACK_TILES))
    game._sign_bag = game._sign_bag._replace(tiles=only(order, HELD_SIGNS))


def after_swaps(view):
    swapped = "".join(every_swap(view).values())
    return without(view.rack, swapped)[0] + "?" * len(swapped) + view.signs


def follow_a_playout(seed):
    rng = random.Random(seed)
    game = calcula.Game.deal(mixed_rules(rng), rng.choice([1, 2, 2, 3, 5]), seed)
    view = game.view().replace(opponents=list(game.racks[1:]))
    (_, hands, bag, _, _), *turns = trace(unlimited(view).situation, seed, 1000)
    game._signs = tuple(only(hand, HELD_SIGNS) for hand in hands)
    for packed, hands, left, points, over in turns:
        view, action = game.view(), Action._make(packed)
        best = calcula.best_moves(view, 1, min_score=0)
        assert (bool(action.laid), action.score) == ((True, best[0].score) if best else (False, 0))
        stack(game, bag, without(bag + ("" if action.laid else action.text), left)[0])
        game, bag = game.act(unpack(view, action)), left
        assert (list(game.scores), game.over) == (points, over)
        assert Counter(game._bag.tiles + game._sign_bag.tiles) == Counter(bag)
        if not over:
            assert Counter(after_swaps(game.view())) == Counter(hands[game.to_move])
    assert game.over


def compare_replies(seed):
    """Played out together, actions share a survey of the replies. Each must still meet the highest one."""
    rng = random.Random(seed)
    rules = mixed_rules(rng).replace(sign_rack=None)
    game = played(calcula.Game.deal(rules, 2, seed), rng.randrange(14))
    view = game.view()
    decision = unlimited(view)
    actions = list(equity.rank(decision, equity.THOROUGH))
    actions = rng.sample(actions, min(len(actions), 12))
    for deal, _ in islice(sampled_deals(decision, seed), 3):
        _, outcomes = play_out(decision.situation, actions, deal, 1, MAX_NODES)
        for action, (_, _, _, highest, _) in zip(actions, outcomes, strict=True):
            named = unpack(view, action)
            if not game.act(named).over:
                rack = decision.next_player.known + deal.racks[0]
                waiting = view.play(named).replace(opponents=[], rack=rack)
                assert highest == max([move.score for move in calcula.best_moves(waiting, 1)] + [0])


@pytest.mark.parametrize("seed", range(40))
def test_a_playout_is_a_game(seed):
    follow_a_playout(seed)


@pytest.mark.parametrize("seed", range(60))
def test_a_shared_survey_finds_the_best_reply(seed):
    compare_replies(seed)


@pytest.mark.slow
def test_many_more_playouts():
    for seed in range(100, 1100):
        follow_a_playout(seed)
        compare_replies(seed)


def test_a_declined_swap_leaves_the_joker_to_the_opponent():
    view = calcula.Position(
        ["1x9=9"], "09", jokers=["C1"], opponents=["1199"], rules={"size": 6, "rack_size": 4}
    )
    decision = unlimited(view)
    equity.rank(decision)
    replies = []
    for text in ("pass 09", "swap C1; pass 0?"):
        actions = [pack(decision, text).action]
        _, [(_, _, _, highest, _)] = play_out(decision.situation, actions, (0, [""], ""), 1, MAX_NODES)
        waiting = view.play(text).replace(rack="1199", opponents=[2])
        assert highest == calcula.best_moves(waiting)[0].score
        replies.append(highest)
    assert replies[0] > replies[1]
