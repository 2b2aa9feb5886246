"""The operation `score`, with which an app keeps a table's score."""

import base64
import json

import pytest
from exchanges import check_reply

from calcula import Scoresheet
from calcula.operations import answer

TEXT = "players: North, South\nNorth: A1 across 8+13=21\nSouth [1279?]: C1 1x?9=9\nNorth: H1 x3=63 36  # oh\n"
SHEET = Scoresheet.parse(TEXT).to_dict()


def score(**fields):
    reply = json.loads(json.dumps(answer({"op": "score", **fields})))
    check_reply("score", reply)
    return reply


def test_a_text_and_its_sheet_give_the_same_reply():
    reply = score(text=TEXT, lang="fr")
    assert (reply["players"], reply["scores"], reply["to_move"]) == (["North", "South"], [84, 9], 1)
    assert [(turn["player"], turn["score"]) for turn in reply["turns"]] == [(0, 21), (1, 9), (0, 63)]
    assert (reply["turns"][1]["action"]["direction"], reply["turns"][1]["rack"]) == ("down", "1279?")
    assert (reply["unseen"]["?"], reply["signs_left"]["="], reply["position"]["scores"]) == (7, 26, [9, 84])
    assert reply["warnings"][0]["message"].startswith("ligne 4")
    assert score(sheet=reply["sheet"]) == score(text=reply["text"]) == reply | {"warnings": []}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_gives_the_sheet_of_its_text(encoding):
    text = TEXT.replace("North", "Zoé").replace("\n", "\r\n")
    reply = score(file=base64.encodebytes(text.encode(encoding)).decode())
    assert reply == score(text=text) and reply["players"] == ["Zoé", "South"]


def test_the_reply_has_the_signs_that_a_game_is_ending():
    reply = score(text=TEXT)
    assert (reply["bag_size"], reply["passed_out"]) == (88, False)
    reply = score(text="rules: digit_copies=1\nplayers: 4\n" + "pass\n" * 120)
    assert (reply["bag_size"], reply["passed_out"]) == (0, True)


def test_an_app_keeps_a_tables_score():
    reply = score(players=["North", "South"], rules={"cap": 999})
    steps = [
        ({"action": "8+13=21"}, [21, 0]),
        ({"rack": "1279?"}, [21, 0]),
        ({"action": "C1 1x9=9"}, [21, 9]),
        ({"action": "H1 x3=64", "rack": "03468", "keep": True}, [85, 9]),
        ({"action": {"square": "C5", "direction": "across", "text": "9x2=18"}}, [85, 27]),
        ({"correct": 3, "action": "H1 x3=63", "rack": "03368"}, [84, 27]),
        ({"undo": 1, "action": "pass"}, [84, 9]),
    ]
    for change, totals in steps:
        reply = score(sheet=reply["sheet"], **change)
        assert reply["scores"] == totals, change
    assert [turn.get("rack") for turn in reply["turns"]] == [None, "1279?", "03368", None]
    assert "cap=999" in reply["text"] and not reply["lenient"]


def test_the_position_of_a_sheet_with_a_mistake_can_be_searched():
    start = {"board": ["8+13=22"], "scores": [22, 0]}
    assert score(players=2, start=start)["error"]["code"] == "invalid-position"
    reply = score(players=2, start=start, lenient=True, rack="12345")
    hint = answer({"op": "hint", "position": reply["position"], "lenient": reply["lenient"], "skill": 1})
    assert reply["scores"] == [22, 0] and hint["score"] > 0


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({}, "bad-query", "text"),
        ({"text": TEXT, "sheet": SHEET}, "bad-query", "sheet"),
        ({"file": "é"}, "bad-query", "file"),
        ({"file": "8+13=21"}, "bad-query", "file"),
        ({"file": 7}, "bad-query", "file"),
        ({"file": "UEsDBA=="}, "not-text", "file"),
        ({"text": 7}, "bad-query", "text"),
        ({"text": TEXT + "C5 9x2=19"}, "illegal-move", "text"),
        ({"sheet": SHEET | {"version": 2}}, "newer-version", "sheet.version"),
        ({"sheet": SHEET, "rules": {}}, "bad-query", "rules"),
        ({"players": 7}, "bad-players", "players"),
        ({"sheet": SHEET, "action": "C5 9x2=19"}, "illegal-move", "action"),
        ({"sheet": SHEET, "action": "3+3=6"}, "ambiguous-move", "action"),
        ({"sheet": SHEET, "keep": True}, "bad-query", "action"),
        ({"sheet": SHEET, "rack": "123456"}, "bad-rack", "rack"),
        ({"sheet": SHEET, "undo": 4}, "bad-query", "undo"),
        ({"sheet": SHEET, "undo": False}, "bad-query", "undo"),
        ({"sheet": SHEET, "correct": 4, "action": "pass"}, "bad-query", "correct"),
        ({"sheet": SHEET, "correct": 1, "action": "pass"}, "illegal-move", "action"),
    ],
)
def test_a_refusal_names_its_field(fields, code, field):
    error = score(**fields)["error"]
    assert (error["code"], error["field"]) == (code, field)
