"""The unigram tagger on a made-up language."""

import itertools
import math
import random
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import torch

from hiragana_ma import Analyzer
from hiragana_ma.chain.layered_encoding import encode
from hiragana_ma.corpus import Word
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.jumandic.grammar import Tag
from hiragana_ma.neural import loop, updates
from hiragana_ma.neural.checkpoint import Checkpoint
from hiragana_ma.neural.examples import padded
from hiragana_ma.neural.unigram.decoding import Choices, decode
from hiragana_ma.neural.unigram.network import UnigramTagger, thresholded_loss
from hiragana_ma.neural.unigram.settings import PRESETS, Settings
from hiragana_ma.neural.unigram.tags import BEGIN, END, INSIDE, MASKED, Heads
from hiragana_ma.neural.unigram.trained import Trained
from hiragana_ma.neural.vocabulary import Vocabulary
from hiragana_ma.text.characters import code_points

fit = partial(loop.fit, UnigramTagger)

LSTM = Settings(embedding=8, hidden=12, layers=2, batch_characters=100, epochs=3, learning_rate=0.02)
ATTENTION = replace(LSTM, encoder="attention", hidden=4, width=16, inner=24, learning_rate=0.01)
WORDS = [
    Word("ねこ", "名詞-普通名詞"),
    Word("こねこ", "名詞-普通名詞"),
    Word("が", "助詞-格助詞"),
    Word("のんだ", "動詞", "子音動詞マ行", "タ形"),
    Word("来た", "動詞", "カ変動詞来", "タ形", reading="キタ"),
]


def language(words, seed):
    chance = random.Random(seed)
    sentences = [chance.choices(words, k=chance.randint(1, 6)) for _ in range(200)]
    return encode({"original": 1, "kana": 1}, 1, 0, Batch.of(sentences)).examples


TRAIN, TEST = language(WORDS, 0), language(WORDS, 1)


@pytest.fixture(
    scope="module",
    params=[LSTM, replace(LSTM, optimizer="muon"), ATTENTION],
    ids=["lstm", "muon", "attention"],
)
def trained(request):
    return fit(TRAIN, request.param)[0]


def test_it_learns_and_gives_lemmas(trained, tmp_path):
    assert trained.accuracy(TEST) > 97
    trained.pack().save(tmp_path / "toy.npz")
    tokens = Analyzer(tmp_path / "toy.npz")("ねこが のんだ来たきた")
    assert [(it.start, it.lemma, it.conjugation_type) for it in tokens] == [
        (0, "ねこ", ""),
        (2, "が", ""),
        (4, "のむ", "子音動詞マ行"),
        (7, "来る", "カ変動詞来"),
        (9, "くる", "カ変動詞"),
    ]


def test_tagging_scores_a_sentence_as_training_does_in_any_batch(trained):
    network = UnigramTagger.continuing(trained, trained.settings, TRAIN).eval()
    codes, lengths = code_points("ネコが😀む彁のんだ来たねこがねこ" + "こねこ"), np.array([16, 3])
    together = (
        torch.cat(network.scores(padded(codes, np.array([0, 16]), lengths), lengths), 1).detach().numpy()
    )
    rows = [0, 2, 4, *range(6, 19)], [1, 3, 5]
    for own, sentence in zip(rows, (codes[:16], codes[16:]), strict=True):
        np.testing.assert_allclose(trained.inference.scores(sentence), together[own], atol=0.002)


def test_fine_tuning_keeps_what_was_learned(trained):
    wider = language([*WORDS, Word("赤い", "形容詞", "イ形容詞アウオ段", "基本形", reading="アカイ")], 2)
    untouched = fit(wider, replace(trained.settings, learning_rate=0, epochs=1), parent=trained)[0]
    assert untouched.accuracy(TEST) == trained.accuracy(TEST)
    assert fit(wider, trained.settings, parent=trained)[0].accuracy(wider) > 95 > trained.accuracy(wider)


