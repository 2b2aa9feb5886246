"""What a client sees of the engine and the server: their schemas, routes and replies."""

import json
from contextlib import closing

from release_record import FILES, at_least, at_most, without_wording
from service_clients import POSITION, Engine, serving

import calcula

GAME = json.loads((FILES / "game-standard.json").read_text())
OPENING = GAME | {"history": GAME["history"][:1]}
TIMED = {"version": 1, "rules": {"turn_seconds": 10}, "players": 2, "seed": 3, "history": []}
ENDED = GAME | {"history": GAME["history"][:1] + [{"action": "pass"}] * 6}
MISTAKE = {"board": ["7x8=54"], "rack": "12358"}
MOVE = "C5 across 9x2=18"
ON = {"position": POSITION}

# Each name starts with the operation.
QUERIES = {
    "best": ON,
    "best without swaps": ON | {"n": 1, "swaps": False, "threads": 2, "seconds": 60, "through": None},
    "best by place": ON | {"n": 1, "through": "C5", "direction": "across", "distinct": "leave"},
    "best within bounds": ON | {"n": 1, "min_score": 5, "max_score": 50, "min_digits": 2, "max_digits": 3},
    "best of none": {"position": {"rack": "1"}},
    "best leniently": {"position": MISTAKE, "n": 1, "lenient": True},
    "moves": ON | {"limit": 2},
    "moves to the end": ON | {"min_score": 729},
    "count": ON | {"threads": 2},
    "verify": ON,
    "verify a mistake": {"position": MISTAKE, "lang": "fr"},
    "verify leniently": {"position": MISTAKE, "lenient": True},
    "verify islands": {"position": {"board": ["1+1=2", "", "2+2=4"]}},
    "check": ON | {"move": MOVE},
    "check a chain": ON | {"move": {"square": "A1", "direction": "across", "text": "8+13=21+1=22"}},
    "check a false move": ON | {"move": "C5 across 9x2=19"},
    "check without the tiles": ON | {"move": "C5 across 9x5=45"},
    "check a pass": ON | {"move": {"pass": True, "exchange": "12"}},
    "play": {"position": POSITION | {"scores": [4, 5], "opponents": [5]}, "move": "swap C3; " + MOVE},
    "play a pass": ON | {"move": "pass 12"},
    **{f"hint {level}": ON | {"level": level} for level in (1, 2, 3, 4)},
    "hint of none": {"position": {"rack": "1"}},
    "parse lines": {"text": "rack: 1279?\nrules: cap=999 G\nscores: 9,21\nA1 across 8+13=21\nC1 down 1x?9=9"},
    "parse a grid": {"text": "8+13=21\n..x\n..9\n..=\n..9"},
    "parse a spreadsheet": {"text": "2;x;3;=;6\n"},
    "format": {"position": POSITION | {"rules": {"size": 7}}},
    "format a picture": ON | {"as": "svg", "move": MOVE},
    "new_game": {"rules": {"cap": 999}, "players": 3, "seed": 1},
    "act": {"game": OPENING, "action": GAME["history"][1]["action"]},
    "act late": {"game": TIMED, "action": "A1 across 6+0=6", "seconds": 11},
    "view": {"game": GAME, "player": 1},
    "view the end": {"game": ENDED, "player": 0},
    "undo": {"game": GAME, "turns": 11},
    "bot greedy": {"game": GAME, "bot": "greedy"},
    "bot by default": ON,
    **{f"bot {bot}": ON | {"bot": bot, "nodes": 100_000, "seed": 1} for bot in ("easy", "medium", "sim")},
    "advise greedy": ON | {"bot": "greedy", "n": 1, "include": [MOVE]},
    "advise equity": ON | {"bot": "equity", "n": 2},
    "advise sim": ON | {"n": 2, "nodes": 100_000, "seconds": 60, "seed": 1, "include": [MOVE, "pass"]},
    "dingo": {"game": "battle-add", "question": "capture_chance", "given": {"table": [4, 7, 12, 29]}},
    "dingo with options": {"game": "pharaoh", "question": "outcome", "options": {"players": 3}},
    "info": {},
    "stop": {"target": "nothing"},
    # Errors.
    "nonsense": {},
    "best with an unknown field": ON | {"colour": 1},
    "best without a position": {},
    "best with n=0": ON | {"n": 0},
    "best with text for n": ON | {"n": "3"},
    "best in another language": ON | {"lang": "xx"},
    "best through no square": ON | {"through": "11"},
    "best in no direction": ON | {"direction": "sideways"},
    "best without a rack": {"position": {}},
    "best with a long rack": {"position": {"rack": "123456"}},
    "best with a bad option": {"position": {"rack": "1", "rules": {"cap": -1}}},
    "best on a bad board": {"position": {"rack": "1", "board": ["1+a"]}},
    "best with bad signs": {"position": {"rack": "1", "signs": "a", "rules": {"sign_rack": 2}}},
    "best on a list": {"position": []},
    "best on a mistake": {"position": MISTAKE},
    "moves from a bad cursor": ON | {"cursor": "nonsense"},
    "count with no time": ON | {"seconds": 0},
    "verify off the board": {"position": {"board": ["8+13=21"], "rules": {"size": 5}}},
    "check no move": ON | {"move": {"square": "A1"}},
    "play a false move": ON | {"move": "C5 across 9x2=19"},
    "hint 5": ON | {"level": 5},
    "parse nothing": {"text": ""},
    "parse a misspelt key": {"text": "rakc: 123\n1+1=2"},
    "parse a repeated key": {"text": "rack: 123\nrack: 456"},
    "parse a clash": {"text": "A1 across 1+1=2\nA1 down 2+2=4"},
    "parse a formula's error": {"text": "1;+;1;#NAME?;2"},
    "format as nothing": ON | {"as": "nonsense"},
    "new_game for seven": {"players": 7},
    "new_game without tiles": {"rules": {"digit_copies": 0, "joker_tiles": 0}},
    "act illegally": {"game": OPENING, "action": "A1 down 1+1=3"},
    "act after the end": {"game": ENDED, "action": "pass"},
    "view a newer game": {"game": OPENING | {"version": 999}},
    "view a false game": {"game": GAME | {"history": [{"action": "A1 across 16x5=80", "score": 1}]}},
    "undo too much": {"game": OPENING, "turns": 2},
    "bot unknown": ON | {"bot": "nobody"},
    "bot after the end": {"game": ENDED},
    "advise with no nodes": ON | {"nodes": 0},
    "dingo unknown": {"game": "nonsense", "question": "hint"},
    "dingo with a bad option": {"game": "pharaoh", "question": "outcome", "options": {"players": 99}},
    "stop nothing": {},
}
UNREADABLE = [b'{"id": 1, "op": ', b'{"op": "info", "op": "info"}', b'{"n": NaN}', b"[]", b"\xff"]
# These bots may come to play better, so the record has only the form of their replies.
MAY_IMPROVE = {"bot by default", "bot easy", "bot medium", "bot sim", "advise equity", "advise sim"}

