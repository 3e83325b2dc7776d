"""Normalization, and its way back to the original."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hiragana_ma.text.normalize import normalize


@pytest.mark.parametrize(
    ("text", "normalized", "offsets"),
    [
        ("", "", [0]),
        ("Ａ１！…", "A1!…", [0, 1, 2, 3, 4]),
        ("ﾊﾟﾝ", "パン", [0, 2, 3]),
        ("は\u309aんた゛", "ぱんだ", [0, 2, 3, 5]),
        ("あ゛", "あ゛", [0, 1, 2]),
        ("葛\U000e0100 \u200b", "葛 \u200b", [0, 2, 3, 4]),
    ],
)
def test_cases(text, normalized, offsets):
    result = normalize(text)
    assert (result.text, list(result.offsets)) == (normalized, offsets)


@given(st.text("かﾊﾟﾞ゙゛Ａe\u0301 \u200d😀🇯") | st.text())
def test_offsets_cut_the_whole_text_into_one_piece_for_each_character(text):
    normalized, offsets = normalize(text)
    pieces = [text[start:end] for start, end in pairwise(offsets)]
    assert "".join(pieces) == text
    assert [normalize(piece).text for piece in pieces] == list(normalized)
