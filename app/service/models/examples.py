"""A valid query for each operation, for the schemas to show."""

from typing import Any

import calcula

_POSITION = {"board": ["8+13=21", "..x", "..9", "..=", "..9"], "rack": "1279?", "jokers": ["C3"]}
_MOVE = "C5 across 9x2=18"


def examples() -> dict[str, dict[str, Any]]:
    game = calcula.Game.deal(seed=1).act("pass").to_dict()
    return {
        "best": {"position": _POSITION, "n": 3},
        "moves": {"position": _POSITION, "limit": 3, "min_score": 700},
        "count": {"position": _POSITION},
        "verify": {"position": _POSITION},
        "check": {"position": _POSITION, "move": _MOVE},
        "play": {"position": _POSITION, "move": _MOVE},
        "hint": {"position": _POSITION, "level": 3},
        "parse": {"text": "rack: 1279?\nA1 across 8+13=21"},
        "format": {"position": _POSITION, "as": "svg"},
        "new_game": {"rules": {"cap": 999}, "players": 2, "seed": 1},
        "act": {"game": game, "action": "pass"},
        "view": {"game": game, "player": 0},
        "undo": {"game": game, "turns": 1},
        "bot": {"position": _POSITION, "bot": "equity"},
        "advise": {"position": _POSITION, "bot": "equity", "n": 3},
        "dingo": {"game": "battle-add", "question": "capture_chance", "given": {"table": [4, 7, 12, 29]}},
        "info": {},
        "stop": {"target": 1},
    }
