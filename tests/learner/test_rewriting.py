"""Spaces and kanji."""

import html
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hiragana_ma import InputError
from hiragana_ma.learner import add_spaces, write_kanji
from hiragana_ma.text.grades import grade_of

SAMPLE = Path(__file__).parents[2] / "corpora" / "sample"
TEXTS = st.text("ねこがいるはをたべてっーカナｶﾞ山学校鬱1a.<&。、「」 　\n\r😀", max_size=30)


def test_the_two_styles():
    text = "ねこは、ずっとかんがえていた。"
    assert add_spaces(text) == "ねこは、ずっと　かんがえて　いた。"
    assert add_spaces(text, "bunsetsu") == "ねこは、　ずっと　かんがえていた。"
    with pytest.raises(InputError, match="school or bunsetsu"):
        add_spaces(text, "words")


def test_spaces_keep_the_texts_own_and_leave_addresses_whole():
    assert (
        add_spaces("ねこが いえにいる\r\nhttp://a.example/b?c=1.5")
        == "ねこが いえに　いる\r\nhttp://a.example/b?c=1.5"
    )


@given(TEXTS, st.sampled_from(["school", "bunsetsu"]))
def test_spacing_only_adds_spaces(text, style):
    assert add_spaces(text, style).replace("　", "") == text.replace("　", "")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("はやくかえってしゅくだいをする", "早く帰って宿題をする"),
        ("てれびをみて、りょうりをつくってみる", "テレビを見て、料理を作ってみる"),
        ("わたしわ　がっこーえ　いきます", "私は　学校へ　行きます"),
        ("でん車にのる", "電車に乗る"),
        ("ねむいよぉ", "眠いよぉ"),
        ("ウサギと子供が判らない", "ウサギと子供が判らない"),
    ],
)
def test_kanji_as_people_spell_them(text, written):
    assert write_kanji(text) == written


def test_a_grade_works_both_ways():
    assert write_kanji("やまでしゃしんをとる", 1) == "山でしゃしんをとる"
    assert write_kanji("学校で消しゴムを借りた", 1) == "学校でけしゴムをかりた"
    assert write_kanji("学校で消しゴムを借りた", 3) == "学校で消しゴムをかりた"
    assert write_kanji("学校の珈琲", 0) == "がっこうのコーヒー"
    with pytest.raises(InputError, match="school year"):
        write_kanji("やま", 9)


@pytest.mark.parametrize("grade", [0, 2, 6])
def test_no_harder_kanji_is_left(grade):
    assert grade_of(write_kanji((SAMPLE / "children--sample.txt").read_text("utf-8"), grade)) <= grade


def test_ruby_is_over_the_kanji_alone():
    marked = write_kanji("<b>思い出す", ruby=True).replace("<rp>(</rp>", "").replace("<rp>)</rp>", "")
    assert marked == "&lt;b&gt;<ruby>思<rt>おも</rt></ruby>い<ruby>出<rt>だ</rt></ruby>す"


@given(TEXTS, st.sampled_from([None, 1]))
def test_ruby_adds_nothing_but_readings(text, grade):
    bare = re.sub("</?ruby>|<rp>.*?<rp>.</rp>", "", write_kanji(text, grade, ruby=True))
    assert "<" not in bare
    assert html.unescape(bare) == write_kanji(text, grade)
    assert re.findall(r"\s", bare) == re.findall(r"\s", text)


def test_the_commands_answer_line_by_line(run):
    assert run("space", "a", a="\ufeffやまへいく\r\n\r\nうみをみる") == "やまへ　いく\n\nうみを　みる\n"
    assert run("kanji", "a", "--grade", "1") == "山へいく\n\nうみを見る\n"


def test_a_writing_model_learns_an_authors_habits(run):
    recipe = """kind = "writing"
        sources = [{path = "spaced", teaches = "spaces"}, {path = "spelled", teaches = "spellings"}]"""
    files = {
        "spaced": "ねこが　お　さらを　みた\n" * 20,
        "spelled": "ネコがいる\n" * 20,
        "a": "ねこがおさらをみた",
    }
    run("train", "recipe", "-o", "own.npz", recipe=recipe, **files)
    assert run("space", "a", "--writing-model", "own.npz") == "ねこが　お　さらを　みた\n"
    assert run("kanji", "a", "--writing-model", "own.npz").startswith("ネコが")
    assert "writing model is needed" in run("space", "a", "--writing-model", "default", status=1)
