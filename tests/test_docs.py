"""The examples in the docs run, and say what the code says."""

import re
from pathlib import Path

import pytest

from hiragana_ma.cli import main

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    for example in blocks(page, "python"):
        exec(example, {})


def test_the_manuals_chain(tmp_path):
    (tmp_path / "chain.toml").write_text(blocks("docs/chains.md", "toml")[0], "utf-8")
    options = ["--data", str(ROOT / "corpora" / "sample"), "--folder", str(tmp_path)]
    assert main(["train", str(tmp_path / "chain.toml"), *options]) == 0
    assert "Wiki, then Q&amp;A" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/analyze.md", "docs/switching.md", "docs/teachers.md"])
def test_console_examples_show_real_output(run, page):
    examples = [it for block in blocks(page, "console") for it in block.split("$ ")[1:]]
    assert examples
    for command, *shown in map(str.splitlines, examples):
        text, arguments = re.fullmatch(r"echo (\S+) \| hiragana-ma (.*)", command).groups()
        assert run(*arguments.split(), "a", a=text).rstrip("\n").splitlines() == shown


@pytest.mark.parametrize("page", [*PAGES, "README.ja.md"])
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text("utf-8")):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
