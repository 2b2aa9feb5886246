"""The training script learns, and the kernel's integers give what it learnt."""

import numpy as np
import pytest
from paths import ROOT

from calcula.ext.bots.network import Network
from calcula.solver.bots.equity import WEIGHTS


@pytest.fixture(scope="module")
def training():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "bench")
        from training import games, learner

    return games, learner


@pytest.fixture(scope="module")
def records(training):
    return training[0].play_games(WEIGHTS["standard"].read_bytes(), "standard", range(30), 5)


def test_a_row_leads_to_a_later_one_of_the_same_player(records):
    rows = np.flatnonzero(records.step)
    later = rows + records.step[rows]
    assert len(rows) > 1000
    assert (records.final_lead[rows] == records.final_lead[later]).all()
    assert (records.features[rows, 0] != records.features[later, 0]).all()  # The viewpoint alternates.


def test_the_kernel_agrees_with_the_model_that_was_trained(training, records):
    _, learner = training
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
