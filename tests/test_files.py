"""Files as people save them, and outputs that lose nothing."""

import gzip
import os
import signal
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from hiragana_ma import InputError
from hiragana_ma.files import read_lines

COMMAND = [sys.executable, "-m", "hiragana_ma", "analyze", "--format", "wakati"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc_jp"]
LINES = ["山の上にねこがいる。", "", "イヌもいる"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("copies", [1, 40_000])
def test_encodings_are_detected(tmp_path, encoding, newline, copies):
    (tmp_path / "a").write_bytes(newline.join(LINES * copies).encode(encoding))
    assert list(read_lines(tmp_path / "a")) == LINES * copies


@pytest.mark.parametrize("text", ["「ワン", "「\n", "猫", "é", "ねこ\0"])
def test_a_few_letters_of_utf_8_are_never_taken_for_another(tmp_path, text):
    (tmp_path / "a").write_text(text, "utf-8")
    assert list(read_lines(tmp_path / "a")) == text.splitlines()


def test_every_way_of_saving_gives_the_same_analysis(run):
    text = "\r".join(LINES)
    files = {
        "a": "\n".join(LINES) + "\n",
        "b": text.encode("cp932"),
        "c.gz": gzip.compress(text.encode("utf-16")),
    }
    files["d"] = unicodedata.normalize("NFD", text)
    printed = run("analyze", *files, "--format", "mecab", **files)
    assert unicodedata.normalize("NFC", printed) == 4 * run("analyze", "a", "--format", "mecab")


def test_a_named_encoding_overrides_and_a_bad_byte_is_placed(run):
    assert run("space", "a", "--encoding", "latin-1", a="é".encode()) == "Ã©\n"
    assert "a, line 2: not utf-8 text" in run("space", "a", status=1, a="ねこがいる\n".encode() + b"\xff\x81")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n", "a PDF file"),
        (b"PK\x03\x04", "a Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a Word"),
    ],
)
def test_other_kinds_of_file_are_named(run, content, cause):
    error = run("analyze", "a", status=1, a=content)
    assert error.startswith(f"hiragana-ma: a: this is {cause}")
    assert error.count("\n") == 1


def test_a_folder_is_named(run):
    assert run("analyze", ".", status=1) == "hiragana-ma: .: this is a folder: name the files in it\n"


def test_an_endless_line_is_refused(tmp_path):
    (tmp_path / "a").write_bytes(b"a" * 50_000_001)
    with pytest.raises(InputError, match="line 1: past the limit"):
        list(read_lines(tmp_path / "a"))


def test_an_output_is_replaced_only_when_complete(run):
    run("space", "a", "missing", "-o", "out", "--force", status=1, a="やまへいく", out="old")
    assert sorted(it.name for it in Path().iterdir()) == ["a", "out"]
    assert Path("out").read_text("utf-8") == "old"
    Path("out").chmod(0o600)
    Path("link").symlink_to("out")
    run("space", "a", "-o", "link", "--force")
    assert (Path("out").read_text("utf-8"), Path("out").stat().st_mode & 0o777) == ("やまへ　いく\n", 0o600)


def test_an_input_is_never_the_output(run):
    assert "pass --force" in run("analyze", "a", "-o", "b", status=1, a="ねこ", b="")
    os.link("a", "same")
    assert "also an input" in run("analyze", "a", "-o", "same", "--force", status=1)
    with Path("a").open("ab") as appending:
        done = subprocess.run([*COMMAND, "a"], stdout=appending, stderr=subprocess.PIPE)
    assert b"also an input" in done.stderr
    assert Path("a").read_text("utf-8") == "ねこ"


def test_a_pipe_in_shift_jis_and_ctrl_c(analyzer):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, bufsize=0, **pipes) as process:
        process.stdin.write("ねこがいる\r\n".encode("cp932"))
        assert process.stdout.readline().decode() == "ねこ が いる\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")
