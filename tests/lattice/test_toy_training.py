"""What training learns, seen through an Analyzer with a toy model."""

import numpy as np
import pytest

from hiragana_ma import Analyzer, InputError
from hiragana_ma.corpus import Word
from hiragana_ma.model_file import ModelFile


def noun(surface, reading, lemma=None):
    return Word(surface, "名詞-普通名詞-一般", lemma=lemma or surface, reading=reading)


def verb(surface, reading, lemma=None):
    return Word(surface, "動詞-一般", "五段-ラ行", "終止形-一般", lemma or surface, reading, surface, reading)


WO = Word("を", "助詞-格助詞", lemma="を", reading="ヲ")
BRIDGE, CHOPSTICKS, HOME = noun("橋", "ハシ"), noun("箸", "ハシ"), noun("家", "イエ")
CROSS, TAKE = verb("渡る", "ワタル"), verb("取る", "トル")
GO_HOME, GO_HOME_DATED = verb("帰る", "カエル", "返る"), verb("歸る", "カエル", "返る")
DICTIONARY = [WO, BRIDGE, CHOPSTICKS, HOME, CROSS, TAKE, GO_HOME, GO_HOME_DATED]
SENTENCES = [[BRIDGE, WO, CROSS], [CHOPSTICKS, WO, TAKE]] * 30


@pytest.fixture
def analyzer_from(train_toy, tmp_path):
    def make(*corpora, dictionary=DICTIONARY):
        ModelFile("lattice", train_toy(dictionary, *corpora)).save(tmp_path / "toy.npz")
        return Analyzer(tmp_path / "toy.npz")

    return make


def test_a_verb_picks_its_object_across_a_particle(analyzer_from):
    analyzer = analyzer_from(({}, SENTENCES))
    assert [token.lemma for token in analyzer("はしをわたる")] == ["橋", "を", "渡る"]
    assert [token.lemma for token in analyzer("はしをとる")] == ["箸", "を", "取る"]


def test_a_word_further_off_picks_a_homophone_too(analyzer_from):
    river, rice, look = noun("川", "カワ"), noun("米", "コメ"), verb("見る", "ミル")
    sentences = [[subject, HOME, look, word] for subject, word in ((river, BRIDGE), (rice, CHOPSTICKS))]
    analyzer = analyzer_from(({}, sentences * 20_000), dictionary=[*DICTIONARY, river, rice, look])
    assert [analyzer(subject + "いえみるはし")[-1].lemma for subject in ("かわ", "こめ")] == ["橋", "箸"]


def test_a_word_that_the_text_never_had_is_known_in_both_scripts(analyzer_from):
    analyzer = analyzer_from(({}, SENTENCES))
    assert [(token.lemma, token.is_unknown) for token in analyzer("家 いえ")] == [("家", False)] * 2


def test_entries_come_back_whole(analyzer_from):
    crossed = Word(
        "渡っ", "動詞-一般", "五段-ラ行", "連用形-促音便", "渡る", "ワタル", "渡る", "ワタッ", "ワタッ", "和"
    )
    [token] = analyzer_from(({}, [*SENTENCES, [crossed]] * 2), dictionary=[*DICTIONARY, crossed])("わたっ")
    assert ",".join(token.feature) == (
        "動詞,一般,*,*,五段-ラ行,連用形-促音便,ワタル,渡る,渡っ,ワタッ,渡る,ワタル,和,*,*,*,*,ワタッ,ワタル,ワタッ,ワタル,*,*,*,*,*"
    )


def test_dated_text_does_not_choose_headwords(analyzer_from):
    analyzer = analyzer_from(({}, [[GO_HOME]] * 5 + SENTENCES), ({"dated": True}, [[GO_HOME_DATED]] * 50))
    assert [(token.lemma, token.headword) for token in analyzer("かえる")] == [("返る", "帰る")]


def test_trusted_labels_outweigh_more_of_the_teachers(analyzer_from):
    counted, trusted = [[BRIDGE]] * 150, [[CHOPSTICKS]] * 100
    assert analyzer_from(({}, counted), ({}, trusted))("はし")[0].lemma == "橋"
    assert analyzer_from(({}, counted), ({"teaches": "words"}, trusted))("はし")[0].lemma == "箸"


def test_a_corpus_of_readings_teaches_nothing_else(analyzer_from):
    house = noun("家", "ウチ", "内")
    counted, trusted = [[HOME], [BRIDGE]] * 150, [[house], [CHOPSTICKS]] * 100
    analyzer = analyzer_from(
        ({}, counted), ({"teaches": "readings"}, trusted), dictionary=[*DICTIONARY, house]
    )
    assert (analyzer("家")[0].reading, analyzer("はし")[0].lemma) == ("ウチ", "橋")


def test_training_is_repeatable(train_toy, random_language):
    words, sentences = random_language(0)
    first, second = (train_toy(words, ({"teaches": "words"}, sentences)) for _ in range(2))
    assert first["weights"].any()
    assert all(np.array_equal(first[name], second[name]) for name in first)


def test_no_text(train_toy):
    with pytest.raises(InputError, match="nothing to train on"):
        train_toy(DICTIONARY, ({}, [[]]))
