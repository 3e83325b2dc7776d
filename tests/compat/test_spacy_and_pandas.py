"""The spaCy tokenizer beside spaCy's own, and tokens as a DataFrame."""

import pandas as pd
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st


def pipeline(**settings):
    tokenizer = {"@tokenizers": "hiragana_ma.Tokenizer.v1", **settings}
    return spacy.blank("ja", config={"nlp": {"tokenizer": tokenizer}})


def described(doc):
    return [(it.text, it.whitespace_, it.tag_, it.pos_, it.lemma_, it.norm_, str(it.morph)) for it in doc]


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def test_it_fills_what_spacys_own_does(nlp):
    text = " 東京で  この本を読んで 勉強した。　猫はとても高いです"
    assert described(nlp(text)) == described(spacy.blank("ja")(text))


def test_hiragana(nlp):
    assert [(it.pos_, it.lemma_, it.norm_) for it in nlp("ほんをよんだ")][::2] == [
        ("NOUN", "ほん", "本"),
        ("VERB", "よむ", "読む"),
    ]


@given(st.text("ねこがいるカ山1a=|。 　\t\n😀\u3099", max_size=20))
def test_a_doc_has_its_text(nlp, text):
    assert nlp(text).text == text


def test_saving_keeps_user_words_and_processes_share_the_work(tmp_path):
    (tmp_path / "words.csv").write_text("推し活,おしかつ", "utf-8")
    pipeline(user_words=str(tmp_path / "words.csv")).to_disk(tmp_path / "saved")
    (tmp_path / "words.csv").unlink()
    loaded, texts = spacy.load(tmp_path / "saved"), ["おしかつをする", "", "ねこだ"] * 4
    expected = [described(loaded(text)) for text in texts]
    assert expected[0][0][5] == "推し活"
    assert list(map(described, loaded.pipe(texts, n_process=2, batch_size=2))) == expected


def test_a_dataframe(analyzer):
    frame = analyzer.dataframe(pd.Series(["ねこが", None, "いた"], index=["a", "b", "c"]))
    assert frame[["text", "lemma", "start"]].to_numpy().tolist() == [
        ["a", "猫", 0],
        ["a", "が", 2],
        ["c", "居る", 0],
        ["c", "た", 1],
    ]
    assert list(analyzer.dataframe("").columns) == list(frame.columns)
