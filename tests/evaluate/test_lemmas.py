"""Yao's comparison, on sentences whose figures can be worked out by hand."""

import json
import os
import shutil
from types import SimpleNamespace

import pytest

from hiragana_ma import InputError
from hiragana_ma.cli import main
from hiragana_ma.corpus import Sentence, Word
from hiragana_ma.errors import MissingProgramError
from hiragana_ma.evaluate import System, compare_lemmas
from hiragana_ma.evaluate.genres import GOLD, Genre, make_genre
from hiragana_ma.evaluate.peers import PEERS
from hiragana_ma.evaluate.peers.answers import Answer, laid_over

SENTENCE = Sentence.from_words(
    [
        Word("これ", "代名詞", lemma="此れ", base_form="これ"),
        Word("を", "助詞-格助詞", lemma="を", base_form="を"),
        Word("買え", "動詞-一般", "下一段-ア行", lemma="買う", lemma_reading="カウ", base_form="買える"),
        Word("た", "助動詞", "助動詞-タ", lemma="た", base_form="た"),
    ]
)


def answering(name, *words):
    answers = [Answer(surface, "", base, lexeme) for surface, base, lexeme in map(str.split, words)]
    analyzer = SimpleNamespace(pipe=lambda texts: [laid_over(text, text, answers) for text in texts])
    return System(name, [lambda: analyzer])


def test_both_conventions_and_the_homophones():
    systems = [
        answering("written", "これ これ これ", "を を を", "かえ かえる かえる", "た た た"),
        answering("long", "これ これ 此れ", "を を を", "かえた かえる 買える"),
        answering("wrong", "これ これ 此れ", "を を を", "かえ かえる 変える", "た た た"),
    ]
    scores = compare_lemmas(systems, [make_genre("text", [(GOLD, SENTENCE)], "kana")]).set_index("model")
    assert scores.base_f1.tolist() == pytest.approx([100, 400 / 7, 100], abs=0.001)
    assert scores.lexeme_precision.tolist() == pytest.approx([50, 200 / 3, 75], abs=0.001)
    assert scores.lexeme_recall.tolist() == [50, 50, 75]
    assert (scores.homophones.tolist(), scores.homophone_words.tolist()) == ([0, 100, 0], [1, 1, 1])


def test_a_corpus_without_lemmas_is_refused():
    with pytest.raises(InputError, match="bare has no lemmas"):
        compare_lemmas(["default"], [Genre("bare", GOLD, "kana", [Sentence.from_words([Word("ねこ")])], [0])])


def test_the_command_shows_a_missing_peer_as_missing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "text.txt").write_text("店で本を買った。\n", "utf-8")
    models = ["--model", "default", "--model", "mecab-ipadic", "--model", "kytea"]
    assert main(["evaluate", "--lemmas", str(tmp_path / "text.txt"), *models, "--format", "json"]) == 0
    ours, ipadic, kytea = json.loads(capsys.readouterr().out)
    assert (ours["lexeme_f1"], ours["base_f1"], ours["homophones"], ours["labels"]) == (
        100,
        100,
        100,
        "MeCab",
    )
    assert ipadic["homophones"] < 100
    assert (kytea["missing"], kytea["base_f1"]) == ("there is no kytea on the PATH", None)


@pytest.mark.parametrize("peer", ["mecab", "mecab-ipadic", "mecab-jumandic", "sudachi", "chasen"])
def test_peers_give_base_forms_at_their_places(peer):
    if peer == "chasen" and not shutil.which(peer):
        pytest.skip("ChaSen is not installed")
    texts = ["# 猫が 走った", "", "EOS"]
    cat, nothing, letters = PEERS[peer]().pipe(texts)
    assert [(it.start, it.feature.orthBase) for it in cat if it.surface.strip()][1:4] == [
        (2, "猫"),
        (3, "が"),
        (5, "走る"),
    ]
    assert (nothing, "".join(it.surface for it in letters)) == ([], "EOS")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a program on the PATH that gives one answer to every line."""

    def run(name, answer):
        (tmp_path / name).write_text(f"#!/bin/sh\nwhile read line; do printf '{answer}\\n'; done\n", "utf-8")
        (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return run


def test_kyteas_words_are_their_own_lemmas(install):
    install("kytea", "猫/名詞/ねこ が/助詞/が 鳴/動詞/な く/語尾/く")
    [tokens] = PEERS["kytea"]().pipe(["猫が鳴く"])
    assert [(it.lemma, it.pos, it.end) for it in tokens[1:3]] == [("が", "助詞", 2), ("鳴", "動詞", 3)]


def test_a_juman_without_its_rules_counts_as_missing(install):
    install("juman", "EOS")
    with pytest.raises(MissingProgramError, match="juman can't read"):
        PEERS["juman"]()
