"""What the scripts that measure the bots make of their games."""

import importlib.util

import pytest
from paths import ROOT

import calcula


def script(name):
    spec = importlib.util.spec_from_file_location(name, ROOT / f"bench/{name}.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.fixture
def strength():
    return script("strength")


def test_calibration_sets_the_stated_chances_beside_the_share_won():
    games = [[(0.72, share), (0.78, share), (1.0, share)] for share in [1] * 5 + [0.5] * 2 + [0] * 3]
    # The shares have a variance of 0.19, and two turns of one game count as one.
    margin = 1.96 * (0.19 / 10) ** 0.5
    assert script("calibration").gaps(games) == {
        7: pytest.approx((-0.15, margin)),
        9: pytest.approx((-0.4, margin)),
    }


def test_calibration_credits_each_turn_to_its_mover():
    calibration = script("calibration")
    turns = calibration.play(calibration.Column("equity", 1, "digit_copies=3"), 0)
    assert {turns[0][1], turns[1][1]} == {0, 1}
    assert turns[-1][0] == turns[-1][1]  # The last action ends the game, so its chance is its outcome.


def test_the_table_counts_the_games_so_far(strength, tmp_path):
    path = tmp_path / "greedy.jsonl"
    calcula.arena("greedy", "easy", 6, rules={"digit_copies": 2}, out=path, keep=True)
    header, _, second, third = path.read_text().splitlines(keepends=True)
    path.write_text(header + third + second[:50])
    report, finished = strength.tables(tmp_path, list(strength.ROWS))
    [row] = report.tables["strength"]
    assert (row["games"], row["won"].startswith("**100.0%**"), finished) == ("2 of 400", True, False)


def test_a_build_is_named_after_its_bots_code_and_data(strength, tmp_path):
    strength.ROOT, strength.RELEASE = tmp_path, tmp_path / "release"
    names = [strength.build_name()]
    changes = "solver/bots/weights.bin", "ext/bots/sim.so", "release/calcula/solver/bots/sim.py"
    for file in (*changes, "solver/bots/__pycache__/sim.pyc", "ext/dingo/rummy.so"):
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text("new")
        names.append(strength.build_name())
    assert (len(set(names[:4])), len(set(names[3:]))) == (4, 1)
