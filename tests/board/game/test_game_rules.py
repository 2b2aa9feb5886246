"""Dealing, turns and endings."""

import pickle
from collections import Counter

import pytest
from tables import assert_every_tile_is_somewhere, dealt_with, greedy_turn, played

import calcula
from calcula import Game, Pass


def refusal(game, action):
    before = game.to_dict(), game.racks, game.view()
    with pytest.raises(calcula.IllegalMoveError) as caught:
        game.act(action)
    assert (game.to_dict(), game.racks, game.view()) == before
    return [problem.code for problem in caught.value.problems]


@pytest.mark.parametrize("players", range(1, 7))
def test_a_deal_fills_every_rack_and_turns_go_round(players):
    game = Game.deal(players=players, seed=1)
    assert (game.bag_size, game.scores, game.winners) == (108 - 5 * players, (0,) * players, ())
    game = played(game)
    assert [turn.player for turn in game.history] == [n % players for n in range(len(game.history))]
    totals = [sum(turn.score for turn in game.history[seat::players]) for seat in range(players)]
    assert (list(game.scores), game.to_move) == (totals, None)
    assert [game.scores[seat] for seat in game.winners] == [max(totals)]
    assert_every_tile_is_somewhere(game)


def test_a_game_without_a_seed_gets_one_that_replays():
    first, second = Game.deal(), Game.deal()
    assert first.seed != second.seed and max(first.seed, second.seed) < 2**53
    assert Game.deal(seed=first.seed).racks == first.racks


def test_a_view_starts_from_its_player_and_hides_the_other_racks():
    game = played(Game.deal({"sign_rack": 4}, 3, seed=2), lambda game: len(game.history) == 4)
    view, (a, b, c) = game.view(2), game.scores
    assert (view.rack, view.opponents, view.scores, len(view.signs)) == (game.racks[2], (5, 5), (c, a, b), 4)
    assert game.view() == game.view(1) == calcula.Position.from_dict(game.view().to_dict())
    game = Game.deal({"open_bag": True}, 3, seed=2)
    assert game.view(1).opponents == (game.racks[2], game.racks[0])


def test_a_move_scores_and_refills_and_knows_its_tiles():
    game = dealt_with("23?")
    after = game.act({"square": "A1", "direction": "across", "text": "2x3=6", "jokers": ["E1"], "score": 99})
    [turn] = after.history
    assert (turn.player, turn.score, turn.action.score, after.scores) == (0, 6, 6, (6, 0))
    assert (len(turn.action.laid), after.view().jokers, after.bag_size) == (5, ("E1",), 95)
    assert Counter(after.racks[0]) == Counter(turn.action.leave + game._bag.tiles[:3])
    assert game.history == ()


def test_a_swap_does_not_end_the_turn_and_may_take_back_ones_own_joker():
    game = dealt_with("236?", players=1).act("A1 across 2x3=?6")
    after = game.act("swap E1; pass")
    assert (after.view().jokers, "?" in after.racks[0], after.view().board) == ((), True, ("2x3=6",))
    assert_every_tile_is_somewhere(after)
    assert refusal(game, "swap A1; pass") == ["no-joker"]


def test_an_illegal_move_changes_nothing():
    game = dealt_with("2367")
    assert refusal(game, "A1 across 2x3=7") == ["false-operation"]
    assert refusal(game, "B1 across 2x3=6") == ["bad-start"]


def test_a_pass_draws_before_it_puts_back():
    for seed in range(50):  # Two tiles are left in the bag, so the exchange is forced.
        game = Game.deal({"digit_copies": 1, "joker_tiles": 0, "rack_size": 4}, seed=seed)
        after = game.act(Pass(game.racks[0][2:]))
        assert sorted(after.racks[0]) == sorted(game.racks[0][:2] + game._bag.tiles)
        assert sorted(after._bag.tiles) == list(game.racks[0][2:])


def test_a_pass_exchanges_two_tiles_even_if_it_names_fewer():
    game = Game.deal(seed=4)
    assert game.racks[0] == "01355"
    done = [game.act(text).history[0].action for text in ("pass", "pass 5", "pass 55")]
    assert done == [Pass("01"), Pass("05"), Pass("55")]
    assert game.act("pass") == game.act("pass 01")


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("pass 09", "not-on-rack"),
        ("pass 33", "not-on-rack"),
        ("pass 013", "bad-exchange"),
        ("pass +", "sign-not-held"),
    ],
)
def test_only_two_tiles_that_are_held_can_be_exchanged(action, code):
    assert refusal(Game.deal(seed=4), action) == [code]


