"""Properties of every search. test_fuzz.py runs them in a process whose kernels check their bounds."""

import gc

from hypothesis import example, given, settings
from hypothesis import strategies as st

from hiragana_ma import Analyzer, Constraints, FixedWord, InputError

LETTERS = "あうおかがきしたつっゃよのはわふをんー〜ゝ"
LETTERS += "カッガｶﾞ\u3099゛山学校鬱𠮟々1２aé。、「 　\n\r\0😀\u200d\ud800\U0010ffff"
PIECES = [*LETTERS, "ぽるみん", "ぽるみんは", "ぐぐっ", "推し活", "がっこー", "キョウハ"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
OFFSETS = st.lists(st.integers(0, 12), max_size=3)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)

gc.set_threshold(100_000)  # compiling makes many objects
analyzer = Analyzer(user_words=["ググる", ("推し活", "おしかつ"), "1a", "𠮟々"])


def assert_covers(text, tokens):
    assert "".join(text[it.start : it.end] for it in tokens) == "".join(text.split())


@seeded
@given(TEXTS)
@example("し" * 9000)
@example("こう" * 4500 + "ぽるみんは" * 900)
@example("ア" * 9000 + "a" * 9000 + "あ1" * 4500 + "すごー" + "ー" * 9000)
def every_search_covers_the_text(text):
    rated = analyzer.with_confidence(text)
    assert_covers(text, rated)
    assert all(0 < it.confidence < 1 and it.normalized for it in rated)
    for tokens in analyzer.nbest(text[:4000], 3):
        assert_covers(text[:4000], tokens)


@seeded
@given(
    TEXTS,
    OFFSETS,
    OFFSETS,
    st.integers(0, 9),
    st.integers(1, 4),
    st.sampled_from(["", "動詞", "名詞-*-人名"]),
)
def constraints_hold_or_are_refused(text, boundaries, joins, start, length, pos):
    constraints = Constraints([FixedWord(start, start + length, pos)], boundaries, joins)
    try:
        analyses = analyzer.nbest(text, 2, constraints)
    except InputError:
        return
    for tokens in analyses:
        assert_covers(text, tokens)
        assert not any(it.start < at < it.end for it in tokens for at in boundaries)
        assert not any(it.end in joins for it in tokens)
        assert any(
            (it.start, it.end) == (start, start + length) and it.pos.startswith(pos[:2]) for it in tokens
        )


every_search_covers_the_text()
constraints_hold_or_are_refused()
