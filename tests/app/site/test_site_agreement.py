"""The WebAssembly build replies as the native one does: the same tiles, moves, bots' choices and words."""

import base64
import json
import random
from itertools import cycle

import pytest
from exchanges import EXAMPLES
from paths import ROOT
from samples import random_position, random_rules

import calcula
from calcula.operations import OPERATIONS, answer
from calcula.solver.dingo import GAMES

SAVED_GAMES = [
    *(ROOT / "tests/board/game/saved").glob("*.json"),
    *(ROOT / "tests/released/files").glob("game-*"),
]
MORE_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12)]


def assert_alike(theirs, ours, where="reply"):
    """A fraction's last digits may differ, since each Python has its own `exp`, and its own way to add."""
    if isinstance(ours, dict | list) and type(theirs) is type(ours):
        assert len(theirs) == len(ours), (where, theirs, ours)
        for key in ours if isinstance(ours, dict) else range(len(ours)):
            assert_alike(theirs[key], ours[key], f"{where}.{key}")
    else:
        assert theirs == (pytest.approx(ours, rel=1e-9) if isinstance(ours, float) else ours), where


@pytest.fixture
def both(site_engine):
    """Asks both, and gives the reply on which they agree."""

    def ask(op, refused=False, **fields):
        query = {"op": op, **fields}
        reply = json.loads(json.dumps(answer(query)))
        assert ("error" in reply) == refused, reply
        assert_alike(site_engine.ask(query), reply, json.dumps(query))
        return reply

    return ask


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("op", sorted(OPERATIONS.keys() - {"info"}))
def test_every_operation_and_its_refusal(both, op, lang):
    assert both(op, **EXAMPLES[op], lang=lang, id=[7])["id"] == [7]
    both(op, refused=True, **EXAMPLES[op], lang=lang, postion=1)


@pytest.mark.parametrize(
    "path", sorted(path for path in SAVED_GAMES if path.stem != "endings"), ids=lambda path: path.stem
)
def test_a_saved_game_draws_the_same_tiles(both, path):
    game = json.loads(path.read_text(encoding="utf-8"))
    for turns in range(len(game["history"]) + 1):
        both("view", game=game | {"history": game["history"][:turns]})
    both("replay", game=game)


@pytest.mark.parametrize("seed", [1, *MORE_SEEDS])
@pytest.mark.parametrize(
    ("rules", "players", "bots"),
    [
        ({}, 2, ["sim", "equity"]),
        ({"cap": 999}, 2, ["equity", "sim"]),
        ({"open_bag": True, "digit_copies": 4}, 2, ["sim"]),
        ({"sign_rack": 4, "algebraic": True, "digit_copies": 5}, 3, ["sim", "equity", "greedy"]),
        ({}, 4, [bot for bot in calcula.BOTS if bot != "sim"]),
    ],
)
def test_bots_play_the_same_game(both, rules, players, bots, seed):
    state = both("new_game", rules=rules, players=players, seed=seed)
    for turn, bot in enumerate(cycle(bots)):
        action = both("bot", game=state["game"], bot=bot, seed=turn, nodes=100_000, threads=2)["action"]
        state = both("act", game=state["game"], action=action)
        if state["over"]:
            break
    both("review", game=state["game"], bot="equity", nodes=20_000)


@pytest.mark.parametrize("seed", [1, *MORE_SEEDS])
def test_an_endgame_that_is_cut_short_ends_at_the_same_move(both, seed):
    """Which of two equal scores is tried first then matters, and libraries sort those each their own way."""
    for deal in range(6):
        game, bot = calcula.Game.deal(seed=100 * seed + deal), calcula.make_bot("greedy")
        while not game.over and game.bag_size:
            game = game.act(bot.choose(game.view(), 0))
        for nodes in () if game.over else (3000, 30_000, 300_000):
            both("endgame", position=game.view().to_dict(), nodes=nodes, n=3)


@pytest.mark.parametrize("seed", [1, *MORE_SEEDS])
def test_searches_under_mixed_rules(both, seed):
    rng = random.Random(seed)
    for _ in range(40):
        position = random_position(rng, random_rules(rng, rng.randint(6, 20)), 4, rng.randrange(2)).to_dict()
        both("best", position=position, n=10, varied=rng.random() < 0.5)
        both("count", position=position, swaps=True, threads=2)
        both("moves", position=position, limit=20)
        both("hint", position=position, skill=rng.randint(1, 10), level=4, lang="fr")


@pytest.mark.parametrize("seed", [1, *MORE_SEEDS])
@pytest.mark.parametrize("game", GAMES)
def test_card_games_with_their_hints_and_bots(both, game, seed):
    options = {} if seed == 1 else {"players": 2 + seed % 2}
    state = both("dingo_new", game=game, options=options, seed=seed)
    for turn in range(12 if seed == 1 else 60):
        if state["over"]:
            break
        seen = both("dingo_view", match=state["match"], lang="fr")
        both("dingo", game=game, options=options, question="hint", given=seen["given"])
        bot = ("best", "easy", "random")[turn % 3]
        action = both("dingo_bot", match=state["match"], bot=bot, seed=turn)["action"]
        state = both("dingo_act", match=state["match"], action=action)


@pytest.mark.parametrize("kind", ["best", "target", "mistake"])
def test_exercises(both, kind):
    assert both("exercises", skill=4, n=3, seed=5, kind=kind, html=True)["html"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_score_sheet_in_any_encoding(both, encoding):
    file = base64.b64encode("players: Léa, Noé\nA1 across 8+9=17\n".encode(encoding)).decode()
    assert "Noé" in json.dumps(both("score", file=file), ensure_ascii=False)