@pytest.mark.parametrize("left", [0, 1])
def test_a_short_bag_shortens_the_exchange(left):
    game = Game.deal({"digit_copies": 1, "joker_tiles": left}, seed=0)
    assert refusal(game, Pass(game.racks[0][:2])) == ["bad-exchange"]
    after = game.act("pass")
    assert (len(after.history[0].action.exchange), after.bag_size, after.over) == (left, left, False)
    assert_every_tile_is_somewhere(after)


def test_a_short_bag_refills_what_it_can_and_an_empty_bag_alone_ends_nothing():
    after = dealt_with("123", {"digit_copies": 1, "joker_tiles": 1}).act("A1 across 1+2=3")
    assert (len(after.racks[0]), after.bag_size, after.over, after.view().opponents) == (3, 0, False, (3,))


def test_an_empty_rack_ends_the_game_once_the_bag_is_empty():
    rules = {"digit_copies": 1, "joker_tiles": 0, "rack_size": 3}
    assert not dealt_with("123", rules, 3).act("A1 across 1+2=3").over  # One tile was left to draw.
    game = dealt_with("12345", rules | {"rack_size": 5}).act("A1 across 4x13=52")
    assert (game.over, game.winners, game.scores) == (True, (0,), (52, 0))
    assert refusal(game, "pass") == ["game-over"]


def passes_to_the_end(game):
    start = len(game.history)
    while not game.over:
        game = game.act("pass")
    return len(game.history) - start, game.winners


@pytest.mark.parametrize("players", [1, 2, 6])
def test_everyone_stuck(players):
    game = dealt_with("123", players=players)
    assert passes_to_the_end(game) == (30 * players, tuple(range(players)))
    assert passes_to_the_end(game.act("A1 across 1+2=3")) == (3 * players, (0,))


def test_a_zero_score_is_not_a_pass():
    game = dealt_with("05", {"open_bag": True, "joker_tiles": 200}, 1).act("A1 across 0+5=?5; draw ???")
    game = game.act("pass; draw ??").act("pass; draw ??")
    assert game.view().passes == 2
    game = game.act("A1 down 0x?1=?0")
    assert (game.history[-1].score, game.view().passes, game.over) == (0, 0, False)
    assert passes_to_the_end(game)[0] == 3


def test_a_negative_total_loses_to_none():
    game = dealt_with("123", {"algebraic": True}).act("A1 across 1-3=-2")
    assert (game.scores, passes_to_the_end(game)[1]) == ((-2, 0), (1,))


def test_a_late_turn_is_a_pass_with_no_exchange():
    game = dealt_with("123", {"turn_seconds": 30})
    for action in ("A1 across 1+2=3", "A1 across 1+2=4", "pass 12"):
        late = game.act(action, seconds=30.5)
        assert late.history == (calcula.Turn(0, Pass(), 0, late=True),)
        assert (late.racks, late._bag, late.view().passes) == (game.racks, game._bag, 1)
    assert Game.from_dict(late.to_dict()).racks == late.act("pass").undo().racks == game.racks
    assert [game.act("A1 across 1+2=3", seconds=time).scores[0] for time in (None, 0, 30)] == [3, 3, 3]
    assert dealt_with("123").act("A1 across 1+2=3", seconds=1e9).scores[0] == 3


def test_an_open_bag_gives_the_tiles_asked_for():
    game = dealt_with("1234", {"open_bag": True, "rack_size": 4, "digit_copies": 2}, 1)
    assert game.act("A1 across 1+2=3; draw 9?9").racks == ("499?",)
    assert "?" in game.act("A1 across 1+2=3; draw ?").racks[0]
    assert game.act("pass 12; draw 1?").racks == ("134?",)
    for action in ("A1 across 1+2=3; draw 999", "A1 across 1+2=3; draw 5678", "pass 12; draw 11"):
        assert refusal(game, action) == ["bad-draw"]
    assert refusal(dealt_with("123"), "A1 across 1+2=3; draw 9") == ["bad-draw"]


