"""`Analyzer` with the shipped models."""

import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import fugashi
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hiragana_ma import Analyzer, Feature, InputError
from hiragana_ma.analyzer import LONGEST_TEXT

AWKWARD = (
    "あかがきしたっゃのはをんーカッガｶﾞﾟ゙゚゛山学校鬱𠮟々1２aＺé。、「」 　\t\n\r\0😀🏻🇯\u200d\ufe0f\ufeff\ud800"
)
TEXTS = st.text(AWKWARD, max_size=40) | st.text(max_size=40)


@pytest.fixture(scope="module")
def neural():
    return Analyzer("bilstm-crf")


@pytest.fixture(scope="module", params=["analyzer", "neural"])
def either(request):
    return request.getfixturevalue(request.param)


def assert_rebuilds(text, tokens):
    done = 0
    for token in tokens:
        assert done <= token.start < token.end
        assert token.surface == text[token.start : token.end]
        assert token.pos
        assert token.lemma
        done = token.end
    assert "".join(token.surface for token in tokens) == "".join(text.split())


@pytest.mark.parametrize(
    "text",
    [
        "ぼくはがっこうできゅうしょくをたべた",
        "ぼくは　がっこうで　きゅうしょくを　たべた",
        "ぼくは学校できゅうしょくを食べた",
        "僕は学校で給食を食べた",
    ],
)
def test_one_model_reads_every_script(analyzer, text):
    assert [token.lemma for token in analyzer(text)] == [
        "僕",
        "は",
        "学校",
        "で",
        "給食",
        "を",
        "食べる",
        "た",
    ]


def test_labels(analyzer):
    _, particle, verb, _ = analyzer("うちへかえった")
    assert (particle.pos, particle.reading, particle.pronunciation) == ("助詞-格助詞", "ヘ", "エ")
    assert (verb.surface, verb.start, verb.end, verb.pos) == ("かえっ", 3, 6, "動詞-一般")
    assert (verb.lemma, verb.headword, verb.origin, verb.is_unknown) == ("返る", "帰る", "和", False)
    assert (verb.conjugation_type, verb.conjugation_form) == ("五段-ラ行", "連用形-促音便")


def test_headwords_are_spelled_as_people_spell_them(analyzer):
    tokens = analyzer("とうきょうのこどもはとてもげんきだ")
    assert [token.headword for token in tokens] == ["東京", "の", "子供", "は", "とても", "元気", "だ"]
    assert [tokens[0].lemma, tokens[4].lemma] == ["トウキョウ", "迚も"]
    assert analyzer("子どもがいる")[0].headword == "子供"


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("かわのはしをわたる", "橋"),
        ("ごはんをはしでたべる", "箸"),
        ("しあいにかった", "勝つ"),
        ("みせでぱんをかった", "買う"),
    ],
)
def test_context_chooses_between_homophones(analyzer, text, lemma):
    assert lemma in [token.lemma for token in analyzer(text)]


def test_readings_of_ordinary_text(analyzer):
    readings = [token.reading for token in analyzer("私はお母さんに犬を一匹もらった")]
    assert "".join(readings) == "ワタシハオカアサンニイヌヲイッピキモラッタ"


def test_features_are_those_of_fugashi(analyzer):
    text = "白いドアを静かに叩かなかった。"
    theirs = [node.feature for node in fugashi.Tagger()(text)]
    assert Feature._fields == theirs[0]._fields
    assert [tuple(token.feature) for token in analyzer(text)] == list(map(tuple, theirs))


def test_an_unknown_name_stays_whole(analyzer):
    name = analyzer("ポムリンドがやってきた")[0]
    assert (name.surface, name.is_unknown, name.lemma, name.reading) == (
        "ポムリンド",
        True,
        "ポムリンド",
        "ポムリンド",
    )
    assert name.pos.startswith("名詞")


def test_numbers_and_latin_words_stay_whole(analyzer):
    assert analyzer.wakati("31415えんのxylophoneをかう") == ["31415", "えん", "の", "xylophone", "を", "かう"]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("ｹﾞｰﾑをする", "ゲームをする"),
        ("か\u3099っこうへいく", "がっこうへいく"),
        ("か゛っこうへいく", "がっこうへいく"),
        ("２０２５ねんのなつ", "2025ねんのなつ"),
        ("⼭にのぼる", "山にのぼる"),
        ("がっ\u200bこうへいく", "がっこうへいく"),
    ],
)
def test_variant_characters_are_read_as_the_plain_ones(analyzer, text, plain):
    tokens = analyzer(text)
    assert_rebuilds(text, tokens)
    assert [(t.pos, t.lemma) for t in tokens] == [(t.pos, t.lemma) for t in analyzer(plain)]


