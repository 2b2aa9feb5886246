"""Bad requests, requests that cannot finish, and stopping."""

import json
import pickle
import signal
import threading
from random import Random

import pytest

from calcula import CalculaError, QueryError, RulesError, SearchControl, TooLargeError
from calcula.solver import dingo
from calcula.solver.dingo import GAMES, Match, ask, describe
from calcula.solver.dingo.catalogue import TABLE

POKER = [2, 5, 9, 18, 23, 30, "S"]

REFUSED = [
    ("remmy", "census", {}, {}, "game", "did you mean 'rummy'"),
    (None, "census", {}, {}, "game", "one of mistigri-add"),
    ("rummy", "equity", {}, {}, "question", "choose from hint, race"),
    ("rummy", "census", [], {}, "options", "JSON object"),
    ("rummy", "census", {"player": 2}, {}, "options.player", "did you mean 'players'"),
    ("rummy", "census", {"players": 5}, {}, "options.players", "from 2 to 4, not 5"),
    ("rummy", "census", {"players": True}, {}, "options.players", "from 2 to 4"),
    ("rummy", "census", {}, {"hand": [1]}, "given", "takes no given"),
    ("rummy", "hint", {}, {}, "given.hand", r"needs hand \(--hand\)"),
    ("rummy", "hint", {}, {"hand": [2, 5, 5, 18]}, "given.hand", "5 is given twice"),
    ("rummy", "hint", {}, {"hand": [2, 5, 9, 18], "top": 9}, "given.top", "9 is given twice"),
    (
        "rummy",
        "hint",
        {},
        {"hand": [2, 5, 9, 21]},
        "given.hand",
        r"21 is not in this game's deck \(0..20, S\)",
    ),
    ("rummy", "hint", {}, {"hand": [2, 5, 9, "M"]}, "given.hand", "M is not in this game's deck"),
    ("rummy", "hint", {}, {"hand": [2, 5, 9, "Q"]}, "given.hand", "'Q' is not a card"),
    ("rummy", "hint", {}, {"hand": [2, 5, 9, True]}, "given.hand", "made of cards"),
    ("rummy", "hint", {}, {"hand": [2, 5, 9]}, "given.hand", "4/5 cards, not 3"),
    ("rummy", "race", {}, {"top": 3}, "given.hand", "needs hand"),
    ("rummy", "open_deal", {}, {"deck": "0..19"}, "given.deck", "lacks these cards: 20, S"),
    ("rummy", "open_deal", {"players": 3}, {"deck": "0..20,S"}, "options.players", "for two players"),
    ("mistigri-add", "lose_probability", {"max_card": 14}, {}, "options.max_card", "odd"),
    (
        "mistigri-add",
        "lose_probability",
        {"max_card": 1, "players": 4},
        {},
        "options.max_card",
        "takes 4 cards",
    ),
    ("mistigri-add", "lose_probability", {}, {"hands": [[2], ["M"]]}, "given.hands", "lacks these cards: 13"),
    ("mistigri-add", "lose_probability", {"players": 3}, {"hands": "2/13,M"}, "given.hands", "there are 3"),
    ("mistigri-add", "lose_probability", {}, {"to_move": 2}, "given.to_move", "from 0 to 1"),
    ("mistigri-add", "hint", {}, {"hand": [1], "drawn": True, "to_move": 1}, "given.drawn", "not your turn"),
    ("mistigri-add", "hint", {}, {"hand": [1, 2], "laid": [14]}, "given.hand", "partner of 1"),
    ("mistigri-add", "hint", {}, {"hand": [1, 2], "sizes": [2, 1]}, "given.sizes", "no layout"),
    ("memory", "value", {"players": 3, "objective": "gain"}, {}, "options.objective", "two players"),
    ("memory", "value", {}, {"gone": [1]}, "given.pairs_won", "needs pairs_won"),
    ("memory", "hint", {}, {"gone": [1], "pairs_won": [1, 1]}, "given.pairs_won", "2 pairs, but 1"),
    ("memory", "hint", {}, {"on_table": [0, 15], "seen": [3]}, "given.seen", "no longer on the table"),
    ("memory", "hint", {}, {"passes": 2}, "given.passes", "from 0 to 1"),
    (
        "blackjack",
        "odds",
        {"players": 4},
        {"hidden": 1, "up": "2/3/4/5"},
        "options.players",
        "2 or 3 players",
    ),
    ("blackjack", "odds", {}, {"hidden": 11, "up": "10,9/3"}, "given.up", "past the target"),
    ("blackjack", "hint", {}, {"hidden": 7, "up": "5/3,4"}, "given.up", "draw in turn"),
    ("blackjack", "hint", {}, {"hidden": 7, "up": "5/3", "seat": 1}, "given.seat", "player 1's turn"),
    ("blackjack", "open_value", {}, {"hands": "11,10,9/3,4"}, "given.hands", "already over"),
    ("battle-add", "capture_chance", {}, {"table": [4, 12, 16]}, "given.table", "already hold"),
    ("battle-add", "hint", {}, {"piles": "3x/4x"}, "given.piles", "7 cards, but there should be 33"),
    ("battle-run", "capture_chance", {}, {"table": [29]}, "given.table", r"deck \(1..15, S, Z\)"),
    ("battle-run", "estimate", {"players": 4}, {}, "options.players", "2 or 3 players"),
    ("poker", "equity", {}, {"hand": POKER[1:]}, "given.hand", "7 cards, not 6"),
    ("poker", "hint", {}, {"hand": POKER, "raises": [4, 3]}, "given.raises", "must go up"),
    ("countdown", "hint", {}, {"hand": [2, 7], "count": 95, "played": [9]}, "given.played", "do not leave"),
    ("countdown", "hint", {}, {"hand": "0..9", "played": ["C"]}, "given.count", "needs count"),
    ("countdown", "hint", {}, {"hand": "0..9"}, "given.hand", "holds 11, not 10"),
    ("countdown", "forced_win", {}, {"hands": "1/2"}, "given.count", "needs count"),
    ("pharaoh", "hint", {}, {"tokens": [1, 2, 3, 4, 5]}, "options.players", "from 2 to 4, not 5"),
    ("pharaoh", "hint", {}, {"tokens": [3]}, "given.tokens", "there are 2"),
    ("cuckoo", "estimate", {"players": 3}, {}, "options.target", "ask forced_win"),
    ("cuckoo", "forced_win", {}, {"piles": "1,9x/2,10x"}, "given.piles", "ask hint"),
    ("cuckoo", "hint", {}, {"piles": "10x/2,10x"}, "given.piles", "must be named"),
]


