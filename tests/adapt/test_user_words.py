"""Words that a user adds."""

import pickle
import unicodedata

import pytest

from hiragana_ma import Analyzer, ModelError
from hiragana_ma.adapt.user_words import UserWord, read_user_words

WORDS = [
    "ぽけもんせんたー",
    "東京スカイツリー",
    "ググる",
    "iPhone15",
    ("鬼滅の刃", "きめつのやいば", "固有名詞"),
    ("𩸽", "ほっけ"),
    ("エモい", "", "形容詞"),
    ("映える", "ばえる", "verb"),
    ("ばずる", "", "動詞", "バズる"),
    ("高庄", "こうしょう", "地名"),
    "リツイートする",
]


@pytest.fixture(scope="module")
def extended():
    return pickle.loads(pickle.dumps(Analyzer(user_words=WORDS)))


@pytest.mark.parametrize(
    ("text", "surface", "lemma", "pos"),
    [
        ("あしたぽけもんせんたーにいく", "ぽけもんせんたー", "ぽけもんせんたー", "名詞"),
        ("とうきょうすかいつりーをみる", "とうきょうすかいつりー", "東京スカイツリー", "名詞"),
        ("ｉＰｈｏｎｅ１５をかう", "ｉＰｈｏｎｅ１５", "iPhone15", "名詞"),
        ("鬼滅の刃を読む", "鬼滅の刃", "鬼滅の刃", "名詞-固有名詞"),
        ("きめつのやいばわおもしろい", "きめつのやいば", "鬼滅の刃", "名詞-固有名詞"),
        ("𩸽を焼く", "𩸽", "𩸽", "名詞"),
        ("こうしょうへいく", "こうしょう", "高庄", "名詞-固有名詞-地名"),
        ("なまえをぐぐった", "ぐぐっ", "ググる", "動詞"),
        ("ググらないで", "ググら", "ググる", "動詞"),
        ("とてもえもかった", "えもかっ", "エモい", "形容詞"),
        ("しゃしんがばえない", "ばえ", "映える", "動詞"),
        ("どうがをばずらせる", "ばずら", "バズる", "動詞"),
        ("りついーとした", "りついーと", "リツイート", "名詞-普通名詞-サ変可能"),
    ],
)
def test_a_word_is_found_in_any_script_and_form(extended, text, surface, lemma, pos):
    [token] = [it for it in extended(text) if it.surface == surface]
    assert (token.lemma, token.pos[: len(pos)], token.is_unknown, token.variant) == (lemma, pos, False, "")


def test_other_text_is_read_as_before(analyzer, extended):
    text = "きのうは がっこうから かえって、おかあさんと橋を渡り、ケーキをたべました。"
    assert extended(text) == analyzer(text)


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("推し活,おしかつ,名詞\nぽち\n", "utf-8"),
        ("推し活\tオシカツ\t名詞\r\nぽち\t\t\r\n\t\t\r\n", "utf-16"),
        ('単語,品詞,読み,メモ\r\n"推し活",名詞,ｵｼｶﾂ,"a,\nb"\r\nぽち,,,\r\n,,,', "cp932"),
        ("sep=;\rOur words;;\rWord;Reading;POS\r 推し活 ; おしかつ;名詞\rぽち;;", "utf-8-sig"),
        (unicodedata.normalize("NFD", "# 2組\n推し活,おしかつ,名詞\n\nぽち\nぽち"), "utf-8"),
    ],
)
def test_lists_as_people_save_them(tmp_path, content, encoding):
    (tmp_path / "words.csv").write_bytes(content.encode(encoding))
    assert read_user_words(tmp_path / "words.csv") == [
        UserWord("推し活", "オシカツ", "名詞"),
        UserWord("ぽち"),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("ねこ\n犬,名詞", "w, line 2: the reading '名詞' is not kana"),
        (",ねこ", "line 1: the word is missing"),
        ("New York", "has a space"),
        ("ねこ,,めいし", "no part of speech is called 'めいし'"),
        ("ねこ,,動詞", "ねこ can't be conjugated"),
    ],
)
def test_a_bad_list_is_refused(run, rows, message):
    assert message in run("analyze", "a", "-u", "w", status=1, a="", w=rows)


def test_a_neural_model_takes_none():
    with pytest.raises(ModelError, match="only a lattice"):
        Analyzer("jumandic", user_words=["ぽち"])
