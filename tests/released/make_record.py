"""Writes record/ and files/more-values.pickle, by looking at release 2052fd4.

Run it to add a case, never to make a test pass. The other files in files/ are kept as the release saved them:
page.json holds the local storage and a share link of its web page.

    make build/release/site
    PYTHONPATH=build/release/site:tests/support .venv/bin/python tests/released/make_record.py
"""

import itertools
import json
import pickle
import shutil
import tempfile

import release_commands as commands
import release_python as python
import release_service as service
from release_python import CROSSING
from release_record import FILES, RECORD, write_json

import calcula
from calcula import Game, Position, Rules
from calcula.solver import dingo

# Each is compared whole with its file in record/.
PARTS = {
    "names": python.names,
    "orders": python.orders,
    "pickles": python.pickles,
    "saved-games": python.saved_games,
    "card-games": python.card_games,
    "flags": commands.flags,
    "runs": commands.runs,
    "schema": lambda: service.definitions(json.loads(commands.run(["engine", "--schema"])[1])),
    "replies": service.replies,
    "routes": service.routes,
}


class Cheat:
    def choose(self, view, seed):
        return "A1 across 1+1=3"


def raised(function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except calcula.CalculaError as error:
        return error
    raise AssertionError(f"{function} raised nothing")


def errors():
    stopped = calcula.SearchControl()
    stopped.stop()
    large = CROSSING.replace(rules=Rules(algebraic=True, parentheses=True))
    cause = raised(Rules, cap=-1)
    found = [
        cause,
        calcula.CalculaError(cause.message),
        calcula.ClusterError(cause.message, code="worker-died"),
        raised(Position.parse, "rack: 123\nrack: 456"),
        raised(calcula.best_moves, CROSSING, n=0),
        raised(calcula.move_table, CROSSING, max_bytes=1000),
        raised(Position.read, "missing.txt"),
        raised(calcula.arena, Cheat(), "greedy", 2),
        raised(calcula.count_moves, large, control=stopped),
        raised(calcula.best_moves, Position(["7x8=54"], "123")),
        raised(CROSSING.play, "C5 across 9x2=19"),
    ]
    return {type(error).__name__: error for error in found}


def more_values():
    """Every kind of public value that values.pickle lacks, or holds only in its plainest form."""
    greedy, game = calcula.make_bot("greedy"), Game.deal(Rules(digit_copies=3, joker_tiles=1), seed=1)
    while game.bag_size:
        game = game.act(greedy.choose(game.view(), 0))
    signs, open_bag = (Game.load(FILES / f"game-{name}.json") for name in ("held-signs", "open-bag"))
    report = calcula.check_move(CROSSING, "C5 across 9x2=18")
    questions = [
        ("battle-add", "capture_chance", None, {"table": [4, 7, 12, 29]}),
        ("mistigri-add", "lose_probability", {"players": 2}),
        ("rummy", "hint", None, {"hand": [2, 5, 9, 18]}),
    ]
    return {
        **errors(),
        "arena": calcula.arena("greedy", "easy", 2),
        "endgame": calcula.solve_endgame(game.view()),
        **{f"bot {name}": calcula.make_bot(name, nodes=100_000, seconds=60) for name in calcula.BOTS},
        "every option": Rules.parse(
            "cap=99 turn_seconds=30 joker_tiles=2 max_operators=3 rack_size=6 digit_copies=9 algebraic "
            "parentheses sign_rack=4 chains=false free_start open_bag directions=all "
            "precedence=left-to-right size=12"
        ).replace(sign_tiles={"+": 7}),
        "view with signs": signs.view(),
        "game with an open bag": open_bag.undo(9),
        "bare move": calcula.Move.parse("swap C3; A3 across ?8x91=72?8"),
        "pass with signs": signs.history[9].action,
        "tile": report.move.laid[0],
        "operation": report.operations[0],
        "turn": open_bag.history[4],
        "illegal move": calcula.check_move(CROSSING, "C5 across 9x5=46"),
        "first hint": calcula.hint(CROSSING),
        **{f"answer {question[0]}": dingo.ask(*question) for question in questions},
        **{f"match {name}": python.play_on(dingo.Match(name, seed=1), 1) for name in dingo.GAMES},
    }


def cursors():
    found = {}
    for name, position, filters, taken in python.cursors():
        listing = calcula.legal_moves(position, **filters)
        assert len(list(itertools.islice(listing, taken))) == taken
        found[name] = [listing.cursor, python.resumed(position, filters, listing.cursor)]
    return found


def arena():
    with tempfile.TemporaryDirectory() as folder:
        out = shutil.copy(FILES / "arena.jsonl", folder)
        return calcula.arena("equity", "greedy", 6, seed=1, out=out).to_dict()


if __name__ == "__main__":
    if calcula.__version__ != "0.1.0":
        raise SystemExit(f"This is calcula {calcula.__version__}, not the release.\n\n{__doc__}")
    (FILES / "more-values.pickle").write_bytes(pickle.dumps(more_values()))
    for name, observe in (
        PARTS | {"signatures": python.signatures, "cursors": cursors, "arena": arena}
    ).items():
        write_json(RECORD / f"{name}.json", observe())
