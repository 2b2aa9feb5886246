"""The arena: deals, the results file, users' bots and local processes."""

import json
import os
import random
import runpy
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from paths import ROOT

import calcula

FILES = Path(ROOT, "tests/released/files")
THRIFTY = f"{ROOT}/examples/thrifty_bot.py:Thrifty"
SHORT = {"digit_copies": 2, "joker_tiles": 2}
UNTIMED = {"ms_per_move": None, "longest_ms": None}
SHORT_FLAG = ["--rules", "digit_copies=2 joker_tiles=2"]


def match(games=12, **options):
    return calcula.arena("medium", "easy", games, **{"rules": SHORT, "seed": 5} | options)


def pairs_in(path):
    """Without their times, which never repeat."""
    lines = [json.loads(line) | {"clocks": None} for line in Path(path).read_text().splitlines()[1:]]
    return sorted(lines, key=lambda line: line["pair"])


def own_bot(body):
    Path("own.py").write_text(
        f"import os, time\nclass Own:\n    def choose(self, view, seed):\n        {body}\n"
    )
    return "own.py:Own"


def test_a_pair_is_one_deal_played_from_both_seats(tmp_path):
    result = calcula.arena("greedy", THRIFTY, 20, out=tmp_path / "out")
    bots = calcula.make_bot("greedy"), runpy.run_path(THRIFTY.rpartition(":")[0])["Thrifty"]()
    scores = []
    for pair in pairs_in(tmp_path / "out"):
        for first in (0, 1):
            game = calcula.Game.deal(seed=pair["seed"])
            while not game.over:
                game = game.act(bots[game.to_move ^ first].choose(game.view(), 0))
            scores.append([game.scores[first], game.scores[1 - first]])
        assert pair["scores"] == scores[-2:]
    assert (result.wins, result.losses) == (sum(a > b for a, b in scores), sum(a < b for a, b in scores))
    assert result.mean_margin == sum(a - b for a, b in scores) / 20 != 0
    assert len({pair["seed"] for pair in pairs_in(tmp_path / "out")}) == 10


def test_a_bot_against_itself_is_level():
    result = calcula.arena("easy", "easy", 20, rules=SHORT)
    assert (result.win_rate, result.mean_margin, result.complete) == (0.5, 0, True)


def test_a_draw_is_half_a_win(run):
    reply = json.loads(run("arena", own_bot("return 'pass'"), "own.py:Own", "-n", 2, "--json")[1])
    assert (reply["draws"], reply["win_rate"]) == (2, 0.5)


def test_processes_give_the_same_results_and_seeds_do_not(tmp_path):
    assert match(out=tmp_path / "one") == match(out=tmp_path / "two", jobs=2) != match(seed=6)
    assert pairs_in(tmp_path / "one") == pairs_in(tmp_path / "two")


def test_a_run_cut_off_at_any_byte_resumes(tmp_path):
    path = tmp_path / "out"
    whole, content, pairs = match(4, out=path), path.read_bytes(), pairs_in(path)
    ends = [index for index, byte in enumerate(content) if byte == ord("\n")]
    for size in {*range(0, len(content), 11), *[end + step for end in ends for step in (-1, 0, 1)]}:
        path.write_bytes(content[:size])
        seen = []
        assert (match(4, out=path, progress=seen.append), pairs_in(path)) == (whole, pairs)
        assert path.read_bytes().startswith(content[: ends[0] + 1])
        assert seen[0].games == 2 * sum(end <= size for end in ends[1:])


def test_a_file_can_be_extended_or_read_in_part(tmp_path):
    path = tmp_path / "out"
    assert [match(games, out=path) for games in (4, 12, 6)] == [match(4), match(12), match(6)]
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    seen = []
    assert (match(out=path, progress=seen.append), len(seen)) == (match(), 1)