def test_emoji_sequences_and_nul(analyzer):
    family, flag = "👨\u200d👩\u200d👧", "🇯🇵"
    assert analyzer.wakati(f"ねこ{family}{flag}👍🏽\0いぬ") == ["ねこ", family, flag, "👍🏽", "\0", "いぬ"]


@pytest.mark.parametrize("text", ["", " ", "\n\u3000\t"])
def test_no_words(either, text):
    assert either(text) == either.wakati(text) == []


@settings(max_examples=1000)
@given(TEXTS)
def test_tokens_rebuild_any_text(either, text):
    tokens = either(text)
    assert_rebuilds(text, tokens)
    assert either.wakati(text) == [token.surface for token in tokens]


@settings(max_examples=200)
@given(st.lists(TEXTS, max_size=6))
def test_pipe_gives_what_calls_give(either, texts):
    assert list(either.pipe(texts)) == [either(text) for text in texts]


def test_pipe_is_lazy(analyzer):
    endless = analyzer.pipe(itertools.cycle(["ねこがいる", ""]))
    assert [len(tokens) for tokens in itertools.islice(endless, 3000)] == [3, 0] * 1500


def test_a_long_line_is_read_as_well_at_its_end_as_at_its_start(analyzer):
    clause = ["わたし", "は", "がっこう", "へ", "いっ", "て"]
    assert analyzer.wakati("".join(clause) * 3000) == clause * 3000


@pytest.mark.parametrize("unit", ["あ", "ー", "っ", "ア", "a", "1", "山", "😀", "か\u3099", "a "])
def test_long_runs(either, unit):
    text = "ねこ" + unit * 9000
    assert_rebuilds(text, either(text))


def test_threads_share_an_analyzer(either):
    texts = [f"{count}ひきのこぶたがもりへいきました。" * count for count in range(60)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(either, texts)) == [either(text) for text in texts]


def test_the_neural_model_gives_words_and_their_parts_of_speech(neural):
    tokens = neural("わたしはｹｰｷをたべました。")
    assert [token.surface for token in tokens] == ["わたし", "は", "ｹｰｷ", "を", "たべ", "まし", "た", "。"]
    assert [token.pos for token in tokens[:2]] == ["代名詞", "助詞-係助詞"]
    assert (tokens[2].lemma, tokens[2].reading, tokens[2].feature.pos1) == ("ｹｰｷ", "ケーキ", "名詞")


def test_the_neural_model_reads_each_sentence_of_a_line_alone(neural):
    sentence = "きょうは　がっこうへ いきました。"
    labelled = [(token.surface, token.pos) for token in neural(sentence)]
    assert [(token.surface, token.pos) for token in neural(sentence * 200)] == labelled * 200


def test_bad_arguments(analyzer):
    with pytest.raises(TypeError, match="not bytes"):
        analyzer("ねこ".encode())
    with pytest.raises(TypeError, match="not float"):
        list(analyzer.pipe(["ねこ", float("nan")]))
    with pytest.raises(TypeError, match="many texts"):
        analyzer.pipe("ねこ")
    with pytest.raises(InputError, match="past the limit"):
        analyzer("a" * (LONGEST_TEXT + 1))


def test_the_card_gives_every_corpus_its_terms(either):
    terms = either.card["terms"]
    assert all(entry["licence"] and entry["credit"] for entry in terms)
    assert {"unidic-lite", "ud-gsd"} <= {entry["corpus"] for entry in terms}


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, hiragana_ma; print(*{'numba', 'fugashi', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


@pytest.mark.parametrize("model", ["bilstm-crf", "jumandic"])
def test_the_neural_kernels_stay_in_bounds(tmp_path, model):
    code = f"""
import random, hiragana_ma
analyzer, chance = hiragana_ma.Analyzer({model!r}), random.Random(0)
texts = ["".join(chance.choices({AWKWARD!a}, k=chance.randrange(60))) for _ in range(1000)]
texts += [unit * 3000 for unit in ("し", "こう", "ア", "a", "あ1")] + ["\\U0010ffff"]
print(sum(map(len, analyzer.pipe(texts))))
"""
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    assert int(subprocess.check_output([sys.executable, "-c", code], env=environment)) > 10_000
