import pytest

from hiragana_ma.jumandic.grammar import Tag


@pytest.mark.parametrize(
    ("surface", "tag", "base_form", "numbers"),
    [
        ("走った", "動詞 * 子音動詞ラ行 タ形", "走る", (2, 0, 10, 10)),
        ("さ", "動詞 * サ変動詞 未然形", "する", (2, 0, 16, 3)),
        ("食べ", "動詞 * 母音動詞 基本連用形", "食べる", (2, 0, 1, 8)),
        ("来ない", "名詞 普通名詞 * *", "来ない", (6, 1, 0, 0)),
        ("神秘", "形容詞 * ナノ形容詞 語幹", "神秘だ", (3, 0, 22, 1)),
        ("たかった", "接尾辞 形容詞性述語接尾辞 イ形容詞アウオ段 タ形", "たい", (14, 5, 18, 8)),
        ("でした", "判定詞 * 判定詞 デス列タ形", "だ", (4, 0, 25, 30)),
    ],
)
def test_conjugating_both_ways(surface, tag, base_form, numbers):
    tag = Tag(*tag.split())
    assert tag.is_valid
    assert (tag.base_form(surface), tag.conjugate(base_form), tag.numbers) == (base_form, surface, numbers)


def test_a_word_without_the_ending_stays():
    assert Tag("形容詞", "*", "イ形容詞アウオ段", "基本形").base_form("すごーっ") == "すごーっ"


@pytest.mark.parametrize(
    "tag",
    [
        "名詞 * * *",
        "動詞 * * *",
        "動詞 一般 母音動詞 基本形",
        "名詞 普通名詞 母音動詞 基本形",
        "動詞 * 母音動詞 ダ列タ形",
        "助詞 普通名詞 * *",
        "代名詞 * * *",
    ],
)
def test_invalid_tags(tag):
    assert not Tag(*tag.split()).is_valid
