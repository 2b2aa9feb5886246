"""`calcula table` and `calcula score`, as the person who keeps the score meets them."""

import json
import os
import re
from pathlib import Path

import pytest
from tables import played

import calcula
from calcula import Game, Move, Position, Scoresheet
from calcula.board.notation.held_file import HeldFile
from calcula.cli.games import keyboard
from calcula.cli.games.coach import HintRequest, skill_of
from calcula.operations import answer

OPENING = "8+13=21", "C1 1x9=9", "H1 x3=63"
TYPED = "# Sunday\nplayers: North, South\nA1 8+13=21   # well done\nC1 1x9=9  10\n"


@pytest.fixture
def table(run):
    """Types some lines, and gives what was shown and the sheet that was saved."""

    def sit(*lines, flags=("--players", "North, South"), path="game.txt"):
        status, out, err = run("table", path, *flags, typed="".join(f"{line}\n" for line in lines))
        assert (status, err) == (0, "")
        return out, Scoresheet.read(path)

    return sit


@pytest.mark.parametrize("players", [1, 2, 6])
def test_a_whole_game_typed_short_has_the_totals_of_the_game(table, players):
    game = played(Game.deal({"digit_copies": 4, "cap": 999}, players, seed=players))
    lines = [re.sub(" (across|down)", "", str(turn.action)) for turn in game.history]
    out, sheet = table(*lines, "end", flags=("--players", players, "--rules", "F=4 cap=999"))
    assert (sheet.scores, len(sheet.turns), "line " in out) == (game.scores, len(lines), False)
    assert f"{max(game.scores)}.\nThe game is saved. Next: calcula review game.txt" in out


def test_each_turn_is_saved_before_the_next_is_asked_for(run, monkeypatch):
    lines, on_disk = iter([*OPENING, "undo", "quit"]), []

    def ask(prompt, echo):
        on_disk.append(len(Scoresheet.read("game.txt").turns))
        return next(lines)

    monkeypatch.setattr(keyboard, "ask", ask)
    run("table", "game.txt")
    assert on_disk == [0, 1, 2, 3, 2]


def test_a_refused_line_is_named_and_loses_nothing(table):
    wrong = "C1 1x9=8", "North: pass", "[red]\x1b", "swap C1", "rack 123456", "correct 7 pass", "9" * 9000
    out, sheet = table(OPENING[0], *wrong, *OPENING[1:])
    assert re.findall(r"^line (\d+): ", out, re.MULTILINE) == list("2345678")
    assert "line 2: C1 down 1x9=8 is illegal: 1x9 is 9, not 8" in out and "\x1b" not in out
    assert sheet.scores == (84, 9)


def test_a_wrong_move_can_be_kept_and_played_on(table):
    out, sheet = table(*OPENING, "C5 9x2=19", "keep", "keep", "hint 12345 4", "rack", "keep A1 down 8x7=57")
    assert (sheet.scores, [turn.kept for turn in sheet.turns[2:]]) == ((141, 28), [False, True, True])
    assert "line 6: no move has just been refused" in out and "(hint 4 of 4" in out


def test_keep_is_offered_only_where_it_would_work(table):
    assert "or keep" in table(OPENING[0], "C1 1x9=8")[0]
    assert "or keep" not in table("A1 across 9+13=22")[0]
    assert "noted rack is wrong" in table("rack 00000", "C1 1x9=9")[0]


def test_an_earlier_turn_is_corrected(table):
    out, sheet = table(*OPENING, "correct 2 C1 1x7=7", "correct 1 A1 8+14=22", "correct 2 C1 1x7=8", "keep")
    assert "Turn 2 was: South plays C1 down 1x9=9" in out
    assert "line 5: turn 3 would no longer fit" in out and "undo back to it" in out
    assert (sheet.scores, sheet.turns[1].kept) == ((84, 8), True)


def test_undo_spares_comments_and_gives_the_turn_back(table):
    out, sheet = table("undo", OPENING[0], "# tea", "C1 1x9=9  # by herself", "undo")
    assert "no turn to undo" in out and "Taken back: South plays" in out
    assert str(sheet).endswith("(21)\n# tea\n# by herself\n") and sheet.to_move == 1


