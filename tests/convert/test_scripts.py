"""Rewriting labelled sentences, and their labels."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hiragana_ma.convert import SCRIPTS, UnreadableError, character_labels, rewrite, spell
from hiragana_ma.corpus import Sentence, Word
from hiragana_ma.errors import InputError
from hiragana_ma.text.characters import has_kanji

TEACHER = Word("先生", "名詞", reading="センセイ", pronunciation="センセー")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("kana", "きょうはげーむで ３かいあそんだ、OK?"),
        ("spaced", "きょうは　げーむで ３かい　あそんだ、　OK?"),
        ("school", "今日はゲームで ３回あそんだ、OK?"),
        ("sound", "きょーわげーむで ３かいあそんだ、OK?"),
        ("katakana", "キョウハゲームデ ３カイアソンダ、OK?"),
        ("original", "今日はゲームで ３回遊んだ、OK?"),
        ("unspaced", "今日はゲームで３回遊んだ、OK?"),
    ],
)
def test_scripts(teacher, script, expected):
    assert rewrite(teacher.annotate(Sentence("今日はゲームで ３回遊んだ、OK?")), script).text == expected


@pytest.mark.parametrize(
    ("word", "script", "expected"),
    [
        (TEACHER, "slips", "せんせえ"),
        (Word("ケーキ", reading="ケーキ", pronunciation="ケーキ"), "slips", "けーき"),
        (Word("人々", reading="ヒトビト"), "school", "人々"),
        (Word("消しゴム", reading="ケシゴム"), "school", "けしごむ"),
        (Word("ｹﾞｰﾑ"), "kana", "げーむ"),
        (Word("こゝろ", reading="ココロ"), "kana", "こころ"),
        (Word("ＮＨＫ", reading="エヌエイチケー", pronunciation="エヌエイチケー"), "sound", "ＮＨＫ"),
        (Word("〇", "補助記号"), "kana", "〇"),
    ],
)
def test_spell(word, script, expected):
    assert spell(word, script) == expected


def test_one_word_in_three_is_a_slip():
    text = rewrite(Sentence.from_words([TEACHER] * 900), "slips").text
    assert text.count("せんせえ") + text.count("せんせい") == 900
    assert 250 < text.count("せんせえ") < 350


def test_phrases_keep_compounds_prefixes_and_auxiliaries_together(teacher):
    sentence = teacher.annotate(Sentence("兄は「お茶」を国際会議で勉強している。"))
    assert rewrite(sentence, "spaced").text == "あには　「おちゃ」を　こくさいかいぎで　べんきょうしている。"


def test_gold_phrase_marks_win_over_the_rule():
    words = [TEACHER._replace(starts_phrase=True)] * 2
    assert rewrite(Sentence.from_words(words), "spaced").text == "せんせい　せんせい"


def test_an_unreadable_word_fails_only_where_its_reading_is_needed():
    sentence = Sentence.from_words([Word("彁", "名詞")])
    assert rewrite(sentence, "unspaced").text == "彁"
    with pytest.raises(UnreadableError) as caught:
        rewrite(sentence, "kana")
    assert str(pickle.loads(pickle.dumps(caught.value))) == "no reading for 彁"


def test_misuse_is_explained():
    with pytest.raises(InputError, match="choose from kana"):
        spell(TEACHER, "romaji")
    with pytest.raises(InputError, match=r"Teacher\.annotate"):
        rewrite(Sentence("先生"), "kana")


def test_character_labels(teacher):
    sentence = rewrite(teacher.annotate(Sentence("僕は 遊ぶ")), "kana")
    assert character_labels(sentence) == ["B-代名詞", "I-代名詞", "B-助詞", "O", "B-動詞", "I-動詞", "I-動詞"]
    assert character_labels(sentence, levels=2)[2] == "B-助詞-係助詞"


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("山川今日語読むはをカｶﾞー、 　A1😀", max_size=15), st.sampled_from(SCRIPTS))
def test_rewriting_changes_only_surfaces_and_spaces(teacher, text, script):
    sentence = teacher.annotate(Sentence(text))
    try:
        rewritten = rewrite(sentence, script)
    except UnreadableError as error:
        words = [word for word in sentence.words if word.surface == error.surface]
        assert any(not word.reading for word in words)
        return
    assert [word[1:10] for word in rewritten.words] == [word[1:10] for word in sentence.words]
    assert Sentence.from_words(rewritten.words).text == rewritten.text.rstrip()
    assert sum(label.startswith("B-") for label in character_labels(rewritten)) == len(sentence.words)
    assert script in ("school", "original", "unspaced") or not has_kanji(rewritten.text)
