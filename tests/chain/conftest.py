import shutil
from pathlib import Path

import pytest

from hiragana_ma.cli import main

ROOT = Path(__file__).parents[2]
START = """
[settings]
embedding = 8
hidden = 16
ngram_rows = 1000
epochs = 2
[corpora]
wiki = { path = "wiki--*" }
qa = { path = "qa--*" }
"""


@pytest.fixture
def config(tmp_path, monkeypatch):
    """Writes chain.toml beside a copy of the sample, with small settings and two corpora."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "corpora" / "sample", tmp_path, dirs_exist_ok=True)
    return lambda stages, top="": Path("chain.toml").write_text(top + START + stages, "utf-8")


@pytest.fixture
def train_chain(config, capsys, caplog):
    def run(stages, *options, top="", status=0):
        config(stages, top)
        caplog.clear()
        assert main(["train", "chain.toml", *options]) == status
        return caplog.text + capsys.readouterr().err

    return run
