"""`hiragana-ma mecab` beside the real MeCab with unidic-lite."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import unidic_lite

from hiragana_ma.compat import flags

TEXT = " 白い猫が　(静かに) 365回、qzkwv を叩かなかった！ \n\n犬と走る\n"
EVERY_CODE = r"%m|%M|%H|%s|%t|%h|%ps|%pe|%pl|%pL|%pS|%S|%L|%f[0,1,2,3,4]|%F-[2,0,1]|%F\t[0,1]|%%\s\\\n"


@pytest.fixture
def both(run, monkeypatch, analyzer):
    if not shutil.which("mecab"):
        pytest.skip("needs MeCab")
    monkeypatch.setattr(flags, "Analyzer", lambda *_, **__: analyzer)  # to load it once

    def both(text, *arguments):
        ours = run("mecab", *arguments, "a", a=text)
        dictionary = ["-r", Path(unidic_lite.DICDIR, "mecabrc"), "-d", unidic_lite.DICDIR]
        return ours.encode(), subprocess.check_output(["mecab", *dictionary, *arguments, "a"])

    return both


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["-Owakati"],
        ["-O", "chamame"],
        ["--output-format-type=none"],
        ["-O", ""],
        ["-O", "", "-F", EVERY_CODE, "-B", "<%S %L %H %s %m>", "-E", r"<%S %s %ps %pe %pl>\n"],
        ["-O", "", "-F", "%m/%f[7] ", "-U", "%m? ", "-E", r"\n"],
        ["-O", "", "--unk-format=?"],
        ["-F", "%m/"],
    ],
    ids=" ".join,
)
def test_the_same_bytes(both, arguments):
    ours, theirs = both(TEXT, *arguments)
    assert ours == theirs


@pytest.mark.parametrize("arguments", [["-Owakati"], ["-O", "", "-F", "%m ", "-S", r"done\n"]])
def test_several_analyses(both, arguments):
    ours, theirs = both("猫が\n\n", "-N", "2", *arguments)
    assert ours == theirs


def test_partial_input(both):
    ours, theirs = both("白い\t*\n猫が\n走る\t動詞,一般\nEOS\n", "-p")
    assert ours == theirs
    ours, theirs = both(
        "ぽるみん\t名詞,固有名詞\nが\nいる\t動詞,一般\nEOS\n", "-p", "-O", "", "-F", "%m %F-[0,1],"
    )
    assert ours == theirs


def test_a_user_dictionary_in_mecabs_layout_and_an_output_file(run):
    rows = "推し活,,,1000,名詞,一般,*,*,*,*,推し活,オシカツ,オシカツ\n"
    run("mecab", "-u", "words.csv", "-o", "out", "a", a="おしかつだ", out="old", **{"words.csv": rows})
    assert (
        Path("out").read_text("utf-8").startswith("おしかつ\tオシカツ\tオシカツ\t推し活\t名詞-普通名詞-一般")
    )
    assert "also an input" in run("mecab", "-o", "a", "a", status=1)


def test_what_is_unsupported_is_named(run, capsys, caplog):
    with pytest.raises(SystemExit):
        run("mecab", "--all-morphs")
    assert "--all-morphs" in capsys.readouterr().err
    assert "%pw is not supported" in run("mecab", "-O", "", "-F", "%pw", status=1)
    run("mecab", "-F", "%m", "a", a="")
    assert "-F can't take effect without -O ''" in caplog.text


def test_each_line_is_answered_at_once(analyzer):
    command = [sys.executable, "-m", "hiragana_ma", "mecab", "-Owakati"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        for line, answer in [("ねこがいる", "ねこ が いる "), ("", "")]:
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline() == answer + "\n"
