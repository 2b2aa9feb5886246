"""The signature of the search and of the bots: how much work they do, and what they choose.

A change of layout or a pure speed-up leaves node_counts.json as it is. A commit that changes the search or
a bot on purpose renews it, and says why the counts moved:

    PYTHONPATH=tests/support .venv/bin/python tests/released/test_node_counts.py
"""

import json
import zlib
from functools import partial
from pathlib import Path

import pytest
from paths import VECTORS

import calcula
from calcula import Game, Position, Rules

SIGNATURE = Path(__file__).with_name("node_counts.json")
SIM_NODES = 150_000


def nodes_of_best_moves(position, n):
    """The public searches do not tell their work, so this goes through the bots' internals."""
    from calcula.solver.bots.turn import Budget, Decision

    situation = Decision(position, Budget(None, None, None)).situation
    situation.allow(10**13)
    situation.best_moves(n, lambda *fields: None)
    return situation.nodes


def searches(vectors, step):
    """For some positions of a file of vectors, the nodes of the best move and of the ten best."""
    lines = (VECTORS / f"{vectors}.jsonl").read_text().splitlines()
    counts = {}
    for index in range(0, len(lines), step):
        data = json.loads(lines[index])["position"]
        name = " ".join([f"line {index + 1}", *data.get("rules", ())])
        counts[name] = [nodes_of_best_moves(Position.from_dict(data), n) for n in (1, 10)]
    return counts


def endgames():
    """The nodes and the margin of each turn after the bag has emptied, in greedy games with a small box."""
    greedy, found = calcula.make_bot("greedy"), {}
    for seed in range(4):
        game = Game.deal(Rules(digit_copies=3, joker_tiles=1, rack_size=4), seed=seed)
        while not game.over:
            if not game.bag_size:
                endgame = calcula.solve_endgame(game.view(), nodes=2_000_000)
                found[f"seed {seed}, turn {len(game.history) + 1}"] = [endgame.nodes, endgame.margin]
            game = game.act(greedy.choose(game.view(), 0))
    return found


def self_play(name):
    """The totals after eight turns, and a checksum of the actions."""
    bot, found = calcula.make_bot(name, nodes=SIM_NODES if name == "sim" else None), {}
    for rules, players in [("standard", 2), ("cap=999", 3), ("sign_rack=4", 2), ("open_bag rack_size=4", 2)]:
        game = Game.deal(Rules.parse(rules), players, seed=7)
        while not game.over and len(game.history) < 8:
            game = game.act(bot.choose(game.view(), len(game.history)))
        actions = "\n".join(str(turn.action) for turn in game.history)
        found[rules] = {"scores": list(game.scores), "checksum": zlib.crc32(actions.encode())}
    return found


PARTS = {
    "standard rules": partial(searches, "standard", 3),
    "options": partial(searches, "options", 2),
    "signs and parentheses": partial(searches, "hard", 3),
    "endgames": endgames,
    **{name: partial(self_play, name) for name in ("easy", "medium", "equity", "sim")},
    **{name: partial(self_play, name) for name in ("level-1", "level-6", "companion")},
}


@pytest.mark.parametrize("part", PARTS)
def test_the_signature_holds(part):
    expected = json.loads(SIGNATURE.read_text())[part]
    assert expected
    assert PARTS[part]() == expected, "if this is on purpose, see the top of this file"


if __name__ == "__main__":
    from release_record import write_json

    write_json(SIGNATURE, {part: measure() for part, measure in PARTS.items()}, levels=2)
