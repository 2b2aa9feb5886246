"""Numbers, lists, tables and typeset text, as people paste them."""

from itertools import islice

import pytest

from calcula import CalculaError, Move, Pass, Position, Rules, RulesError, legal_moves
from calcula.board.move import as_action
from calcula.board.notation.position_writer import key_lines
from calcula.board.notation.scored_text import split_scored
from calcula.board.rules import OPTIONS
from calcula.board.spelling import read_number
from calcula.board.words import action_name, option_setting

ROWS = ["8+13=21", "..x", "..9", "..=", "..9"]
NBSP, THIN, ZERO = "\N{NO-BREAK SPACE}", "\N{NARROW NO-BREAK SPACE}", "\N{ZERO WIDTH SPACE}"


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        *[
            (line, (4135, 286))
            for line in [
                "scores: 4,135 286",
                "scores: 4,135, 286",
                "scores: 4.135 286",
                "scores: 4'135 286",
                f"scores: 4{NBSP}135 286",
                f"scores{NBSP}: 4{THIN}135,286",
                "scores : 4 135 ; 286",
                "scores: 4 135, 286",
                'scores,"4,135",286,,',
                '"scores: 4,135 286",,',
                "scores,4 135,286",
                "scores;4 135;286;;",
                "scores;4135,00;286,0",
                "scores,4135.0,286.0",
                "scores\t4,135\t286",
            ]
        ],
        ("scores: 9,21", (9, 21)),
        ("scores: 9,0", (9, 0)),
        ("scores: 9,21 5", (9, 21, 5)),
        ("scores: 09,07", (9, 7)),
        ("scores: 120,135", (120, 135)),
        ("scores: 4 135", (4, 135)),
        ("scores,4,135,286", (4, 135, 286)),
        ('scores,"9,21"', (9, 21)),
        ('scores,"4,135"', (4135,)),
        ("scores: 1,050", (1050,)),
        (f"scores: 4{NBSP}135", (4135,)),
        (f"scores:{NBSP}9{NBSP}21", (9, 21)),
        ("scores: \N{MINUS SIGN}1,200 +3", (-1200, 3)),
        ("scores:", ()),
    ],
)
def test_scores_keep_their_thousands(line, scores):
    assert Position.parse(line).scores == scores


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scores: 4 135,286", "thousands"),
        (f"scores:{NBSP}120{NBSP}135", "thousands"),
        ("scores;9,5;21", "whole number"),
        ("scores: 1e999", "whole number"),
        ("passes: 1,2", "whole number"),
        ("rules: turn_seconds=1,500", "could be 1500 or 1.5"),
        ("rules: cap=1,5", "whole number"),
        ("A1 across 1x9=9\nswap C1; A1 down 1x2=2", "line 2, column 6: no joker"),
        ("A1 across 1x9=9\npass 1", "did you mean 'passes'"),
        ("A1 across 1x9=9\n2. swp C1; A1 down 1x2=2", "line 2"),
        ("| |A|B|\n|-|-|-|\n|1|2|x3|", "line 3, column 3: a cell holds one tile"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(line, cause):
    with pytest.raises(CalculaError, match=cause):
        Position.parse(line)


def test_other_numbers_from_a_spreadsheet():
    position = Position.parse('passes;1,0\nopponents,"1,279",5\nrules,"cap=1,000 B=0,5",G')
    assert (position.passes, position.opponents) == (1, ("1279", 5))
    assert position.rules == Rules(cap=1000, turn_seconds=0.5, algebraic=True)


@pytest.mark.parametrize("number", ["1,000", "1 000", f"1{THIN}000", "1'000", "1.000", "1_000", "1e3"])
def test_thousands_in_an_option(number):
    text = f"cap={number},algebraic"
    assert Rules.parse(text) == Position.parse(f"rules: {text}").rules == Rules(cap=1000, algebraic=True)


def test_a_comma_that_could_be_either_is_refused():
    assert [read_number(word) for word in ("0,5", "0,125", "1,000", "1.500")] == [0.5, 0.125, 1000, 1.5]
    with pytest.raises(RulesError, match="could be"):
        Rules.parse("B=1,500")


@pytest.mark.parametrize("name", OPTIONS)
def test_french_options_read_back(name):
    option = OPTIONS[name]
    for value in [option.usual, *option.field.kind.words, *[0.5, 1.125, 1.5e-05] * (name == "turn_seconds")]:
        rules = Rules(**{name: value})
        assert Rules.parse(option_setting(name, value).render("fr")) == rules
        position = Position(rack="12", rules=rules)
        assert Position.parse("\n".join(line.render("fr") for line in key_lines(position))) == position


LISTED = [
    ("{}  729", None, 729),
    ("{} 729", None, 729),
    ("{}\t729", None, 729),
    ("{} (+729)", None, 729),
    ("{}(729)", None, 729),
    ("{} [729 pts]", None, 729),
    ("{} 729 points", None, 729),
    ("{} +729", None, 729),
    ("{}  0", None, 0),
    ("{}  -612", None, -612),
    ("{}  1 458", None, 1458),
    ("3. {}", 3, None),
    ("3.{}", 3, None),
    ("12) {}  729", 12, 729),
    ("3 {}", 3, None),
    ("- {}", None, None),
    (" 1. 729  {}   keeps 12?", 1, 729),
    (" 1. 729  {}  uses the whole rack", 1, 729),
    (" 1. 729  {}  garde 12", 1, 729),
    (" 1. 729  {}  vide le chevalet", 1, 729),
    (" 2.   +12  -3 to +25   64  729  {}", 2, 729),
    (" 2. adversaire  729  {}", 2, 729),
    ("   2  South  1279?    729   12 \N{BLACK SQUARE}    {} (too late)", 2, None),
    ("       best    729        {}", None, None),
    ("Best move: {}", None, None),
    ("Meilleur coup jusqu'ici : {}", None, None),
    ("North plays {} and scores 729.", None, 729),
    ("North joue {} et marque 729.", None, 729),
    ("  Il craint {}, qui marque 729.", None, 729),
]


@pytest.mark.parametrize("move", ["A1 down 81x9=72?9", "a1 verticalement 81 x 9 = 72?9"])
@pytest.mark.parametrize(("form", "number", "score"), LISTED)
def test_a_listed_move_reads_as_a_move_and_as_a_position(move, form, number, score):
    line = form.format(move)
    assert split_scored(line) == (number, move, score, line.index(move))
    assert Move.parse(line) == Move("A1", "down", "81x9=72?9")
    assert Position.parse(line) == Position(list("81x9=729"), jokers=["A8"])


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("1 x 9 8 = 9 8", "1x98=98"),
        ("1  x  9  8  =  9  8", "1x98=98"),
        ("1x98=9  8", "1x98=98"),
        ("1 x 9 8 = 9 8  98", "1x98=98"),
        ("1 x 9 = 9 8", "1x9=98"),
        ("5 x 827 = 4 135", "5x827=4135"),
        ("5 x 827 = 4 135  4 135", "5x827=4135"),
        ("8+13=22  22", "8+13=22"),
        ("8+13=22 22", "8+13=22"),
        ("3-5= -2", "3-5=-2"),
        ("2x(3+4)=14 (14)", "2x(3+4)=14"),
        (
            f"2\N{MULTIPLICATION X}3{ZERO}=6\N{DOT OPERATOR}2=12\N{RATIO}4=3\N{HYPHEN}1=2",
            "2x3=6x2=12:4=3-1=2",
        ),
    ],
)
def test_a_line_keeps_its_own_digits(written, line):
    assert Move.parse(f"A1 across {written}").text == line
    assert Position.parse(f"A1 across {written}").board == (line,)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("4. pass 07  0", Pass("07")),
        ("pass 7  0", Pass("07")),
        ("pass (+0)", Pass()),
        ("2. échange C3 ; passe 07 ; pioche 99 (0)", Pass("07", ["C3"], draw="99")),
        ("pass 07; draw 9 9", Pass("07", draw="99")),
        ("A1 down 1x9=9; draw 12  9", Move("A1", "down", "1x9=9", draw="12")),
        (f"\ufeffA{ZERO}1 down\N{NON-BREAKING HYPHEN}right 1x9=9", Move("A1", "down-right", "1x9=9")),
        (
            "e\N{COMBINING ACUTE ACCENT}change C3 ; A1 bas-gauche 1",
            Move("A1", "down-left", "1", swaps=["C3"]),
        ),
    ],
)
def test_passes_swaps_and_draws(text, action):
    assert as_action(text) == action
    assert as_action(action_name(action).render("fr")) == action


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_line_of_a_listing_reads_back(lang):
    position = Position(ROWS, "129?", jokers=["C3"], rules=Rules(algebraic=True))
    for move in islice(legal_moves(position), 0, 6000, 40):
        after = position.play(move)
        for gap in ("  ", " "):
            line = f"{action_name(move).render(lang)}{gap}{move.score}"
            assert Move.parse(line) == move
            pasted = Position.parse(f"{position}{line}")
            assert (pasted.board, pasted.jokers) == (after.board, after.jokers)


