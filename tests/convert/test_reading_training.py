"""Training a reading model, on readings that no dictionary would choose."""

import numpy as np
import pytest

from hiragana_ma.convert import Teacher, rewrite
from hiragana_ma.convert.reading_training import train_reading_model
from hiragana_ma.corpus import Ruby, Sentence, Word
from hiragana_ma.errors import InputError


def lessons():
    for number in range(30):
        document = str(number)
        yield Sentence("赤い魚だ", ruby=(Ruby(2, 3, "うお"),), document=document)
        yield Sentence("青い魚だ", ruby=(Ruby(2, 3, "さかな"),), document=document)
        yield Sentence("電子計算", ruby=(Ruby(0, 4, "ぱそこん"),), document=document)
        yield Sentence.from_words([Word("本気", reading="マジ"), Word("だ")], document=document)
        yield Sentence.from_words(
            [Word("今日", reading="コンニチ" * (number < 2)), Word("だ")], document=document
        )
        yield Sentence("地図だ", ruby=(Ruby(0, 2, "たから"),), document="one author")


@pytest.fixture(scope="module")
def model():
    return train_reading_model(lessons())


@pytest.fixture(scope="module")
def pupil(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "readings.npz"
    model.save(path)
    return Teacher(model=path)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("赤い魚を見た", "あかいうおをみた"),
        ("青い魚を見た", "あおいさかなをみた"),
        ("本気だ", "まじだ"),
        ("電子計算", "ぱそこん"),
        ("電子 計算", "でんし けいさん"),
        ("地図だ", "ちずだ"),
        ("今日だ", "こんにちだ"),
    ],
    ids=[
        "context",
        "other context",
        "gold words",
        "joined",
        "not across a space",
        "one document's whim",
        "left open",
    ],
)
def test_what_is_learned(pupil, text, expected):
    assert rewrite(pupil.annotate(Sentence(text)), "kana").text == expected


def test_training_is_deterministic(model):
    np.testing.assert_equal(train_reading_model(lessons()).arrays, model.arrays)


def test_sentences_without_readings_are_refused():
    with pytest.raises(InputError, match="need ruby"):
        train_reading_model([Sentence("赤い魚だ")])
