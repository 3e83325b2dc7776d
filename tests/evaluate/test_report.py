"""`hiragana-ma report`."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from hiragana_ma.cli import main
from hiragana_ma.evaluate import Results

HOSTILE = r"<img src=x onerror=alert(1)> | $\input{x}$ 100% 猫_a"


@pytest.fixture(scope="module")
def results(miniature):
    return Results.load(miniature / "results.json")


@pytest.fixture
def report(results, tmp_path, capsys):
    def run(*options, **changes):
        (tmp_path / "results.json").write_text(replace(results, **changes).to_json(), "utf-8")
        assert main(["report", str(tmp_path), *map(str, options)]) == 0
        return capsys.readouterr().out

    return run


def test_the_saved_results_give_the_chains_own_files(miniature, report):
    assert report() == (miniature / "tables.md").read_text("utf-8")
    assert report("--format", "html") == (miniature / "report.html").read_text("utf-8")


def test_bold_marks_and_parentheses_follow_the_results(results, report):
    table = report().split("Table 7")[1]
    tests = (
        results.comparisons.query("measure == 'char'").set_index(["baseline", "model", "genre"]).p_chi_square
    )
    scores = results.scores.set_index(["genre", "model"])
    for genre in ("wiki", "qa", "children", "news"):
        cells = re.search(rf"^\| {genre} \| MeCab's \| (.*) \|$", table, re.MULTILINE)[1].split(" | ")
        best = scores.char[genre][["E", "D", "F"]].max()
        for model, cell in zip("EDF", cells, strict=True):
            assert f"{scores.char[genre, model]:.2f}" in cell
            assert ("**" in cell) == (scores.char[genre, model] == best)
            assert ("(" in cell) == scores.closed[genre, model]
            assert ("\\*" in cell) == (model != "E" and tests["E", model, genre] < 0.05)
            assert ("†" in cell) == (model == "F" and tests["D", model, genre] < 0.05)


def test_names_stay_text_in_markdown_and_latex(results, report):
    titles = results.titles | {"B": HOSTILE}
    assert r"\<img src=x onerror=alert(1)\> \| \$\\input{x}\$ 100% 猫\_a" in report(titles=titles)
    latex = report("--format", "latex", titles=titles)
    assert r"\textbar{} \$\textbackslash{}input\{x\}\$ 100\% 猫\_a" in latex
    assert latex.count(r"\begin{tabular}") == latex.count(r"\end{tabular}") == 5


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_in_a_browser(results, report, tmp_path):
    report("-o", tmp_path / "page.html", titles=results.titles | {"B": HOSTILE}, description=HOSTILE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(viewport={"width": 400, "height": 800}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [page.url]
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 3
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
        assert page.inner_text(".lead") == page.inner_text(".scores thead th:nth-child(3)") == HOSTILE
        assert page.locator(".tree > li > ul > li > ul .stage b").all_inner_texts() == ["E"]
        assert page.inner_text(".mistakes mark") == results.errors[0].mistakes[0].text
        differences = page.get_by_text("Differences, in points").first
        assert not differences.is_visible()
        page.get_by_text("Differences, with bootstrap intervals").first.click()
        assert differences.is_visible()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: "model,genre", "not the JSON that evaluate or train writes"),
        (lambda table: json.dumps(table | {"format": 2}), "format 2, but this release reads up to format 1"),
        (
            lambda table: json.dumps(table | {"score_rows": table["score_rows"][1:]}),
            "scores of B are missing",
        ),
        (lambda table: json.dumps(table | {"comparison_rows": []}), "comparisons of C with B are missing"),
        (lambda table: json.dumps(table | {"titles": 3}), "titles must be of type table"),
    ],
)
def test_bad_results_are_refused(results, tmp_path, capsys, change, message):
    (tmp_path / "bad.json").write_text(change(json.loads(results.to_json())), "utf-8")
    assert main(["report", str(tmp_path / "bad.json")]) == 1
    assert message in capsys.readouterr().err
