"""A score sheet reads the same however it was typed or saved, or else its error says why not."""

import csv
import io

import pytest

from calcula import CalculaError, Position, Scoresheet
from calcula.board.game.records import read_record

OPENING = "players: North, South\nNorth: A1 8+13=21\n"
TURNS = [
    ["Zoé", "", "A1 horizontal 8+13=21", 21],
    ["Grand Nord", "1279?", "C1 1\N{MULTIPLICATION SIGN}?9=9", 9],
    ["Zoé", "", "échange C3; H1 x3=63", 63],
    ["Grand Nord", "", "passe", 0],
    ["Zoé", "", "L1 :9=7", 7],
]
EXPECTED = Scoresheet(["Zoé", "Grand Nord"])
for _, rack, move, _ in TURNS:
    EXPECTED = EXPECTED.add(move, rack or None)

TABLES = {
    "bare": TURNS,
    "numbered": [[number, *turn] for number, turn in enumerate(TURNS, 1)],
    "running totals": [[*turn, total] for turn, total in zip(TURNS, [21, 9, 84, 9, 91], strict=True)],
    "heading": [["Joueur", "Chevalet", "Coup", "Points"], *TURNS],
    "long titles": [["Player name", "Rack", "Move played", "Turn score"], *TURNS],
    "another order": [["score", "equation", "rack", "player"], *[turn[::-1] for turn in TURNS]],
    "rows to come": [["player", "rack", "move", "score"], *TURNS, ["Grand Nord", "", "", ""], [""] * 4],
    "a round in each row": [
        ["Tour", "Zoé", "Points", "Grand Nord", "Chevalet", "Points"],
        [1, TURNS[0][2], 21, TURNS[1][2], "1279?", 9],
        [2, TURNS[2][2], 63, "passe", "", 0],
        [3, TURNS[4][2], 7, "", "", ""],
    ],
    "racks before the moves": [
        ["rack", "Zoé", "rack", "Grand Nord"],
        ["", TURNS[0][2], "1279?", TURNS[1][2]],
        ["", TURNS[2][2], "", "pass"],
        ["", TURNS[4][2]],
    ],
}


