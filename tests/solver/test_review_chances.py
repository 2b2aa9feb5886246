"""Reviews by the chance of winning. A scripted judge fixes the figures, so the grading is what is tested."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from exchanges import check_reply
from paths import ROOT

import calcula
from calcula import Advice, Choice, Game, Move, Pass
from calcula.cli.games import plot
from calcula.cli.games.chance_chart import chance_charts
from calcula.operations import perform
from calcula.solver.bots.arguments import DEFAULT_NODES
from calcula.solver.bots.turn import Budget
from calcula.solver.review import judge
from calcula.solver.review.grades import grade
from calcula.solver.review.looks import look_until_clear

EXAMPLE = ROOT / "examples/game.json"
BETTER = Move.parse("A1 across 1+1=2")
UNPROVED = (0, 1)


def choice(win, noise=None, action=BETTER, value=0, close=False):
    interval = noise if noise in (None, UNPROVED) else (win - noise, win + noise)
    return Choice(action, 2, value, win=win, win_interval=interval, close=close)


@pytest.mark.parametrize(
    ("played", "best", "expected"),
    [
        (choice(0.7), choice(0.7), "best"),
        (choice(0.71, value=-50), choice(0.7), "best"),
        (choice(0.7, value=-1), choice(0.7), "minor"),
        (choice(0.681), choice(0.7), "minor"),
        (choice(0.68), choice(0.7), "inaccuracy"),
        (choice(0.65, value=900), choice(0.7), "mistake"),
        (choice(0.601), choice(0.7), "mistake"),
        (choice(0.6), choice(0.7), "serious"),
        (choice(0.3, close=True), choice(0.7), "close"),
        (choice(0.5), choice(1.0), "serious"),
        (choice(0.0, UNPROVED), choice(1.0), "close"),
        (choice(0.0), choice(1.0, UNPROVED), "close"),
        (choice(None), choice(None, value=9), None),
    ],
)
def test_a_grade_follows_the_chance_lost_unless_luck_could_explain_it(played, best, expected):
    assert grade(played, best) == expected


def looks_at(lost, budget, close=False, completes=lambda look: True):
    """The limits of each look, and the advice that was kept. Noise shrinks as a simulation's does."""
    asked = []

    def ask(**limits):
        asked.append(limits)
        noise = 0.02 / 2 ** (len(asked) - 1)
        played = replace(choice(0.7 - lost, noise, Pass(), close=close), playouts=len(asked))
        return Advice("simulation", (choice(0.7, noise),), (played,), completes(len(asked)))

    return asked, look_until_clear(ask, budget).included[0].playouts


@pytest.mark.parametrize(
    ("lost", "close", "looks"),
    [(0.01, True, 1), (0.3, False, 1), (0.12, False, 2), (0.1, False, 3), (0.3, True, 3)],
)
def test_only_a_turn_in_doubt_gets_longer_looks(lost, close, looks):
    asked, kept = looks_at(lost, Budget(), close)
    assert ([limits["nodes"] / DEFAULT_NODES for limits in asked], kept) == ([1, 4, 16][:looks], looks)


@pytest.mark.parametrize("scale", [0.001, 0.5, 1, 2.9, 3, 5, 13, 21, 1000])
def test_the_looks_share_the_turns_budget_and_grow(scale):
    for unit, whole in [("nodes", round(scale * DEFAULT_NODES)), ("seconds", scale / 10)]:
        shares = [limits[unit] for limits in looks_at(0.1, Budget(**{unit: whole}))[0]]
        assert sum(shares) == pytest.approx(whole) and shares == sorted(shares)


def test_a_look_that_the_clock_stopped_does_not_replace_a_whole_one():
    asked, kept = looks_at(0.1, Budget(21 * DEFAULT_NODES, 60), completes=lambda look: look == 1)
    assert (len(asked), kept, asked[1]["seconds"] < asked[0]["seconds"]) == (2, 1, True)


# For each turn of the example: the chance after what was played, the best chance, and whether it is close.
SCRIPT = [
    (0.5, 0.5, False),
    (0.7, 0.71, False),
    (0.1, 0.4, False),
    (0.85, 0.88, False),
    (0.08, 0.15, False),
    (0.6, 0.9, True),
    (0.0001, 0.0001, False),
    (0.9999, 0.9999, False),
]


