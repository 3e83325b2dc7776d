"""The teacher's words and readings, on plain text and under ruby."""

import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hiragana_ma.convert import Teacher, rewrite
from hiragana_ma.convert.dictionary import Dictionary
from hiragana_ma.convert.mecab import prepare
from hiragana_ma.corpus import Ruby, Sentence, Word

PIECES = [
    *"一三十何人日本匹正二私母彁々ヶのはいっｶﾞ゛ー 　\t\0,.A13Ð😀\u200d\ufe00",
    "お母さん",
    "行った",
    "正 二",
]
texts = st.one_of(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.text(max_size=20))
ruby_marks = st.builds(
    lambda start, length, reading: Ruby(start, start + length, reading),
    st.integers(0, 8),
    st.integers(1, 3),
    st.text("いちさんひとっa", max_size=4),
)
quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def kana(teacher, text, *ruby):
    return rewrite(teacher.annotate(Sentence(text, ruby=ruby)), "kana").text


def test_a_word_has_all_of_unidics_labels(teacher):
    *_, verb, _ = teacher.annotate(Sentence("ドアを 開けた")).words
    assert verb == Word(
        "開け",
        "動詞-一般",
        "下一段-カ行",
        "連用形-一般",
        "開ける",
        "アケル",
        "開ける",
        "アケ",
        "アケ",
        "和",
        " ",
    )


def test_lemmas_have_no_gloss(teacher):
    assert [word.lemma for word in teacher.annotate(Sentence("私のドア")).words] == ["私", "の", "ドア"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("お母さんとお父さん", "おかあさんとおとうさん"),
        ("母と父", "ははとちち"),
        ("私はそう言う。", "わたしはそういう。"),
        ("日本語を話す日本人", "にほんごをはなすにほんじん"),
        ("今日は誕生日です。", "きょうはたんじょうびです。"),
        ("猫が一匹いる。", "ねこがいっぴきいる。"),
        ("学校へ行った。", "がっこうへいった。"),
        ("調査を行った。", "ちょうさをおこなった。"),
    ],
)
def test_readings(teacher, text, expected):
    assert kana(teacher, text) == expected


@pytest.mark.parametrize(
    ("counted", "expected"),
    [
        ("1匹 2匹 3匹 10匹 23匹 100匹 1,000匹", "1ぴき 2ひき 3びき 10ぴき 23びき 100ぴき 1,000びき"),
        ("一本 三本 五本 六本 何本", "いっぽん さんぼん ごほん ろっぽん なんぼん"),
        ("1分 2分 3分 ５分", "1ぷん 2ふん 3ぷん ５ふん"),
        ("1日 2日 10日 12日 20日 24日 31日", "1にち 2か 10か 12にち 20か 24か 31にち"),
        ("1人 2人 3人 11人 12人", "ひとり ふたり 3にん 11にん 12にん"),
        ("4月 六回 八人", "4がつ ろっかい はちにん"),
    ],
)
def test_counters(teacher, counted, expected):
    assert [kana(teacher, f"約{phrase}だ。")[2:-2] for phrase in counted.split()] == expected.split()


def test_a_corrected_reading_is_another_entry(teacher):
    mother = teacher.annotate(Sentence("お母さん")).words[1]
    assert (mother.lemma_reading, mother.reading, mother.pronunciation) == ("カア", "カア", "カー")


def test_every_known_word_is_an_entry_of_the_dictionary(teacher):
    dictionary = Dictionary()
    text = "お姉さんは、４月10日に三匹の子犬と1人で家へ帰り、何もしなかった(らしい)。"
    for word in teacher.annotate(Sentence(text)).words:
        entries = dictionary.entries(prepare(word.surface).text)
        assert word.surface in ("４", "10") or word[1:] in [entry.word[1:] for entry in entries]


def test_unknown_words_have_a_reading_only_if_in_kana(teacher):
    name, _, ghost = teacher.annotate(Sentence("ヌポゾヂェヌの彁")).words
    assert (name.lemma, name.reading, ghost.lemma, ghost.reading) == ("", "ヌポゾヂェヌ", "", "")
    assert name.pos.startswith("名詞")


def test_variant_characters_are_understood_and_kept(teacher):
    words = teacher.annotate(Sentence("ｹﾞｰﾑか\u3099,⼭だ")).words
    assert [(word.surface, word.lemma) for word in words[:2]] == [("ｹﾞｰﾑ", "ゲーム"), ("か\u3099", "が")]
    assert (words[2].pos, words[3].reading) == ("補助記号-読点", "ヤマ")


def test_a_long_line_is_cut_between_sentences(teacher):
    assert kana(teacher, "子供が公園で遊ぶ。" * 2000) == "こどもがこうえんであそぶ。" * 2000
    assert kana(teacher, "あ" * 50_000) == "あ" * 50_000


@quick
@given(texts, st.lists(ruby_marks, max_size=2))
def test_words_rebuild_any_text(teacher, text, ruby):
    words = teacher.annotate(Sentence(text, ruby=tuple(ruby))).words
    assert Sentence.from_words(words).text == text.rstrip()
    assert all(word.surface.split() == [word.surface] and word.pos for word in words)


def test_a_seed_gives_both_common_readings_and_no_rare_one():
    drawing = Teacher(seed=1)
    drawn = Counter(drawing.annotate(Sentence(f"先生の家に行く。{n}")).words[2].reading for n in range(100))
    assert set(drawn) == {"イエ", "ウチ"}
    assert {kana(drawing, f"お母さんが来た。{n}")[:5] for n in range(100)} == {"おかあさん"}


def test_draws_depend_on_the_seed_and_the_text_alone():
    sentences = [f"先生の家に行く。{n}" for n in range(40)]
    first, second, other = Teacher(seed=1), Teacher(seed=1), Teacher(seed=2)
    drawn = [kana(first, text) for text in sentences]
    assert drawn == [kana(second, text) for text in reversed(sentences)][::-1]
    assert drawn != [kana(other, text) for text in sentences]


@pytest.mark.parametrize(
    ("text", "ruby", "expected"),
    [
        ("私は行く", Ruby(0, 1, "わたくし"), [("私", "ワタクシ", "ワタクシ")]),
        ("調査を行った", Ruby(3, 4, "い"), [("行っ", "イク", "イッ")]),
        ("木の葉だ", Ruby(0, 1, "き"), [("木", "キ", "キ"), ("葉", "ハ", "ハ")]),
        ("地図だ", Ruby(0, 2, "たから"), [("地図", "チズ", "タカラ")]),
        ("彁の話", Ruby(0, 1, "せい"), [("彁", "", "セイ")]),
        ("ｶﾞｽと 明日", Ruby(5, 7, "みょうにち"), [("明日", "ミョウニチ", "ミョウニチ")]),
    ],
    ids=["entry", "verb", "boundaries", "not in the dictionary", "unknown word", "after normalization"],
)
def test_ruby_wins(teacher, text, ruby, expected):
    words = teacher.annotate(Sentence(text, ruby=(ruby,))).words
    assert set(expected) <= {(word.surface, word.lemma_reading, word.reading) for word in words}


def test_ruby_that_is_no_reading_is_passed_over(teacher):
    assert kana(teacher, "本とPC", Ruby(0, 1, "book"), Ruby(2, 4, "パソコン")) == "ほんとPC"


def test_importing_does_not_load_mecab():
    check = "import sys, hiragana_ma.convert; sys.exit('fugashi' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