def read(text):
    sheet = Scoresheet.parse(text)
    assert Scoresheet.parse(str(sheet)) == sheet == Scoresheet.from_dict(sheet.to_dict())
    return sheet


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_spreadsheets(table, quoting, delimiter, encoding):
    csv.writer(out := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(TABLES[table])
    sheet = read_record(out.getvalue().encode(encoding))
    assert sheet == EXPECTED
    assert (sheet.scores, sheet.warnings) == ((91, 9), ())


@pytest.mark.parametrize(
    "line",
    [
        "south: c1 1X9=9.",
        "South - C1 1x9=9 +9",
        "South: C1, down, 1 x 9 = 9  9",
        "2) South: C1 x9=9 (9 points)",
        "2 South: C1 1x9=9 -> 9",
        "2: C1 1x9=9, 9",
        "Tour 2 : South : C1 vertical 1*9=9",
        "1. C1 1x9=9\n2.\n3. South:",
        "C1 1x9=9\nTotal: 21 9",
    ],
)
def test_typed_turns(line):
    sheet = read(OPENING + line)
    assert (str(sheet.turns[-1].action), sheet.warnings) == ("C1 down 1x9=9", ())


@pytest.mark.parametrize("line", ["C1 1x9=9 8", "C1 1x9=9 (8)", "South;C1 1x9=9;8", "South,C1 1x9=9,8,9"])
def test_a_wrong_score_is_reported(line):
    sheet = read(OPENING + line)
    assert sheet.scores == (21, 9)
    assert [str(warning) for warning in sheet.warnings] == ["line 3: C1 down 1x9=9 scores 9, not 8"]


@pytest.mark.parametrize(
    "name", ["Zoé d'Été", "Rules", "Date", "Total", "Player", "A1", "H1", "Pass", "X", "北"]
)
@pytest.mark.parametrize("key", ["", "joueurs : {name}, South\n"])
@pytest.mark.parametrize("mark", [": ", " : ", ","])
def test_names(name, key, mark):
    turns = [f"{name}{mark}A1 8+13=21", f"South{mark}pass", f"{name}{mark}H1 :3=7", f"South{mark}L1 :7=1"]
    sheet = read(key.format(name=name) + "\n".join(turns))
    assert (sheet.players, sheet.scores) == ((name, "South"), (28, 1))


def test_a_square_is_no_name_before_a_division():
    assert read("players: A1, H1\nA1 8+13=21\nH1 :3=7").scores == (21, 7)


@pytest.mark.parametrize("names", ["North, South and East", "North / South / East", "North; South et East"])
def test_lists_of_players(names):
    assert read(f"players: {names}\n8+13=21").players == ("North", "South", "East")


@pytest.mark.parametrize("names", [["North", "North East"], ["North", "South and East"], ["Grand Nord"]])
def test_saved_names_are_never_split(names):
    for sheet in (Scoresheet(names), Scoresheet(names).add("8+13=21")):
        assert Scoresheet.parse(str(sheet)) == sheet


def test_totals_under_the_players_columns_are_no_moves():
    assert str(read("North;South\nA1 8+13=21;C1 1x9=9\n21;9")).endswith("1x9=9 (9)\n# 21 9\n")


def test_remarks_in_cells():
    sheet = read(
        'player,move,notes,score\nNorth,A1 8+13=21,our #1,22\nSouth,C1 1x9=9,"two\nlines, quoted",9\n'
        "North,H1 x3=63,,36\nWell played,,,\n"
    )
    assert [turn.comment for turn in sheet.turns] == ["our #1", "two lines, quoted", ""]
    assert [str(warning)[:6] for warning in sheet.warnings] == ["line 2", "line 5"]
    assert str(sheet).endswith("# Well played\n")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (OPENING + "C1 1x9=8", 3, "1x9 is 9, not 8"),
        (OPENING + "1x9=8", 3, "1x9 is 9, not 8"),
        (OPENING + "H1 +1=23", 3, "21+1 is 22, not 23"),
        (OPENING + "[123] C1 1x9=9", 3, "short of 9"),
        (OPENING + "[99] 1x9=9", 3, "write one of them: C1 down 1x9=9, G1 down 1x9=9"),
        (OPENING + "North: pass", 3, "turn 2 is for South"),
        (OPENING + "East: pass", 3, "none of the players"),
        (OPENING + "3. pass", 3, "this is turn 2, not 3"),
        (OPENING + "C1 1x9=9 H1 x3=63", 3, "is not a move"),
        (OPENING + "#NAME?\nH1 x3=63", 3, "took a cell for a formula"),
        ("player,move,score\nNorth,A1 8+13=21,21\nSouth,,0\nNorth,H1 x3=63,63", 3, "has no move"),
        ("player,move,score\nNorth,A1 8+13=21,21\nSouth,,9", 3, "has no move"),
        ("North,South\nA1 8+13=21,C1 1x9=9\n,H1 x3=63", 3, "has no move"),
        ("North: psas\nSouth: A1 8+13=21\nNorth: pass", 1, "'psas' is not a move"),
        ("North: 8+13=21\nSouth: pass\nNorth: pass\nSuoth: pass", 4, "none of the players"),
        ("North: 8+13=21\nC1 1x9=9", 1, "only North is named"),
        ("players: North South\n8+13=21", 1, "one player or several"),
        ("players: North, South\nboard:\n8+13=22", 2, "8+13 is 21, not 22"),
        ("\n", 1, "no score sheet here"),
    ],
)
def test_a_refusal_names_its_line_and_cause(text, line, cause):
    with pytest.raises(CalculaError) as raised:
        Scoresheet.parse(text)
    assert raised.value.line == line
    assert cause in str(raised.value)
    assert raised.value.render("fr").startswith(f"ligne {line}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * (2**20 + 1), "1024 KiB"),
        ("pass\n" * 10_001, "10000 lines"),
        ("no move=\n" * 7381, "7380 turns"),  # Before any turn is refereed.
        (OPENING + "#" + "x" * 1000, "1000 characters"),
        (OPENING + "#" + "x" * 701, "700 characters"),
        (OPENING + "# x\n" * 1001, "1000 lines of comment"),
        (OPENING + ("#" + "x" * 700 + "\n") * 72, "all of them 50000"),
        ("players: " + "x" * 41, "40"),
        ("players: a, b, c, d, e, f, g", "1 to 6 players"),
    ],
    ids=lambda text: text[-20:],
)
def test_limits(text, cause):
    with pytest.raises(CalculaError, match=cause):
        Scoresheet.parse(text)


def test_positions_stay_positions():
    for text in ("rack: 123\n8+13=21", "1. North: A1 across 8+13=21", '{"rack": "123"}'):
        assert Position.parse(text) is not None
        assert read_record(text.encode()) is None
    for broken in ("rack: 123\nboard: A1 across 8+13=2z", "A1 across 8+13=21\nC1 down 2x9=18"):
        assert read_record(broken.encode()) is None
    assert Scoresheet.parse("8+13=21\nx3=63").scores == (21, 63)
