"""What a script sees of the command line: its flags, exit statuses and `--json` replies."""

import gc
import io
import json
import runpy
import shlex
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from unittest import mock

import typer
from release_record import FILES, at_least, at_most
from release_service import pinned
from typer.core import TyperCommand

from calcula.solver import dingo

COMMANDS = ("best", "hint", "moves", "verify", "show", "play", "review", "arena", "engine", "serve")
# They run in the folder of the release's files.
RUNS = """
--version
-h
--lang fr best crossing.txt -n 1 --json
best crossing.txt
best crossing.txt -n 2 --no-swaps --threads 2 --seconds 60 --json
best crossing.txt -n 1 --rack 345 --rules cap=99 --rules G --json
best crossing.txt -n 1 --through C5 --direction across --min-score 10 --max-score 50 --json
best crossing.txt -n 2 --min-digits 2 --max-digits 3 --distinct score --json
best crossing.txt -n 1 --bot greedy --json
best crossing.txt -n 2 --bot equity --json
best crossing.txt -n 2 --bot sim --nodes 100000 --seed 1 --json
best old-mistake.txt --json
best old-mistake.txt -n 1 --lenient --json
best crossing.txt --rack 123456 --json
best crossing.txt --rules cap=x --json
best crossing.txt -n many --json
best crossing.txt --no-such-flag --json
best missing.txt --json
best --json
hint crossing.txt --level 3 --json
hint crossing.txt --level 5 --json
moves crossing.txt --count --json
moves crossing.txt --limit 2 --json
moves crossing.txt --min-score 729 --json
moves crossing.txt --cursor nonsense --json
verify crossing.txt --json
verify old-mistake.txt
verify old-mistake.txt --json
verify old-mistake.txt --lenient --json
verify crossing.txt --move "C5 across 9x2=18" --json
verify crossing.txt --move "C5 across 9x2=19" --lang fr --json
show old-mistake.txt --json
show crossing.txt --move "C5 across 9x2=18" --json
show crossing.txt --move "C5 across 9x2=19" --json
review game-standard.json --json
review missing.json --json
arena greedy greedy -n 2 -j 1 --seed 3 --rules cap=99 --json
arena greedy greedy -n 3 --json
arena greedy nobody --json
dingo
dingo battle-add capture_chance --table 4,7,12,29 --json
dingo rami conseil --hand 2,5,9,18 --lang fr --json
dingo rummy nonsense --json
no-such-command
""".strip().splitlines()


def run(arguments):
    """The exit status and the output of `python -m calcula`, without the cost of a new process."""
    output = io.StringIO()
    with (
        chdir(FILES),
        mock.patch("sys.argv", ["calcula", *arguments]),
        mock.patch.object(gc, "freeze"),
        redirect_stdout(output),
        redirect_stderr(io.StringIO()),
    ):
        try:
            runpy.run_module("calcula", run_name="__main__")
        except SystemExit as end:
            return end.code or 0, output.getvalue()
    return 0, output.getvalue()


def runs():
    found = {}
    for line in RUNS:
        arguments = shlex.split(line)
        status, output = run(arguments)
        found[line] = {"status": status}
        if "--json" in arguments:
            reply = pinned(json.loads(output), may_improve="--bot equity" in line or "--bot sim" in line)
            if "turns" in reply:  # A review's turns are long, and all alike.
                reply["turns"] = [len(reply["turns"]), reply["turns"][1]]
            found[line]["reply"] = reply
    return found


def declared(words):
    """The parameters that Typer is given for a command."""
    with mock.patch.object(TyperCommand, "parse_args", autospec=True, side_effect=typer.Exit) as parse:
        with suppress(typer.Exit):
            run([*words, "--help"])
        command, context, _ = parse.call_args.args
    return command.get_params(context)


def flags():
    """Each flag with its default. `X` follows one that takes a value, and `X...` one that may be repeated."""
    questions = [
        ["dingo", game, question["name"]]
        for game in dingo.GAMES
        for question in dingo.describe(game)["questions"]
    ]
    found = {}
    for words in [*[[command] for command in COMMANDS], *questions]:
        parameters = declared(words)
        options = [each for each in parameters if each.param_type_name == "option"]
        arguments = [each for each in parameters if each.param_type_name == "argument"]
        spellings = [
            flag + ("" if each.is_flag else " X..." if each.multiple else " X")
            for each in options
            for flag in (*each.opts, *each.secondary_opts)
        ]
        required = [each.opts[0] for each in options if each.required]
        required += [f"argument {number}" for number, each in enumerate(arguments, 1) if each.required]
        found[" ".join(words)] = {
            "flags": at_least(sorted(spellings)),
            "defaults": {
                flag: each.default for each in options if _is_set(each.default) for flag in each.opts
            },
            "required": at_most(required),
        }
    return found


def _is_set(default):
    return default is not None and default is not False