@pytest.mark.parametrize(("game", "question", "options", "given", "field", "words"), REFUSED)
def test_a_bad_request_names_its_fault(game, question, options, given, field, words):
    with pytest.raises(RulesError if field.startswith("options") else QueryError, match=words) as caught:
        ask(game, question, options, given)
    assert caught.value.field == field
    assert caught.value.render("fr") != str(caught.value)


@pytest.mark.parametrize(
    ("game", "question", "options", "given", "words"),
    [
        ("battle-add", "census", {}, {}, "8.7e36 deals.*estimate"),
        ("battle-run", "census", {}, {}, "3.6e14 deals.*estimate"),
        ("battle-double", "census", {"max_card": 11}, {}, "6,227,020,800 deals"),
        ("cuckoo", "census", {}, {}, "5.1e19 deals.*estimate"),
        ("countdown", "census", {"variant": "hard"}, {}, "601,080,390 deals.*estimate"),
        ("countdown", "census", {"players": 3}, {}, "399,072,960 deals"),
        ("blackjack", "equilibrium", {"max_card": 16}, {}, "2.4e10 histories.*open_value"),
        ("blackjack", "equilibrium", {"max_card": 16}, {"up": "5/3"}, "histories.*open_value"),
        ("blackjack", "equilibrium", {"players": 3}, {}, "histories.*open_value"),
        ("blackjack", "open_value", {"max_card": 31}, {}, "states.*give hands"),
        ("blackjack", "open_value", {"max_card": 16, "players": 4}, {}, "states"),
        (
            "mistigri-add",
            "lose_probability",
            {"players": 4, "max_card": 31},
            {"fractions": True},
            "states.*numeric",
        ),
        ("memory", "value", {"players": 4, "max_card": 39, "zizanie": True}, {}, "states.*max_card"),
        ("rummy", "race", {"variant": "hard"}, {"turns": 4}, "states.*fewer turns"),
        ("rummy", "race", {"variant": "hard"}, {"hand": "1..7", "turns": 12}, "states.*fewer turns"),
        ("mistigri-add", "lose_probability", {"players": 5, "max_card": 31}, {"fractions": True}, "at least"),
        ("poker", "betting_model", {"tokens": 30}, {}, "536,870,912 betting nodes"),
        ("pharaoh", "outcome", {}, {"tokens": [99] * 4}, "states.*fewer tokens"),
    ],
)
def test_work_that_cannot_finish_is_refused_with_its_size(game, question, options, given, words):
    with pytest.raises(TooLargeError, match=words):
        ask(game, question, options, given, seconds=20)


