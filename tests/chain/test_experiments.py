"""The configs in experiments/."""

import bz2
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from hiragana_ma import Analyzer
from hiragana_ma.chain.config import read_config
from hiragana_ma.chain.runner import Chain
from hiragana_ma.cli import main
from hiragana_ma.convert import Teacher
from hiragana_ma.corpus import read_corpus
from hiragana_ma.corpus.catalog import catalog
from hiragana_ma.corpus.readers.bccwj import REGISTERS
from hiragana_ma.evaluate import Results
from hiragana_ma.evaluate.chains import ChainEvaluation
from hiragana_ma.parallel import Executor

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "corpora" / "sample"
FIVE_MODELS = {
    "B": [("wiki", "kana")],
    "D": [("qa", "kana")],
    "C": [("wiki", "original"), ("wiki", "kana")],
    "E": [("wiki", "original"), ("wiki", "kana"), ("qa", "kana")],
    "F": [("wiki", "kana"), ("qa", "kana")],
}


def lineage(model):
    return [(stage["corpora"][0], *stage["scripts"]) for stage in Analyzer(model).card["stages"]]


def test_the_miniature_trains_the_five_models_and_reports_on_them(miniature):
    assert {name: lineage(miniature / "models" / f"{name}.npz") for name in FIVE_MODELS} == FIVE_MODELS
    scores = Results.load(miniature / "results.json").scores
    assert set(scores.model) == {*FIVE_MODELS, "mecab"}
    assert set(scores[scores.averaged].genre) == {"children", "news"}
    assert set(scores[scores.closed & (scores.model == "D")].genre) == {"qa", "dialogue"}
    assert scores.seen.sum() == 0
    assert {"report.html", "tables.md", "tables.tex", "scores.csv", "comparisons.csv"} < {
        it.name for it in miniature.iterdir()
    }


def write_dump(path):
    pages = "".join(
        f"<page><title>{n}</title><ns>0</ns><id>{n}</id><revision><id>{n}</id><text>{escape(it.text)}</text></revision></page>"
        for n, it in enumerate(read_corpus(SAMPLE / "wiki--sample.txt"), 1)
    )
    head = (ROOT / "tests/corpus/data/cats.xml").read_text("utf-8").partition("<page>")[0]
    path.write_bytes(bz2.compress(f"{head}{pages}</mediawiki>".encode()))


def bccwj_row(code, sample, place, w):
    head = [code, f"{code}01_{sample:05}", *"0000001", "I" if place else "B", "1", "1"]
    labels = [w.lemma, w.lemma_reading, "", w.origin, w.pos, w.conjugation_type, w.conjugation_form]
    return "\t".join([*head, *labels, "", "", w.base_form, w.surface, w.surface, w.pronunciation]) + "\n"


def write_registers(folder):
    teacher, folder = Teacher(), folder / "bccwj" / "TSV_SUW_OT"
    folder.mkdir(parents=True)
    others = iter(read_corpus(SAMPLE / "children--sample.txt"))
    for code in REGISTERS:
        sentences = read_corpus(SAMPLE / "qa--sample.txt") if code == "OC" else [next(others), next(others)]
        rows = [
            bccwj_row(code, n, at, word)
            for n, sentence in enumerate(sentences)
            for at, word in enumerate(teacher.annotate(sentence).words)
        ]
        (folder / f"{code}.txt").write_text("".join(rows), "utf-8")


def test_the_papers_own_config_on_a_small_dump_and_small_registers(tmp_path):
    write_dump(tmp_path / "jawiki-latest-pages-articles.xml.bz2")
    write_registers(tmp_path)
    config = tmp_path / "own.toml"
    only_the_paper = "[variants.paper]\nsettings = { preset = 'paper', epochs = 1 }"
    config.write_text(f"include = '{ROOT}/experiments/izutsu-komiya-bccwj.toml'\n{only_the_paper}", "utf-8")
    assert main(["train", str(config), "--folder", str(tmp_path / "run")]) == 0
    assert {name: lineage(tmp_path / f"run/models/paper/{name}.npz") for name in FIVE_MODELS} == FIVE_MODELS
    scores = Results.load(tmp_path / "run" / "results.json").scores
    assert set(scores.labels) == {"gold"}
    assert (scores[scores.averaged].genre.nunique(), set(scores[scores.closed].genre)) == (11, {"qa"})


@pytest.mark.parametrize(
    ("name", "corpora"),
    [
        ("izutsu-komiya-open", 16),
        ("bilstm-crf", 16),
        ("jumandic", 3),
        ("tolmachev", 3),
        ("tolmachev-sizes", 3),
    ],
)
def test_the_open_configs_pass_every_check(tmp_path, name, corpora):
    files = [f"raw/{corpus}.txt.xz" for corpus in catalog() if "--" in corpus]
    files += [f"gold/ud-gsd/ja_gsd-ud-{part}.conllu" for part in ("train", "dev", "test")]
    files += ["gold/kwdlc.tar.xz", "gold/wikipedia-annotated.tar.xz"]
    for file in (*files, "gold/openchj/太宰治_走れメロス.txt", "gold/openchj/芥川龍之介_羅生門.txt"):
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).touch()
    path = ROOT / "experiments" / f"{name}.toml"
    chain = Chain(read_config(path, tmp_path), path, tmp_path, tmp_path / "run", Executor())
    if chain.config.evaluation is not None:
        ChainEvaluation(chain)
    assert len(chain.config.corpora) == corpora
    if "stories" in chain.config.corpora:
        assert [source.part for source in chain.config.corpora["stories"]] == ["dev", "test"]
