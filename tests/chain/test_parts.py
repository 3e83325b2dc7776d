"""How a config's corpora are dealt into parts."""

from pathlib import Path

from hiragana_ma.chain.corpora import Corpora
from hiragana_ma.chain.sources import Source
from hiragana_ma.corpus import read_corpus
from hiragana_ma.corpus.split import PARTS, Split, split_corpus

SPLIT = Split((50, 20, 30), block_size=5)


def texts(corpora, name, part, characters=0):
    return [pick.sentence.text for pick in corpora.pick(name, part, characters)]


def write(path, sentences, separator):
    path.write_text(separator.join(sentences), "utf-8")
    return [Source(path.name)]


def test_parts_are_those_of_corpus_split(tmp_path):
    sources = {
        "documents": write(
            tmp_path / "documents.txt", [f"{n}の始め\n{n}の終わり" for n in range(30)], "\n\n"
        ),
        "blocks": write(tmp_path / "blocks.txt", [f"{n}番" for n in range(100)], "\n"),
    }
    corpora = Corpora(sources, tmp_path, SPLIT)
    split_corpus(
        [tmp_path / f"{name}.txt" for name in sources], tmp_path / "out", shares=SPLIT.shares, block_size=5
    )
    for name in sources:
        for part in PARTS:
            assert texts(corpora, name, part) == [
                it.text for it in read_corpus(tmp_path / "out" / part / f"{name}.txt")
            ]


def test_no_sentence_is_both_learned_and_held_out(tmp_path):
    sources = {
        "one": write(tmp_path / "one.txt", [f"{n}番\nはい。" for n in range(40)], "\n\n"),
        "other": write(
            tmp_path / "other.txt", [f"{chr(ord('０') + n % 10)} 番\n{n}組" for n in range(40)], "\n\n"
        ),
    }
    corpora = Corpora(sources, tmp_path, SPLIT)
    train, dev, test = (
        {it.fingerprint for name in sources for it in corpora.pick(name, part)} for part in PARTS
    )
    assert len(train | dev | test) == len(train) + len(dev) + len(test) == 81
    assert texts(corpora, "one", "test").count("はい。") == 1


def test_a_larger_sample_holds_the_smaller(tmp_path):
    corpora = Corpora(
        {"one": write(tmp_path / "one.txt", [f"{n}番" for n in range(100, 400)], "\n")}, tmp_path, SPLIT
    )
    small, large = texts(corpora, "one", "train", 40), texts(corpora, "one", "train", 200)
    assert (len(small), large[:10]) == (10, small)
    assert small != texts(corpora, "one", "train")[:10]


def test_one_genre_of_a_file_and_its_first_sentences():
    data = Path(__file__).parents[1] / "corpus" / "data"
    everything = list(read_corpus(data / "cats.bccwj"))
    for options, expected in [
        ({"genre": "qa"}, [it for it in everything if it.genre == "qa"]),
        ({"sentences": 1}, everything[:1]),
    ]:
        assert [it for _, it in Source("cats.bccwj", **options).read(data, SPLIT)] == expected != everything
