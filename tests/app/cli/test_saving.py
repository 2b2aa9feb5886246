"""Two terminals, or a killed one, lose no turn of a saved game."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

import calcula
from calcula import Game
from calcula.board.notation import atomic
from calcula.board.notation.held_file import HeldFile

LEFTOVER = ".calcula-0123456789ab.tmp"


@contextmanager
def terminal(*arguments):
    """A game at its first prompt. It is given a function that types a line and waits for the next prompt."""
    command = [sys.executable, "-m", "calcula", "play", "North", "South", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:

        def type_in(line):
            process.stdin.write(line.encode())
            shown = b""
            while not shown.endswith(b"> ") and (letter := process.stdout.read(1)):
                shown += letter
            return shown.decode()

        type_in("")
        try:
            yield type_in
        finally:
            process.kill()


def turns(path="game.json"):
    return len(Game.load(path).history)


def test_a_second_terminal_is_refused_until_the_first_is_gone_even_by_a_kill(run):
    Game.deal(seed=1).save("game.json")
    os.symlink("game.json", "link.json")
    with terminal("--resume", "game.json") as type_in:
        for played, name in enumerate(("game.json", "link.json")):  # Before its first save, and after it.
            status, _, said = run("play", "--resume", name, typed="pass\n" * 4)
            assert (status, "in use in another terminal" in said, turns()) == (2, True, played)
            type_in("pass\n")
    assert run("play", "--resume", "game.json", typed="pass\n")[0] == 0
    assert (turns(), sorted(os.listdir())) == (3, ["game.json", "link.json"])


def test_a_new_game_holds_its_file_and_a_copy_of_it_can_be_played_on(run):
    with terminal() as type_in:
        type_in("pass\n")
        assert run("play", "--resume", "game-1.json")[0] == 2
        assert run("play", "--resume", "game-1.json", "--save", "copy.json", typed="pass\n")[0] == 0
        assert run("play", "North", "South", typed="pass\n")[0] == 0
    assert [turns(name) for name in ("game-1.json", "copy.json", "game-2.json")] == [1, 2, 1]


def test_a_change_by_another_program_is_not_overwritten(run):
    game = Game.deal(seed=1)
    game.save("game.json")
    with terminal("--resume", "game.json") as type_in:
        game.act("pass").act("pass").act("pass").act("pass").save("game.json")
        assert "changed by another program" in type_in("pass\n")
        assert "Saved in other.json" in type_in("save other.json\n")
    assert (turns(), turns("other.json")) == (4, 1)


@pytest.mark.parametrize("resumes", [False, True])
def test_what_a_killed_run_left_is_cleared_but_not_what_is_being_written(run, resumes):
    Game.deal(seed=1).save("game.json")
    others = [".calcula-notes.tmp", ".calcula-ffffffffffff.tmp", "game.json"]
    for name in (LEFTOVER, *others[:2]):
        Path(name).write_text("{")
    with open(others[1], "rb") as in_use:
        atomic.lock(in_use)
        run("play", "--resume", "game.json") if resumes else Game.deal(seed=2).save("game.json")
    assert sorted(os.listdir()) == sorted(others)


def test_saves_at_the_same_time_do_not_clear_each_other(tmp_path):
    game = Game.deal(seed=1)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(game.save, [tmp_path / f"{number % 3}.json" for number in range(120)]))
    assert [Game.load(path) for path in tmp_path.iterdir()] == [game] * 3


def test_a_new_file_that_cannot_be_written_leaves_nothing(tmp_path, monkeypatch):
    def full_disk(number):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(calcula.FileError, match="cannot write"):
        HeldFile(str(tmp_path / "game.json"), 100).write("{}")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("word", "bot"),
    [
        ("facile", "easy"),
        ("Débutant", "easy"),
        ("debutant", "easy"),
        ("De\u0301butant", "easy"),
        ("Beginner", "easy"),
        ("moyen", "medium"),
        ("GLOUTON", "greedy"),
        ("Stratège", "equity"),
        ("Champion", "sim"),
    ],
)
def test_a_bot_is_known_by_its_french_and_displayed_names(run, word, bot):
    assert run("play", word, "--save", "game.json")[0] == 0
    assert f'"seats": ["human", "{bot}"]' in Path("game.json").read_text()
    assert calcula.make_bot(word) == calcula.make_bot(bot)
