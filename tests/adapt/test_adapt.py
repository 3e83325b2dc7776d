"""`hiragana-ma adapt`."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from hiragana_ma import Analyzer, Constraints, FixedWord, InputError
from hiragana_ma.adapt.marked import parse_full, parse_partial

CORRECTED = """\
ここ で はきもの を ぬぐ
いけ の はし/名詞/端 を わたる
いけ の はし/名詞/箸 を わたる よ
ね/感動詞 こだ/名詞/小田 。
あ/名詞/亜
"""


def lemmas(analyzer, text):
    return " ".join(token.lemma for token in analyzer(text))


def test_a_domains_text_teaches_its_words_in_hiragana(run, analyzer):
    things = ["鉄板", "銅板", "鋼材", "合金", "部品", "刃物", "金具", "配管"]
    text = "".join(
        f"{it}の{end}\n"
        for end in ("溶接は工廠で行う。", "工廠を見る。", "ズヴィリカを工廠へ送る。")
        for it in things
    )
    printed = run("adapt", "a", "-o", "own.npz", a=text)
    before, after = map(int, re.findall(r"(?:before|after): (\d+)", printed))
    assert after < before
    adapted = Analyzer("own.npz")
    assert "工廠" not in lemmas(analyzer, "こうしょうへはこぶ")
    assert lemmas(adapted, "ずゔぃりかをこうしょうへはこぶ") == "ズヴィリカ を 工廠 へ 運ぶ"
    assert Path("own.npz").stat().st_size < 20_000
    assert adapted.card["base"] == "default"


def test_corrections_stick_through_a_later_adaptation(run, analyzer):
    files = {"a": CORRECTED, "b": "き ょ う は|は-れ-る-や/名詞-固有名詞|だ", "w": "推し活,おしかつ"}
    files["c.mecab"] = (
        "かみ\tカミ\tカミ\t神\t名詞-普通名詞-一般\t\t\t1\nをきる\t名詞,普通名詞,一般,*,*,*\nEOS\n"
    )
    run(
        "adapt",
        "--corrected",
        "a",
        "--corrected",
        "c.mecab",
        "--partial",
        "b",
        "-u",
        "w",
        "-o",
        "first.npz",
        **files,
    )
    run("adapt", "t", "--model", "first.npz", "-o", "second.npz", t="池の橋を渡る。ここでは着物を脱ぐ。")
    Path("first.npz").unlink()
    adapted = Analyzer("second.npz")
    expected = {
        "ここではきものをぬぐ": "此処 で 履き物 を 脱ぐ",
        "みんなは、ここではきものをぬぐ。": "皆 は 、 此処 で 履き物 を 脱ぐ 。",
        "いけのはしをわたる": "池 の 端 を 渡る",
        "いけのはしをわたるよ": "池 の 箸 を 渡る よ",
        "ねこだ。": "ねえ 小田 。",
        "あ": "亜",
        "きょうははれるやだ": "今日 は ハレルヤ だ",
        "かみをきる": "神 ヲキル",
        "おしかつ": "推し活",
        "ねこがいる": lemmas(analyzer, "ねこがいる"),
    }
    assert {text: lemmas(adapted, text) for text in expected} == expected
    assert list(adapted.pipe(expected)) == list(map(adapted, expected))


def test_it_needs_neither_torch_nor_mecab(tmp_path, analyzer):
    (tmp_path / "a").write_text("猫がいる。", "utf-8")
    code = "import sys; sys.modules.update(torch=None, fugashi=None, pandas=None, scipy=None)\n"
    code += "from hiragana_ma.cli import main; sys.exit(main(['adapt', 'a', '-o', 'own.npz']))"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert (tmp_path / "own.npz").exists()


def test_kyteas_notations():
    assert parse_full(r"1\/2 かえっ/動詞/かえっ/帰る") == (
        "1/2かえっ",
        Constraints([FixedWord(0, 3), FixedWord(3, 6, "動詞", "帰る", "かえっ")]),
    )
    assert parse_partial(r"こ-れ|は?\|-ね こ/名詞") == (
        "これは|ねこ",
        Constraints([FixedWord(5, 6, "名詞")], [2], [1, 4]),
    )
    with pytest.raises(InputError, match="after 'ね'"):
        parse_partial("ねこ|が")


def test_refusals(run):
    assert "nothing to adapt to" in run("adapt", "a", "-o", "b", status=1, a="\n")
    assert "a, line 2: expected |" in run("adapt", "--partial", "a", "-o", "b", status=1, a="ね-こ\nねこ")
    assert "also an input" in run("adapt", "a", "-o", "a", "--force", status=1)
    assert not Path("b").exists()