# Each would take seconds or more.
LONG = [
    ("mistigri-add", "lose_probability", {"players": 5, "max_card": 31, "zizanie": True}, {}),
    ("mistigri-add", "lose_probability", {"players": 5}, {"fractions": True}),
    ("memory", "value", {"players": 4, "max_card": 35}, {}),
    ("blackjack", "open_value", {"max_card": 21}, {}),
    ("battle-add", "census", {"max_card": 10}, {}),
    ("cuckoo", "census", {"max_card": 10}, {}),
    ("rummy", "race", {}, {"turns": 6}),
    ("countdown", "census", {"max_card": 22, "start": 130}, {}),
]


class Impatient(SearchControl):
    """Stops as soon as there is progress to show."""

    def report(self, fraction):
        super().report(fraction)
        if fraction > 1e-5:
            self.stop()


@pytest.mark.parametrize("request_", LONG, ids=lambda request: "-".join(request[:2]))
def test_long_work_shows_progress_and_stops_undecided(request_):
    control = Impatient()
    for limits in ({"control": control}, {"seconds": 0.01}):
        result = ask(*request_, **limits)
        assert (result.kind, result.answer, result.complete) == ("undecided", {"undecided": True}, False)
    assert 0 < control.progress < 1


@pytest.mark.parametrize("game", ["battle-run", "cuckoo", "countdown"])
def test_a_stopped_sample_is_the_smaller_sample(game):
    stopped = ask(game, "estimate", given={"samples": 10**8, "seed": 5}, control=Impatient())
    assert (stopped.kind, stopped.complete) == ("estimate", False)
    assert "stopped early" in str(stopped)
    assert (
        stopped.answer
        == ask(game, "estimate", given={"samples": stopped.answer["samples"], "seed": 5}).answer
    )


def test_a_stopped_equilibrium_keeps_a_true_bracket():
    result = ask("blackjack", "equilibrium", control=Impatient())
    low, high = result.answer["seat0_share_between"]
    assert not result.complete
    assert 0 < low < 0.6091 < high < 1
    result = ask("poker", "betting_model", control=Impatient())
    assert not result.complete
    assert 1e-4 < abs(result.answer["opener_gain"] - 0.0996) < result.answer["tolerance"]


