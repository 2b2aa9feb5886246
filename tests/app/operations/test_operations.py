"""The table of operations, and the hints and pictures that it serves."""

import json
from xml.etree import ElementTree

import pytest
from exchanges import EXAMPLES, field_names

import calcula
from calcula import advise, make_bot
from calcula.operations import OPERATIONS, answer

POSITION = {"board": ["8+13=21", "..x", "..9", "..=", "..9"], "rack": "1279", "jokers": ["C3"]}
OPENING = {"rack": "3679"}
GAME = calcula.Game.deal(seed=1).to_dict()


def ask(op, **fields):
    position = {"position": POSITION} if "position" in field_names(op) else {}
    return json.loads(json.dumps(answer({"op": op, **position, **fields})))


def test_best_echoes_the_id():
    moves = [move.to_dict() for move in calcula.best_moves(calcula.Position(**POSITION), 2)]
    assert ask("best", id=7, n=2) == {"id": 7, "moves": moves, "complete": True}


@pytest.mark.parametrize("limit", [1, 7, 10_000])
def test_pages_add_up_to_the_listing(limit):
    expected = [move.to_dict() for move in calcula.legal_moves(calcula.Position(**POSITION), min_score=20)]
    pages = [ask("moves", limit=limit, min_score=20)]
    while pages[-1]["next_cursor"] is not None:
        pages.append(ask("moves", limit=limit, min_score=20, cursor=pages[-1]["next_cursor"]))
    assert [move for page in pages for move in page["moves"]] == expected
    assert len(pages) == -(-len(expected) // limit)
    assert ask("count", min_score=20) == {"count": len(expected), "complete": True}


@pytest.mark.parametrize("op", ["best", "moves", "count", "hint"])
def test_a_stopped_search_is_marked_incomplete(op):
    control = calcula.SearchControl()
    control.stop()
    hard = POSITION | {"rack": "1234567??", "rules": {"rack_size": 9, "algebraic": True, "parentheses": True}}
    assert answer({"op": op, "position": hard}, control)["complete"] is False


def test_the_referee_operations():
    assert ask("verify") == {"valid": True, "problems": [], "warnings": []}
    reply = ask("check", move={"square": "C5", "direction": "across", "text": "9-2=7"})
    assert (reply["legal"], reply["score"], reply["operations"][0]["text"]) == (True, 7, "9-2=7")
    assert ask("check", move="C5 across 9-2=1", lang="fr")["problems"][0]["message"] == "9-2 fait 7, et non 1"


def test_play_parse_and_format():
    reply = ask("play", move="C5 across 9-2=7")
    assert (reply["score"], reply["position"]["rack"], reply["position"]["board"][4]) == (7, "19", "..9-2=7")
    assert ask("parse", text=ask("format")["text"]) == {"position": POSITION | {"rules": {}}}


def test_a_text_is_translated_only_on_request_and_reads_back():
    position = POSITION | {"rules": {"cap": 999, "algebraic": True}}
    text = ask("format", position=position, lang="fr", translated=True)["text"]
    assert "plafond=999 algébrique" in text and "chevalet" in text
    assert ask("parse", text=text) == {"position": position}
    assert ask("format", position=position, lang="fr") == ask("format", position=position, translated=True)


def test_a_bare_board_is_read_onto_a_position():
    kept = {"rules": {"algebraic": True, "sign_rack": 2}, "rack": "12", "signs": "+"}
    onto = kept | {"board": ["1+1=2"]}
    board = {"board": ["1-3=-2"], "jokers": ["F1"]}
    assert ask("parse", text="1\t-\t3\t=\t-\t?", onto=onto) == {"position": kept | board}
    for whole in ("rack: 5\n2+2=4", "rules: cap=9\n2+2=4"):
        assert ask("parse", text=whole, onto=onto) == ask("parse", text=whole)
    assert ask("parse", text="rack: 123456", onto=onto)["error"]["code"] == "bad-rack"


def test_a_game_through_the_operations_is_the_game_in_python():
    game = calcula.Game.deal({"size": 8}, 3, seed=5)
    state = ask("new_game", rules={"size": 8}, players=3, seed=5)
    while not state["over"]:
        assert (state["to_move"], state["winners"], state["bag_size"]) == (game.to_move, [], game.bag_size)
        assert ask("view", game=state["game"], player=1)["position"] == game.view(1).to_dict()
        action = ask("bot", game=state["game"], position=None, bot="medium", seed=3)["action"]
        assert action == make_bot("medium").choose(game.view(), 3).to_dict()
        state, game = ask("act", game=state["game"], action=action), game.act(action)
        assert (state["game"], state["score"]) == (game.to_dict(), game.history[-1].score)
    assert (state["winners"], state["scores"]) == (list(game.winners), list(game.scores))
    assert answer({"op": "bot", "game": state["game"]})["error"]["code"] == "game-over"
    assert ask("undo", game=state["game"], turns=2)["game"] == game.undo(2).to_dict()


def test_a_view_hides_the_other_racks_and_the_seed():
    reply = ask("view", game=GAME, player=1)
    assert reply["position"]["opponents"] == [5] and "seed" not in json.dumps(reply)


@pytest.mark.parametrize("rules", [{"sign_rack": 4}, {"open_bag": True, "directions": "all"}])
def test_a_view_counts_the_tiles_and_tells_the_turns(rules):
    game = calcula.Game.deal(rules | {"digit_copies": 2}, players=3, seed=3)
    while not game.over:
        reply, position = ask("view", game=game.to_dict()), game.view()
        hidden = sum(rack for rack in position.opponents if isinstance(rack, int))
        assert sum(reply["unseen"].values()) == game.bag_size + hidden - len("".join(position.seen))
        assert min(reply["unseen"].values()) >= 0 and reply["player"] == game.to_move
        assert reply["signs_left"]["="] == 29 - position.cells.count(b"=")
        assert reply["exchange"] == len(game.act("pass").history[-1].action.exchange)
        assert reply["exchange_signs"] == min(2, len(position.signs))
        moves = calcula.best_moves(position, 50)
        assert {move.direction for move in moves} <= set(reply["directions"])
        assert (len(reply["directions"]) == 1) == (not position.board)
        game = game.act(moves[0] if moves else "pass")
        line = {key: getattr(moves[0], key) for key in ("square", "direction", "text")} if moves else None
        told = {"player": reply["player"], "line": line, "score": game.history[-1].score, "late": False}
        assert ask("view", game=game.to_dict())["turns"] == [*reply["turns"], told]


def test_advice_is_that_of_python():
    fields = {"bot": "equity", "n": 2, "include": ["C5 across 9-2=7"]}
    assert ask("advise", **fields) == advise(calcula.Position(**POSITION), **fields).to_dict()


def test_info_gives_the_standard_options():
    assert calcula.Rules.from_dict(ask("info")["options"]) == calcula.Rules()


@pytest.mark.parametrize(
    ("query", "code", "field"),
    [
        ([], "bad-query", "query"),
        ({"op": "bets"}, "bad-query", "op"),
        ({"op": "best"}, "bad-query", "position"),
        ({"op": "best", "position": POSITION, "limit": 1}, "bad-query", "limit"),
        ({"op": "best", "position": POSITION, "n": "3"}, "bad-query", "n"),
        ({"op": "best", "position": {"rack": "123456"}}, "bad-rack", "position.rack"),
        ({"op": "best", "position": {"rules": {"cap": "x"}}}, "bad-rules", "position.rules.cap"),
        ({"op": "best", "position": {"rack": "1", "board": ["7x8=54"]}}, "invalid-position", "position"),
        ({"op": "moves", "position": POSITION, "limit": 10_001}, "bad-query", "limit"),
        ({"op": "hint", "position": POSITION, "level": 5}, "bad-query", "level"),
        ({"op": "play", "position": POSITION, "move": "A9 down 1+1=2"}, "illegal-move", "move"),
        ({"op": "parse", "text": "rak: 1"}, "unknown-key", "text"),
        ({"op": "new_game", "rules": {"cap": "x"}}, "bad-rules", "rules.cap"),
        ({"op": "new_game", "seed": 2**53}, "bad-query", "seed"),
        ({"op": "view", "game": GAME, "player": 2}, "bad-query", "player"),
        ({"op": "view", "game": GAME | {"history": [{"action": "?"}]}}, "bad-game", "game.history[0]"),
        ({"op": "act", "game": GAME, "action": "A9 down 1+1=2"}, "illegal-move", "action"),
        (
            {"op": "act", "game": GAME, "action": {"square": "Z0", "direction": "down", "text": "1"}},
            "bad-square",
            "action.square",
        ),
        (
            {"op": "play", "position": POSITION, "move": {"pass": True, "exchange": "a"}},
            "bad-rack",
            "move.exchange",
        ),
        ({"op": "undo", "game": GAME}, "bad-query", "turns"),
        ({"op": "bot"}, "bad-query", "position"),
        ({"op": "bot", "game": GAME, "position": POSITION}, "bad-query", "game"),
        ({"op": "bot", "game": GAME, "bot": "wizard"}, "bad-query", "bot"),
        ({"op": "info", "lang": "de"}, "bad-query", "lang"),
    ],
)
def test_an_error_names_its_field(query, code, field):
    error = answer(query)["error"]
    assert (error["code"], error["field"]) == (code, field)


@pytest.mark.parametrize("op", OPERATIONS)
def test_any_json_in_any_field_gets_a_reply(op):
    query = {"op": op, "id": 1} | EXAMPLES[op]
    for field in (*field_names(op), "lang"):
        for value in (True, -1, 1.5, 10**30, float("nan"), "", "x", [], [[]], {"a": {}}):
            assert json.loads(json.dumps(answer(query | {field: value})))["id"] == 1


def test_each_level_of_hint_tells_more_and_no_more():
    move = calcula.best_moves(calcula.Position(**OPENING))[0]
    secrets = ["63", "A1", "_x_=__", move.text]
    for level in (1, 2, 3):
        reply = json.dumps(ask("hint", position=OPENING, level=level))
        assert [secret for secret in secrets if secret in reply] == secrets[:level]
    assert ask("hint", position=OPENING, level=4)["move"] == move.to_dict()


def test_a_hint_without_a_move_says_so():
    hint = calcula.hint(calcula.Position(rack="1"), 4)
    assert (hint.move, hint.complete, "pass" in hint.message) == (None, True, True)


def test_the_picture_shows_board_move_and_rack():
    svg = ask("format", position=POSITION | {"rules": {"size": 7}}, move="C5 across 9+1=1", **{"as": "svg"})[
        "text"
    ]
    texts = [element.text for element in ElementTree.fromstring(svg).findall("{*}text")]
    times = "\N{MULTIPLICATION SIGN}"
    assert (
        "".join(texts)
        == f"A1B2C3D4E5F6G7 8+13=21 {times} 9 = 9+1=1 1279".replace(" ", "") + "C5 across 9+1=1"
    )
