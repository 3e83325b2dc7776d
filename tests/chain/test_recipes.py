"""`hiragana-ma train` on a recipe for one model."""

from pathlib import Path

import pytest

from hiragana_ma import Analyzer
from hiragana_ma.cli import main
from hiragana_ma.convert import Teacher
from hiragana_ma.corpus import Sentence

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "corpora" / "sample"
SOURCE = '[[sources]]\npath = "*.txt"\n'
LATTICE = 'kind = "lattice"\n'


@pytest.fixture
def train(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(recipe, *options, data=SAMPLE, status=0):
        Path("recipe.toml").write_text(recipe, "utf-8")
        assert main(["train", "recipe.toml", "--data", str(data), "-o", "model.npz", *options]) == status
        return capsys.readouterr().err

    return run


def test_from_plain_text_to_an_analyzer(train):
    train((ROOT / "experiments" / "sample.toml").read_text("utf-8"))
    analyzer = Analyzer("model.npz")
    assert analyzer.wakati("わたしはがっこうへいきました。") == [
        "わたし",
        "は",
        "がっこう",
        "へ",
        "いき",
        "まし",
        "た",
        "。",
    ]
    assert analyzer.card["settings"]["boundary_rows"] == 20000
    assert "wiki--sample.txt" in [source["path"] for source in analyzer.card["recipe"]["sources"]]


def test_a_recipe_for_a_network_leaves_only_its_model(train, tmp_path):
    train(f'kind = "bilstm-crf"\n{SOURCE}[settings]\npreset = "paper"\nepochs = 1')
    assert Analyzer("model.npz").card["settings"]["hidden"] == 4
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model.npz", "recipe.toml"]


def test_a_readings_model(train, tmp_path):
    lines = [f"{number}\t{{明日|みょうにち}}また{{来|き}}ます。\n" for number in range(40)]
    (tmp_path / "ruby.txt").write_text("".join(lines), "utf-8")
    train(f'kind = "readings"\n{SOURCE}format = "ruby"\n', data=tmp_path)
    assert Teacher(model="model.npz").annotate(Sentence("明日また来ます。")).words[0].reading == "ミョウニチ"


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("kind = ", "recipe.toml: Invalid value"),
        (SOURCE, "kind is missing"),
        (
            f'kind = "latice"\n{SOURCE}',
            "kind must be one of bilstm-crf, unigram, lattice, readings, writing, not 'latice'",
        ),
        (f'{LATTICE}sources = ["a.txt"]', "source 1: expected a table"),
        (f"{LATTICE}{SOURCE}date = true", "source 1: unknown key 'date'; did you mean dated?"),
        (f'{LATTICE}{SOURCE}teaches = "all"', "teaches must be one of words, readings"),
        (f'{LATTICE}{SOURCE}format = "pdf"', "format must be one of"),
        (f'{LATTICE}[[sources]]\npath = "*.conllu"', "matches *.conllu"),
        (f'{LATTICE}{SOURCE}[settings]\nfolds = "5"', "settings: folds must be of type int"),
        (f"{LATTICE}{SOURCE}[settings]\nfolds = 1", "settings: folds must be at least 2"),
    ],
)
def test_a_bad_recipe_is_refused_and_leaves_nothing(train, tmp_path, recipe, message):
    assert message in train(recipe, status=1)
    assert [path.name for path in tmp_path.iterdir()] == ["recipe.toml"]


def test_a_model_is_not_replaced_by_accident_or_by_a_failure(train):
    Path("model.npz").write_text("precious")
    assert "pass --force" in train(LATTICE + SOURCE, status=1)
    train("kind = ", "--force", status=1)
    assert Path("model.npz").read_text() == "precious"