@pytest.mark.parametrize(
    ("options", "damage", "said"),
    [
        ({"seed": 6}, str, "it has seed 5, and this run has 6"),
        ({"nodes": 9999}, str, "it has nodes null"),
        ({"seconds": 1}, str, "it has seconds null"),
        ({"keep": True}, str, "`keep` must be the same"),
        ({}, lambda text: text.replace("{", '{"threads": 2, ', 1), "it has threads 2"),
        ({}, lambda text: text.replace('"arena": 1', '"arena": 2'), "it has arena 2"),
        ({}, lambda text: text.replace('"clocks": [[', '"clocks": [[-'), "line 2 is damaged: clocks must be"),
        ({"rules": {}}, lambda text: text[:-9], "it has rules"),
        ({}, lambda text: text.replace("medium", "sim"), "it has bots"),
        (
            {},
            lambda text: text.replace(calcula.__version__, "0.0").replace("[[", "[[9"),
            "played by calcula 0.0",
        ),
        ({}, lambda text: "my only copy", "something other than"),
        ({}, lambda text: text.replace('"pair": 0', '"pair": 9'), "line 2 is damaged: its seed"),
        ({}, lambda text: text.replace("]]", "], 3]", 1), "line 2 is damaged: scores must be"),
        ({}, lambda text: text + text.splitlines()[1].replace("[[", "[[9", 1) + "\n", "other scores"),
        ({}, lambda text: text + "x" * 5_000_000, "line 4 is damaged"),
    ],
)
def test_a_file_that_is_not_this_runs_is_left_alone(tmp_path, options, damage, said):
    path = tmp_path / "out"
    match(4, out=path)
    path.write_text(content := damage(path.read_text()))
    with pytest.raises(calcula.FileError, match=said):
        match(out=path, **options)
    assert path.read_text() == content


def test_two_runs_cannot_share_a_file(tmp_path):
    with pytest.raises(calcula.FileError, match="another arena"):
        match(out=tmp_path / "out", progress=lambda result: match(out=tmp_path / "out"))


def test_an_edited_bot_does_not_inherit_its_results(run):
    assert run("arena", own_bot("return 'pass'"), "easy", "-n", 2, "--out", "out")[0] == 0
    status, _, err = run("arena", own_bot("return 'passe'"), "easy", "-n", 4, "--out", "out")
    assert (status, "has been edited" in err) == (2, True)


@pytest.mark.parametrize("edit", ["return 'passe'", "not Python at all"])
def test_an_edited_bots_old_result_still_opens(run, edit):
    command = "arena", own_bot("return 'pass'"), "easy", "-n", 2, "--out", "out"
    _, before, _ = run(*command)
    own_bot(edit)
    status, out, err = run(*command)
    assert (status, out, "a bot has been edited since" in err) == (0, before, True)


@pytest.mark.parametrize("mode", [0o644, 0o444])
def test_another_releases_file_gives_its_result_and_is_unchanged(run, mode):
    # No bot of today's repeats the altered total.
    content = (FILES / "arena.jsonl").read_bytes().replace(b"122422", b"122423") + b'{"pair": 3, "se'
    Path("out").write_bytes(content)
    os.chmod("out", mode)
    command = "arena", "equity", "greedy", "--seed", 1, "--out", "out"
    for games, status, held in (4, 0, 4), (6, 0, 6), (8, 2, 6):
        ended, out, err = run(*command, "-n", games)
        assert (ended, f"{held} games: {held} won" in out, "calcula 0.1.0" in err) == (status, True, True)
    assert json.loads(run(*command, "--json")[1])["error"]["partial"]["wins"] == 6
    assert Path("out").read_bytes() == content


RELEASED = """\
{"arena": 1, "bots": ["greedy", "greedy"], "rules": {}, "seed": 0, "nodes": null, \
"sources": [null, null], "release": "0.1.0"}
{"pair": 0, "seed": 1932045086981743, "scores": [[24395, 31361], [31361, 24395]]}
{"pair": 1, "seed": 5908400895603982, "scores": [[32603, 114520], [114520, 32603]]}
{"pair": 2, "se"""


def test_the_releases_file_resumes_if_its_bots_still_play_alike(tmp_path):
    (path := tmp_path / "out").write_text(RELEASED)
    for games in 6, 8:
        with pytest.warns(UserWarning, match="0.1.0, and this is .* replay with the same totals"):
            result = calcula.arena("greedy", "greedy", games, out=path)
        assert (result, len(pairs_in(path))) == (calcula.arena("greedy", "greedy", games), games / 2)
    assert path.read_text().startswith(RELEASED)


def test_french_and_displayed_names_are_kept_in_english():
    assert calcula.arena("Débutant", "Glutton", 2, rules=SHORT).bots == ("easy", "greedy")


def test_a_bot_that_cannot_be_sent_still_plays_here():
    lock = threading.Lock()

    class Locked:
        def choose(self, view, seed):
            with lock:
                return "pass"

    assert calcula.arena(Locked(), "easy", 2, rules=SHORT).complete
    with pytest.raises(calcula.BotError, match="cannot be sent to other processes"):
        calcula.arena(Locked(), "easy", 2, rules=SHORT, jobs=2)


