"""`hiragana-ma train` on chains of stages."""

import os
import re
from pathlib import Path

import filelock
import numpy as np
import pytest

from hiragana_ma import Analyzer
from hiragana_ma.cli import main
from hiragana_ma.evaluate import evaluate, read_genres
from hiragana_ma.model_file import ModelFile

MODELS = Path("runs/chain/models")
ONE = '[stages.A]\ncorpus = "wiki"\n'
TREE = """
[stages.C]
parent = "A"
corpus = "qa"
[stages.A]
corpus = "wiki"
script = "original"
[stages.B]
parent = "A"
corpus = "wiki"
"""


def trained(log):
    return sorted(re.findall(r"(\S+) \(\d+ of \d+\): training", log))


def test_a_shared_parent_trains_once_and_its_children_remember_it(train_chain):
    assert trained(train_chain(TREE)) == ["A", "B", "C"]
    card = Analyzer(MODELS / "C.npz").card
    assert [(stage["name"], stage["corpora"]) for stage in card["stages"]] == [("A", ["wiki"]), ("C", ["qa"])]
    assert all(stage["curve"] for stage in card["stages"])
    assert [terms["corpus"] for terms in card["terms"]] == ["unidic-lite", "wiki--sample", "qa--sample"]


def test_a_stage_is_reused_until_its_inputs_change(train_chain):
    train_chain(TREE)
    os.utime("wiki--sample.txt", (0, 0))
    assert trained(train_chain(TREE + 'title = "Renamed"', top='description = "New"')) == []
    assert trained(train_chain(TREE + "settings = { epochs = 1 }")) == ["B"]
    with Path("qa--sample.txt").open("a", encoding="utf-8") as corpus:
        corpus.writelines(f"\n{number}番の駅はどこですか。\n" for number in range(9))
    assert trained(train_chain(TREE + "settings = { epochs = 1 }")) == ["C"]
    assert trained(train_chain(TREE.replace("original", "school"))) == ["A", "B", "C"]
    (MODELS / "B.npz").write_bytes((MODELS / "B.npz").read_bytes()[:-50])
    assert trained(train_chain(TREE.replace("original", "school"))) == ["B"]


def test_a_change_that_is_undone_costs_no_training(train_chain):
    train_chain(TREE)
    before = (MODELS / "C.npz").read_bytes()
    train_chain(TREE.replace("original", "school"))
    assert trained(train_chain(TREE)) == []
    assert (MODELS / "C.npz").read_bytes() == before


def test_variants_and_seeds(train_chain):
    log = train_chain(ONE + "[variants.one]\nseeds = [0, 1]\n[variants.two]\nseeds = [0]\n")
    assert trained(log) == ["one-seed0/A", "one-seed1/A"]
    first, second, same = (
        ModelFile.load(MODELS / run / "A.npz").arrays["output.weight"]
        for run in ("one-seed0", "one-seed1", "two-seed0")
    )
    assert np.array_equal(first, same)
    assert not np.array_equal(first, second)


def test_a_stage_takes_its_share_of_each_corpus(train_chain):
    train_chain('[stages.A]\ncorpus = ["wiki", "qa"]\ncharacters = 600\nscript = { kana = 2, original = 1 }')
    assert 600 <= Analyzer(MODELS / "A.npz").card["stages"][0]["characters"] < 750


def test_the_final_model_is_exported_and_can_be_a_parent(train_chain):
    train_chain(ONE, "-o", "first.npz")
    train_chain('[stages.B]\ncorpus = "qa"\nparent = "first.npz"')
    assert [stage["name"] for stage in Analyzer(MODELS / "B.npz").card["stages"]] == ["A", "B"]
    assert "needs a chain with one end" in train_chain(TREE, "-o", "second.npz", status=1)


def test_the_shipped_model_is_fine_tuned_without_forgetting(config):
    stage = '[stages.A]\nparent = "bilstm-crf"\ncorpus = "qa"\nsettings = { epochs = 3 }'
    Path("chain.toml").write_text(f'corpora.qa = {{ path = "qa--*", part = "train" }}\n{stage}', "utf-8")
    assert main(["train", "chain.toml"]) == 0
    results = evaluate([MODELS / "A.npz"], read_genres(["qa--sample.txt", "news--sample.txt"]))
    assert results.scores.char[1] > 98
    assert "no telling whether an ancestor of" in results.notes[0]
    assert results.notes[1].endswith("was trained on test sentences: 50 of 50 in qa.")


def test_two_runs_never_share_a_folder(train_chain):
    MODELS.mkdir(parents=True)
    with filelock.FileLock("runs/chain/.lock"):
        assert "another run is using" in train_chain(ONE, status=1)


def test_text_that_is_not_split_into_sentences(train_chain):
    Path("book.txt").write_text("猫がいる。" * 5000, "utf-8")
    stages = 'book = { path = "book.txt", part = "train" }\n[stages.A]\ncorpus = "book"'
    assert "book.txt: a sentence of 25,000 characters is past the limit" in train_chain(stages, status=1)


@pytest.mark.parametrize(
    ("stages", "message"),
    [
        ("", "nothing to train"),
        (TREE + 'parnet = "A"', "stages.B: unknown key 'parnet'; did you mean parent?"),
        (TREE + "settings = { epoch = 1 }", "stages.B, settings: unknown key 'epoch'; did you mean epochs?"),
        (TREE + "settings = { hidden = 32 }", "stages.B: hidden must stay 16, as in the parent"),
        (TREE + "settings = { dropout = nan }", "dropout must be a number from 0 up"),
        (TREE + 'characters = "1M"', "characters must be of type int"),
        (TREE + 'kind = "lattice"', "a lattice model takes no parent"),
        (TREE.replace("original", "hiragana"), "unknown script 'hiragana'"),
        (TREE.replace('"qa"', '"q&a"'), "stages.C: unknown corpus 'q&a'; did you mean qa?"),
        (TREE.replace('"A"', '"a"'), "no stage or model file is called 'a'"),
        (TREE.replace('script = "original"', 'parent = "B"'), "their own ancestors"),
        (TREE.replace("stages.B", 'stages."../B"'), "'../B' names a file"),
        (TREE.replace("stages.B", "stages.c"), "differ only in case"),
        (ONE + 'settings = { preset = "papers" }', "unknown preset 'papers'; did you mean paper?"),
        (ONE + "[variants.v]\nseeds = [1.5]", "variants.v: seed 1 must be of type int"),
        (ONE + "[split]\nshares = [80, 20]", "split: the shares must be three numbers"),
        (ONE + '[evaluation]\nothers = ["mecab-kanna"]', "mecab-kanna: no such model file"),
        (ONE + '[evaluation]\ncorpora = ["wikki"]', "unknown corpus 'wikki'"),
        (ONE + '[[evaluation.tables]]\ntitle = "T"\nmodels = ["A", "Z"]', "unknown model 'Z'"),
        (
            ONE + '[[evaluation.effects]]\ntitle = "T"\npairs = ["A", "A"]',
            "effect 1: pair 1 must be of type list",
        ),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(train_chain, stages, message):
    assert message in train_chain(stages, status=1)
    assert not Path("runs").exists()


@pytest.mark.parametrize(
    ("shares", "message"),
    [("0, 0, 1", "nothing to train on in wiki"), ("1, 0, 0", "the test part of wiki is empty")],
)
def test_an_empty_part_is_refused_before_any_training(train_chain, shares, message):
    assert message in train_chain(f"{ONE}[split]\nshares = [{shares}]\n[evaluation]", status=1)
    assert not MODELS.exists()
