"""The training script learns, and the kernel's integers give what it learnt."""

import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from paths import ROOT

import calcula
from calcula.ext.bots.network import Network
from calcula.solver.bots.equity import WEIGHTS


@pytest.fixture(scope="module")
def training():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "bench")
        import train
        from training import games, learner

        yield games, learner, train


@pytest.fixture(scope="module")
def kept(training, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generation")
    for seed in range(2):
        training[0].play_arena(WEIGHTS["standard"].read_bytes(), "standard", 5, folder, seed)
    return folder


@pytest.fixture(scope="module")
def records(training, kept):
    return training[0].read_games(kept)


def test_no_game_of_a_generation_repeats_another(kept):
    games = [game.replay() for path in kept.iterdir() for game in calcula.arena_games(path)]
    assert len(set(games)) == len(games) == 24


@pytest.mark.slow
def test_a_stopped_run_goes_on_from_its_kept_games(training, tmp_path, capsys):
    train = training[2]
    stage = train.STAGES[0]._replace(generations=1, fewest_games=12, most_games=12)
    with ThreadPoolExecutor(1) as pool:
        first = train.train(stage, None, tmp_path, pool, 1)
        (tmp_path / "1").mkdir()
        (tmp_path / "1" / "stopped.jsonl").write_text("half a line")
        second = train.train(stage._replace(generations=2), None, tmp_path, pool, 1)
    assert 0 < first.steps < second.steps
    assert re.findall(r"generation (\d+)", capsys.readouterr().out) == ["0", "1"]


def test_the_kernel_agrees_with_the_model_that_was_trained(training, records):
    learner = training[1]
    pupil = learner.Learner(np.random.default_rng(0), records)
    untrained = pupil.brier_score(records)
    for _ in range(100):
        pupil.learn(records, 1e-3)
    pupil.average = pupil.model
    assert pupil.brier_score(records) < 0.9 * untrained

    rows, network = np.arange(0, len(records.lead), 7), Network(pupil.model.to_bytes())
    leads = np.rint(records.lead[rows])
    expected = learner.chances_above(pupil.model.odds(records, rows), -leads[:, None])[:, 0]
    found = [
        network.forecast(records.features[row], row % 2, int(lead), 100)[0]
        for row, lead in zip(rows, leads, strict=True)
    ]
    # The kernel also puts the knots' odds in order, which matters in a few rows.
    assert np.median(np.abs(found - expected)) < 0.003
    assert np.mean(np.abs(found - expected)) < 0.01


def test_weights_of_another_shape_are_refused():
    with pytest.raises(ValueError, match="bytes of weights"):
        Network(WEIGHTS["capped"].read_bytes()[:-2])
