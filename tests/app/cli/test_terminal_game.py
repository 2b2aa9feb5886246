"""`calcula play`, as its players meet it."""

import itertools
import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from tables import dealt_with, played

import calcula
from calcula import Game, Pass
from calcula.cli.games import play

SEED = "--seed", 4  # The racks are 01355 and 13679.
OPENING = "A1 across 3x5=15"


def saved(path="game-1.json"):
    return Game.load(path)


def test_people_play_a_whole_game(run):
    game = played(Game.deal({"digit_copies": 3}, seed=4))
    typed = "".join(f"{turn.action}\n" for turn in game.history)
    status, out, err = run("play", "North", "South", *SEED, "--rules", "F=3", typed=typed)
    assert (status, err, saved()) == (0, "", game)
    assert f"{('North', 'South')[game.winners[0]]} wins with {max(game.scores)}." in out
    assert out.endswith("calcula review game-1.json\n")


def test_bots_play_alone_and_repeat_themselves(run):
    for _ in range(2):
        status, out, _ = run(
            "play", "easy", "medium", "greedy", "equity", "sim", "greedy", *SEED, "--nodes", 20_000
        )
    assert (status, saved().over, saved("game-2.json")) == (0, True, saved())
    assert len(re.findall("^.* (plays|passes)", out, re.MULTILINE)) == len(saved().history)
    assert "greedy 3" in out and "greedy 6" in out and "Your rack" not in out


def test_the_end_of_input_loses_nothing_and_resuming_changes_nothing(run):
    run("play", "equity", *SEED, "--save", "whole.json", typed=f"{OPENING}\npass\npass\n")
    status, out, _ = run("play", "equity", *SEED, typed=f"{OPENING}\n")
    assert (status, len(saved().history), out.endswith("--resume game-1.json\n")) == (0, 2, True)
    run("play", "--resume", "game-1.json", typed="pass\npass\nquit\npass\n")
    assert (saved(), len(saved().history)) == (saved("whole.json"), 6)


def test_mistakes_are_explained_and_cost_no_turn(run):
    typed = b"A1 across 3x5=10\npass 99\n\n[red]\x1b\n\xff\nundo\nhint 9\nswap A1\n" + b"9" * 5000 + b"\n"
    status, out, _ = run("play", *SEED, typed=typed)
    for said in ("3x5 is 15, not 10", "short of 9 9", "'[red]\\x1b' is not", "no turn to undo", "no joker"):
        assert said in out
    assert (status, os.listdir()) == (0, [])


def test_hints_come_one_level_at_a_time(run):
    out = run("play", *SEED, "--skill", 3, typed="hint\n" * 5)[1]
    hints = [str(calcula.hint(Game.deal(seed=4).view(), level, skill=3)) for level in (1, 2, 3, 4, 4)]
    assert re.findall(r"> (.*?) \(hint", out.replace("\n", " ").replace(">  ", "> ")) == hints


@pytest.mark.parametrize(
    ("arguments", "typed", "skills"),
    [
        (["easy"], "hint", [1]),
        (["greedy"], "hint", [10]),
        (["human", "level-6", "level-2"], "hint", [2]),
        (["easy", "--skill", 4], "hint\nhint skill 5\nhint 4", [4, 5, 5]),
        (["North", "South"], "hint skill 7\npass\nhint\npass\nhint", [7, 1, 7]),
        (["North"], f"hint\n{OPENING}\nhint", [1, 3]),
    ],
)
def test_the_skill_of_hints_suits_the_players_unless_it_is_chosen(run, arguments, typed, skills):
    out = run("play", *arguments, *SEED, typed=typed + "\n")[1]
    assert list(map(int, re.findall(r"of 4, skill (\d+)", out))) == skills


def test_the_prompt_takes_short_forms(run):
    out = run("play", "North", "South", *SEED, typed="3x5=15\nA1 +6=9\n")[1]
    assert [str(turn.action) for turn in saved().history] == [OPENING, "A1 down 3+6=9"], out


def test_undo_takes_back_the_bots_reply_too(run):
    run("play", "greedy", "human", *SEED, typed="pass\npass\nundo\n")
    assert len(saved().history) == 3
    out = run("play", "--resume", "game-1.json", typed="undo\nundo\n")[1]
    assert (len(saved().history), "no turn to undo" in out) == (1, True)


def test_a_swap_may_be_typed_on_its_own_line(run):
    game = dealt_with("236?", players=1).act("A1 across 2x3=?6")
    game.save("game.json")
    out = run("play", "--resume", "game.json", typed="swap E1\nundo\nswap E1\npass\n")[1]
    assert saved("game.json") == game.act("swap E1; pass")
    assert [rack.count("?") - game.racks[0].count("?") for rack in re.findall("Your rack.*", out)[:4]] == [
        0,
        1,
        0,
        1,
    ]


def test_an_open_bag_asks_what_to_draw(run):
    typed = f"{OPENING}\n99999\n??9?\npass 13; draw 00\npass\n"
    out = run("play", "human", "human", *SEED, "--rules", "L", typed=typed)[1]
    assert "Player 2 holds 1 3 6 7 9" in out and "bag: 0(9) 1(8)" in out and "draws 4 tiles at most" in out
    assert [turn.action.draw for turn in saved().history] == ["9???", "00", ""]


