"""`hiragana-ma analyze`."""

import gzip
import json
import subprocess
import sys

import fugashi
import pytest

from hiragana_ma.cli import main
from hiragana_ma.corpus import read_corpus

COMMAND = [sys.executable, "-m", "hiragana_ma", "analyze", "--format", "wakati"]


@pytest.fixture
def analyze(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(content, *options, name="in.txt", status=0):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        assert main(["analyze", name, *options]) == status
        return capsys.readouterr()

    return run


def test_table(analyze):
    assert analyze("ねこがいた\n\x1b\n").out.splitlines() == [
        "word          reading       headword      lemma         part of speech              conjugation",
        "ねこ          ネコ          猫            猫            名詞-普通名詞-一般",
        "が            ガ            が            が            助詞-格助詞",
        "い            イ            いる          居る          動詞-非自立可能             "
        "上一段-ア行 連用形-一般",
        "た            タ            た            た            助動詞                      "
        "助動詞-タ 終止形-一般",
        "",
        "\\x1b                        \\x1b          \\x1b          補助記号-一般",
        "",
    ]


def test_jsonl(analyze):
    first, empty, quoted = map(json.loads, analyze(' ねこが\n\n"\\\0', "--format", "jsonl").out.splitlines())
    assert first["text"] == " ねこが"
    assert first["tokens"][0] == {
        "surface": "ねこ",
        "start": 1,
        "end": 3,
        "pos": "名詞-普通名詞-一般",
        "lemma": "猫",
        "headword": "猫",
        "normalized": "ねこ",
        "variant": "",
        "reading": "ネコ",
        "pronunciation": "ネコ",
        "conjugation_type": "",
        "conjugation_form": "",
        "origin": "和",
        "is_unknown": False,
        "is_disputed": False,
    }
    assert empty == {"text": "", "tokens": []}
    assert [token["surface"] for token in quoted["tokens"]] == ['"', "\\", "\0"]


def test_mecab_format_is_what_mecab_prints(analyze):
    text = "白いドアを2468回叩いた。"
    assert analyze(text, "--format", "mecab").out == fugashi.Tagger().parse(text) + "\n"


def test_conllu_reads_back(analyze, tmp_path):
    output = analyze("ねこが　べんきょうした。\n\nいぬだ\n", "--format", "conllu").out
    rows = [line.split("\t") for line in output.splitlines() if line[:1].isdigit()]
    assert [row[3] for row in rows[:6]] == ["NOUN", "ADP", "NOUN", "AUX", "AUX", "PUNCT"]
    (tmp_path / "out.conllu").write_text(output, "utf-8")
    first, second = read_corpus(tmp_path / "out.conllu")
    assert (first.text, second.text) == ("ねこが　べんきょうした。", "いぬだ")
    assert first.words[3][:5] == ("し", "動詞-非自立可能", "サ行変格", "連用形-一般", "為る")
    assert first.words[2].pronunciation == "ベンキョー"


def test_compressed_file(analyze):
    assert (
        analyze(gzip.compress("ねこがいる".encode()), "--format", "wakati", name="in.gz").out
        == "ねこ が いる\n"
    )


def test_a_missing_file(analyze):
    assert analyze("", "nowhere.txt", status=1).err == "hiragana-ma: nowhere.txt: No such file or directory\n"


def test_a_bad_model(analyze):
    assert "in.txt: damaged, or not a hiragana-ma model" in analyze("ねこ", "--model", "in.txt", status=1).err


def test_each_line_is_answered_before_the_next_is_sent():
    with subprocess.Popen(
        COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        for line, answer in [("ねこがいる", "ねこ が いる"), ("", "")]:
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline() == answer + "\n"
    assert process.returncode == 0


def test_a_closed_pipe_ends_quietly(tmp_path, analyzer):
    (tmp_path / "in.txt").write_text("ねこがいる\n" * 100_000, "utf-8")
    with subprocess.Popen(
        [*COMMAND, tmp_path / "in.txt"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_number_of_jobs_changes_nothing(analyze):
    text = "".join(f"{number}ひきのねこがいる\n" for number in range(9000))
    assert analyze(text, "--format", "conllu", "--jobs", "2").out == analyze(text, "--format", "conllu").out
