"""Exercises: their keys are whole and right, they suit their skill, and a seed fixes them."""

import json
from html.parser import HTMLParser

import pytest

import calcula
from calcula import (
    Position,
    QueryError,
    SearchControl,
    best_moves,
    check_move,
    exercises,
    legal_moves,
    verify,
)
from calcula.board.runs import all_runs
from calcula.cli import run
from calcula.operations import perform
from calcula.solver.exercises import dealing
from calcula.solver.exercises.sums import is_trivial, stays_natural
from calcula.solver.results import BestMoves


def check(data):
    """Judges an exercise from its JSON alone."""
    position = Position.from_dict(data["position"])
    if data["kind"] == "mistake":
        (problem,) = verify(position).problems
        (line,) = data["answers"]
        square, digit = data["correction"]["square"], data["correction"]["symbol"]
        assert problem.code == "false-operation" and square in problem.squares
        rows = [list(row) for row in position.board]
        rows[int(square[1:]) - 1][ord(square[0]) - ord("A")] = digit
        mended = position.replace(board=["".join(row) for row in rows])
        assert verify(mended).valid
        cells = calcula.Move.from_dict(line)._cells()
        assert bytes([mended.cells[cell] for cell in cells]).decode() == line["text"]
        return
    assert verify(position).valid
    skill, score = data["skill"], data["score"]
    if data["kind"] == "best":
        ranked = best_moves(position, 20, skill=skill)
        assert ranked[0].score == score
    else:
        ranked = best_moves(position, 20, skill=skill, min_score=score, max_score=score)
    expected = [move.to_dict() for move in ranked if move.score == score]
    assert sorted(data["answers"], key=str) == sorted(expected, key=str)
    assert 1 <= len(expected) <= 4
    assert all(check_move(position, move).score == score for move in data["answers"])


@pytest.mark.parametrize(
    "skill", [*range(1, 8), *[pytest.param(skill, marks=pytest.mark.slow) for skill in (8, 9, 10)]]
)
def test_every_key_is_whole_and_right(skill):
    sheet = exercises(skill, 6, seed=skill)
    assert [exercise.kind for exercise in sheet] == ["mistake", "target", "best"] * 2
    for data in sheet.to_dict()["exercises"]:
        check(data)


@pytest.mark.parametrize(
    "rules",
    [
        {"cap": 50, "size": 7},
        {"directions": "diagonal"},
        {"directions": "all", "free_start": True},
        {"sign_rack": 4, "chains": False},
        {"precedence": "left-to-right", "sign_tiles": {":": 0}, "digit_copies": 4},
        {"algebraic": True, "parentheses": True, "max_operators": 1},
    ],
)
def test_other_rules(rules):
    for exercise in exercises(5, 3, rules=rules):
        check(exercise.to_dict())
        assert exercise.position.rules.to_dict().items() >= rules.items()


@pytest.mark.parametrize("skill", [2, 3, 4, 5])
def test_an_easier_skill_does_not_reach_the_score(skill):
    for exercise in exercises(skill, 6, seed=4):
        if exercise.score:
            assert exercise.score not in {
                move.score for move in legal_moves(exercise.position, skill=skill - 1)
            }


def test_the_longest_sheet_of_the_simplest_sums_repeats_nothing():
    sheet = exercises(1, 60)
    sums = [text for exercise in sheet for text in {move.text for move in exercise.answers}]
    assert len(set(sums)) == len(sums) >= 60
    assert len({exercise.position.board for exercise in sheet}) == 60
    assert not any(map(is_trivial, sums))
    for exercise in sheet:
        standing = {line.text for line in all_runs(exercise.position.cells.decode(), exercise.position.rules)}
        assert standing.isdisjoint(move.text for move in exercise.answers)


