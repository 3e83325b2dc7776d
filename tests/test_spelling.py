"""Text as children and learners write it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hiragana_ma import Analyzer, InputError
from hiragana_ma.cli import main


@pytest.mark.parametrize(
    ("text", "surface", "lemma", "normalized", "variant"),
    [
        ("わたしわ がっこーえ いきます", "わ", "は", "は", "misspelled"),
        ("わたしわがっこーえいきます", "がっこー", "学校", "がっこう", "misspelled"),
        ("わたしわがっこーえいきます", "え", "へ", "へ", "misspelled"),
        ("えんぴつおかいました", "お", "を", "を", "misspelled"),
        ("おとおさん", "とお", "父", "とう", "misspelled"),
        ("こんにちわ", "こんにちわ", "今日は", "こんにちは", "misspelled"),
        ("つずきをよむ", "つずき", "続き", "つづき", "misspelled"),
        ("ぢしんがきた", "ぢしん", "地震", "じしん", "misspelled"),
        ("きよう がつこうに いった", "がつこう", "学校", "がっこう", "misspelled"),
        ("すごーーい", "すごーーい", "凄い", "すごい", "stretched"),
        ("ねむいよぉ", "よぉ", "よ", "よ", "stretched"),
        ("おいし〜", "おいし〜", "美味しい", "おいしい", "stretched"),
        ("つまんねえ", "ねえ", "ない", "ない", "stretched"),
        ("たべちゃった", "ちゃっ", "ちゃう", "ちゃっ", ""),
        ("でん車で学こうへいく", "学こう", "学校", "学校", "half-kanji"),
        ("キョウハ イイ テンキデス", "テンキ", "天気", "てんき", "katakana"),
        ("キョウハ イイ テンキデス", "ハ", "は", "は", "katakana"),
        ("すゞめのこゝろ", "すゞめ", "雀", "すずめ", "old"),
        ("バナヽをたべる", "バナヽ", "バナナ", "バナナ", "old"),
        ("てふてふ", "てふてふ", "蝶々", "ちょうちょう", "old"),
        ("さうおもふ", "おもふ", "思う", "おもう", "old"),
    ],
)
def test_a_word_keeps_what_was_typed_and_gives_its_standard(
    analyzer, text, surface, lemma, normalized, variant
):
    [token] = [it for it in analyzer(text) if it.surface == surface]
    assert (token.lemma, token.normalized, token.variant) == (lemma, normalized, variant)


@pytest.mark.parametrize(
    "text",
    [
        "おおきなこおりがとおくにみえる。",
        "おねえさんはえをかいて、わをつくった。",
        "きようなひとがじゆうにはたらく。",
        "コーヒー、チョコレート、コンピューター",
        "ウサギとカメがらーめんをたべた。",
        "彼は図書館で本を借りた。",
    ],
)
def test_right_spelling_is_left_alone(analyzer, text):
    assert [
        (it.surface, it.variant) for it in analyzer(text) if it.variant or it.normalized != it.surface
    ] == []


STORY = """もりの　おくに、{0}が　すんで　いました。
あるひ{0}はかわへいきました。
「{0}ちゃん、あそぼう。」と、りすがいいました。
りすと{0}は、いっしょにうたいました。
それから{0}のいえで、ごはんをたべました。
"""


@pytest.mark.parametrize("name", ["ぽるみん", "ぐりまぽ", "もけぴろ", "ズンポコリ"])
def test_an_invented_name_is_one_word_throughout(analyzer, name):
    text = STORY.format(name)
    found = [(it.lemma, it.pos) for it in analyzer(text) if it.surface == name]
    assert found == found[:1] * text.count(name)
    assert list(analyzer.pipe([name, text, text[:30]])) == [
        analyzer(name),
        analyzer(text),
        analyzer(text[:30]),
    ]


@given(st.text("ぽぺぴぬゔるきゃゅっぁんーポルャ", min_size=1, max_size=80))
def test_unknown_words_are_short_and_start_with_a_full_kana(analyzer, text):
    for token in analyzer(text):
        if token.is_unknown and len(token.surface) > 1:
            assert token.surface[0] not in "ゃゅっぁャ"
            assert len(token.surface) <= 24


def test_an_unknown_word_leaves_the_rest_of_the_sentence(analyzer):
    assert analyzer.wakati("ポヨリンはぺこぽんとないてうちへかえりました")[-5:] == [
        "うち",
        "へ",
        "かえり",
        "まし",
        "た",
    ]


def test_stray_spaces(analyzer):
    text = "が っこうで ben kyo たべ　ま した"
    tokens = Analyzer(spaces="ignore")(text)
    assert [it.surface for it in tokens] == ["がっこう", "で", "ben", "kyo", "たべ", "まし", "た"]
    assert text[tokens[0].start : tokens[0].end] == "が っこう"
    assert analyzer.wakati(text)[0] == "が"
    with pytest.raises(InputError, match="boundary or ignore"):
        Analyzer(spaces="keep")


def test_candidates(analyzer):
    assert {"帰る", "変える"} <= {it.headword for it in analyzer.candidates("かえる")}
    assert analyzer.candidates("ぽるみん") == analyzer.candidates("") == []


def test_the_command_shows_the_standard_spelling(tmp_path, capsys):
    (tmp_path / "in.txt").write_text("がっ こーへいく\nがっこうへいく", "utf-8")
    assert main(["analyze", str(tmp_path / "in.txt"), "--spaces", "ignore", "--format", "jsonl"]) == 0
    firsts = [json.loads(line)["tokens"][0] for line in capsys.readouterr().out.splitlines()]
    assert [(it["normalized"], it["variant"]) for it in firsts] == [
        ("がっこう", "misspelled"),
        ("がっこう", ""),
    ]
    assert main(["analyze", str(tmp_path / "in.txt"), "--spaces", "ignore"]) == 0
    assert "(misspelled: がっこう)" in capsys.readouterr().out