def test_a_list_of_turns_gives_the_board():
    text = """1. A1 across 8+13=21 (+21)
        2. C1 down 1x?9=9  9
        3. pass 07
        4. échange C3 ; C5 horizontalement 9x2=1?8 ; pioche 12  18"""
    assert Position.parse(text) == Position([*ROWS[:4], "..9x2=18"], jokers=["H5"])


@pytest.mark.parametrize(
    "table",
    [
        "| |A|B|C|D|E|\n|-|-|-|-|-|-|\n|1|2|x|3|=|6|\n|2|||+|||",
        "||A|B|C|D|E|\r\n|:-:|:-|-:|--|--|--|\r\n|1|2|*|3|=|6|\r\n|2|.|.|+|.|.|\r\n|3||||||",
        "| #  | A | B | C | D | E |\n| -- | - | - | - | - | - |\n"
        "| **1** | 2 | \\* | `3` | = | 6 |\n| 2 | | | + |",
        "row | A | B | C | D | E\n--- | --- | --- | --- | --- | ---\n1 | 2 | x | 3 | = | 6\n2 | | | + | |",
        "|A|B|C|D|E|\n|-|-|-|-|-|\n|2|x|3|=|6|\n| | |+| | |",
        "|2|x|3|=|6|\n|-|-|-|-|-|\n|||+|||",
        "| | | | | |\n|-|-|-|-|-|\n|2|x|3|=|6|\n|||+|||",
        "| # | Move | Score |\n|---|---|--:|\n| 1 | A1 across 2x3=6 | 6 |\n| | C1 down 3+ | |",
    ],
)
def test_markdown_tables(table):
    assert Position.parse(f"rack: 12\n\n{table}\n") == Position(["2x3=6", "..+"], "12")


def test_typeset_text_in_grids_and_json():
    dots = "\N{HORIZONTAL ELLIPSIS}"
    clean = Position(["2x3=6", "....+"], "12", jokers=["A1"])
    assert Position.parse(f"rack: 1{ZERO}2\njokers: A{ZERO}1\n2\N{DOT OPERATOR}3=6\n{dots}.+") == clean
    fields = {
        "board": ["2\N{MULTIPLICATION X}3=6", f"{dots}.+"],
        "rack": f"1{ZERO}2",
        "jokers": [f"{ZERO}A1"],
    }
    assert Position.from_dict(fields) == clean
    assert Position.parse(f'{ZERO}{{\n{NBSP}"rack":{NBSP}"12"}}').rack == "12"
