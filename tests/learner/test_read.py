"""The reading report."""

import csv
import json
from pathlib import Path

import pytest
from jreadability import compute_readability

from hiragana_ma import InputError
from hiragana_ma.learner import read, write_kanji
from hiragana_ma.learner.report import LONGEST_READING

SAMPLES = sorted((Path(__file__).parents[2] / "corpora" / "sample").glob("*.txt"))
COMPOSITION = "きのう、がっこうへいきました。\nぼくわせんせえとほんをよみました。\n"


def vocabulary(text, known=None):
    return {item.headword: item for item in read(text, known).texts[0].vocabulary}


def test_spellings_are_one_word_and_homophones_two():
    words = vocabulary("こどもがいる。子どもが家に帰る。子供が我に返る。")
    assert words["子供"].forms == {"こども": 1, "子ども": 1, "子供": 1}
    assert (words["子供"].count, words["帰る"].count, words["返る"].count) == (3, 1, 1)
    assert "が" not in words


def test_levels_and_grades():
    words = vocabulary("がっこうでりんごをたべて、けいけんした。ポムリンドさんはゆううつだ。")
    assert [(words[it].level, words[it].grade) for it in ("学校", "食べる", "経験する")] == [
        ("N5", 1),
        ("N5", 2),
        ("N4", 5),
    ]
    assert (words["ポムリンド"].level, words["学校"].meaning) == ("name", "school")


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_readability_is_jreadabilitys_in_either_script(path):
    text = path.read_text("utf-8")
    scores = [it.readability.score for it in read({"a": text, "b": write_kanji(text, 0)}).texts]
    assert scores == pytest.approx([compute_readability(text)] * 2, abs=0.12)


def test_lines_are_sentences_where_there_are_no_stops():
    assert read("ねこがいる\nいぬもいる").texts[0].readability.sentences == 2
    assert read("ねこが\nいる。いぬもいる。").texts[0].readability.sentences == 2


def test_known_words_in_any_spelling_or_form():
    text = "子供が本を食べる。ポムリンドさんが勉強する。"
    words = vocabulary(text, ["こども", "たべます", "べんきょう"])
    assert [it for it in words if words[it].is_known] == ["子供", "食べる", "勉強する"]
    assert read(text, ["子ども", "本"]).texts[0].coverage == 50
    assert read(text).texts[0].coverage is None


@pytest.mark.parametrize(
    "listed",
    [
        "学校\n本\n",
        '\ufeffNo.,word,meaning\r\n1,学校,school\r\n2,"本","book, volume"\r\n',
        "#separator:tab\n#html:true\n<b>学校[がっこう]</b>\tschool\n本（ほん）\tbook",
        "school;がっこう\n\n ほん \n",
    ],
)
def test_known_lists_as_people_save_them(run, listed):
    report = json.loads(run("read", "a", "--known", "b", "--format", "json", a=COMPOSITION, b=listed))
    assert [it["headword"] for it in report["texts"][0]["vocabulary"] if it["is_known"]] == ["学校", "本"]


def test_misspellings_have_their_line_and_standard_form():
    found = read(COMPOSITION.replace("\n", "\r\n")).texts[0].misspellings
    assert [(it.line, it.typed, it.standard) for it in found] == [
        (2, "わ", "は"),
        (2, "せんせえ", "せんせい"),
    ]


def test_several_texts_are_compared(run):
    report = json.loads(run("read", "a", "b", "--format", "json", a="ねこといぬ", b="猫とねことやま"))
    assert "unofficial" in report["note"]
    comparison = report["comparison"]
    assert comparison["overlaps"] == [
        {"first": "a", "second": "b", "shared": 1, "only_first": 1, "only_second": 1}
    ]
    assert (comparison["vocabulary"][0]["headword"], comparison["vocabulary"][0]["counts"]) == ("猫", [1, 2])


def test_the_csv_file_is_safe_in_excel(run):
    run("read", "=a", "b", "-o", "words.csv", **{"=a": "=ねこ+1", "b": "ねこ"})
    assert Path("words.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(Path("words.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["Word"], rows[0]["Count"], rows[0]["'=a"], rows[0]["Example"]) == (
        "猫",
        "2",
        "1",
        "'=ねこ+1",
    )


def test_anki_gets_the_new_words_as_text(run):
    lines = run("read", "a", "--known", "b", "--format", "anki", a="<b>ねことやま", b="山\nb").splitlines()
    assert lines[:2] == ["#separator:tab", "#html:true"]
    assert ["猫", "ねこ<br>cat<br>&lt;b&gt;ねことやま", "JLPT-N5"] in list(csv.reader(lines, csv.excel_tab))
    assert not any(line.startswith('"山"') for line in lines)


@pytest.mark.parametrize("output", ["text", "html", "csv", "json", "anki"])
@pytest.mark.parametrize("text", ["", "。", "\x1b[2J<script>ねこわ"])
def test_every_format_takes_any_text(run, output, text):
    printed = run("read", "a", "b", "--format", output, "--language", "ja", a=text, b="やま")
    assert "山" in printed
    assert output not in ("html", "anki") or "<script>" not in printed


def test_the_summary_for_a_terminal(run):
    assert "Line 2: せんせえ → せんせい" in run("read", "a", a=COMPOSITION)


def test_refusals(run):
    assert "also an input" in run("read", "a.txt", "-o", "a.txt", "--force", status=1, **{"a.txt": "ねこ"})
    assert "end its name in one of" in run("read", "a.txt", "-o", "a.docx", status=1)
    assert "b has no Japanese words" in run("read", "a.txt", "--known", "b", status=1, b="cat")
    with pytest.raises(InputError, match="10,000,000 characters"):
        read("あ" * (LONGEST_READING + 1))