def test_which_sums_are_worth_setting():
    idle = ["7+0=7", "1x9=9", "9:1=9", "7-7=0", "3+8:8=4", "5x(6x2)=60", "(5+6)+2=13", "((5+2)x7)=49"]
    assert all(map(is_trivial, idle))
    assert not any(map(is_trivial, ["10+1=11", "21x3=63", "3x10=30", "17-7=10", "5x(6+2)=40", "9-(3+2)=4"]))
    lines = ["3-5+4=2", "1:2x4=2", "9-2x3=3", "8:2x3=12", "9-2x5+4=3"]
    assert [stays_natural(line, "standard") for line in lines] == [False, False, True, True, False]
    assert stays_natural("1+5:2=3", "left-to-right") and not stays_natural("1-2x3+9=6", "left-to-right")


def test_a_seed_fixes_the_sheet_whatever_the_order_of_ties(monkeypatch):
    sheet = exercises(3, 9, seed=1)
    assert sheet[:4] == exercises(3, 4, seed=1).exercises != exercises(3, 4, seed=2).exercises

    def other_ties(*arguments, **options):
        backwards = best_moves(*arguments, **options)[::-1]
        return BestMoves(sorted(backwards, key=lambda move: -move.score), True)

    monkeypatch.setattr(dealing, "best_moves", other_ties)
    assert exercises(3, 9, seed=1) == sheet


def test_a_search_that_is_cut_short_gives_no_exercise(monkeypatch):
    whole, calls = exercises(3, 12), iter(range(10**6))

    def cut_short(*arguments, **options):
        return BestMoves(list(best_moves(*arguments, **options)), next(calls) != 150)

    monkeypatch.setattr(dealing, "best_moves", cut_short)
    sheet = exercises(3, 12)
    assert not sheet.complete and 0 < len(sheet) < 12 and sheet.exercises == whole[: len(sheet)]


def test_the_operation_heeds_its_limit_and_stop():
    control = SearchControl()
    control.stop()
    for reply in perform({"op": "exercises"}, control), perform({"op": "exercises", "seconds": 1e-9}, None):
        assert (reply["exercises"], reply["complete"]) == ([], False)


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"n": 61}, "n"),
        ({"skill": 0}, "skill"),
        ({"kind": "easy"}, "kind"),
        ({"seed": -1}, "seed"),
        ({"lang": "de"}, "lang"),
        ({"skill": 1, "rules": {"cap": 1}}, "rules"),
    ],
)
def test_bad_arguments_are_named(arguments, field):
    with pytest.raises(QueryError) as caught:
        exercises(**arguments)
    assert caught.value.field == field


class Sections(HTMLParser):
    """The text of each section of a page, and the names of all its attributes."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.attributes = [""], set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.attributes |= {name for name, _ in attrs}
        self.texts += [""] * (tag == "section")

    def handle_data(self, data):
        self.texts[-1] += data


def test_the_command_saves_a_page_with_its_key_apart(tmp_path, capsys):
    path = tmp_path / "sheet.html"
    assert (
        run(["exercises", "--skill", "3", "--seed", "1", "--out", str(path), "--json", "--lang", "fr"]) == 0
    )
    reply = json.loads(capsys.readouterr().out)
    assert reply == perform({"op": "exercises", "skill": 3, "seed": 1, "lang": "fr"}, None)
    page = Sections(path.read_text(encoding="utf-8"))
    _, questions, key = page.texts
    assert not page.attributes & {"src", "href"}
    assert "Prénom" in questions and "dépasser 100" in questions and "Corrigé" in key
    for exercise in reply["exercises"]:
        assert exercise["prompt"] in questions
        for move in exercise["answers"]:
            text = move["text"].replace("x", "\N{MULTIPLICATION SIGN}").replace("-", "\N{MINUS SIGN}")
            assert f" {text}" in key and f" {text}" not in questions


def test_a_sheet_with_nothing_on_it_replaces_no_file(tmp_path, capsys):
    path = tmp_path / "sheet.html"
    path.write_text("kept")
    run(["exercises", "--seconds", "0.000000001", "--out", str(path), "--lang", "en"])
    assert path.read_text() == "kept" and "0 of 12" in capsys.readouterr().err
