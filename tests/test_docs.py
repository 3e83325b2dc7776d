"""The examples in the docs run, and say what the code says."""

import re
from pathlib import Path

import pytest

from hiragana_ma.cli import main

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/analyze.md", "docs/convert.md", "docs/evaluate.md", "docs/teachers.md"]
)
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = blocks(page, "python")
    assert examples
    for example in examples:
        exec(example, {})


def test_the_manuals_chain(tmp_path):
    (tmp_path / "chain.toml").write_text(blocks("docs/chains.md", "toml")[0], "utf-8")
    options = ["--data", str(ROOT / "corpora" / "sample"), "--folder", str(tmp_path)]
    assert main(["train", str(tmp_path / "chain.toml"), *options]) == 0
    assert "Wiki, then Q&amp;A" in (tmp_path / "report.html").read_text("utf-8")


def test_the_readme_shows_real_output(tmp_path, capsys):
    command, *shown = blocks("README.md", "console")[0].splitlines()
    text = re.fullmatch(r"\$ echo (\S+) \| hiragana-ma analyze", command)[1]
    (tmp_path / "in.txt").write_text(text, "utf-8")
    assert main(["analyze", str(tmp_path / "in.txt")]) == 0
    assert capsys.readouterr().out.rstrip().splitlines() == shown
