"""What a unigram tagger's stage learns from."""

import numpy as np
import pytest

from hiragana_ma import Analyzer
from hiragana_ma.chain.layered_encoding import encode
from hiragana_ma.corpus import Word, read_corpus
from hiragana_ma.corpus.batch import Batch
from hiragana_ma.evaluate import evaluate, read_genres
from hiragana_ma.jumandic import jumanpp as program
from hiragana_ma.model_file import ModelFile

CAT = Word("子猫", "名詞-普通名詞", reading="コネコ")
CHILD = Word("子", "接頭辞-名詞接頭辞", reading="コ")
SLEPT = Word("寝た", "動詞", "母音動詞", "タ形", reading="ネタ")


def encoded(*analyses, script="original"):
    examples = encode({script: 1}, len(analyses), 0, Batch.of(analyses)).examples
    return [
        (chr(code), examples.tags[label // 2])
        for code, label in zip(examples.codes, examples.labels, strict=True)
    ]


def learned(model):
    return set(ModelFile.load(model).arrays["learned_sentences"].tolist())


def test_only_what_the_analyses_dispute_is_unknown():
    split = [CHILD, CAT._replace(surface="猫"), SLEPT._replace(conjugation_form="タ系連用テ形")]
    assert encoded([CAT, SLEPT], split, []) == [
        ("子", "? ? * *"),
        ("猫", "名詞 普通名詞 * * ?"),
        ("寝", "動詞 * 母音動詞 ?"),
        ("た", "動詞 * 母音動詞 ?"),
    ]
    assert encoded([CAT, SLEPT], split, script="kana")[:3] == [(it, "? ? * * ?") for it in "こねこ"]


def test_an_invalid_tag_is_not_learned_and_an_unreadable_sentence_keeps_its_kanji():
    assert encoded([Word("彁", "動詞", "文語", "連体形")], script="kana") == [("彁", "? ? ? ?")]


def test_the_papers_settings(train_tagger, teacher, data):
    silver = f'corpus = "raw"\nteacher = "{teacher}"\nscript = "original"\n'
    models = train_tagger(f"""
        [stages.G]
        corpus = "gold"
        script = "original"
        settings = {{ epochs = 12 }}
        [stages.T]\n{silver}
        [stages.B]\n{silver}settings = {{ analyses = 5 }}
        [stages.TG]\n{silver}gold = ["gold"]
        [stages.B-G]
        parent = "B"
        corpus = "gold"
        """)
    scores = evaluate([models / "G.npz"], read_genres([data / "gold.knp"], script="original")).scores
    assert scores.pos[0] > 85
    tags = {it: ModelFile.load(models / f"{it}.npz").arrays["tags"].tobytes() for it in ("T", "B")}
    assert b"?" in tags["B"]
    assert b"?" not in tags["T"]
    silver, mixed = learned(models / "T.npz"), learned(models / "TG.npz")
    assert len(mixed - silver) == np.ceil(len(silver) / 10)
    card = Analyzer(models / "B-G.npz").card
    assert [it["name"] for it in card["stages"]] == ["B", "B-G"]
    assert card["stages"][0]["teacher"]["name"] == "teacher"
    assert "gold" in [it["corpus"] for it in Analyzer(models / "T.npz").card["terms"]]


def test_sentences_with_a_rare_word_come_first(train_tagger, teacher, data):
    common = [f"{a}と{b}と{c}。" for a in "猫犬本水" for b in "猫犬本水" for c in "猫犬本水"]
    rare = ["先生と猫。", "学校と犬。", "電車と本。"]
    (data / "few.txt").write_text("\n".join(common + rare), "utf-8")
    models = train_tagger(f"""
        few = {{ path = "few.txt", part = "train" }}
        [stages.T]
        corpus = "few"
        teacher = "{teacher}"
        script = "original"
        characters = 15
        settings = {{ candidates = 100 }}
        """)
    assert learned(models / "T.npz") == {
        it.fingerprint() for it in read_corpus(data / "few.txt") if it.text in rare
    }


def test_jumanpp_as_the_teacher_and_as_a_peer(jumanpp, train_tagger, data):
    [analyses] = program.analyze(["#1 猫が走った"], 3)
    assert analyses[0][-1][:5] == ("走った", "動詞", "子音動詞ラ行", "タ形", "走る")
    assert len(analyses) == 3
    models = train_tagger('[stages.B]\ncorpus = "raw"\nteacher = "jumanpp"\nsettings = { analyses = 2 }')
    assert Analyzer(models / "B.npz").card["stages"][0]["teacher"] == "jumanpp"
    assert evaluate(["jumanpp"], read_genres([data / "gold.knp"], script="original")).scores.pos[0] > 90


@pytest.mark.parametrize(
    ("stage", "message"),
    [
        ('corpus = "raw"', "has no labels, and the stage names no teacher"),
        ('corpus = "gold"\ngold = ["raw"]', "so it can't be gold"),
        ('corpus = "gold"\ngold = ["glod"]', "did you mean gold?"),
        ('corpus = "raw"\nteacher = "default"', 'a lattice with dictionary = "jumandic"'),
        ('corpus = "raw"\nteacher = "jumanpp"', "no jumanpp on the PATH"),
        ('corpus = "raw"\nteacher = "nobody"', "no stage or model file is called"),
        ('corpus = "raw"\nteacher = "A"', "their own ancestors"),
        ('corpus = "raw"\nkind = "bilstm-crf"\ngold = ["gold"]', "takes no teacher and no gold"),
        (
            'corpus = "raw"\nkind = "lattice"\nsettings = { dictionary = "jumandic" }',
            "only from labelled text",
        ),
        ('corpus = "raw"\nkind = "lattice"\nsettings = { dictionary = "juman" }', "did you mean jumandic?"),
        ('corpus = "gold"\nsettings = { encoder = "san" }', "unknown encoder"),
        ('corpus = "gold"\nsettings = { epsilon = 1 }', "epsilon must be below 1"),
    ],
)
def test_mistakes_are_named(train_tagger, monkeypatch, stage, message):
    monkeypatch.setenv("PATH", "")
    assert message in train_tagger(f"[stages.A]\n{stage}", status=1)


def test_unidics_tags_are_refused(train_tagger, data):
    (data / "unidic.conllu").write_text("1\t猫\t猫\tNOUN\t名詞-普通名詞-一般\t_\t_\t_\t_\t_\n", "utf-8")
    stages = 'ud = { path = "unidic.conllu", part = "train" }\n[stages.A]\ncorpus = "ud"'
    assert "unidic.conllu: its tags are not Jumandic's" in train_tagger(stages, status=1)