def test_a_sign_rack_is_shown_and_exchanged(run):
    out = run("play", *SEED, "--rules", "I=4", typed="help\npass 01++\n")[1]
    assert re.search(r"Your rack:[\d ]+\+   \+   \+   \+", out) and "up to two symbol tiles" in out
    assert saved().history[0].action == Pass("01", exchange_signs="++")


def test_the_clock_runs_through_hints_and_mistakes(run, monkeypatch):
    monkeypatch.setattr(play, "monotonic", itertools.count(step=10).__next__)
    out = run("play", "human", *SEED, "--rules", "B=35", typed=f"hint\nhint\n{OPENING}\n{OPENING}\n")[1]
    assert [(turn.late, turn.score) for turn in saved().history] == [(True, 0), (False, 15)]
    assert "(25 s)>" in out and "took too long" in out


def test_no_other_file_is_overwritten(run):
    Path("game-1.json").write_text("mine")
    assert run("play", "--save", "game-1.json")[0] == 2
    out = run("play", "human", typed="pass\nsave game-1.json\nsave no/x\nsave my game.json\npass\n")[1]
    assert "exists" in out and "cannot write" in out and out.endswith("--resume 'my game.json'\n")
    assert Path("game-1.json").read_text() == "mine"
    assert saved("my game.json").undo() == saved("game-2.json")


def test_a_game_that_cannot_be_saved_is_printed(run, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    status, out, _ = run("play", "human", *SEED, typed=f"{OPENING}\n")
    assert (status, Game.from_dict(json.loads(out[out.index("{") :])).scores) == (2, (15,))


def test_a_saved_games_seats_are_only_names(run):
    Path("own.py").write_text("open('ran', 'w')")
    Path("game.json").write_text(json.dumps(Game.deal().to_dict() | {"seats": ["own.py:Own", "\x1b[2J"]}))
    status, out, _ = run("play", "--resume", "game.json")
    assert (status, "\x1b" in out, os.path.exists("ran")) == (0, False, False)


def test_in_french(run):
    typed = "aide\nindice\nA1 horizontal 3x5=15\nannuler\npasse 55\nquitter\n"
    out = run("play", "humain", *SEED, "--lang", "fr", typed=typed)[1]
    assert "(indice 1 sur 4, palier 1)" in out and "Votre chevalet" in out and "échange C3" in out
    assert [turn.action for turn in saved().history] == [Pass("55")]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["gredy"], "did you mean 'greedy'?"),
        (["easy"] * 7, "players must be"),
        (["A" * 41], "at most 40"),
        (["--skill", 11], "skill must be"),
        (["--nodes", 0], "nodes must be"),
        (["--rules", "D=0"], "no game can be played"),
        (["--save", "no/folder"], "cannot write"),
        (["--resume", "none"], "cannot read"),
        (["--resume", "three.json", "--seed", 1], "has its own"),
        (["--resume", "three.json", "sim"], "has 3 players, not 2"),
    ],
)
def test_wrong_usage(run, arguments, said):
    Game.deal(players=3).save("three.json")
    status, out, err = run("play", *arguments)
    assert (status, out, said in err) == (2, "", True), err


@contextmanager
def at_a_terminal(*arguments):
    """The process, and a function that types some keys and gives what is shown up to a text."""
    screen, terminal = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "calcula", "play", *map(str, arguments)]
    env = os.environ | {"TERM": "xterm"}

    def converse(keys, until):
        os.write(screen, keys.encode())
        shown = ""
        while until not in shown:
            assert select.select([screen], [], [], 30)[0], shown
            shown += os.read(screen, 4096).decode()
        return re.sub(r"\x1b\[[0-9;]*m", "", shown)

    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, env=env) as process:
        try:
            yield process, converse
        finally:
            process.kill()
            os.close(terminal)
            os.close(screen)


def test_racks_are_hidden_between_people_and_ctrl_c_loses_nothing(run):
    with at_a_terminal("North", "South", *SEED) as (process, converse):
        assert "Your rack" not in converse("", "North, press Enter")
        assert "0   1   3   5   5" in converse("\n", "North> ")
        _, wiped, left = converse("pass 55\n", "South, press Enter").partition("\x1b[2J\x1b[3J")
        assert wiped and "exchanges 2" in left and "Your rack" not in left and "55" not in left
        assert "1   3   6   7   9" in converse("\n", "South> ")
        assert "55" not in converse("\x1b[Ahelp\n", "goes on later.")  # The up arrow brings nothing back.
        time.sleep(0.5)  # Python's readline sits on a signal that comes just before it waits for a key.
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in converse("", "game-1.json")
        assert (process.wait(30), len(saved().history)) == (130, 1)


def test_ctrl_c_while_a_bot_thinks_keeps_the_turn_before(run):
    with at_a_terminal("sim", *SEED, "--nodes", 10**12, "--rules", "G H E=9") as (process, converse):
        converse("", "Player 1> ")
        converse("pass\n", "Searching")
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in converse("", "game-1.json")
        assert (process.wait(30), len(saved().history)) == (130, 1)