def test_a_search_that_runs_out_is_undecided():
    deck = [18, 17, 13, 14, 16, 20, 6, 10, 8, 11, 4, 1, 5, "S", 9, 15, 7, 12, 2, 19, 3, 0]
    result = ask("rummy", "open_deal", given={"deck": deck, "horizon": 4})
    assert (result.kind, result.answer) == ("undecided", {"winner": None, "turns": None, "undecided": True})
    piles = [Match("cuckoo", {"players": 4}, seed).position["piles"] for seed in range(20)]
    results = [ask("cuckoo", "forced_win", given={"piles": p, "max_states": 10}) for p in piles]
    assert {(result.kind, None in result.answer["can_force"]) for result in results} == {
        ("exact", False),
        ("undecided", True),
    }


def test_ctrl_c_interrupts_a_kernel():
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()  # It can only fire if the kernel has let the GIL go.
            ask("battle-add", "census", {"max_card": 10})
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)


def random_value(field, deck, players, random):
    def cards():
        return [deck.pop() for _ in range(min(len(deck), random.choice([0, 1, 1, 2, 3, 4, 7, 40])))]

    if random.random() < 0.03:
        return random.choice(
            [-1, 10**30, 1.5, float("nan"), "", "x", "7/", [], [[]], [None], {}, {1: 2}, True]
        )
    return {
        "integer": lambda: random.choice(
            [field.low, random.randint(field.low, min(field.high, field.low + 9))]
        ),
        "number": lambda: 0.01,
        "flag": lambda: random.random() < 0.5,
        "choice": lambda: random.choice(field.choices),
        "seat": lambda: random.randrange(players),
        "counts": lambda: [random.randint(0, 5) for _ in range(players)],
        "card": lambda: deck.pop() if deck else 0,
        "cards": cards,
        "row": lambda: [random.choice([card, None]) for card in cards()],
        "hands": lambda: [cards() for _ in range(players)],
        "piles": lambda: [cards() + [None] * random.randrange(3) for _ in range(players)],
    }[field.type]()


def random_request(game, random):
    spec = TABLE[game]
    question = random.choice(spec.questions)
    options = {f.name: random_value(f, [], 2, random) for f in spec.options if random.random() < 0.6}
    try:
        setup = spec.setup(options)
    except CalculaError:
        return question, options, {}
    deck = random.sample(setup.deck, len(setup.deck))
    fields = [field for field in question.givens if field.required or random.random() < 0.4]
    return question, options, {f.name: random_value(f, deck, setup.players, random) for f in fields}


@pytest.mark.parametrize("count", [120, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", GAMES)
def test_any_request_gets_an_answer_of_a_declared_kind_or_an_error(game, count):
    random, answers = Random(count), 0
    for _ in range(count):
        question, options, given = random_request(game, random)
        try:
            result = ask(game, question.name, options, given, seconds=0.002)
        except CalculaError as error:
            assert error.field
            continue
        reply = result.to_dict("fr")
        assert json.loads(json.dumps(reply, allow_nan=False)) == reply
        assert result.kind in question.kinds or not result.complete
        assert result.answer.get("undecided", False) == (result.kind == "undecided")
        answers += 1
    assert answers > count // 12


@pytest.mark.parametrize("game", GAMES)
def test_french_names(game):
    for name in (describe(game)["french"], *[name.upper().replace(" ", "-") for name in TABLE[game].french]):
        assert describe(name)["name"] == game


def test_text_and_lists_mean_the_same():
    text = ask("memoire", "Conseil", None, {"on_table": "0..5 10-15", "seen": "0,2,11", "pairs_won": "1,1"})
    given = {"gone": [6, 7], "seen": [0, 2, 11], "pairs_won": [1, 1]}
    assert text.answer == ask("memory", "hint", None, given).answer
    assert ask("blackjack", "odds", None, {"hidden": 7, "up": [5, "s"]}).given["up"] == [[5], ["S"]]
    assert pickle.loads(pickle.dumps(text)).to_dict("fr") == text.to_dict("fr")


def test_the_public_names():
    assert dingo.__all__ == ["GAMES", "Answer", "Match", "ask", "choose", "describe"]
