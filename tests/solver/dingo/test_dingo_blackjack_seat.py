"""Black Jack from a seat: what is told, what is seen, and what is refused."""

from random import Random

import pytest

from calcula.board.errors import CalculaError
from calcula.solver.dingo import Match, choose, views
from calcula.solver.dingo.blackjack.game import BlackJack
from calcula.solver.dingo.blackjack.seat import SEATING
from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.seating import SeatView

SETUP = TABLE["blackjack"].setup({"players": 3})


def seen(steps, seat):
    state, events = BlackJack(SETUP, ((),) * 3), []
    for step in steps:
        after = state.after(step)
        events += [event.seen_by(seat) for event in SEATING.tell(state, step, after)]
        state = after
    view = views.to_dict(SeatView(SETUP, seat, state.mover, SEATING.look(state, seat, events)), (), 0)
    return view, [(event.text.render("en"), event.data) for event in events]


def draws(*cards):
    return [step for card in cards for step in ("draw", card)]


def test_the_others_hidden_cards_change_nothing():
    one, other = [seen([4, *hidden, *draws(5, 3, 9)], 0) for hidden in [(0, 11), ("S", 7)]]
    assert one == other
    assert (one[0]["hidden"], one[0]["up"]) == (4, [[5], [3], [9]])
    assert choose(one[0], "best") == "draw"


def test_a_bust_and_a_call_show_hidden_cards():
    steps = [11, "S", 4, *draws(10, 3, 9, 2)]
    view, events = seen(steps, 1)
    assert events[-1][0] == "Player 1 is out: 11 + 10 + 2 = 23, which is more than 21."
    assert view["up"] == [[11, 10, 2], [3], [9]]
    view, events = seen([*steps, "call"], 1)
    assert [text for text, _ in events[-2:]] == ["Player 2 has S(2) + 3 = 5.", "Player 3 has 4 + 9 = 13."]
    assert (view["up"], view["called"]) == ([[11, 10, 2], ["S", 3], [4, 9]], True)


@pytest.mark.parametrize("options", [{}, {"players": 4, "max_card": 16}, {"players": 4, "max_card": 2}])
def test_a_view_gives_the_actions_of_the_match(options):
    for seed in range(10):
        match = Match("blackjack", options, seed)
        while not match.over:
            assert SEATING.actions(views.from_dict(match.view())[0]) == match.actions
            match.play(match.bot_action("easy"))


def test_a_made_up_view_is_played_or_refused():
    random, outcomes = Random(0), set()
    for _ in range(400):
        options = random.choice([{}, {"players": 3}, {"players": 3, "max_card": 4, "target": 5}])
        view = Match("blackjack", options).view()
        cards = random.sample(deck := TABLE["blackjack"].setup(options).deck, len(deck))
        view["hidden"], view["called"] = random.choice(cards[:1] * 9 + cards[-1:]), random.random() < 0.05
        view["up"] = [[cards.pop() for _ in range(min(random.randrange(4), len(cards)))] for _ in view["up"]]
        view["player"] = view["to_move"] = random.randrange(len(view["up"]))
        try:
            outcomes.add(choose(view, "best"))
        except CalculaError:
            outcomes.add("refused")
    assert outcomes == {"call", "draw", "refused"}
