"""Positions as people type and save them."""

import json
import random
from itertools import product
from pathlib import Path

import pytest
from paths import VECTORS

from calcula import CalculaError, FileError, Position, Rules, TooLargeError

HERE = Path(__file__).parent
ROWS = ["8+13=21", "..x", "..9", "..=", "..9"]
GRID = "\n".join(ROWS) + "\n"
CLEAN = Position(ROWS, "1279?")
CELLS = "8,+,1,3,=,2,1\n,,x\n,,9\n,,=\n,,9\n"
SAMPLES = sorted((HERE / "inputs/same").iterdir())


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_is_the_same_position(path):
    assert Position.read(path) == CLEAN


@pytest.mark.parametrize(
    ("name", "line", "column", "code"),
    [
        ("clash.txt", 3, 9, "clash"),
        ("formula-error.csv", 2, 2, "formula-error"),
        ("misspelt-key.txt", 1, 1, "unknown-key"),
        ("too-wide.txt", 2, 21, "off-board"),
    ],
)
def test_every_near_miss_is_refused(name, line, column, code):
    with pytest.raises(CalculaError, match=f"^line {line}, column {column}: ") as caught:
        Position.read(HERE / "inputs/refused" / name)
    assert caught.value.code == code


SPELLINGS = {
    "keys last": GRID + "\nRack = 9, 7, 2, 1, ?",
    "key without a colon": "rack 1279?\n" + GRID,
    "board key": "rack: 1279?\nplateau :\n" + GRID,
    "title with a colon": "Game 3: Ann's turn, Sunday\nrack: 1279?\n" + GRID,
    "title like a square": "S2 final\nrack: 1279?\n" + GRID,
    "title like a header": "Hi\nrack: 1279?\n" + GRID,
    "comments": "# one\nrack: 1279? # two\n8+13=21\n# three, four\n..x #five\n..9\n..=\n..9",
    "double-spaced": "rack: 1279?\n" + GRID.replace("\n", "\n\n"),
    "spacer row": "rack: 1279?\n" + CELLS.replace("\n", "\n,,\n", 1),
    "numbers as floats": "rack: 1279?\n" + CELLS.replace("8", "8E+00").replace("9", "9.00"),
    "full width": "rack: 1279?\n" + GRID.replace("8", "\N{FULLWIDTH DIGIT EIGHT}"),
    "fenced": "```text\nrack: 1279?\n" + GRID + "```\n",
    "old Mac": ("rack: 1279?\n" + GRID).replace("\n", "\r"),
    "indented": "".join(f"    {line}\n" for line in ["rack: 1279?", *ROWS]),
    "indented by tabs": "".join(f"\t{line}\n" for line in ["rack: 1279?", *ROWS]),
    "spaced": "rack: 1279?\n" + "\n".join(" ".join(row) for row in ROWS),
    "spaced sums": "rack: 1279?\n8 + 13 = 21\n__X\n__9\n__=\n__9",
    "letters alone": "rack: 1279?\nABCDEFG\n" + GRID,
    "compact labels": "rack: 1279?\n  abcdefg\n" + "".join(f"{i} {row}\n" for i, row in enumerate(ROWS, 1)),
    "header at the margin": "rack: 1279?\nA B C D E F G\n"
    + "".join(f"{i} {' '.join(row)}\n" for i, row in enumerate(ROWS, 1)),
    "blanks under letters": "rack: 1279?\n  A B C D E F G\n1 8 + 1 3 = 2 1\n"
    + "2     x\n3     9\n4     =\n5     9",
    "extended entry": "rack: 1279?\nA1 across 8+13=2\nA1 across 8+13=21\nC1 down 1x9=9",
    "grid and entry": "rack: 1279?\n8+13=21\nC1 down 1x9=9",
    "commas": "rack:,1279?\n" + CELLS,
    "rack in cells": "rack,1,2,7,9,?\n,,,\n" + CELLS,
    "tabs": "rack: 1279?\n" + CELLS.replace(",", "\t"),
    "quoted": '"rack: 1279?",""\n"8","\'+","1","3","=""=""","2","1"\n"","","x"\n,,9.0\n,,=\n,,9',
    "delimiter note": "sep=;\nrack: 1279?\n" + CELLS.replace(",", ";"),
    "labelled sheet": "rack: 1279?\n,A,B,C,D,E,F,G\n"
    + "".join(f"{i},{row}\n" for i, row in enumerate(CELLS.split(), 1)),
    "entries in cells": "rack: 1279?;;\nA1;across;8+13=21\nC1;down;1x9=9",
    "json": json.dumps(CLEAN.to_dict(), indent=2),
    "fenced json": f"```json\r\n{json.dumps(CLEAN.to_dict())}\r\n```",
    "reply": json.dumps({"position": CLEAN.to_dict()}),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_other_spellings(name):
    assert Position.parse(SPELLINGS[name]) == CLEAN


UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize(("encoding", "mark"), [*product(UNICODE, ["", "\ufeff"]), ("cp1252", "")])
def test_encodings(encoding, mark):
    text = "Règles : algébrique\nchevalet : 1279?\n" + GRID.replace("x", "\N{MULTIPLICATION SIGN}")
    assert Position.parse((mark + text).encode(encoding)) == CLEAN.replace(rules={"algebraic": True})
    assert Position.parse(f"{mark}6\N{DIVISION SIGN}3=2".encode(encoding)).board == ("6:3=2",)


@pytest.mark.parametrize(
    "text",
    [
        "jokers: c3\n" + GRID,
        "A1 across 8+13=21\nC1 down 1x?9=9",
        "A1 across 8+13=21\nC1 down 1x?9=9\nC1 down 1x9=9",
        "A1 across 8+13=21\nC1 down 1x?=9",
        GRID.replace("..9", "..\N{WHITE DIAMOND}", 1),
        CELLS.replace(",,9", ",,?9", 1),
        "8 + 1 3 = 2 1\n. . x\n. . ?9\n. . =\n. . 9",
    ],
)
def test_ways_to_write_a_joker(text):
    assert Position.parse(text) == Position(ROWS, jokers=["C3"])


def test_a_crossing_line_can_determine_a_joker():
    assert Position.parse("0x?=0\n..+\n..1\n..=\n..8").board[0] == "0x7=0"


def test_blank_rows_that_are_no_mere_spacing_are_rows_of_the_board():
    assert Position.parse("2+3=5\n\n1+1=2").board == ("2+3=5", "", "1+1=2")
    assert Position.parse("rules: K,,\n,,\n1,+,1,=,2").board == ("", "1+1=2")
    assert Position.parse("   C D E F G\n12 1 + 1 = 2").board == ("",) * 11 + ("..1+1=2",)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("A G H", {"cap": 999, "algebraic": True, "parentheses": True}),
        ("c, j, k, l", {"joker_tiles": 0, "chains": False, "free_start": True, "open_bag": True}),
        ("E=7 M=all B = 1.5", {"rack_size": 7, "directions": "all", "turn_seconds": 1.5}),
        (
            "Chains=No free-start left-to-right",
            {"chains": False, "free_start": True, "precedence": "left-to-right"},
        ),
        ('sign_tiles={"/": 0, "=": 40} cap=none', {"sign_tiles": {":": 0, "=": 40}}),
        ("standard", {}),
    ],
)
def test_options_as_text(text, options):
    assert Rules.parse(text) == Position.parse(f"rules: {text}").rules == Rules(**options)