def test_a_bot_with_another_generator_does_not_inherit_results(tmp_path):
    class Seeded:
        def __init__(self, seed):
            self.generator = random.Random(seed)

        def choose(self, view, seed):
            return "pass"

    for games in 2, 4:
        assert calcula.arena(Seeded(1), "easy", games, rules=SHORT, out=tmp_path / "out").complete
    with pytest.raises(calcula.FileError, match="has been edited"):
        calcula.arena(Seeded(2), "easy", 6, rules=SHORT, out=tmp_path / "out")


def test_a_broken_bot_leaves_no_mark_in_a_file_that_was_cut_off(run):
    Path("out").write_text('{"arena": 1, "bo')
    status, _, err = run("arena", own_bot("not Python at all"), "easy", "--out", "out")
    assert (status, "cannot be loaded" in err, Path("out").read_text()) == (2, True, '{"arena": 1, "bo')


GUARDED = """
import calcula, own
own.act = calcula.make_bot("greedy").choose

if __name__ == "__main__":
    print(calcula.arena(own.Own(), "easy", 2, rules={"digit_copies": 2}, jobs=2).wins)
"""


def test_what_a_script_sets_up_above_its_guard_reaches_local_jobs(tmp_path):
    (tmp_path / "own.py").write_text("class Own:\n def choose(self, view, seed):\n  return act(view, seed)")
    (tmp_path / "script.py").write_text(GUARDED)
    ended = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, timeout=60)
    assert ended.stdout == b"2\n", ended.stderr


def test_the_example_bot_enters_the_arena(run):
    status, out, err = run("arena", THRIFTY, "easy", "-n", 4, "-j", 2)
    assert (status, err, os.listdir()) == (0, "", [])
    assert "4 games: 4 won, 0 drawn, 0 lost\nWin rate: 100.0% (95% interval: 25.3% to 100.0%)" in out


class Tiring:
    """Passes from its fourth turn on."""

    turns = 0

    def choose(self, view, seed):
        self.turns += 1
        return calcula.make_bot("greedy").choose(view, seed) if self.turns < 4 else "pass"


TIRING = Tiring()


def test_every_game_gets_a_fresh_bot_however_it_is_named():
    bots = Tiring, TIRING, f"{__name__}:Tiring", f"{__name__}:TIRING", f"{__file__}:Tiring"
    [(ours, _)] = {calcula.arena(bot, "easy", 6, rules=SHORT).mean_scores for bot in bots}
    assert ours > 0 and TIRING.turns == 0


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        ("return 1 / 0", "bot-crashed", "crashed with ZeroDivisionError: division by zero (OWN, line 4)"),
        ("print('[red]'); raise SystemExit('\\x1b[2J')", "bot-crashed", "SystemExit: \\x1b[2J"),
        ("return 'T20 across 1+1=2'", "bot-illegal", "refused: T20 across 1+1=2 is illegal"),
        ("return None", "bot-illegal", "not None"),
    ],
)
def test_a_bot_that_fails_is_named_with_what_it_saw(run, body, code, said, jobs):
    status, out, err = run("arena", own_bot(body), "easy", "-n", 4, "-j", jobs, "--json")
    assert (status, json.loads(out)["error"]["code"]) == (2, code)
    assert said.replace("OWN", os.path.abspath("own.py")) in err
    assert "at turn 1, the bot own.py:Own" in err and "\nrack: " in err
    assert os.listdir() == ["own.py"]


