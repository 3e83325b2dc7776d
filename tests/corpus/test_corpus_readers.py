"""Each format, read from a small file of its own."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hiragana_ma.corpus import FORMATS, Ruby, Sentence, Word, read_corpus
from hiragana_ma.corpus.readers.ruby import as_line
from hiragana_ma.errors import InputError

DATA = Path(__file__).parent / "data"
QUICK = settings(max_examples=60, derandomize=True, deadline=None)


@pytest.fixture(scope="module")
def read_text(tmp_path_factory):
    path = tmp_path_factory.mktemp("readers") / "input"

    def read(text, format):
        path.write_text(text, "utf-8")
        return list(read_corpus(path, format, encoding="utf-8"))

    return read


def conllu_row(number, form, xpos="_", misc="_"):
    return f"{number}\t{form}\t_\tX\t{xpos}\t_\t_\t_\t_\t{misc}\n"


def test_text_has_a_sentence_a_line_and_blank_lines_between_documents(read_text):
    sentences = read_text("\n　あめだ。はれた。\nゆきだ\n \n\nかぜだ", "text")
    assert [(sentence.text, sentence.document) for sentence in sentences] == [
        ("　あめだ。はれた。", "input:1"),
        ("ゆきだ", "input:1"),
        ("かぜだ", "input:2"),
    ]


def test_conllu_gives_unidic_labels():
    cats, doors = read_corpus(DATA / "cats.conllu")
    assert (cats.text, cats.document, doors.document) == ("猫が　走った,", "cats", "doors")
    assert cats.words[2] == Word(
        "走っ", "動詞-一般", "五段-ラ行", "", "走る", "ハシル", "走る", "", "ハシッ", "", "　", True
    )
    assert cats.words[3][:3] == ("た", "助動詞", "助動詞-タ")
    assert cats.words[4] == Word(",", "補助記号-読点", lemma="，", base_form=",", starts_phrase=False)
    assert doors.words[0].lemma == "ドア"


def test_conllu_takes_the_analyzers_misc_keys(read_text):
    misc = "ConjugationForm=意志推量形|ConjugationType=五段-カ行|Pronunciation=イコー|Reading=イコウ"
    [sentence] = read_text(conllu_row(1, "いこう", "動詞-一般", misc), "conllu")
    assert sentence.words == (
        Word("いこう", "動詞-一般", "五段-カ行", "意志推量形", reading="イコウ", pronunciation="イコー"),
    )


def test_plain_conllu_with_multiword_tokens_and_empty_nodes(read_text):
    rows = [("1", "New York"), ("2-3", "isn't"), ("2", "is"), ("3", "not"), ("3.1", "so"), ("4", "_")]
    [sentence] = read_text("".join(conllu_row(*row) for row in rows), "conllu")
    assert sentence.text == "New York isn't _"
    assert [word[:2] for word in sentence.words] == [("New", "X"), ("York", "X"), ("isn't", "X"), ("_", "X")]


def test_knp_gives_readings_and_phrases():
    first, second = read_corpus(DATA / "cats.knp")
    assert (first.text, first.document, second.document) == ("日本の　走った*", "web-00001", "web-00002")
    assert [word.reading for word in first.words] == ["", "ノ", "ハシッタ", ""]
    assert [word.starts_phrase for word in first.words] == [True, False, True, False]
    assert first.words[0].pos == "名詞-地名"
    assert first.words[2][:5] == ("走った", "動詞", "子音動詞ラ行", "タ形", "走る")


@pytest.mark.parametrize("space", [" ", "\\ ", "\\␣"])
def test_juman_output_with_spaces_and_alternatives(read_text, space):
    verb = "かった かった かう 動詞 2 * 0 子音動詞ワ行 12 タ形 10 NIL\n"
    blank = f"{space} {space} {space} 特殊 1 空白 6 * 0 * 0 NIL\n"
    [sentence] = read_text(f"{verb}@ {verb}{blank}{verb}EOS\n", "knp")
    assert sentence.text == "かった かった"
    assert [word.starts_phrase for word in sentence.words] == [None, None]


def test_mecab_default_output_of_unidic_lite():
    first, second = read_corpus(DATA / "cats.mecab")
    assert (first.text, second.text) == ("私は　走るXY", "猫")
    assert first.words[0].lemma == "私"
    assert first.words[1] == Word("は", "助詞-係助詞", lemma="は", lemma_reading="ハ", pronunciation="ワ")
    assert first.words[2][:4] == ("走る", "動詞-一般", "五段-ラ行", "終止形-一般")
    assert first.words[3] == Word("XY", "名詞-普通名詞-一般", lemma="XY")


UNIDIC_17 = "動詞,一般,*,*,五段-カ行,意志推量形,イク,行く,いこう,イコー,いく,イク,和,*,*,*,*"
UNIDIC_WORD = Word(
    "いこう", "動詞-一般", "五段-カ行", "意志推量形", "行く", "イク", "いく", "", "イコー", "和"
)


@pytest.mark.parametrize(
    ("features", "word"),
    [
        (UNIDIC_17, UNIDIC_WORD),
        (UNIDIC_17 + ',イコウ,イク,イコウ,イク,*,*,"0,2",C2,*', UNIDIC_WORD._replace(reading="イコウ")),
        (UNIDIC_17 + ",*,*,用,イコウ,イク,イコウ,イク,0,C2,*,1,2", UNIDIC_WORD._replace(reading="イコウ")),
        ("名詞,普通名詞,一般,*,*,*", Word("いこう", "名詞-普通名詞-一般")),
        ("名詞,一般,*,*,*,*,*", Word("いこう", "名詞-一般")),
        (
            "動詞,自立,*,*,五段・ワ行,基本形,いこう,イコウ,イコー",
            Word("いこう", "動詞-自立", "五段・ワ行", "基本形", "いこう", "", "いこう", "イコウ", "イコー"),
        ),
    ],
)
def test_mecab_features(read_text, features, word):
    assert read_text(f"いこう\t{features}\nEOS\n", "mecab")[0].words == (word,)


def test_openchj():
    sentences = list(read_corpus(DATA / "cats.openchj"))
    assert [(sentence.text, sentence.document) for sentence in sentences] == [
        ("猫は　かえった", "猫の話"),
        ("雨", "猫の話"),
        ("犬", "犬の話"),
    ]
    assert sentences[0].words[2] == Word(
        "かえっ", "動詞-一般", "五段-ラ行", "連用形-促音便", "返る", "カエル", "", "", "カエッ", "和", "　"
    )


def test_bccwj_has_registers_as_genres():
    sentences = list(read_corpus(DATA / "cats.bccwj"))
    assert [(sentence.text, sentence.document, sentence.genre) for sentence in sentences] == [
        ("猫は　かえった", "OC01_00001", "qa"),
        ("雨", "OC01_00001", "qa"),
        ("犬", "PN1a_00002", "news"),
    ]
    assert sentences[0].words[2] == Word(
        "かえっ",
        "動詞-一般",
        "五段-ラ行",
        "連用形-促音便",
        "返る",
        "カエル",
        "かえる",
        "",
        "カエッ",
        "和",
        "　",
    )


def test_ruby():
    assert list(read_corpus(DATA / "cats.ruby")) == [
        Sentence("子猫が走る。", ruby=(Ruby(0, 2, "こねこ"), Ruby(3, 4, "はし")), document="17"),
        Sentence("あめだ。", document="18"),
    ]


@QUICK
@given(pieces=st.lists(st.text("猫あ{}|\\\t", min_size=1), min_size=3, max_size=3))
def test_ruby_lines_read_back_whatever_the_characters(read_text, pieces):
    before, base, reading = pieces
    ruby = Ruby(len(before), len(before + base), reading)
    sentence = Sentence(before + base + before, ruby=(ruby,), document="1")
    assert read_text(as_line(sentence), "ruby") == [sentence]


def test_aozora_keeps_the_body_and_its_ruby():
    assert [as_line(sentence) for sentence in read_corpus(DATA / "cats.aozora")] == [
        "cats\t一",
        "cats\tある朝{子猫|こねこ}が庭を{走|はし}った。",
        "cats\t「待て。そこだ。」と{森鷗外|もりおうがい}が言う。",
        "cats\tいろ〳〵な𠮟り方と〓。",
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("山《やま》川《かわ》", "{山|やま}{川|かわ}"),
        ("そのＡＢ《えいびい》", "その{ＡＢ|えいびい}"),
        ("｜一の宮《いちのみや》", "{一の宮|いちのみや}"),
        ("猫［＃「猫」に傍点］《ねこ》", "{猫|ねこ}"),
        ("※［＃始め二重山括弧、1-1-52］猫※［＃終わり二重山括弧、1-1-53］", "《猫》"),
        ("※［＃「見本」、第4水準2-1-1］※［＃「見本」、1-99-99］", "𠂉〓"),
    ],
)
def test_aozora_markup(read_text, line, expected):
    assert [as_line(sentence) for sentence in read_text(f"題\n\n{line}\n", "aozora")] == [
        f"input\t{expected}"
    ]


def test_wikipedia_keeps_only_whole_sentences_of_articles():
    assert [(sentence.document, sentence.text) for sentence in read_corpus(DATA / "cats.xml")] == [
        ("ネコ", "ネコは動物である。"),
        ("ネコ", "英語ではcat&kittenという。"),
        ("ネコ", "夜に活動する。"),
        ("イヌ", "イヌは走る。"),
    ]


MORPHEME = "猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0 NIL\n"


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        ("conllu", "# text = 猫\n1 猫 猫\n", "line 2: CoNLL-U has 10 tab-separated columns"),
        ("conllu", conllu_row("一", "猫"), "line 1: expected a word's number"),
        ("conllu", conllu_row(1, "猫") * 2, "line 2: expected word 2, not 1"),
        ("conllu", "# text = 犬\n" + conllu_row(1, "猫"), "line 2: '猫' is not what comes next"),
        ("conllu", "# text = 猫だ\n" + conllu_row(1, "猫"), "line 2: the words stop short of 'だ'"),
        ("knp", "* -1D\n猫 ねこ 猫\nEOS\n", "line 2: expected a morpheme"),
        ("knp", MORPHEME, "line 1: the last sentence has no EOS"),
        ("knp", MORPHEME + "# S-ID:a-2\n", "line 2: a new sentence begins"),
        ("mecab", "EOS\n猫 が\n", "line 2: expected EOS, or a word"),
        ("mecab", "猫\t名詞,普通名詞,*,*,猫,ねこ,代表表記\nEOS\n", "line 1: 7 features"),
        ("mecab", "猫\t名詞,一般,*,*,*,*,*\n", "line 1: the last sentence has no EOS"),
        ("openchj", "猫\t名詞\n", "line 1: OpenCHJ has 13"),
        ("openchj", "\t".join("x" * 13), "line 1: the sentence mark is 'x'"),
        ("bccwj", "x\t" * 22 + "B", "line 1: this is BCCWJ's long-unit (LUW) table"),
        ("bccwj", "猫\t名詞\n", "line 1: BCCWJ's short-unit table has 25"),
        ("ruby", "{猫|ねこ}\n", "line 1: expected a document id, a tab"),
        ("ruby", "1\t猫\n1\tあの{猫|ねこ\n", "line 2: expected text or {漢字|かんじ} at '{猫|ねこ'"),
        ("aozora", "題\n\n猫［＃傍点\n", "line 3: the note '［＃傍点' has no closing"),
        ("aozora", "題\n\n" + "-" * 20 + "\n猫\n", "line 4: the key to the markup has no closing"),
        ("aozora", "猫だ。\n犬だ。\n", "line 2: no text found"),
        ("wikipedia", "<html></html>", "not a MediaWiki pages-articles dump"),
        ("wikipedia", (DATA / "cats.xml").read_text("utf-8")[:-40], "malformed XML"),
    ],
    ids=lambda value: value[:20],
)
def test_malformed_input_is_named_with_its_line(read_text, format, text, message):
    with pytest.raises(InputError, match=r"input[,:] " + re.escape(message)):
        read_text(text, format)


def test_spellings_give_readings_and_stay_out_of_folders_unless_named(tmp_path):
    [sentence] = read_corpus(DATA / "cats.jsonl")
    assert sentence.text == "猫は 寝る。"
    assert [(word.reading, word.pronunciation) for word in sentence.words[:2]] == [
        ("ネコ", "ネコ"),
        ("ハ", "ワ"),
    ]
    (tmp_path / "notes.jsonl").write_text("{}")
    (tmp_path / "text.txt").write_text("猫だ。", "utf-8")
    assert [sentence.text for sentence in read_corpus(tmp_path)] == ["猫だ。"]


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "text"])
@QUICK
@given(data=st.data())
def test_a_damaged_file_gives_sound_sentences_or_an_input_error(read_text, format, data):
    text = (DATA / f"cats{FORMATS[format].ending}").read_text("cp932" if format == "aozora" else "utf-8")
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 12))
    try:
        sentences = read_text(
            text[:start] + data.draw(st.text('\t\n 　,"|<《［猫', max_size=3)) + text[end:], format
        )
    except InputError:
        return
    for sentence in sentences:
        assert sentence.text.strip()
        assert all(0 <= ruby.start < ruby.end <= len(sentence.text) for ruby in sentence.ruby)
        for word, (first, last) in zip(sentence.words, sentence.spans(), strict=True):
            assert sentence.text[first:last].split() == [word.surface]