def test_resuming_ends_as_an_unbroken_run_does(trained, tmp_path):
    class Interrupting(Checkpoint):
        def save(self, network, optimizers, progress):
            if progress.batches == 10:
                super().save(network, optimizers, progress)
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit(TRAIN, trained.settings, checkpoint=Interrupting(tmp_path / "state", "key", 0))
    resumed = fit(TRAIN, trained.settings, checkpoint=Checkpoint(tmp_path / "state", "key"))[0]
    np.testing.assert_equal(resumed.parameters, trained.parameters)


@pytest.mark.parametrize("settings", [LSTM, ATTENTION])
def test_mixed_precision_learns_too(monkeypatch, settings):
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)
    monkeypatch.setattr(updates, "training_precision", lambda device: torch.bfloat16)
    assert fit(TRAIN, settings)[0].accuracy(TEST) > 90


@pytest.mark.parametrize(("preset", "millions"), [("lstm", 1.50), ("attention", 1.21)])
def test_the_presets_have_the_papers_sizes(preset, millions):
    network = UnigramTagger(Settings(**PRESETS[preset]), Vocabulary().grown(TRAIN))
    assert sum(it.numel() for it in network.parameters()) / 1e6 == pytest.approx(millions, rel=0.04)


def test_the_loss_stops_at_the_threshold_and_skips_unknown_tags():
    scores = torch.tensor([[0.5, 0.5], [0.81, 0.19], [0.01, 0.99]]).log().requires_grad_()
    loss = thresholded_loss(scores, torch.tensor([0, 0, MASKED]), 0.2)
    loss.backward()
    assert loss.item() == pytest.approx(math.log(0.8 / 0.5))
    assert scores.grad.any(1).tolist() == [True, False, False]


def test_each_heads_targets():
    heads = Heads(["名詞 普通名詞 * *", "? 格助詞 * * ?"])
    targets = heads.targets(np.array([[0, 1, 1, 0, 2], [0, 1, 0, 0, 0]]).T, np.array([5, 2]))
    assert targets[0].tolist() == [BEGIN, BEGIN, INSIDE, END, END, BEGIN, MASKED]
    assert targets[1:, -1].tolist() == [MASKED, 1, 0, 0]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_heads_say_the_words_are_the_likeliest_and_their_tags_valid(seed):
    chance, heads = np.random.default_rng(seed), Heads([*TRAIN.tags, "? 副助詞 ? ?"])
    scores = chance.normal(size=(6, sum(heads.sizes))).astype(np.float32)
    forced = np.array([True, *(chance.random(5) < 0.2)])
    starts, ends, tags, disputed = decode(scores, np.full(6, ord("ね")), forced, Choices.of(heads))

    def total(begins):
        places = [
            BEGIN if it else END if after else INSIDE for it, after in itertools.pairwise([*begins, True])
        ]
        return scores[range(6), places].sum()

    allowed = [it for it in itertools.product([False, True], repeat=6) if (np.array(it) >= forced).all()]
    assert starts.tolist() == np.flatnonzero(max(allowed, key=total)).tolist()
    assert ends.tolist() == [*starts[1:], 6]
    assert all(Tag(*TRAIN.tags[tag].split()).is_valid for tag in tags)
    assert disputed.any()


def test_a_word_is_disputed_only_if_a_head_disagrees():
    heads = Heads(["名詞 普通名詞 * *", "助詞 格助詞 * *"])
    noun, particle = [3, 0, 3, 0, 1, 1], [0, 3, 0, 3, 1, 1]
    rows = [[3, 0, 0, *noun], [0, 0, 3, *noun], [3, 0, 0, 0, 3, 1, 0, 1, 1], [3, 0, 0, *particle]]
    words = decode(np.array(rows, np.float32), np.zeros(4, np.int64), np.arange(4) == 0, Choices.of(heads))
    assert words.T.tolist() == [[0, 2, 0, 0], [2, 3, 1, 1], [3, 4, 1, 0]]


def test_a_stored_tagger_tags_alike(trained):
    assert Trained.unpack(trained.pack()).accuracy(TEST) == pytest.approx(trained.accuracy(TEST), abs=0.2)
