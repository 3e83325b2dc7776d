"""`hiragana-ma corpus`, and the catalogue and sample that it is documented with."""

import json
import re
from pathlib import Path

import pytest

from hiragana_ma.cli import main
from hiragana_ma.corpus import format_of
from hiragana_ma.corpus.catalog import catalog

DATA = Path(__file__).parent / "data"
CORPORA = Path(__file__).parents[2] / "corpora"


@pytest.fixture
def corpus(capsys):
    def run(*arguments, status=0):
        assert main(["corpus", *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


def test_list(corpus):
    assert re.search(r"^ud-gsd +yes +UniDic short units +CC BY-SA 4.0$", corpus("list").out, re.MULTILINE)
    assert "origin       https://github.com/ku-nlp/KWDLC\n" in corpus("list", "kwdlc").out
    assert "no corpus is called 'gsd'" in corpus("list", "gsd", status=1).err


def test_the_readme_has_the_catalogue_as_it_is(corpus):
    assert (CORPORA / "README.md").read_text("utf-8").endswith(corpus("list", "--markdown").out)


def test_every_download_is_verified_and_saved_under_its_formats_ending():
    files = [file for corpus in catalog().values() for file in corpus.files]
    assert {format_of(file.name) for file in files} == {"conllu", "openchj", "aozora", "wikipedia"}
    for file in files:
        assert file.url.startswith("https://")
        assert file.url.isascii()
        assert re.fullmatch("[0-9a-f]{64}", file.sha256) or file.sha1_list.startswith("https://")


def test_stats_table(corpus):
    assert corpus("stats", DATA / "cats.bccwj", DATA / "cats.ruby").out.splitlines() == [
        "genre   documents  sentences  words  ruby  characters  hiragana  katakana   kanji",
        "(none)          2          2      0     2          10     50.0%      0.0%   30.0%",
        "news            1          1      1     0           1      0.0%      0.0%  100.0%",
        "qa              1          2      5     0           7     71.4%      0.0%   28.6%",
        "total           4          5      6     2          18     55.6%      0.0%   33.3%",
    ]


def test_stats_of_the_sample(corpus):
    counts = json.loads(corpus("stats", "--json", CORPORA / "sample").out)
    assert list(counts["genres"]) == ["children", "dialogue", "news", "qa", "wiki"]
    assert (counts["total"]["documents"], counts["total"]["sentences"]) == (50, 261)


def test_stats_of_an_empty_file(corpus, tmp_path):
    (tmp_path / "empty.txt").touch()
    assert corpus("stats", tmp_path / "empty.txt").out.splitlines()[1].split()[:3] == ["total", "0", "0"]


def test_split_says_when_a_part_is_empty(corpus, tmp_path):
    assert corpus("split", CORPORA / "sample", "-o", tmp_path / "many").err == ""
    assert (
        "is empty, as there are few documents"
        in corpus("split", DATA / "cats.aozora", "-o", tmp_path / "one").err
    )


def test_split_can_cut_through_documents(corpus, tmp_path):
    options = ["--ignore-documents", "--block-size", 1, "--shares", 1, 1, 0, "--seed", 3]
    assert corpus("split", DATA / "cats.aozora", "-o", tmp_path / "out", *options).err == ""
    assert sorted(path.parent.name for path in tmp_path.glob("out/*/cats.ruby")) == ["dev", "train"]
