"""Training a Bi-LSTM-CRF on made-up languages."""

import random
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from hiragana_ma import HiraganaMaError, ModelError
from hiragana_ma.neural import loop, updates
from hiragana_ma.neural.checkpoint import Checkpoint
from hiragana_ma.neural.examples import Examples, batches_by_length
from hiragana_ma.neural.kernels import emissions
from hiragana_ma.neural.network import BiLstmCrf
from hiragana_ma.neural.settings import PRESETS, Settings
from hiragana_ma.neural.trained import Trained
from hiragana_ma.text.characters import code_points

fit = partial(loop.fit, BiLstmCrf)

SMALL = Settings(
    embedding=8, hidden=16, ngram_rows=2000, ngram_width=4, batch_characters=100, epochs=3, learning_rate=0.05
)
WORDS = {"ねこ": "名詞", "こねこ": "名詞", "の": "助詞", "が": "助詞", "のむ": "動詞", "ねむる": "動詞"}


def language(words, seed, sentences=200):
    chance, tags = random.Random(seed), sorted(set(words.values()))
    drawn = [chance.choices(list(words), k=chance.randint(1, 6)) for _ in range(sentences)]
    labels = [
        2 * tags.index(words[word]) + (at > 0) for row in drawn for word in row for at in range(len(word))
    ]
    texts = list(map("".join, drawn))
    return Examples(code_points("".join(texts)), np.array(labels), np.array(list(map(len, texts))), tags)


def assert_same_weights(first, second):
    np.testing.assert_equal(first.parameters, second.parameters)


TRAIN, TEST = language(WORDS, 0), language(WORDS, 1)


@pytest.fixture(scope="module")
def trained():
    return fit(TRAIN, SMALL, dev=TEST)


def test_it_learns_and_keeps_its_curve(trained):
    network, progress = trained
    assert network.accuracy(TEST) > 97
    assert progress.curve[-1]["accuracy"] == pytest.approx(network.accuracy(TEST), abs=0.001)
    assert progress.curve[-1]["loss"] < progress.curve[0]["loss"] / 3
    assert progress.curve[-1]["characters"] == 3 * len(TRAIN.codes)


def test_the_seed_decides_the_weights(trained):
    assert_same_weights(fit(TRAIN, SMALL)[0], trained[0])
    other = fit(TRAIN, replace(SMALL, seed=1))[0]
    assert not np.array_equal(other.parameters["output.weight"], trained[0].parameters["output.weight"])


def test_the_papers_preset_is_its_table_1_and_learns():
    settings = Settings(**PRESETS["paper"])
    assert (settings.optimizer, settings.learning_rate, settings.weight_decay, settings.epochs) == (
        "sgd",
        0.01,
        1e-4,
        15,
    )
    network, progress = fit(TRAIN, settings)
    weights = network.weights
    assert (weights.characters.shape[1], len(weights.output), len(weights.ngrams)) == (5, 4, 0)
    assert progress.curve[-1]["loss"] < progress.curve[0]["loss"]


@pytest.mark.parametrize("changes", [{}, {"layers": 3, "hidden": 38}, PRESETS["paper"]])
def test_tagging_scores_a_sentence_as_training_does_in_any_batch(changes):
    trained = fit(TRAIN, replace(SMALL, **changes | {"epochs": 1}))[0]
    network = BiLstmCrf.continuing(trained, trained.settings, TRAIN).eval()
    codes, lengths = (
        np.array([[*code_points("ネコが😀む")], [*code_points("こねこ"), 0, 0]], np.int64).T,
        np.array([5, 3]),
    )
    together = network.emissions(codes, lengths).detach().numpy()
    for sentence, length in enumerate(lengths):
        alone = emissions(trained.weights, codes[:length, sentence].copy())
        np.testing.assert_allclose(alone, together[:length, sentence], atol=0.001)


def test_fine_tuning_grows_the_vocabulary_and_keeps_what_was_learned(trained):
    parent, wider = trained[0], language(WORDS | {"赤い": "形容詞", "犬": "名詞"}, 2)
    untouched = fit(wider, replace(SMALL, learning_rate=0, epochs=1), parent=parent)[0]
    assert untouched.vocabulary.characters.startswith(parent.vocabulary.characters)
    assert untouched.vocabulary.tags == (*parent.vocabulary.tags, "形容詞")
    assert untouched.accuracy(TEST) == parent.accuracy(TEST)
    tuned = fit(wider, SMALL, parent=parent)[0]
    assert parent.accuracy(wider) < 90 < 95 < min(tuned.accuracy(wider), tuned.accuracy(TEST))


def test_a_stored_network_tags_alike(trained):
    assert Trained.unpack(trained[0].pack()).accuracy(TEST) == pytest.approx(
        trained[0].accuracy(TEST), abs=0.5
    )


class Interrupting(Checkpoint):
    def save(self, network, optimizers, progress):
        super().save(network, optimizers, progress)
        if progress.batches == 10:
            raise KeyboardInterrupt


@pytest.fixture
def interrupted(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        fit(TRAIN, SMALL, dev=TEST, checkpoint=Interrupting(tmp_path / "state", "key", 0))
    return tmp_path / "state"


def test_resuming_ends_as_an_unbroken_run_does(trained, interrupted, caplog):
    caplog.set_level("INFO", "hiragana_ma")
    network, progress = fit(TRAIN, SMALL, dev=TEST, checkpoint=Checkpoint(interrupted, "key"))
    assert "resuming" in caplog.text
    assert_same_weights(network, trained[0])
    assert progress.curve == trained[1].curve


def test_a_checkpoint_of_other_inputs_is_not_taken_up(interrupted):
    settings = replace(SMALL, hidden=8, epochs=1)
    assert_same_weights(
        fit(TEST, settings, checkpoint=Checkpoint(interrupted, "other"))[0], fit(TEST, settings)[0]
    )


def test_a_damaged_checkpoint_is_named(interrupted):
    interrupted.write_bytes(interrupted.read_bytes()[:-100])
    with pytest.raises(ModelError, match=r"state: damaged.*remove it"):
        fit(TRAIN, SMALL, checkpoint=Checkpoint(interrupted, "key"))


def test_a_diverging_run_is_stopped():
    with pytest.raises(HiraganaMaError, match="lower learning_rate"):
        fit(TRAIN, replace(SMALL, optimizer="sgd", learning_rate=1e30))


@pytest.mark.parametrize("precision", [torch.bfloat16, torch.float16])
def test_mixed_precision_learns_too(monkeypatch, precision):
    # torch's fused LSTM needs a processor with half precision, and its plain one emulates it on any.
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)
    monkeypatch.setattr(updates, "training_precision", lambda device: precision)
    assert fit(TRAIN, SMALL)[0].accuracy(TEST) > 90


@given(st.lists(st.integers(1, 300), max_size=60), st.integers(1, 400))
def test_batches_hold_each_sentence_once_and_little_padding(lengths, characters):
    lengths = np.array(lengths, int)
    batches = batches_by_length(lengths, characters, np.arange(len(lengths)))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for batch in batches:
        padded = len(batch) * lengths[batch].max()
        assert padded <= min(max(characters, lengths[batch].max()), 2 * lengths[batch].sum())