@pytest.fixture
def scripted(monkeypatch):
    """Each better action is worth fewer points, as when playing safe."""
    turns = {stage.view(): line for stage, line in zip(Game.load(EXAMPLE)._stages(), SCRIPT, strict=False)}

    def advise(position, include, **options):
        ours, best, close = turns[position]
        played = choice(ours, 0.0001, include[0], value=10, close=close)
        return Advice("simulation", (choice(best, 0.0001),), (played,), True, objective="win")

    monkeypatch.setattr(judge, "advise", advise)


def test_a_review_grades_by_chance_and_not_by_points(scripted):
    found = calcula.review(Game.load(EXAMPLE), "sim")
    grades = ["best", "minor", "serious", "inaccuracy", "mistake", "close", "best", "best"]
    assert [turn.grade for turn in found.turns] == grades
    assert [turn.win_loss for turn in found.turns] == [0, 0.01, 0.3, 0.03, 0.07, 0.3, 0, 0]
    assert [turn.praise is not None for turn in found.turns] == [name == "best" for name in grades]
    assert found.chances == ((0.5, 0.3, 0.1, 0.15, 0.08, 0.4, 0, 0), (0.5, 0.7, 0.9, 0.85, 0.92, 0.6, 1, 1))
    counts = [(s.graded, s.best, s.inaccuracies, s.mistakes, s.serious) for s in found.summaries]
    assert (counts, found.losses) == ([(4, 2, 0, 1, 1), (4, 1, 1, 0, 0)], (0, 0))
    reply = perform({"op": "review", "game": Game.load(EXAMPLE).to_dict(), "bot": "sim", "threads": 2})
    check_reply("review", reply)
    assert reply == json.loads(json.dumps(found.to_dict()))


def test_the_screen_names_the_faults_and_charts_the_chances(run, scripted):
    table, chart, players, _ = run("review", EXAMPLE, "--bot", "sim")[1].split("\n\n")
    rows = [row for row in table.splitlines()[1:] if not row.lstrip().startswith("best")]
    assert [row.split()[4:7] for row in (rows[2], rows[5])] == [
        ["10.0%", "30.0%", "serious"],
        ["60.0%", "30.0%", "too"],
    ]
    assert ("<0.1%" in rows[6], ">99.9%" in rows[7], "100" in table) == (True, True, False)
    assert [line[8:] for line in chart.splitlines()[1:]] == [
        "",
        "",
        "██ ▂▂          ▅▅",
        "██ ██ ▃▃ ▅▅ ▃▃ ██ ▁▁ ▁▁",
        "      ▲",
        "1           5",
    ]
    assert "1 serious mistake, 1 mistake; best on 2 of 4 turns" in players


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_graded_rows_paste_back(run, scripted, lang):
    rows = run("review", EXAMPLE, "--bot", "sim", "--lang", lang)[1].split("\n\n")[0].splitlines()[1:]
    turns = calcula.review(Game.load(EXAMPLE), "sim").turns
    shown = [choice.action for turn in turns for choice in [turn.played, turn.best][: 1 + turn.outdone]]
    assert list(map(Move._or_pass, rows)) == shown and len(shown) == 13


def test_a_long_game_of_three_has_a_chart_each_that_fits_the_terminal(scripted):
    found = calcula.review(Game.load(EXAMPLE), "sim")
    turns = [replace(found.turns[number % 8], player=number % 3) for number in range(200)]
    found = replace(found, turns=tuple(turns), scores=(0, 0, 0))
    assert [row[:3] for row in found.chances] == [(0.5, None, None), (None, 0.7, None), (None, None, 0.1)]
    lines = [
        "".join(span if isinstance(span, str) else span[0] for span in line)
        for line in chance_charts(found, "ABC", "fr")
    ]
    assert max(map(len, lines)) <= 80
    assert "".join(line for line in lines if "chance" not in line).count("▲") == 25


def test_the_picture_has_the_chances(run, scripted):
    pytest.importorskip("matplotlib")
    assert run("review", EXAMPLE, "--bot", "sim", "--plot", "plot.svg")[0] == 0
    assert "North: chance of winning" in ElementTree.parse("plot.svg").getroot().itertext()
    found = calcula.review(Game.load(EXAMPLE), "sim")
    chances, *_, losses = plot._figure(found, ["North", "South"], "fr").axes
    assert tuple(chances.lines[0].get_ydata()) == found.chances[0]
    assert [ring.get_offsets().tolist() for ring in chances.collections] == [[[3, 0.1]]]
    assert [bar.get_height() for bar in losses.patches] == [turn.win_loss for turn in found.turns]
