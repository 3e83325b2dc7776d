"""Splitting by document."""

from collections import Counter
from pathlib import Path

import pytest

from hiragana_ma.corpus import read_corpus
from hiragana_ma.corpus.split import PARTS, part_of, split_corpus
from hiragana_ma.errors import InputError

DATA = Path(__file__).parent / "data"


def write_documents(path, numbers):
    path.write_text("\n".join(f"おはよう\n{number}ばん\n{number}おわり\n" for number in numbers), "utf-8")
    return path


def parts_by_text(output):
    return {sentence.text: part for part in PARTS for sentence in read_corpus(output / part)}


def test_documents_stay_whole_and_keep_their_genre(tmp_path):
    source = write_documents(tmp_path / "chat--a.txt", range(300))
    counts = split_corpus([source], tmp_path / "out")
    assert sum(counts.values()) == 900
    assert 45 < counts["dev"] < 135
    parts = parts_by_text(tmp_path / "out")
    assert all(parts[f"{number}ばん"] == parts[f"{number}おわり"] for number in range(300))
    dev = list(read_corpus(tmp_path / "out" / "dev"))
    assert set(Counter(sentence.document for sentence in dev).values()) == {3}
    assert {sentence.genre for sentence in dev} == {"chat"}


def test_only_the_seed_moves_a_document(tmp_path):
    small = write_documents(tmp_path / "small.txt", range(100))
    large = write_documents(tmp_path / "large.txt", range(200, -1, -1))
    split_corpus([small], tmp_path / "small")
    split_corpus([large], tmp_path / "large")
    split_corpus([small], tmp_path / "reseeded", seed=1)
    assert parts_by_text(tmp_path / "small").items() <= parts_by_text(tmp_path / "large").items()
    assert parts_by_text(tmp_path / "small") != parts_by_text(tmp_path / "reseeded")


def test_the_assignment_is_the_same_in_every_release():
    assert [part_of(str(key), (1, 1, 1)) for key in range(6)] == [
        "dev",
        "train",
        "test",
        "dev",
        "train",
        "test",
    ]


def test_text_without_documents_is_split_in_blocks(tmp_path):
    source = tmp_path / "lines.txt"
    source.write_text("".join(f"{number}\n" for number in range(500)))
    assert all(split_corpus([source], tmp_path / "out", block_size=5).values())
    parts = parts_by_text(tmp_path / "out")
    assert all(parts[str(number)] == parts[str(number - number % 5)] for number in range(500))


@pytest.mark.parametrize("name", ["cats.conllu", "cats.knp", "cats.openchj", "cats.bccwj", "cats.ruby"])
def test_labelled_lines_are_copied_as_they_are(tmp_path, name):
    split_corpus([DATA / name], tmp_path / "out", shares=(0, 1, 0))
    assert (tmp_path / "out" / "dev" / name).read_text("utf-8") == (DATA / name).read_text("utf-8")


def test_every_format_reads_back_with_its_labels(tmp_path):
    def contents(path):
        return Counter((each.text, each.words, each.ruby, each.genre) for each in read_corpus(path))

    split_corpus([DATA], tmp_path / "out", shares=(1, 1, 1))
    assert contents(tmp_path / "out") == contents(DATA)


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "out").mkdir()
    with pytest.raises(InputError, match="already exists"):
        split_corpus([DATA], tmp_path / "out")


def test_a_failed_split_leaves_nothing(tmp_path):
    (tmp_path / "bad.ruby").write_text("1\tあ\n2\tい\nmalformed\n", "utf-8")
    with pytest.raises(InputError, match="line 3"):
        split_corpus([tmp_path / "bad.ruby"], tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["bad.ruby"]


@pytest.mark.parametrize(
    "settings",
    [{"shares": (0, 0, 0)}, {"shares": (2, -1, 1)}, {"shares": (1, float("nan"), 1)}, {"block_size": 0}],
)
def test_impossible_settings(tmp_path, settings):
    with pytest.raises(InputError, match="must be"):
        split_corpus([DATA], tmp_path / "out", **settings)


def test_impossible_paths(tmp_path):
    with pytest.raises(InputError, match="needs a file"):
        split_corpus(["-"], tmp_path / "out")
    with pytest.raises(InputError, match="would become part of the corpus"):
        split_corpus([tmp_path], tmp_path / "out")


def test_trailing_spaces_move_no_document(tmp_path):
    source = write_documents(tmp_path / "a.txt", range(100))
    before = split_corpus([source], tmp_path / "before")
    source.write_text(source.read_text("utf-8").replace("\n", " \n"), "utf-8")
    assert split_corpus([source], tmp_path / "after") == before
