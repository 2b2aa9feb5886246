"""The command line, as a user meets it."""

import io
import json
import os
import signal
import subprocess
import sys

import pytest
from paths import ROOT

import calcula
from calcula import cli

MIDGAME, CROSSING, MISTAKE = (
    str(ROOT / f"examples/{name}.txt") for name in ("midgame", "crossing", "old-mistake")
)
ENDLESS = [MIDGAME, "--rules", "G H rack_size=9 joker_tiles=20", "--rack", "1234?????"]
PROGRAM = [sys.executable, "-m", "calcula"]


@pytest.fixture
def run(capsys):
    def call(*arguments):
        status = cli.run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call


def test_best_draws_and_explains_the_move(run):
    move = calcula.best_moves(calcula.Position.read(MIDGAME))[0]
    status, out, err = run("best", MIDGAME)
    assert (status, err) == (0, "")
    assert f"Best move: {move}\n" in out
    assert "Score: 8163\n" in out
    assert out.count("[") == len(move.laid) + len(move.swaps)


def test_json_is_the_reply_alone(run):
    status, out, _ = run("best", MIDGAME, "--json", "--no-swaps", "-n", 2)
    assert (status, [move["score"] for move in json.loads(out)["moves"]]) == (0, [910, 907])


def test_rack_and_rules_apply_before_the_file_is_checked(run, monkeypatch):
    def show(text, *options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return json.loads(run("show", "-", "--json", *options)[1])["position"]

    for text in ("rules: G\nrack: 1234567", '{"rules": {"algebraic": true}, "rack": "1234567"}'):
        assert show(text, "--rack", "21")["rack"] == "12"
        assert show(text, "--rules", "E=7", "--rules", "A")["rules"] == {
            "cap": 999,
            "rack_size": 7,
            "algebraic": True,
        }


@pytest.mark.parametrize("options", [[], ["--lang", "fr"], ["--json"]])
def test_what_show_prints_reads_back(run, options):
    position = calcula.Position.read(MIDGAME).replace(rules={"cap": 999})
    assert calcula.Position.parse(run("show", MIDGAME, "--rules", "A", *options)[1]) == position
    move = "swap C3; C5 across 9x2=18"
    after = calcula.Position.read(CROSSING).play(move)
    assert calcula.Position.parse(run("show", CROSSING, "--move", move, *options)[1]) == after


def test_moves_lists_everything_as_text_and_as_json(run):
    options = ["moves", CROSSING, "--rack", "1279"]
    listed = json.loads(run(*options, "--json")[1])
    assert listed == json.loads(run(*options, "--json", "--limit", 10_000)[1])
    lines = [f"{calcula.Move.from_dict(move)}  {move['score']}" for move in listed["moves"]]
    assert run(*options)[1].splitlines() == lines
    assert run(*options, "--count")[1] == f"{len(lines)}\n"
    _, head, note = run(*options, "--limit", 3)
    assert (head + run(*options, "--cursor", note.split()[-1])[1]).splitlines() == lines


def test_a_hint_and_its_picture_do_not_spoil_the_move(run, tmp_path):
    _, out, _ = run("hint", CROSSING, "--level", 3, "--svg", tmp_path / "hint.svg")
    assert out.startswith(run("show", CROSSING)[1])
    picture = (tmp_path / "hint.svg").read_text()
    assert picture.count("<text") == calcula.Position.read(CROSSING).to_svg().count("<text")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["verify", CROSSING], 0, "The position is valid."),
        (["verify", MISTAKE], 1, "7x8 is 56, not 54 (A1 B1 C1 D1 E1 F1; rule sheet)"),
        (["verify", MISTAKE, "--lenient"], 0, "warning: 7x8 is 56"),
        (["verify", CROSSING, "--move", "C5 across 9-2=7"], 0, "Score: 7"),
        (["verify", CROSSING, "--move", "C5 across 9-2=1"], 1, "9-2 is 7, not 1"),
        (["verify", CROSSING, "--move", "T20 across 9-2=7"], 1, "needs 5 squares"),
        (["verify", CROSSING, "--move", "[bold]"], 2, "'[bold]' is not a move"),
        (["show", CROSSING, "--move", "C5 across 9-2=1"], 1, "9-2 is 7, not 1"),
        (["best", MISTAKE], 1, "--lenient"),
        (["best", MISTAKE, "--lenient"], 0, "7x8 is 56, not 54"),
        (["best", CROSSING, "--rack", ""], 0, "may pass"),
        (["best", CROSSING, "--rack", "123456"], 2, "rack_size is 5"),
        (["best", CROSSING, "--rules", "algebric"], 2, "did you mean 'algebraic'?"),
        (["best", CROSSING, "-n", "two"], 2, "must be a whole number, not 'two'"),
        (["best", CROSSING, "--sec", "1"], 2, "there is no --sec (try --seconds"),
        (["best", CROSSING, "--rack"], 2, "needs a value"),
        (["best", CROSSING, "--rack", "1", "2"], 2, "quote a value that has spaces"),
        (["best", ROOT / "missing.txt"], 2, "no such file"),
        (["best", ROOT / "tests/board/notation/inputs/refused/clash.txt"], 2, "line 3, column 9"),
        (["best"], 2, "'FILE' is missing"),
        (["moves", CROSSING, "--count", "--limit", "1"], 2, "--count takes neither"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_exit_status_and_message(run, arguments, status, said):
    found, out, err = run(*arguments)
    assert (found, said in out + err) == (status, True), out + err
    found, out, _ = run(arguments[0], "--json", *arguments[1:])
    assert (found, "error" in json.loads(out) or status < 2) == (status, True)


def test_the_language_follows_the_locale_unless_given(run, monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    assert "La position est valide." in run("verify", CROSSING)[1]
    assert "Enregistre" in run("verify", "--help")[1]
    assert "The position is valid." in run("--lang", "en", "verify", CROSSING)[1]
    assert "The position is valid." in run("verify", CROSSING, "--lang=en")[1]


def test_a_users_text_is_not_markup(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "'[red]\\x1b:smile:'" in run("verify", CROSSING, "--move", "[red]\x1b:smile:")[2]


def test_a_picture_never_costs_the_answer_or_the_position(run, tmp_path):
    status, out, err = run("best", CROSSING, "--json", "--svg", tmp_path / "no/folder.svg")
    assert (status, json.loads(out)["complete"], "cannot write" in err) == (2, True, True)
    file = tmp_path / "position.txt"
    file.write_text("rack: 1")
    assert (run("show", file, "--svg", file)[0], file.read_text()) == (2, "rack: 1")


@pytest.mark.parametrize("command", [["best", "-n", 1_000_000], ["moves", "--count"]])
def test_a_search_that_runs_out_of_time_says_so(run, command):
    status, out, err = run(*command, *ENDLESS, "--seconds", 0.002)
    assert (status, "incomplete" in out + err, "Best move:" in out) == (0, True, False)


def test_a_closed_pipe_ends_a_listing_quietly():
    with subprocess.Popen(
        [*PROGRAM, "moves", *ENDLESS], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        try:
            assert process.stdout.readline()
            process.stdout.close()
            assert (process.wait(60), process.stderr.read()) == (0, b"")
        finally:
            process.kill()


def test_a_long_search_shows_progress_and_ctrl_c_keeps_its_answer():
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    command = [*PROGRAM, "moves", *ENDLESS, "--count", "--json", "--seconds", "60"]
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=env) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"Searching" not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            reply = json.loads(process.communicate(timeout=30)[0])
        finally:
            process.kill()
            os.close(screen)
    assert (process.returncode, reply["complete"], reply["count"] > 0) == (0, False, True)


def test_best_loads_no_heavy_library():
    script = (
        f"import sys, calcula.cli; assert calcula.cli.run(['best', {MIDGAME!r}]) == 0; "
        "print({'numpy', 'sympy', 'networkx', 'pydantic', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("\nset()\n")


def test_the_help_lists_every_command_and_loads_none():
    script = (
        "import sys, calcula.cli; calcula.cli.run(['--help']); "
        "print([name for name in sys.modules if name.endswith(('.cli', '_cli'))])"
    )
    shown = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert shown.endswith("\n['calcula.cli']\n")
    assert all(f" {name} " in shown for name in cli._COMMANDS)


@pytest.mark.parametrize("name", cli._COMMANDS)
def test_every_command_has_its_help(run, name):
    status, out, _ = run("--lang", "fr", name, "--help")
    assert (status, f"calcula {name}" in out) == (0, True)
