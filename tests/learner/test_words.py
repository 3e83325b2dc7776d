"""Learner-sized words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hiragana_ma.learner import learner_words


@pytest.mark.parametrize(
    ("text", "headword", "endings"),
    [
        ("たべさせられました", "食べる", "使役 受身・可能 丁寧 過去"),
        ("たべませんでした", "食べる", "丁寧 否定 丁寧 過去"),
        ("かんがえて　いた", "考える", "て形 進行・状態 過去"),
        ("よめなかった", "読む", "可能 否定 過去"),
        ("よんでください", "読む", "て形 依頼・恩恵"),
        ("あそびましょう", "遊ぶ", "丁寧 意志・推量"),
        ("たべたら", "食べる", "仮定"),
        ("たべろ", "食べる", "命令"),
        ("たべちゃった", "食べる", "完了・後悔 過去"),
        ("べんきょうしたい", "勉強する", "希望"),
        ("たかくないです", "高い", "否定 丁寧"),
        ("しずかだった", "静か", "断定 過去"),
        ("にがてな", "苦手", "連体"),
        ("おかあさん", "お母さん", ""),
        ("としょかん", "図書館", ""),
        ("にほんご", "日本語", ""),
    ],
)
def test_one_word_with_its_endings(text, headword, endings):
    [word] = learner_words(text)
    assert (word.headword, [it.japanese for it in word.endings]) == (headword, endings.split())


def test_endings_have_english_names_and_their_letters():
    [word] = learner_words("たべさせない")
    assert [it[:2] for it in word.endings] == [("させ", "causative"), ("ない", "negative")]


def test_particles_and_other_lines_stay_apart():
    words = learner_words("ねこたちがみて\nいるでしょう")
    assert [it.surface for it in words] == ["ねこ", "たち", "が", "みて", "いる", "でしょう"]


@given(
    st.lists(
        st.sampled_from(
            [
                "たべ",
                "させ",
                "ない",
                "て",
                "いる",
                "お",
                "かあ",
                "さん",
                "しずか",
                "だ",
                "1",
                "。",
                "\n",
                "する",
                "そう",
            ]
        )
    )
)
def test_words_hold_every_token_once(analyzer, pieces):
    text = "".join(pieces)
    assert [token for word in learner_words(text) for token in word.tokens] == analyzer(text)