def test_a_sheet_can_be_piped_in_whole(run):
    text = "rules: cap=999\nplayers: North and South\n\nNorth: 8+13=21 20\nSouth [1279?]:\n2. C1 1x9=9\n"
    out = run("table", typed=b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())[1]
    sheet = Scoresheet.read("sheet-1.txt")
    assert (sheet.players, sheet.scores, sheet.rules.cap) == (("North", "South"), (21, 9), 999)
    assert sheet.turns[1].rack == "1279?" and "scores 21, not 20" in out


def test_names_and_rules_change_only_if_every_turn_still_stands(table):
    out, sheet = table(*OPENING, "players: East, West", "players: 3", "rules: cap=50", "rules: cap=99")
    assert (sheet.players, sheet.rules.cap, sheet.scores) == (("East", "West"), 99, (84, 9))
    assert "line 5: the number of players" in out and "line 6: turn 3" in out


def test_a_game_starts_from_a_given_board(run, table):
    Path("board.txt").write_text("scores: 21 0 5\n8+13=22\n")
    assert run("table", "--board", "board.txt")[0] == 1
    assert table("C1 1x9=9", flags=("--board", "board.txt", "--lenient"))[1].scores == (30, 0, 5)
    assert table("pass", flags=())[1].to_move == 2


def test_the_tiles_left_and_the_last_equals_sign(table):
    flags = "--rules", 'sign_tiles={"=":2}'
    out = table(OPENING[0], "board", flags=flags)[0]
    assert "103 unseen: 0(10) 1(8) 2(9) 3(9)" in out and "= 1" in out and "No = remains" not in out
    assert "No = remains" in table(OPENING[1], flags=flags)[0]


def test_hints_follow_each_players_own_moves_and_note_the_rack(table):
    lines = "8+9=17", "A1 8x9=72", "hint", "hint 12345", "pass", "hint 12345 4", "hint skill 5"
    out, sheet = table(*lines)
    assert "line 3: a hint needs the player's tiles" in out and sheet.turns[2].rack == "12345"
    assert re.findall(r"hint (\d) of 4, skill (\d)", out) == [("1", "1"), ("4", "3"), ("1", "5")]
    assert str(calcula.hint(sheet.position(), 4, skill=3)) in out.replace("\n", " ")


def test_a_hint_under_a_sign_rack_needs_the_signs(table):
    out = table("hint 12345", "hint 12345 +x", flags=("--rules", "I=4"))[0]
    assert "line 1: a hint needs the player's signs" in out and "(hint 1 of 4" in out


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("4", (4, None, None)),
        ("--skill 5 3", (3, 5, None)),
        ("[1279?] 2 palier 3", (2, 3, "1279?")),
        ("1 2 7 9 4", (None, None, "1 2 7 9 4")),
        ("rack 4", (None, None, "4")),
    ],
)
def test_what_follows_the_word_hint(text, meant):
    assert HintRequest.parse(text) == meant


def test_a_moves_skill_is_the_lowest_whose_search_finds_it():
    position = Position(board=["8+13=21", "..x", "..9", "..=", "..9"], rack="1279", jokers=["C3"])
    lowest: dict[Move, int] = {}
    for skill in range(10, 0, -1):
        lowest |= dict.fromkeys(calcula.legal_moves(position, skill=skill), skill)
    sample = {move: skill for index, (move, skill) in enumerate(lowest.items()) if index % 7 == 0}
    assert len(set(sample.values())) > 5
    assert {move: skill_of(position, move) for move in sample} == sample


def test_a_typed_file_is_left_alone_until_it_changes_and_then_backed_up(table):
    Path("game.txt").write_text(TYPED)
    Path("game.txt.bak").write_text("mine")
    assert "scores 9, not 10" in table("turns", "C1 1x9=8")[0]
    assert Path("game.txt").read_text() == TYPED
    out, sheet = table(OPENING[2], "pass")
    assert "kept in game.txt.bak1" in out and "# Sunday" in str(sheet) and "# well done" in str(sheet)
    table("pass")
    assert {path.name: path.read_text() for path in Path().glob("*.bak*")} == {
        "game.txt.bak": "mine",
        "game.txt.bak1": TYPED,
    }


