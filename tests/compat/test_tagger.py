"""`Tagger` beside the real fugashi, and under programs that were written for it."""

import pickle

import cutlet
import fugashi
import pytest
from jreadability import compute_readability

from hiragana_ma import InputError, Tagger

TEXT = " 白い猫が　(静かに) 365回、qzkwv を叩かなかった！"
ATTRIBUTES = [
    "surface",
    "feature",
    "feature_raw",
    "pos",
    "is_unk",
    "char_type",
    "white_space",
    "length",
    "rlength",
    "stat",
    "posid",
]


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


def described(nodes):
    return [{name: getattr(node, name) for name in ATTRIBUTES} | {"repr": repr(node)} for node in nodes]


def test_nodes_are_fugashis(tagger):
    theirs = fugashi.Tagger()
    assert described(tagger(TEXT)) == described(tagger.parseToNodeList(TEXT)) == described(theirs(TEXT))
    assert tagger.parse(TEXT) == theirs.parse(TEXT)
    assert tagger.parse("") == theirs.parse("")


def test_kinds_of_character_are_fugashis(tagger):
    theirs = fugashi.Tagger()
    for letter in "猫万あアｱー。!１aéαд☆々𠮷😀㍑":
        assert tagger(letter)[0].char_type == theirs(letter)[0].char_type, letter


def test_wakati_and_pickling():
    assert pickle.loads(pickle.dumps(Tagger("-Owakati"))).parse(TEXT) == fugashi.Tagger("-Owakati").parse(
        TEXT
    )


def test_nbest(tagger):
    analyses = tagger.nbestToNodeList("ここではきものをぬぐ", 5)
    assert {"きもの", "はきもの"} <= {node.surface for nodes in analyses for node in nodes}
    assert tagger.nbest("ここではきものをぬぐ", 5).count("EOS") == len(analyses) == 5


def test_nodes_outlive_the_next_call(tagger):
    nodes = tagger("ねこがいる")
    tagger("いぬもいた")
    assert [node.feature.lemma for node in nodes] == ["猫", "が", "居る"]


def test_jreadability_on_hiragana(tagger):
    kanji, kana = "私は毎日学校で漢字を勉強します。", "わたしはまいにちがっこうでかんじをべんきょうします。"
    assert compute_readability(kana, tagger) == pytest.approx(compute_readability(kanji))


def test_cutlet_on_hiragana(tagger):
    converter = cutlet.Cutlet()
    expected = converter.romaji("僕は友達の学校へ行って、カレーを食べました。")
    converter.tagger = tagger
    assert converter.romaji("ぼくはともだちのがっこうへいって、かれーをたべました。") == expected


@pytest.mark.parametrize(
    ("arg", "named"), [("-d /dic", "-d"), ("-Oyomi", "yomi"), ("-u a.dic", "CSV"), ('"', "quot")]
)
def test_unsupported_arguments_are_named(arg, named):
    with pytest.raises(InputError, match=named):
        Tagger(arg)