REQUESTS = [
    ("GET", "/", None, {}),
    ("GET", "/v1/info", None, {}),
    ("POST", "/v1/count", {"position": {"rack": "3679"}, "min_score": 60}, {}),
    ("POST", "/v1/check", {"id": 7, "op": "check", "position": {}, "move": "A1 across 7x8=54"}, {}),
    ("POST", "/v1/best", ON | {"seconds": 11}, {}),
    ("POST", "/v1/hint", ON | {"op": "best"}, {}),
    ("POST", "/v1/verify", [], {}),
    ("POST", "/v1/info", {}, {"Origin": "http://elsewhere.example"}),
    ("GET", "/v1/best", None, {}),
    ("POST", "/v1/nonsense", {}, {}),
]


def pinned(reply, may_improve=False):
    """The part of a reply that later releases must repeat."""
    if may_improve and "error" not in reply:
        return _form(reply)
    reply = without_wording(reply, ("message", "next_cursor"))
    if "answer" in reply:  # A card game's `details` may change.
        return reply | {"text": bool(reply["text"]), "details": {}}
    if "<svg" in reply.get("text", ""):
        return reply | {"text": "<svg>"}
    if "versions" in reply:
        offered = {name: at_least(reply[name]) for name in ("operations", "languages", "bots", "limits")}
        versions = {"keys": at_least(reply["versions"]), "protocol": reply["versions"]["protocol"]}
        return reply | offered | {"versions": versions, "load": at_least(reply["load"])}
    return reply


def _form(reply):
    choices = [*reply.get("choices", ()), *reply.get("included", ())]
    position = calcula.Position.from_dict(POSITION)
    return {
        "fields": at_least(reply),
        "choices": [at_least(choice) for choice in choices],
        "legal": [calcula.check_move(position, each["action"]).legal for each in choices or [reply]],
    }


def replies():
    found = {}
    with Engine() as engine:
        for name, fields in QUERIES.items():
            reply = engine.ask({"id": name, "op": name.split()[0], **fields})
            assert reply.pop("id") == name
            found[name] = pinned(reply, name in MAY_IMPROVE)
        return found | {repr(line): pinned(engine.ask(line)) for line in UNREADABLE}


def routes():
    found = {}
    with serving() as server:
        for method, path, body, headers in [*REQUESTS, ("GET", "/openapi.json", None, {})]:
            with closing(server.connect()) as connection:
                connection.request(method, path, None if body is None else json.dumps(body), headers)
                response = connection.getresponse()
                kind, content = response.headers.get_content_type(), response.read()
            found[f"{method} {path}"] = entry = {"status": response.status, "type": kind}
            if path.startswith("/v1/"):
                entry["reply"] = pinned(json.loads(content))
        document = json.loads(content)
        for path, methods in document["paths"].items():
            # An empty query shows that the route is served, whether or not the operation needs more.
            status = server.post(path.removeprefix("/v1/"))[0]
            names = {method: operation["operationId"] for method, operation in methods.items()}
            found[path] = names | {"served": status in (200, 422)}
    return found | {"schemas": at_least(document["components"]["schemas"])}


def definitions(schema):
    """Code generators name their types after these."""
    found = {}
    for name, definition in schema["$defs"].items():
        fields, required = definition.get("properties", {}), definition.get("required", ())
        found[name] = {"fields": at_least(fields)}
        if name.endswith("Query"):
            found[name]["required"] = at_most(required)
        elif name.endswith("Reply"):
            found[name]["always"] = at_least(required)
        defaults = {
            key: field["default"] for key, field in fields.items() if field.get("default") is not None
        }
        # Elsewhere a default only marks the field as optional: a turn without a score did not score 0.
        if defaults and (name.endswith("Query") or name in ("Position", "Rules", "Move", "Pass")):
            found[name]["defaults"] = defaults
    return found
