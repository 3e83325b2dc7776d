"""The paired bootstrap, on made-up counts."""

import numpy as np
import pytest
from scipy import stats

from hiragana_ma.evaluate.measures import Counts
from hiragana_ma.evaluate.summary import Summary, Tally

LENGTH = 100


def compare(baseline, model):
    """Each is the characters right, by sentence and run."""
    tallies = {
        name: {
            "genre": Tally(
                np.array([[Counts(char=it, characters=LENGTH) for it in row] for row in right], float)
            )
        }
        for name, right in (("baseline", baseline), ("model", model))
    }
    return next(Summary(tallies, "gold", "kana").comparisons("baseline", "model"))


def test_intervals_are_scipys():
    random = np.random.default_rng(0)
    baseline = random.integers(40, 90, (300, 1))
    model = baseline + random.integers(-4, 7, (300, 1))
    found = compare(baseline, model)
    expected = stats.bootstrap([(model - baseline)[:, 0]], np.mean, method="percentile", random_state=random)
    assert (found.low, found.high) == pytest.approx(tuple(expected.confidence_interval), abs=0.05)
    assert found.p_bootstrap < 0.01


def test_errors_that_come_in_whole_sentences_fool_only_the_chi_square_test():
    baseline, model = np.full((50, 1), LENGTH), np.full((50, 1), LENGTH)
    baseline[:3] = model[3:5] = 0
    found = compare(baseline, model)
    assert found.p_chi_square < 0.001 < 0.3 < found.p_bootstrap
    assert found.low < 0 < found.high


def test_seeds_that_disagree_widen_the_interval():
    baseline = np.full((200, 3), 80)
    assert compare(baseline, baseline + 1).low == pytest.approx(1)
    assert compare(baseline, baseline + np.array([-3, 1, 5])).low < 0


def test_equal_analyzers_do_not_differ():
    found = compare(np.full((5, 1), LENGTH), np.full((5, 1), LENGTH))
    assert (found.difference, found.p_bootstrap, found.p_chi_square) == (0, 1, 1)