def test_a_process_that_dies_is_reported(run):
    status, _, err = run("arena", own_bot("os._exit(3)"), "easy", "-j", 2)
    assert (status, "a worker process died" in err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["gredy", "easy"], "did you mean 'greedy'?"),
        (["none.py:Bot", "easy"], "cannot read 'none.py'"),
        (["broken.py:Bot", "easy"], "cannot be loaded: SyntaxError"),
        (["no_such_module:Bot", "easy"], "No module named 'no_such_module'"),
        (["own.py:Other", "easy"], "own.py defines no Other"),
        (["builtins:dict", "easy"], "has no method choose"),
        (["easy", "easy", "--games", 3], "a multiple of 2"),
        (["easy", "easy", "--games", 10**9], "games must be"),
        (["easy", "easy", "--jobs", 0], "jobs must be"),
        (["easy", "easy", "--nodes", 0], "nodes must be"),
        (["easy", "easy", "--seed", -1], "seed must be"),
        (["easy", "easy", "--rules", "E=2"], "no game can be played"),
        (["easy", "easy", "--out", "no/folder"], "cannot write"),
        (["easy", "easy", "--out", "."], "not an ordinary file"),
        (["easy", "easy", "--jobs", 2, "--scheduler", "x"], "--jobs is for local processes"),
        ([], "BOT"),
        (["easy"] * 7, "players must be"),
        (["easy"] * 3 + ["--games", 10], "a multiple of 3"),
        (["easy", "--until-clear"], "no win rate to test"),
        (["easy", "easy", "--target", 60], "a win rate from 0.001 to 0.999"),
        (["easy", "easy", "--keep"], "name one with `out`"),
        (["sim second=1", "easy"], "did you mean 'seconds'?"),
        (["sim seconds=soon", "easy"], "seconds must be"),
        (["sim nodes=1.5", "easy"], "nodes must be"),
        (["sim timeout=1", "easy"], "only an engine takes a timeout"),
        (["own.py:Own nodes=5", "easy"], "takes no budget"),
        (["sim @", "easy"], "a command after the @"),
        (["sim @ 'open", "easy"], "a command after the @"),
        (["sim @ ./missing", "easy"], "cannot be started: No such file"),
    ],
)
def test_wrong_usage_is_refused_before_any_game(run, arguments, said):
    own_bot("pass")
    Path("broken.py").write_text("class")
    status, out, err = run("arena", *arguments)
    assert (status, out, said in err, sorted(os.listdir())) == (2, "", True, ["broken.py", "own.py"]), err


@contextmanager
def running(*arguments, **streams):
    """An arena in its own process group, once it has finished some pairs."""
    command = [sys.executable, "-m", "calcula", "arena", *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    with subprocess.Popen(command, text=True, start_new_session=True, **streams) as process:
        try:
            deadline = time.monotonic() + 60
            while not any(path.read_text().count("\n") > 2 for path in Path().glob("arena-*")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.01)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_command_leaves_no_process_and_resumes(run, how):
    # The bot stalls on some deals if the file `stall` exists.
    bot = own_bot("return time.sleep(99 * (seed % 101 == 0 and os.path.exists('stall'))) or 'pass'")
    arguments = [bot, "easy", "-n", "80", "-j", "2", "--json", *SHORT_FLAG]
    Path("stall").touch()
    with running(*arguments) as process:
        os.killpg(process.pid, how) if how == signal.SIGINT else process.send_signal(how)
        out, err = process.communicate(
            timeout=30
        )  # The workers hold the pipes open for as long as they live.
    if how != signal.SIGKILL:
        assert (process.returncode, json.loads(out)["complete"]) == (130, False)
        assert err.endswith("The same command goes on from there.\n") and err.count("\n") == 1
    os.unlink("stall")
    resumed, whole = json.loads(run("arena", *arguments)[1]), calcula.arena(bot, "easy", 80, rules=SHORT)
    assert resumed | UNTIMED == whole.to_dict() | UNTIMED
    assert os.listdir() == ["own.py"]


INTERRUPTED_WITHIN_THE_POOL = """
import os, signal, sys, time
from concurrent.futures import _base
from calcula.solver.arena import workers

def take_locks(self, take=_base._AcquireFutures.__enter__):
    take(self)
    os.kill(os.getpid(), int(sys.argv[1]))

_base._AcquireFutures.__enter__ = take_locks
signal.signal(int(sys.argv[1]), signal.default_int_handler)
try:
    with workers._local_processes(2, needs_script=False) as submit:
        list(workers._as_completed(lambda seconds: submit(time.sleep, seconds), [99, 99], 2))
except KeyboardInterrupt:
    print("ended")
"""


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_that_comes_while_the_pools_locks_are_held_leaves_none_held(how):
    command = [sys.executable, "-c", INTERRUPTED_WITHIN_THE_POOL, str(int(how))]
    assert subprocess.check_output(command, text=True, timeout=30) == "ended\n"


def test_a_terminal_shows_a_progress_bar(run):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    with running(
        "easy", "easy", "-n", "100000", "-j", "1", stderr=terminal, env=os.environ | {"TERM": "xterm"}
    ):
        os.close(terminal)
        shown = b""
        while b"wins 50.0%" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert b"/100000" in shown
