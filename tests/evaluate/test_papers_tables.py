"""Averages and tests, on the accuracies of the paper's Table 6 and the sizes of its Table 5."""

import numpy as np
import pytest

from hiragana_ma.evaluate.measures import Counts
from hiragana_ma.evaluate.summary import Summary, Tally

MODELS = ("wiki", "kanji+wiki", "kanji+wiki+yahoo")
TABLES = {
    "library books": (1_374_216, 56.98, 57.15, 62.76),
    "bestsellers": (1_093_860, 50.14, 50.71, 60.48),
    "answers": (830_960, 48.32, 50.23, 65.50),
    "laws": (2_316_374, 63.39, 63.32, 60.55),
    "diet": (2_050_400, 48.49, 49.59, 60.63),
    "pr": (2_151_126, 64.27, 63.93, 64.55),
    "textbooks": (956_927, 57.43, 58.01, 62.04),
    "poems": (466_878, 41.96, 42.45, 48.82),
    "reports": (2_546_307, 65.83, 65.57, 65.15),
    "blogs": (1_305_660, 57.12, 57.10, 62.97),
    "books": (1_281_251, 55.73, 55.77, 62.83),
    "news": (1_301_728, 62.58, 62.30, 64.50),
}


@pytest.fixture(scope="module")
def summary():
    tallies = {model: {} for model in MODELS}
    for genre, (size, *accuracies) in TABLES.items():
        for model, accuracy in zip(MODELS, accuracies, strict=True):
            counts = np.array([[Counts(char=size * accuracy / 100, characters=size)]])
            tallies[model][genre] = Tally(counts, closed=genre == "answers" and "yahoo" in model)
    return Summary(tallies, "gold", "kana")


# The paper prints micro averages about 0.07 higher than its own tables give.
@pytest.mark.parametrize(
    ("average", "expected"), [("macro", [56.72, 56.90, 61.39]), ("micro", [58.61, 58.73, 62.37])]
)
def test_averages_leave_out_the_closed_test(summary, average, expected):
    found = [score.char for model in MODELS for score in summary.scores(model) if score.genre == average]
    assert [round(value, 2) for value in found] == expected


@pytest.mark.parametrize(("model", "unmarked"), [(MODELS[1], {"laws", "blogs", "books"}), (MODELS[2], set())])
def test_chi_square_gives_the_papers_asterisks(summary, model, unmarked):
    tests = [it for it in summary.comparisons("wiki", model) if it.genre in TABLES]
    assert len(tests) == len(TABLES)
    assert {it.genre for it in tests if it.p_chi_square >= 0.05} == unmarked
