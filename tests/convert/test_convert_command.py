"""`hiragana-ma convert`."""

import io
import json
import sys

import pytest

from hiragana_ma.cli import main


@pytest.fixture
def convert(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *options, name="in.txt", encoding="utf-8", status=0):
        (tmp_path / name).write_bytes(text.encode(encoding))
        assert main(["convert", name, *options]) == status
        return capsys.readouterr()

    return run


def test_one_result_for_each_line(convert):
    assert convert("\ufeff僕は君と遊ぶ\r\n\r\n山") == ("ぼくはきみとあそぶ\n\nやま\n", "")


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("今日は遊ぶ\n".encode())))
    assert main(["convert", "--script", "spaced"]) == 0
    assert capsys.readouterr().out == "きょうは　あそぶ\n"


def test_bio(convert):
    expected = "ぼ\tB-代名詞\nく\tI-代名詞\n \tO\nは\tB-助詞-係助詞\n\n\n"
    assert convert("僕\tは\n\n", "--format", "bio", "--pos-levels", "2").out == expected


def test_jsonl(convert):
    record = json.loads(convert("山へ", "--format", "jsonl").out)
    assert (record["original"], record["text"]) == ("山へ", "やまへ")
    assert record["labels"] == ["B-名詞", "I-名詞", "B-助詞"]
    assert [
        (t["surface"], t["start"], t["end"], t["lemma"], t["pronunciation"]) for t in record["tokens"]
    ] == [
        ("やま", 0, 2, "山", "ヤマ"),
        ("へ", 2, 3, "へ", "エ"),
    ]


def test_unreadable_sentences_keep_their_place_and_are_reported(convert):
    out, err = convert("山\n" + "彁の話\n" * 7 + "川\n")
    assert out == "やま\n" + "\n" * 7 + "かわ\n"
    summary, first, *_, last = err.splitlines()
    assert "7 of 9 sentences" in summary
    assert (first, last) == ("  in.txt, line 2: no reading for 彁", "  and 2 more")


def test_jsonl_says_why_a_result_is_empty(convert):
    record = json.loads(convert("彁", "--format", "jsonl").out)
    assert record == {"text": "", "original": "彁", "tokens": [], "labels": [], "error": "no reading for 彁"}


def test_ruby_in_a_corpus_is_followed(convert):
    assert convert("1\t{私|わたくし}の本\n", "--from", "ruby").out == "わたくしのほん\n"


def test_a_gold_corpus_keeps_its_labels(convert):
    conllu = "# text = 山川\n1\t山川\t山川\tADV\t副詞\t_\t0\troot\t_\t_\n\n"
    labels = json.loads(convert(conllu, "--format", "jsonl", name="in.conllu").out)["labels"]
    assert labels == ["B-副詞", "I-副詞", "I-副詞", "I-副詞"]


def test_the_number_of_jobs_changes_nothing(convert):
    text = "".join(f"先生の家に行く。{number}\n" for number in range(3200))
    alone = convert(text, "--seed", "1", "--jobs", "1")
    assert "のいえに" in alone.out
    assert "のうちに" in alone.out
    assert convert(text, "--seed", "1", "--jobs", "2") == alone


def test_progress_shows_on_a_terminal(convert, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "2 sentences" in convert("山\n川\n").err


def test_another_encoding_is_detected_or_named(convert):
    assert convert("山へ行く", encoding="cp932").out == "やまへいく\n"
    assert convert("山", "--encoding", "cp932", encoding="cp932").out == "やま\n"


def test_a_bad_number_of_jobs_is_refused(convert, capsys):
    with pytest.raises(SystemExit):
        convert("山", "--jobs", "0")
    assert "from 1 up" in capsys.readouterr().err


def test_without_mecab_it_says_what_to_install(convert, monkeypatch):
    monkeypatch.setitem(sys.modules, "fugashi", None)
    assert 'pip install ".[train]"' in convert("山", status=1).err


def test_kept_shards_are_not_converted_again_unless_an_option_changes(tmp_path, capsys, monkeypatch):
    (tmp_path / "in.txt").write_text("猫\n彁\n犬\n", "utf-8")
    command = ["convert", str(tmp_path / "in.txt"), "--folder", str(tmp_path / "shards")]
    assert main(command) == 0
    first = capsys.readouterr()
    assert main([*command, "--script", "katakana"]) == 0
    assert capsys.readouterr().out == "ネコ\n\nイヌ\n"
    monkeypatch.setattr("hiragana_ma.convert.converter.Teacher", None)
    assert main(command) == 0
    assert capsys.readouterr() == first
    assert "line 2" in first.err