def test_the_files_name_decides_between_text_and_json(table):
    out, sheet = table(OPENING[0], "save copy.txt", "save game.json", OPENING[1], path="game.json")
    assert json.loads(Path("game.json").read_text()) == sheet.to_dict() and "by calcula table" in out
    assert Path("copy.txt").read_text() == str(sheet.add(OPENING[1]))


@pytest.mark.parametrize(
    ("content", "flags", "said"),
    [
        (TYPED + "H1 x3=64\n", (), "line 5"),
        (TYPED, ("--players", "East, West"), "has its own players"),
        (TYPED, ("--rules", "cap=999"), "has its own players"),
        (json.dumps(Game.deal(seed=1).to_dict()), (), "not a score sheet"),
        ("Milk\nEggs\n", (), "no score sheet here"),
    ],
)
def test_a_file_that_cannot_be_gone_on_with_is_untouched(run, content, flags, said):
    Path("game.txt").write_text(content)
    status, _, err = run("table", "game.txt", *flags, typed="pass\n")
    assert status in (1, 2) and said in err
    assert (Path("game.txt").read_text(), os.listdir()) == (content, ["game.txt"])


def test_a_sheet_in_use_is_refused(run):
    held = HeldFile("game.txt", 1000)
    held.write(TYPED)
    status, _, err = run("table", "game.txt", typed="pass\n")
    held.release()
    assert (status, "in use in another terminal" in err) == (2, True)


def test_a_terminal_asks_for_the_names_and_for_a_hints_rack(run, monkeypatch):
    monkeypatch.setattr(keyboard, "interactive", lambda: True)
    out = run("table", typed="North, North\nNorth South East\n8+13=21\nhint\n1 2 7 9 ?\n")[1]
    sheet = Scoresheet.read("sheet-1.txt")
    assert (sheet.players, sheet.position().rack) == (("North", "South", "East"), "1279?")
    assert "given twice" in out and "[8][+][1][3]" in out and "(hint 1 of 4" in out


def test_in_french(table):
    lines = "joueurs : Nord, Sud", "8+13=21", "C1 1x9=8", "garder", "corriger 2 C1 vertical 1x9=9", "passe"
    out, sheet = table(*lines, "annuler", "indice 1279? palier 3", "aide", "fin", flags=("--lang", "fr"))
    assert "1x9 fait 9, et non 8" in out and "(indice 1 sur 4, palier 3)" in out and "Nord gagne" in out
    assert (sheet.scores, len(sheet.turns), sheet.lenient) == ((21, 9), 2, False)


def test_score_prints_the_board_the_turns_and_the_totals(run):
    status, out, _ = run("score", "-", typed=TYPED)
    assert (
        status == 0 and " 1  8  +  1  3  =  2  1 " in out and "line 4: C1 down 1x9=9 scores 9, not 10" in out
    )
    assert re.search(r"1  North +A1 across 8\+13=21 +21 +21  # well done", out)
    assert out.endswith("North 21   South 9\n")
    assert json.loads(run("score", "-", "--json", typed=TYPED)[1]) == answer({"op": "score", "text": TYPED})


def test_score_names_the_line_of_a_wrong_move(run):
    status, out, err = run("score", "-", typed=TYPED + "H1 x3=64\n")
    assert (status, out) == (1, "") and "line 5" in err and "write (kept)" in err
    assert run("score", "-", typed=TYPED + "H1 x3=64 (kept)\n")[1].endswith("North 85   South 9\n")


def test_score_takes_a_saved_game(run):
    run("play", "North", "greedy", "--seed", 4, typed="3x5=15\n")
    reply = json.loads(run("score", "game-1.json", "--json")[1])
    assert (reply["players"], reply["scores"]) == (["North", "greedy"], list(Game.load("game-1.json").scores))
