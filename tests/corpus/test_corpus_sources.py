"""Finding a corpus's files: names, folders, archives and official splits."""

import bz2
import gzip
import io
import lzma
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from hiragana_ma.corpus import format_of, is_collection, read_corpus
from hiragana_ma.errors import InputError

DATA = Path(__file__).parent / "data"


def texts(*arguments, **options):
    return [sentence.text for sentence in read_corpus(*arguments, **options)]


@pytest.fixture(params=["folder", "xztar", "gztar", "zip"])
def knp_corpus(request, tmp_path):
    files = {
        "knp/a/web-1.knp": "猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0\nEOS\n",
        "knp/b/web-2.knp": "犬 いぬ 犬 名詞 6 普通名詞 1 * 0 * 0\nEOS\n",
        "knp/b/._web-2.knp": "a Mac's leftovers",
        "id/train.id": "web-1\n",
        "id/test.id": "web-2\n",
        "id/other_task/train.id": "web-2\n",
        "README.txt": "About this corpus",
    }
    root = tmp_path / "corpus"
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return root if request.param == "folder" else shutil.make_archive(str(root), request.param, root)


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("a.conllu.xz", "conllu"),
        ("A.KNP", "knp"),
        ("jawiki-latest-pages-articles.xml.bz2", "wikipedia"),
        ("jawiki-latest-pages-articles1.xml-p1p114794.bz2", "wikipedia"),
        ("a.mecab", "mecab"),
        ("a.conllu.txt", "text"),
        ("-", "text"),
    ],
)
def test_format_goes_by_the_ending(name, format):
    assert format_of(name) == format


@pytest.mark.parametrize(("ending", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_text_with_its_genre_in_its_name(tmp_path, ending, module):
    path = tmp_path / f"news--town.txt.{ending}"
    path.write_bytes(module.compress("\ufeffあめだ\r\n".encode()))
    assert [(sentence.text, sentence.genre) for sentence in read_corpus(path)] == [("あめだ", "news")]
    assert [sentence.genre for sentence in read_corpus(path, genre="weather")] == ["weather"]
    assert not is_collection(path)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("あめだ\n".encode("cp932"))))
    assert texts("-", encoding="cp932") == ["あめだ"]


def test_sentences_come_before_the_rest_is_read(tmp_path):
    path = tmp_path / "a.ruby"
    path.write_text("1\tあめだ\nmalformed\n", "utf-8")
    assert next(read_corpus(path)).text == "あめだ"


def test_folders_and_archives_give_their_corpus_files_only(knp_corpus):
    assert is_collection(knp_corpus)
    assert texts(knp_corpus) == texts(knp_corpus, "knp") == ["猫", "犬"]
    with pytest.raises(InputError, match=r"holds no file ending in \.conllu"):
        texts(knp_corpus, "conllu")


def test_official_splits(knp_corpus):
    assert texts(knp_corpus, split="train") == ["猫"]
    assert texts(knp_corpus, split="test") == ["犬"]
    with pytest.raises(InputError, match=r"has no id/dev\.id; its splits are test, train"):
        texts(knp_corpus, split="dev")


def test_a_folder_of_aozora_zips(tmp_path):
    with zipfile.ZipFile(tmp_path / "1_ruby.zip", "w") as archive:
        archive.write(DATA / "cats.aozora", "neko.txt")
        archive.writestr("figure.png", b"\x89PNG")
    assert texts(tmp_path, "aozora") == texts(DATA / "cats.aozora")
    with pytest.raises(InputError, match=r"1_ruby\.zip/neko\.txt.*not utf-8 text"):
        texts(tmp_path, encoding="utf-8")


@pytest.mark.parametrize("kind", ["xztar", "gztar", "zip"])
def test_an_archive_that_is_cut_short(tmp_path, kind):
    archive = Path(shutil.make_archive(str(tmp_path / "cats"), kind, DATA))
    archive.write_bytes(archive.read_bytes()[: archive.stat().st_size // 2])
    with pytest.raises(InputError, match=r"cats\..*: can't read the archive"):
        texts(archive)


def test_a_compressed_file_in_an_archive_is_not_passed_over(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.txt.gz", gzip.compress(b"a"))
    with pytest.raises(InputError, match="unpack the archive first"):
        texts(tmp_path / "all.zip")


def test_an_unknown_format_lists_the_known():
    with pytest.raises(InputError, match="unknown corpus format 'csv'; choose from text, wikipedia"):
        texts(DATA, "csv")