def test_held_signs_are_spent_refilled_and_exchanged():
    rules = {"sign_rack": 2, "sign_tiles": {"+": 2, "-": 0, "x": 1, ":": 0}}
    deals = (Game.deal(rules, 1, seed) for seed in range(9999))
    game = next(game for game in deals if game.view().signs == "++" and set("1236") <= set(game.racks[0]))
    assert refusal(game, "A1 across 2x3=6") == refusal(game, "pass x") == ["sign-not-held"]
    assert game.act("A1 across 1+2=3").view().signs == game.act("pass +").view().signs == "+x"
    assert game.act("pass").view().signs == "++"
    short = game.act("pass ++")
    assert (short.history[0].action.exchange_signs, short.view().signs) == ("+", "+x")
    assert_every_tile_is_somewhere(short)


def test_undo_gives_the_earlier_game_and_the_same_draws():
    stages = [Game.deal({"sign_rack": 3}, 3, seed=5).act("pass")]
    while not stages[-1].over:
        stages.append(greedy_turn(stages[-1]))
    for back, earlier in enumerate(reversed(stages)):
        undone = stages[-1].undo(back)
        assert (undone, undone.view(), undone.racks) == (earlier, earlier.view(), earlier.racks)
    assert played(stages[-1].undo(5)) == stages[-1] != stages[-1].undo()


def test_a_game_is_a_value():
    game = played(Game.deal(seed=6))
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy), copy.racks) == (game, hash(game), game.racks)
    assert (
        len(
            {
                Game.deal(seed=6),
                Game.deal(seed=7),
                Game.deal(seed=6, players=3),
                Game.deal({"cap": 9}, seed=6),
            }
        )
        == 4
    )
    with pytest.raises(AttributeError):
        game.scores = (1, 2)


@pytest.mark.parametrize(
    ("rules", "players", "field"),
    [
        ({"rack_size": 2}, 2, "rack_size"),
        ({"max_operators": 0}, 2, "max_operators"),
        ({"sign_tiles": dict.fromkeys("+-x:", 0)}, 2, "sign_tiles"),
        ({"sign_tiles": {"=": 0}}, 2, "sign_tiles"),
        ({"digit_copies": 1, "joker_tiles": 4}, 3, "digit_copies"),
        ({"sign_rack": 9}, 6, "sign_rack"),
        ({"cap": 0, "sign_tiles": dict.fromkeys("+-x", 0)}, 2, "cap"),
        ({"cap": 2, "digit_copies": 1, "joker_tiles": 0}, 2, "cap"),
    ],
)
def test_rules_that_allow_no_game_are_refused(rules, players, field):
    with pytest.raises(calcula.RulesError) as caught:
        Game.deal(rules, players)
    assert (caught.value.code, caught.value.field) == ("unplayable-rules", f"rules.{field}")


def test_a_low_cap_is_refused_exactly_when_no_rack_can_open():
    verdicts = set()
    for cap in range(7):
        for operators in ("+", "-", "x", ":", "x:", "+-x:"):
            for copies, jokers in ((1, 0), (1, 1), (2, 0), (3, 0)):
                signs = {sign: 9 * (sign in operators) for sign in "+-x:"}
                rules = {"cap": cap, "digit_copies": copies, "joker_tiles": jokers, "sign_tiles": signs}
                rules |= {"rack_size": 9, "algebraic": True, "size": 11}
                rack = ("?" * jokers + "".join(str(digit) * copies for digit in range(cap + 1)))[:9]
                opens = bool(calcula.best_moves(calcula.Position(rack=rack, rules=rules), 1))
                try:
                    dealt = bool(Game.deal(rules, 1))
                except calcula.RulesError:
                    dealt = False
                assert dealt == opens, rules
                verdicts.add(dealt)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("call", "field"),
    [
        *[(lambda game, n=n: Game.deal(players=n), "players") for n in (0, 7, True, "2")],
        *[(lambda game, n=n: Game.deal(seed=n), "seed") for n in (-1, 2**53, 1.0)],
        *[(lambda game, n=n: game.view(n), "player") for n in (-1, 2, "0")],
        *[(lambda game, n=n: game.act("pass").undo(n), "turns") for n in (-1, 2, None)],
        *[(lambda game, n=n: game.act("pass", seconds=n), "seconds") for n in (-1, float("nan"), "3", True)],
        (lambda game: game.undo(), "turns"),
        (lambda game: game.act(None), "move"),
        (lambda game: Game.deal("cap=999"), "rules"),
        (lambda game: game.save(3), "path"),
    ],
)
def test_a_wrong_argument_is_named(call, field):
    with pytest.raises(calcula.CalculaError) as caught:
        call(Game.deal(seed=0))
    assert caught.value.field == field
