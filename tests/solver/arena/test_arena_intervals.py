"""The arena's intervals, and the error rates of its sequential test, by seeded simulation."""

import random
from collections import Counter

import pytest

import calcula
from calcula.solver.arena.intervals import interval, running_interval, verdict
from calcula.solver.arena.results import PlayedDeal, Tally

SHORT = {"digit_copies": 2, "joker_tiles": 2}


def shares(odds):
    """`odds` weighs evenly spaced shares, from none of a deal's games to all of them."""
    return [step / (len(odds) - 1) for step in range(len(odds))]


def true_rate(odds):
    return sum(share * odd for share, odd in zip(shares(odds), odds, strict=True)) / sum(odds)


@pytest.mark.parametrize("deals", [5, 30, 200])
@pytest.mark.parametrize(
    "odds", [(50, 0, 0, 0, 50), (10, 1, 60, 1, 28), (1, 0, 9, 0, 90), (16, 0, 48, 0, 36), (25, 50, 21, 4)]
)
def test_the_interval_covers_the_true_rate(odds, deals):
    rng, truth = random.Random(1), true_rate(odds)
    ends = [interval(Counter(rng.choices(shares(odds), odds, k=deals))) for _ in range(1000)]
    covered = sum(low <= truth <= high for low, high in ends) / len(ends)
    assert 0.925 <= covered <= (0.98 if deals == 200 else 1)


def test_the_interval_respects_the_pairing():
    # 500 wins in 1,000 games: every pair split, or every pair swept by one side.
    assert interval({0.5: 500}) == pytest.approx((0.4962, 0.5038), abs=1e-4)
    assert interval({0: 250, 1: 250}) == pytest.approx((0.4563, 0.5437), abs=1e-4)
    assert interval({1: 3})[0] < 0.5


def sequential_runs(test, odds, target, runs, deals):
    """How many runs end in each verdict, when the test is asked after every deal."""
    rng, verdicts, answers = random.Random(2), Counter(), {}
    for _ in range(runs):
        counts = [0] * len(odds)
        for step in rng.choices(range(len(odds)), odds, k=deals):
            counts[step] += 1
            if (key := tuple(counts)) not in answers:
                answers[key] = test(dict(zip(shares(odds), counts, strict=True)), target)
            if answers[key]:
                break
        verdicts[answers[key]] += 1
    return verdicts


@pytest.mark.parametrize("odds", [(1, 1), (9, 1), (1, 2, 1), (5, 1)])
def test_a_rate_that_is_on_target_seldom_gets_a_verdict(odds):
    verdicts = sequential_runs(verdict, odds, true_rate(odds), runs=400, deals=120)
    assert max(verdicts["above"], verdicts["below"]) <= 0.025 * 400


def test_watching_the_plain_interval_would_not_do():
    def naive(sample, target):
        low, high = interval(sample)
        return not low <= target <= high

    assert sequential_runs(naive, (1, 1), 0.5, runs=400, deals=120)[True] > 0.2 * 400


@pytest.mark.parametrize(("odds", "truth"), [((9, 42, 49), "above"), ((49, 42, 9), "below")])
def test_a_real_gap_is_found(odds, truth):
    assert sequential_runs(verdict, odds, 0.5, runs=100, deals=120) == {truth: 100}


def test_the_running_interval_holds_the_targets_that_get_no_verdict():
    sample = {0: 10, 0.5: 50, 1: 40}
    low, high = running_interval(sample)
    assert low < interval(sample)[0] < interval(sample)[1] < high
    targets = low - 0.001, low + 0.001, high - 0.001, high + 0.001
    assert [verdict(sample, target) for target in targets] == ["above", None, None, "below"]
    assert running_interval({}) == (0, 1)


def test_the_order_in_which_deals_end_does_not_move_the_stop():
    rng, results = random.Random(3), set()
    deals = [PlayedDeal(n, 0, ((rng.randrange(9), 2), (rng.randrange(9), 3))) for n in range(200)]
    for _ in range(10):
        tally = Tally(("a", "b"), 400, 0.5)
        for deal in rng.sample(deals, len(deals)):
            tally.add(deal)
        results.add(tally.result())
    [result] = results
    assert (result.verdict, result.complete, result.games < 400) == ("above", True, True)


def test_a_run_stops_when_it_is_clear_on_any_number_of_workers(tmp_path):
    def match(**options):
        return calcula.arena("easy", "medium", 2000, rules=SHORT, **options)

    result = match(until_clear=True)
    assert (result.verdict, result.interval[1] < 0.5, result.games < 60) == ("below", True, True)
    assert match(target=0.5, jobs=2, out=tmp_path / "out") == result
    content = (tmp_path / "out").read_bytes()
    assert (match(target=0.5, out=tmp_path / "out"), (tmp_path / "out").read_bytes()) == (result, content)


def test_the_command_says_when_it_cannot_tell(run):
    status, out, _ = run("arena", "easy", "easy", "easy", "-n", 6, "-j", 1, "--until-clear")
    assert (status, out.endswith("These games do not tell the win rate from 33.3%.\n")) == (0, True)
