"""Black soustractions from a seat, and its hint."""

from collections import Counter
from itertools import combinations, islice
from math import inf

import pytest

from calcula.board.errors import QueryError
from calcula.ext.dingo import countdown_playouts
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo import Match, ask, choose, fields
from calcula.solver.dingo.cards import mask
from calcula.solver.dingo.catalogue import find_game, find_question
from calcula.solver.dingo.countdown import hints
from calcula.solver.dingo.countdown.hidden import OtherHands
from calcula.solver.dingo.spec import Request
from calcula.solver.search import SearchControl

SMALL = {"max_card": 8, "start": 20, "calculine": "none", "players": 3}


def hint(options=None, **given):
    return ask("countdown", "hint", options, given)


def layouts(options, count_of, **given):
    game = find_game("countdown")
    question = find_question(game, "hint")
    request = Request(
        game.setup(options), question, fields.read(question.givens, given, "given"), Pulse(None, inf)
    )
    return Counter(islice(OtherHands(request).layouts(0), count_of))


def test_a_play_is_told_with_its_sum():
    match = Match("countdown", {"variant": "easy"}, seed=1)
    assert [event["text"] for event in match.act(8)] == ["Player 1 plays 8: 30 - 8 = 22."]
    match = Match("countdown", deck=["C", *range(20)])
    (event,) = match.act(["C", 5])
    assert event["text"] == "Player 1 plays C as 5: 100 - 5 = 95."
    assert event["data"] == {"card": "C", "value": 5, "count": 95}


@pytest.mark.parametrize("options", [SMALL, SMALL | {"start": 3}, {"players": 5, "max_card": 6}])
def test_each_player_who_is_passed_over_drops_out_once(options):
    drops = 0
    for seed in range(25):
        match, expected, turn = Match("countdown", options, seed), {}, 0
        while count := match.position["count"]:
            for _ in range(match.players):
                if turn == match.to_move:
                    break
                expected.setdefault(turn, count)
                turn = (turn + 1) % match.players
            if match.over:
                break
            match.play(match.bot_action("random", seed=seed))
            turn = (turn + 1) % match.players
        told = [(e["player"], e["data"]["count"]) for e in match.events() if e["type"] == "drop_out"]
        assert told == [*expected.items()]
        assert match.view(0)["out_at"] == [expected.get(seat, 0) for seat in range(match.players)]
        drops += len(told)
    assert drops


def test_the_others_hands_stay_secret():
    one, other = (Match("countdown", SMALL, deck=[0, *pair, *range(3, 9)]) for pair in ((1, 2), (2, 1)))
    assert one.position != other.position
    assert (one.view(0), one.events(0), one.bot_action()) == (
        other.view(0),
        other.events(0),
        other.bot_action(),
    )


def test_a_view_of_a_player_who_cannot_move_is_refused():
    view = Match("countdown", SMALL, deck=[*range(9)]).view() | {"hand": [2, 3, 6], "count": 1}
    with pytest.raises(QueryError, match="dropped out"):
        choose(view, "easy")


@pytest.mark.parametrize("given", [{}, {"played": "19,17"}, {"sizes": "3,3"}])
@pytest.mark.parametrize("options", [{}, {"start": 125}])
def test_the_booklets_example_needs_only_the_hand_and_the_count(options, given):
    result = hint(options, hand="2,7,18", count=15, samples=200, **given)
    assert str(result).splitlines()[:2] == ["Play 7: 15 - 7 = 8.", "These cards can be played: 2, 7."]
    assert (result.kind, [*result.answer["wins"]]) == ("estimate", ["7", "2"])


def test_a_card_that_reaches_0_comes_first():
    assert str(hint(hand="2,7,15", count=15)).startswith("Play 15: 15 - 15 = 0, and you win!")
    assert hint({"players": 4}, hand="2,7,C", count=15, samples=50).answer["best"] == ["C", 15]


def test_unlisted_cards_are_drawn_evenly_from_those_that_account_for_the_count():
    found = layouts(SMALL | {"players": 2}, 1500, hand="0,1,2", count=8, sizes="3,4")
    unseen = range(3, 9)
    expected = {mask(unseen) ^ mask(gone) for gone in combinations(unseen, 2) if sum(gone) == 12}
    assert {other for _, other in found} == expected
    assert all(count == pytest.approx(1500 / len(expected), rel=0.1) for count in found.values())


def test_a_player_who_dropped_out_holds_only_larger_cards():
    given = {"hand": "1,2", "played": "0,7,8", "sizes": "2,2,2", "out_at": "0,0,4"}
    assert {*layouts(SMALL | {"start": 18}, 20, **given)} == {(mask([1, 2]), mask([3, 4]), mask([5, 6]))}
    with pytest.raises(QueryError, match="too few unseen cards"):
        hint(SMALL | {"start": 18}, **given | {"out_at": "0,0,5"})


def test_playouts_find_the_chance_where_no_later_choice_matters():
    # At 4, a 1 leaves 3, which somebody holds. A 2 leaves the others only 0, and 1 has the last word.
    answer = hint(SMALL | {"start": 12}, hand="1,2", played="8", sizes="2,3,3").answer
    assert (answer["best"], answer["wins"], answer["forces_win"]) == (
        2,
        {"2": 1, "1": 0},
        {"2": "1", "1": "0"},
    )
    assert countdown_playouts.wins([(mask([1, 2]), mask([0]), mask([3]))], [(2, 2), (1, 3)], 0, 0, 5, 0) == [
        5,
        0,
    ]


@pytest.mark.parametrize("options", [{"players": 4}, {"players": 3, "variant": "hard"}])
def test_a_play_is_named_where_none_forces_a_win(options):
    match = Match("countdown", options, seed=2)
    answer = match.hint().answer
    assert not any(answer.get("forces_win", {}).values())
    assert answer["wins"][str(answer["best"])] == max(answer["wins"].values()) > 0


def test_a_search_that_is_cut_short_is_not_called_exact(monkeypatch):
    match = Match("countdown", {"calculine": "none"}, deck=[*range(19, -1, -1)])
    monkeypatch.setattr(hints, "_SAMPLES", 100)
    whole, kinds = match.hint(), set()
    for steps in (1, 30, 100, 300, 1000, 3000):
        monkeypatch.setattr(hints, "_STEPS", steps)
        cut = match.hint()
        kinds.add(cut.kind)
        assert cut.exact == ("left_open" not in cut.answer)
        assert {*cut.answer["cards"]} <= {*whole.answer["cards"]}
        assert cut.answer["best"] in (whole.answer["cards"] if cut.kind == "model" else match.actions)
    assert whole.exact and "estimate" in kinds
    assert match.hint(seconds=60).answer == whole.answer


@pytest.mark.parametrize("players", [2, 4])
def test_a_stopped_hint_names_a_play(players):
    control, match = SearchControl(), Match("countdown", {"variant": "hard", "players": players})
    control.stop()
    result = match.hint(control=control)
    assert (result.kind, result.complete) == ("estimate", False)
    assert result.answer["best"] in match.actions
