"""What a game's view and a score sheet's position say has been seen of the other racks."""

import random
from collections import Counter

import pytest
from tables import random_game

import calcula
from calcula import Pass, Position, Scoresheet

TWO_JOKERS = Position(["1x9=9"], jokers=["C1", "E1"])


def swapping_turn(game, rng):
    """Takes every joker that it can, and then moves, passes or is late."""
    view, swaps = game.view(), []
    rack = view.rack
    for square in view.jokers:
        if (digit := view.symbol_at(square)) in rack:
            rack, swaps = rack.replace(digit, "?", 1), [*swaps, square]
    swapped = view.replace(rack=rack, jokers=[square for square in view.jokers if square not in swaps])
    # Moves that keep the jokers alternate with moves that put them within the others' reach.
    hand = rack if rng.random() < 0.5 else rack.replace("?", "")
    moves = calcula.best_moves(swapped.replace(rack=hand), 1, swaps=False) if rng.random() < 0.75 else []
    text = str(moves[0]) if moves else "pass " + "".join(rng.sample(rack, min(2, len(rack), game.bag_size)))
    prefix = f"swap {' '.join(swaps)}; " if swaps else ""
    return game.act(prefix + text, seconds=100 if rng.random() < 0.1 else 1)


@pytest.fixture(scope="module")
def games():
    """Every stage of some games rich in jokers."""
    rng, played = random.Random(13), []
    for _ in range(80):
        small = {"cap": 99, "rack_size": rng.choice([3, 4]), "digit_copies": rng.choice([2, 3, 4])}
        stages = [random_game(rng, **small, joker_tiles=12, parentheses=False, algebraic=False)]
        while not stages[-1].over and len(stages) < 40:
            stages.append(swapping_turn(stages[-1], rng))
        played.append(stages)
    return played


def by_seat(position, seat):
    players = len(position.scores)
    return {(seat + step) % players: tiles for step, tiles in enumerate(position.seen, 1)}


def test_what_is_seen_is_on_the_rack(games):
    sightings = 0
    for game in [game for stages in games for game in stages]:
        for seat in range(game.players):
            view = game.view(seat)
            assert Position.from_dict(view.to_dict()) == view
            for other, tiles in by_seat(view, seat).items():
                assert Counter(tiles) <= Counter(game.racks[other])
                sightings += bool(tiles)
    assert sightings > 100


def test_a_sheet_sees_what_the_game_does(games):
    face_up = 0
    for stages in games:
        sheet, last = Scoresheet.from_game(stages[-1]), stages[-1]
        for turns, game in enumerate(stages):
            position, seat = sheet.position(turns + 1), turns % game.players
            for other, tiles in by_seat(position, seat).items():
                assert Counter(tiles) <= Counter(game.racks[other])
            if game.rules.open_bag:
                face_up += bool(position.seen)
            elif not any(turn.late for turn in last.history):  # A sheet writes a late turn as a pass.
                assert position.seen == game.view().seen
    assert face_up > 20


def test_a_secret_exchange_shows_in_no_other_view(games):
    """Two games that differ only in the tiles given back look alike to everybody else."""
    compared = 0
    for game in [game for stages in games for game in stages if not (game.over or game.rules.open_bag)]:
        mover, rack = game.to_move, game.view().rack
        if game.players > 1 and game.view((mover - 1) % game.players).seen[:1] > ("",):
            count = min(2, game.bag_size, len(rack))
            low, high = (game.act(Pass(exchange=tiles[:count])) for tiles in (rack, rack[::-1]))
            compared += low.racks != high.racks
            for seat in set(range(game.players)) - {mover}:
                assert low.view(seat) == high.view(seat)
    assert compared > 10


def test_hidden_racks_show_in_no_view(games):
    """A sheet without racks or exchanged tiles holds only what is public, and still sees as much."""
    compared = 0
    for game in [stages[-1].undo(len(stages) // 3) for stages in games]:
        if not (game.rules.open_bag or any(turn.late for turn in game.history)):
            sheet = Scoresheet(game.players, game.rules)
            for turn in game.history:
                action = turn.action
                sheet = sheet.add(Pass(swaps=action.swaps) if isinstance(action, Pass) else action)
            assert sheet.position().seen == game.view().seen
            compared += bool(game.view().seen)
    assert compared > 2


ONE_IN_THE_BAG = {"digit_copies": 2, "joker_tiles": 2, "rack_size": 9}
TAKES_BOTH = "swap C1 E1; A1 down 1+2=3"


@pytest.mark.parametrize(
    ("turns", "rules", "seen"),
    [
        ([TAKES_BOTH], {}, ("??",)),
        (["swap C1 E1; A1 down 1+?2=3"], {}, ("?",)),
        (["swap C1 E1; A1 down 1+10=11"], {}, ("?",)),  # Four tiles were laid, so one was a joker.
        (["swap C1 E1; pass"], {}, ()),
        (["swap C1 E1; pass 12"], {}, ()),  # The other players did not see which.
        (["swap C1 E1; pass"], ONE_IN_THE_BAG, ("?",)),
        (["A1 down 1+2=3", "swap C1 E1; pass"], ONE_IN_THE_BAG, ("??",)),
        ([TAKES_BOTH, "pass"], {}, ()),  # One's own rack is not listed.
        ([TAKES_BOTH, "pass", "C1 down 9-4=5"], {}, ("??",)),
        ([TAKES_BOTH, "pass", "[45678] C1 down 9-4=5"], {}, ()),  # The noted rack has no joker.
        (["swap C1 E1; pass 12; draw 78"], {"open_bag": True}, ("78??",)),
        (["[23456] A1 down 1+2=3; draw 7"], {"open_bag": True}, ("4567",)),
        (["[23456] A1 down 1+2=3"], {}, ()),
    ],
)
def test_turns_of_a_sheet(turns, rules, seen):
    sheet = Scoresheet(2, rules, TWO_JOKERS)
    for turn in turns:
        sheet = sheet.add(turn)
    assert sheet.position().seen == seen
    assert sheet.add("pass").undo().position().seen == sheet.add("pass").position(len(turns) + 1).seen == seen


def test_a_wrong_turn_or_a_rack_that_belies_it_clears_what_was_seen():
    sheet = Scoresheet(2, {"joker_tiles": 2}, TWO_JOKERS).add(TAKES_BOTH)
    assert sheet.with_rack("12?").position().seen == ("?",)
    assert sheet.add("pass").add("C1 down 9-4=6", keep=True).position().seen == ()
