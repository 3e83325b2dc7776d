"""`evaluate` and `hiragana-ma evaluate`."""

import io
import shlex
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from hiragana_ma import Token
from hiragana_ma.chain import cards
from hiragana_ma.cli import main
from hiragana_ma.evaluate import Results, System, evaluate, read_genres

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "corpora" / "sample"
CATS = ROOT / "tests" / "corpus" / "data" / "cats.jsonl"  # ねこ は ねる 。, with a space before the verb
NEWS, WIKI = SAMPLE / "news--sample.txt", SAMPLE / "wiki--sample.txt"
MEASURES = ["char", "seg", "pos1", "pos", "lemma"]


def answering(*words):
    def pipe(texts):
        return ([Token(text[word[0] : word[1]], *word, None) for word in words] for text in texts)

    return System("fixed", [lambda: SimpleNamespace(pipe=pipe)])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        assert main(["evaluate", *map(str, arguments)]) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


def test_each_measure_on_a_sentence_worked_by_hand():
    system = answering(
        (0, 2, "名詞-固有名詞", "猫-cat"),
        (2, 3, "助動詞", "は"),
        (3, 4, "空白", " "),
        (4, 5, "動詞-一般", "寝る"),
        (5, 6, "動詞-一般", "る"),
        (6, 7, "補助記号-句点", "。"),
    )
    results = evaluate([system], read_genres([CATS]))
    row = results.scores.iloc[0]
    assert (row.genre, row.labels, row.characters) == ("cats", "gold", 6)
    assert row[MEASURES].tolist() == pytest.approx([400 / 6, 600 / 9, 400 / 9, 200 / 9, 200 / 3], abs=0.001)
    assert {(it.expected, it.found, it.text) for it in results.errors[0].mistakes} == {
        ("は/助詞", "は/助動詞", "は"),
        ("ねる/動詞", "ね/動詞 る/動詞", "ねる"),
    }
    assert {(it.expected, it.found) for it in results.errors[0].confusions} > {
        ("助詞", "助動詞"),
        ("動詞", ""),
    }


def test_gold_and_mecab_labels_are_averaged_apart():
    scores = evaluate(["mecab"], read_genres([NEWS, WIKI, CATS])).scores.set_index(["labels", "genre"])
    assert scores.char["gold", "macro"] == scores.char["gold", "cats"]
    parts = scores.loc["MeCab"].loc[["news", "wiki"]]
    assert scores.char["MeCab", "macro"] == pytest.approx(parts.char.mean(), abs=0.001)
    assert scores.char["MeCab", "micro"] == pytest.approx(
        parts.char @ parts.characters / parts.characters.sum(), abs=0.001
    )


def test_mecabs_own_output_is_not_called_gold():
    assert [
        it.labels
        for it in read_genres([("a", CATS.with_suffix(".mecab")), ("b", CATS.with_suffix(".conllu"))])
    ] == ["MeCab", "gold"]


def test_mecab_is_not_trusted_on_text_that_came_in_kana(tmp_path):
    (tmp_path / "book.txt").write_text("ねこがいました。", "utf-8")
    [note] = evaluate(["mecab"], read_genres([tmp_path / "book.txt", NEWS])).notes
    assert note.endswith("hardly any kanji, as in book.")


def test_the_peers_in_their_known_order():
    results = evaluate(["mecab", "mecab-kana", "sudachi", "default"], read_genres([NEWS, WIKI]))
    accuracy = results.scores.query("genre == 'macro'").set_index("model").char
    assert 60 < max(accuracy["mecab"], accuracy["sudachi"]) < accuracy["mecab-kana"] < accuracy["default"]
    assert set(results.comparisons.baseline) == {"mecab"}
    assert evaluate(["mecab"], read_genres([NEWS], script="original")).scores.seg[0] > 99


def test_sentences_that_a_model_learned_are_noticed(miniature, caplog):
    model = miniature / "models" / "E.npz"
    results = evaluate([model], read_genres([("renamed", WIKI), NEWS]))
    scores = results.scores.set_index("genre")
    learned = System.named(miniature / "models" / "B.npz").learned
    assert (scores.seen["renamed"], scores.seen["news"]) == (len(learned), 0)
    assert (
        f"was trained on test sentences: {len(learned)} of {scores.sentences['renamed']} in renamed"
        in caplog.text
    )
    assert results.notes[0] in caplog.text


def test_a_large_model_needs_its_data_to_tell(miniature, tmp_path, monkeypatch):
    monkeypatch.setattr(cards, "_MOST_SENTENCES_EXPORTED", 0)
    cards.export(miniature / "models" / "B.npz", tmp_path / "large.npz")
    blind = evaluate([tmp_path / "large.npz"], read_genres([WIKI]))
    assert blind.scores.seen.isna().all()
    assert "no telling" in blind.notes[0]
    found, kept = System.named(tmp_path / "large.npz", SAMPLE), System.named(miniature / "models" / "B.npz")
    assert set(found.learned) == set(kept.learned)
    assert "trained on files that hold test sentences" in evaluate([found], read_genres([WIKI])).notes[0]


def test_a_command_scores_as_the_model_behind_it(run):
    command = shlex.join([sys.executable, "-m", "hiragana_ma", "analyze", "--format", "jsonl"])
    scores = pd.read_csv(io.StringIO(run(NEWS, "--model", "default", "--run", command, "--format", "csv")))
    ours, theirs = (
        scores[scores.model == name][MEASURES].to_numpy().tolist() for name in ("default", command)
    )
    assert ours == theirs


def test_outputs(run):
    shown = run(NEWS, WIKI, f"猫={CATS}", "--model", "mecab", "--model", "sudachi", "--closed", "wiki")
    assert "sudachi against mecab" in shown
    assert [line.split()[0] for line in shown.splitlines() if line.endswith("closed test")] == [
        "wiki",
        "wiki",
    ]
    shutil.copy(NEWS, "=猫.txt")
    for name in ("out.json", "out.csv"):
        run("=猫.txt", "--model", "mecab", "-o", name)
    assert Results.load("out.json").scores.char.tolist() == pd.read_csv("out.csv").char.tolist()
    assert Path("out.csv").read_text("utf-8").startswith("\ufeffmodel,genre")
    assert pd.read_csv("out.csv").genre[0] == "'=猫"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: No such file"),
        (["empty.txt"], "empty.txt: holds no sentences"),
        (["text.jsonl"], 'text.jsonl, line 1: expected {"tokens"'),
        ([f"a={NEWS}", f"a={CATS}"], "a has both gold and unlabelled text"),
        ([f"macro={NEWS}"], "macro is the name of an average"),
        ([NEWS, "--model", "mecab"], "the model mecab comes twice"),
        ([NEWS, "--model", "mecab-kanna"], "no such model file"),
        ([NEWS, "--baseline", "mecub"], "did you mean mecab?"),
        ([NEWS, "--closed", "new"], "did you mean news?"),
        ([NEWS, "--run", "true"], "it gave 0 lines"),
        ([NEWS, "--run", "cat"], "cat: Expecting value"),
        ([NEWS, "--run", "no-such-program"], "No such file"),
        ([NEWS, "-o", "empty.txt"], "pass --force"),
        (["empty.txt", "-o", "empty.txt", "--force"], "also an input"),
        ([NEWS, "-o", "out.xlsx"], "or pass --format"),
    ],
)
def test_mistakes_are_named(run, arguments, message):
    Path("empty.txt").touch()
    Path("text.jsonl").write_text('{"text": "ねこ"}', "utf-8")
    assert message in run(*arguments, "--model", "mecab", status=1)
