"""`calcula dingo GAME play`, as a child or a parent would type at it."""

import json

import pytest

from calcula.board.messages import Term
from calcula.cli.dingo.choices import matching
from calcula.cli.games import keyboard
from calcula.solver.dingo import GAMES, Match


@pytest.fixture
def play(run):
    def command(arguments, *typed):
        status, output, errors = run(
            "dingo", *arguments.split(), typed="".join(f"{line}\n" for line in typed)
        )
        return status, output + errors

    return command


@pytest.mark.parametrize("game", GAMES)
def test_every_game_gives_a_hint_and_ends(play, game, tmp_path):
    shorter = "--tokens 2" if game == "poker" else ""
    status, screen = play(f"{game} jouer {shorter} --graine 3 --lang fr", "conseil", "règles", "zut", "auto")
    assert status == 0 and "'zut' ne peut pas être joué" in screen and "\n[" in screen
    assert screen.splitlines()[-1].startswith("Victoire") and "layer" not in screen
    assert not list(tmp_path.iterdir())


def test_a_match_that_is_left_is_saved_and_goes_on(play):
    status, screen = play("rummy play North best --seed 1", "draw", "quit")
    assert status == 0 and "calcula dingo rummy play --resume match-1.json" in screen
    assert Match.load("match-1.json").history == ("draw",)
    card = Match.load("match-1.json").actions[0]
    status, screen = play("rummy play --resume match-1.json", card)
    assert "Player 1 (North), Player 2 (bot: best)" in screen
    assert Match.load("match-1.json").history[:2] == ("draw", card)


def test_people_who_share_a_screen_take_turns_to_see_their_cards(play, monkeypatch):
    monkeypatch.setattr(keyboard, "interactive", lambda: True)
    monkeypatch.setattr(keyboard, "forget", lambda: print("CLEARED"))
    match = Match("countdown", seed=1)
    hands = [", ".join(map(str, hand)) for hand in match.position["hands"]]
    _, screen = play("countdown play North South --seed 1", "", match.actions[0], "", "")
    _, first, second = screen.split("CLEARED")
    assert [[hand in part for hand in hands] for part in (first, second)] == [[True, False], [False, True]]
    assert "nobody else is looking" in second.partition(hands[1])[0]


def test_bots_alone_print_their_match_as_json(play):
    reply = json.loads(play("countdown play easy random --players 3 --seed 2 --json")[1])
    assert reply["over"] and list(Match.from_dict(reply["match"]).winners) == reply["winners"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("rummy play bets", "did you mean 'best'"),
        ("rummy play human easy easy --players 2", "has 2 players, not 3"),
        ("rummy play A B C D E", "players"),
        ("rummy play --json", "bots alone"),
        ("rummy play --resume nowhere.json", "nowhere.json"),
        ("poker play --resume rummy.json", "a match of rummy, not of poker"),
        ("rummy play --resume rummy.json --seed 1", "its own options"),
        ("rummy play --save rummy.json", "exists"),
    ],
)
def test_a_wrong_command_names_its_fault(play, command, cause):
    Match("rummy").save("rummy.json")
    status, screen = play(command)
    assert status == 2 and cause in screen
    assert Match.load("rummy.json").history == ()


LABELS = [
    Term("keep", "garder"),
    Term("swap 2", "échanger 2"),
    Term("swap 2, 12", "échanger 2, 12"),
    Term("swap 12, S", "échanger 12, S"),
    Term("play C as 3", "jouer C comme 3"),
    Term("play 3", "jouer 3"),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(typed, [0]) for typed in ("keep", "GARDER", "ga", "k")],
        *[(typed, [1]) for typed in ("2", "swap 2", "echanger 2", "ech 2")],
        *[(typed, [2]) for typed in ("12 2", "2,12")],
        ("s 12", [3]),
        ("c=3", [4]),
        ("3", [5]),
        ("swap", [1, 2, 3]),
        *[(typed, []) for typed in ("1", "12", "2 2", "keep 2", "-2", "2.12")],
    ],
)
def test_typed_words_name_a_choice(typed, meant):
    assert matching(typed, LABELS) == meant
