"""The teacher on sentences that already have words."""

import pytest

from hiragana_ma.convert import UnreadableError, rewrite
from hiragana_ma.corpus import Sentence, Word


def completed(teacher, *words):
    return teacher.annotate(Sentence.from_words(words)).words


@pytest.mark.parametrize(
    ("surface", "pronunciation", "reading"),
    [
        ("東京", "トーキョー", "トウキョウ"),
        ("通り", "トーリ", "トオリ"),
        ("私", "ワタクシ", "ワタクシ"),
        ("言う", "ユー", "イウ"),
        ("は", "ワ", "ハ"),
        ("大阪支店", "オーサカシテン", "オオサカシテン"),
        ("彁生", "コーセー", "コウセイ"),
    ],
)
def test_spelling_follows_the_gold_pronunciation(teacher, surface, pronunciation, reading):
    [word] = completed(teacher, Word(surface, pronunciation=pronunciation))
    assert (word.reading, word.pronunciation) == (reading, pronunciation)


def test_without_a_pronunciation_the_context_chooses_the_entry(teacher):
    words = completed(teacher, Word("お", "接頭辞"), Word("母", "名詞-普通名詞-一般"), Word("さん", "接尾辞"))
    assert [word.lemma_reading for word in words] == ["オ", "カア", "サン"]


def test_gold_grammar_overrules_the_context(teacher):
    *_, verb, _ = completed(
        teacher, Word("調査"), Word("を"), Word("行っ", "動詞-非自立可能", "五段-カ行"), Word("た")
    )
    assert (verb.lemma, verb.reading, verb.conjugation_form) == ("行く", "イッ", "連用形-促音便")


def test_gold_boundaries_and_labels_stay(teacher):
    gold = (
        Word("国立大学", "名詞-固有名詞", lemma="国立大学", starts_phrase=True),
        Word("だ", "判定詞", space_before=" "),
    )
    assert completed(teacher, *gold) == (
        gold[0]._replace(reading="コクリツダイガク", pronunciation="コクリツダイガク"),
        gold[1]._replace(reading="ダ", pronunciation="ダ"),
    )


def test_a_gold_word_that_nothing_reads_is_unreadable(teacher):
    with pytest.raises(UnreadableError, match="彁"):
        rewrite(Sentence.from_words(completed(teacher, Word("彁", "名詞"))), "kana")
