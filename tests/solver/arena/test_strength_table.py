"""What bench/strength.py makes of an arena's games."""

import importlib.util

import pytest
from paths import ROOT

import calcula


@pytest.fixture
def strength():
    spec = importlib.util.spec_from_file_location("strength", ROOT / "bench/strength.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def test_calibration_sets_a_bots_chances_beside_its_own_share(strength):
    games = [
        calcula.ArenaGame(seed, ("rival", "sim"), scores, (0.5, 0.72, 0.5, 0.78, None, 1.0), {"seed": seed})
        for seed, scores in enumerate([(1, 2)] * 5 + [(2, 2)] * 2 + [(2, 1)] * 3)
    ]
    # The shares have a variance of 0.19, and two turns of one game count as one: 1.96 x sqrt(0.19 / 10).
    assert [list(row.values())[1:] for row in strength.calibration(games, "sim")] == [
        ["70 to 80%", "20", "75.0%", "60.0%", "-15.0 ± 27.0"],
        ["90 to 100%", "10", "100.0%", "60.0%", "-40.0 ± 27.0"],
    ]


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