@pytest.mark.parametrize(
    ("text", "line", "column", "code"),
    [
        ("", 1, 1, "empty"),
        ("just some words", 1, 1, "empty"),
        ("rak 1279?\n" + GRID, 1, 1, "unknown-key"),
        ("my rack: 1279?\n" + GRID, 1, 1, "unknown-key"),
        ("cap=999\n" + GRID, 1, 1, "unknown-key"),
        ("algebraic\n" + GRID, 1, 1, "unknown-key"),
        ("rack: 1\nrack: 2", 2, 1, "repeated-key"),
        ("rack: 123456", 1, 7, "bad-rack"),
        ("\nrules: G algebric", 2, 10, "bad-rules"),
        ("rules: E", 1, 8, "bad-rules"),
        ("rules: M", 1, 8, "bad-rules"),
        ("rules: A cap=99", 1, 10, "bad-rules"),
        ("jokers: C33", 1, 9, "bad-square"),
        ("scores: 1 2.5", 1, 9, "bad-notation"),
        (GRID + "and so on", 6, 1, "bad-line"),
        ("8+l3=21", 1, 3, "bad-symbol"),
        ("A1 8+13=21", 1, 1, "bad-symbol"),
        ("A1 acros 8+13=21", 1, 4, "bad-direction"),
        ("U1 across 8+13=21", 1, 1, "bad-square"),
        ("R1 across 8+13=21", 1, 14, "off-board"),
        ("B1 down-left 1+1=2", 1, 16, "off-board"),
        ("rules: size=5\n5+5=10", 2, 6, "off-board"),
        ("1\n" * 21, 21, 1, "off-board"),
        ("0x?=0", 1, 3, "unknown-joker"),
        ("A1 across 1+?=0", 1, 13, "unknown-joker"),
        ("?" * 20, 1, 1, "unknown-joker"),
        ("1 8 + 1 3 = 2 1\n2 . . x", 1, 1, "bad-row-number"),
        ("1,8,+,1\n2,,,x", 1, 1, "bad-row-number"),
        ("  A B\n1 8 +\n1 . .", 3, 1, "bad-row-number"),
        ("8+13=21\n  x\n  9", 2, 3, "unclear-spacing"),
        ("8+13=21\n+   x", 2, 5, "unclear-spacing"),
        ("8,+,13,=,21", 1, 3, "bad-symbol"),
        ("#NOM?;1;2", 1, 1, "formula-error"),
        ("8;Err:510;1", 1, 2, "formula-error"),
        ("8,#WERT!,1,3", 1, 2, "formula-error"),
        ('{"rack": "1",\n}', None, None, "bad-json"),
        ('{"rack": "1", "rack": "2"}', None, None, "bad-json"),
        ("[" * 5000, 1, 9, "too-large"),
        ('{"passes": ' + "9" * 5000 + "}", 1, 12, "too-large"),
        ("." * 1001, 1, 1001, "too-large"),
        ("#\n" * 2001, 2001, 1, "too-large"),
        ('// exported today\n{"rack": "1"}', 1, 1, "bad-json"),
        ('# a game\r\n\r\n{"rack": "1"}', 1, 1, "bad-json"),
        ("rack: 12\n1+1=\x1b[32m2\x1b[0m", 2, 5, "not-text"),
        (b"# the first turn\x00\nrack: 123\n1+1=2\n\n", None, None, "not-text"),
        ("1+1=22".encode("utf-16")[:-1], None, None, "not-text"),
        (b"1+1=2 # \x81", None, None, "not-text"),
        (b"PK\x03\x04...", None, None, "not-text"),
        (b"\x81\x00\x00\x00\x00", None, None, "not-text"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_nothing_is_guessed(text, line, column, code):
    with pytest.raises(CalculaError) as caught:
        Position.parse(text)
    assert caught.value.code == code
    if line:
        assert (caught.value.line, caught.value.column) == (line, column)


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(FileError, match="no such file"):
        Position.read(tmp_path / "missing.txt")
    with pytest.raises(FileError):
        Position.read(tmp_path)
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(100_000_000)
    with pytest.raises(TooLargeError):
        Position.read(tmp_path / "huge.txt")


def test_whatever_is_printed_reads_back():
    lines = [line for path in VECTORS.glob("*.jsonl") for line in path.read_text().splitlines()]
    positions = [
        Position.from_dict(entry["position"]) for entry in map(json.loads, lines) if "position" in entry
    ]
    rules = Rules(turn_seconds=1e-05, sign_rack=3, sign_tiles={"x": 3, "=": 4, ":": 0}, chains=False, size=5)
    positions += [
        Position(rack="", rules=rules, signs="x:", scores=[-1, 2, 3, 4], opponents=["5", 5, ""], passes=2),
        Position(["1", "2", "3"], opponents=["1?"]),
    ]
    assert len(positions) > 200
    for position in positions:
        assert Position.parse(str(position)) == position


def test_damaged_text_gives_a_position_or_an_error():
    chance = random.Random(1)
    texts = [text.encode() for text in SPELLINGS.values()] + [path.read_bytes() for path in SAMPLES]
    pieces = [bytes([byte]) for byte in b"\n\r\t ,;\"'#?:=.x-19AT{}[]|\0\xff\x0b"]
    pieces += [b"rules: ", b"jokers: ", b"opponents: ", b"sign_tiles=", "\N{SUPERSCRIPT TWO}".encode(), b""]
    outcomes = set()
    for _ in range(3000):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 2) :]
        try:
            position = Position.parse(text)
        except CalculaError as error:
            outcomes.add(error.code)
        else:
            assert Position.parse(str(position)) == position
            outcomes.add("read")
    assert {"read", "bad-symbol", "unknown-key", "bad-json"} <= outcomes
