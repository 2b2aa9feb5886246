"""Score sheets: their text in every form, their turns, and the files that version 1 wrote."""

import csv
import io
import pickle
from pathlib import Path

import pytest

from calcula import CalculaError, Game, Move, Position, Scoresheet, best_moves
from calcula.board.game.records import read_record

PINNED = Path(__file__).parent / "sheets"
TYPED = "players: North, South\nNorth: A1 across 8+13=21\nSouth [1279?]: C1 1x?9=9\nNorth: H1 x3=63\nSouth: pass\n"
SHEET = Scoresheet.parse(TYPED)
MIXTURES = [
    {},
    {"cap": 999, "sign_rack": 5},
    {"free_start": True, "directions": "all", "size": 12},
    {"algebraic": True, "parentheses": True, "rack_size": 3, "max_operators": 2},
    {"open_bag": True, "rack_size": 4, "chains": False},
    {"precedence": "left-to-right", "digit_copies": 3},
]


def short_forms(move):
    tiles = [tile for tile in move.marked_text.replace("?", " ?").replace(" ", "")]
    symbols = [
        "?" + tile if tiles[i - 1 : i] == ["?"] else tile for i, tile in enumerate(tiles) if tile != "?"
    ]
    laid = [i for i in range(len(symbols)) if move._laid_mask >> i & 1]
    swaps, first = "".join(f"swap {square}; " for square in move.swaps), move.laid[0].square
    return [
        f"{swaps}{move.square} {move.marked_text}",
        f"{swaps}{first} {''.join(symbols[laid[0] :])}",
        f"{swaps}{first} {move.direction} {''.join(symbols[i] for i in laid)}  {move.score}",
        f"{swaps}{move.marked_text} {move.score}",
    ]


def read_back(seed, turns):
    game = Game.deal(MIXTURES[seed % len(MIXTURES)], 1 + seed % 4, seed)
    while not game.over and len(game.history) < turns:
        moves = best_moves(game.view(), 5)
        game = game.act(moves[seed % len(moves)] if moves else "pass")
    whole = Scoresheet.from_game(game)
    assert whole.scores == game.scores
    assert Scoresheet.parse(str(whole)) == whole == pickle.loads(pickle.dumps(whole))
    for form in range(4):
        sheet, lines = Scoresheet(game.players, game.rules), []
        for turn in whole.turns:
            text = short_forms(turn.action)[form] if isinstance(turn.action, Move) else str(turn.action)
            text = f"[{turn.rack}] {text}" if seed % 5 < 2 else text
            try:
                sheet = sheet.add(text)
            except CalculaError as error:
                if error.code != "ambiguous-move":
                    raise
                sheet = sheet.add(text := str(turn.action))
            lines.append(f"Player {turn.player + 1}: {text}")
        again = Scoresheet.parse("\n".join([str(sheet.undo(len(lines))), *lines]))
        assert (again.scores, again.warnings) == (game.scores, ())


@pytest.mark.parametrize("seed", range(6))
def test_short_forms_read_back(seed):
    read_back(seed, 8)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6, 206))
def test_short_forms_of_long_games_read_back(seed):
    read_back(seed, 30)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("heading", [[], [["Joueur", "Chevalet", "Coup", "Points"]]])
def test_columns(delimiter, heading):
    rows = [["North", "", "A1 8+13=21", 21], ["South", "1279?", "1x?9=9", 9]]
    rows += [["North", "", "H1 x3=63", 63], ["South", "", "passe", 0]]
    rows[1][2] = "C1 1x?9=9"
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(heading + rows)
    assert read_record(out.getvalue().encode("utf-16")) == SHEET


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("C5 9x2=19", "9x2 is 18, not 19"),
        ("9x2=19", "9x2 is 18, not 19"),
        ("L1 +1=65", "63+1 is 64, not 65"),
        ("[123] C5 9x2=18", "short of 8"),
        ("9x2=18", "could be several moves"),
        ("South: pass", "turn 5 is for North"),
        ("East: pass", "none of the players"),
        ("version: 2", "upgrade calcula"),
    ],
)
def test_a_refusal_names_its_line_and_cause(line, cause):
    with pytest.raises(CalculaError) as raised:
        Scoresheet.parse(TYPED + line)
    assert raised.value.line == 6
    assert cause in str(raised.value)


@pytest.mark.parametrize("name", ["Zoé d'Été", "Rules", "A1", "Joker", "pass", "Max", "X"])
def test_names(name):
    sheet = Scoresheet.parse(f"joueurs : {name}, South\n{name} : A1 8+13=21\nSouth : H1 :3=7")
    assert (sheet.players, sheet.scores) == ((name, "South"), (21, 7))
    assert Scoresheet.parse(str(sheet)) == sheet


def test_correcting():
    assert SHEET.correct(3, "H1 x2=42").scores == (63, 9)
    assert SHEET.add("C5 across 9x2=18").undo() == SHEET
    with pytest.raises(CalculaError, match="turn 2 would no longer fit"):
        SHEET.correct(1, "A1 8+23=31")


def test_positions_stay_positions():
    for text in ("rack: 123\n8+13=21", "1. North: A1 across 8+13=21", '{"rack": "123"}'):
        assert Position.parse(text) is not None
        assert read_record(text.encode()) is None
    assert Scoresheet.parse("8+13=21\nx3=63").scores == (21, 63)


@pytest.mark.parametrize("name", ["version-1.txt", "version-1.json"])
def test_version_1_opens(name, tmp_path):
    sheet = Scoresheet.read(PINNED / name)
    assert (sheet.scores, [turn.kept for turn in sheet.turns]) == ((40, 68), [False, False, True, False])
    assert (sheet.position().rack, sheet.position().signs, sheet.unseen["?"]) == ("123", "+", 8)
    sheet.save(tmp_path / name)
    assert Scoresheet.read(tmp_path / name) == sheet == Scoresheet.read(PINNED / "version-1.txt")
    assert "# after tea" in str(sheet)
