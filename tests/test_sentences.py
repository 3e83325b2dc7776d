"""Sentence splitting."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hiragana_ma.text.sentences import sentence_spans, split_sentences


@pytest.mark.parametrize(
    "expected",
    [
        "あめだ。/はれた！？/ゆきだ",
        "「まて。そこだ。」といった。/にげた。",
        "「いこう。」/「うん。」/二人はあるいた。",
        "「いこう。」　といった。",
        "「はい」「いいえ」でこたえる。",
        "かれは「『あ。』だ。」とかいた。/おわり。",
        "りんご（あかい。まるい)をかう。/おわり。",
        "「とじない。/つぎのぶん。",
        "ひらかない。」/つぎのぶん。",
        "「かお(^^。だ。」とかく。/おわり。",
        "３．５キロある．/a.html?b=1をみる。",
        "。/あ",
    ],
)
def test_splitting(expected):
    assert split_sentences(expected.replace("/", "")) == expected.split("/")


def test_spans_leave_out_whitespace_and_end_at_line_ends():
    assert list(sentence_spans("　あめ。 はれ \r\n\n「ゆき\nだ。」")) == [(1, 4), (5, 7), (11, 14), (15, 18)]
    assert split_sentences("") == split_sentences(" \n　") == []


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("あ猫1。！?．「」（)』 　\n"))
def test_sentences_hold_every_character_but_the_space_between_them(text):
    sentences = split_sentences(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


@pytest.mark.parametrize(
    ("text", "count"),
    [("「" * 50_000 + "）" * 50_000, 1), ("「あ。" * 50_000, 50_000), ("あ" + " " * 200_000 + "あ", 1)],
    ids=["unmatched", "unclosed", "spaces"],
)
def test_long_lines_that_would_stall_a_quadratic_search(text, count):
    assert len(split_sentences(text)) == count
