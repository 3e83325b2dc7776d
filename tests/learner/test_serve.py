"""`hiragana-ma serve`, run for real on a free local port."""

import http.client
import json
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

MARKUP = '<img src=x onerror="document.title=1">'
DROP = """([target, name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector(target).dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def address(analyzer):
    command = [sys.executable, "-m", "hiragana_ma", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[1] for line in server.stderr if (found := re.search("http://(.*)/", line)))
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=20)[1]


@pytest.fixture
def post(address):
    def post(path, body, **headers):
        connection = http.client.HTTPConnection(address, timeout=30)
        content = body if isinstance(body, bytes) else json.dumps(body)
        connection.request("POST", path, content, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        answer = response.read()
        return response.status, json.loads(answer) if answer.startswith(b"{") else answer

    return post


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, address):
    requests, errors = [], []

    def visit(**options):
        page = browser.new_page(**options)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"http://{address}/")
        return page

    yield visit
    assert all(url.startswith((f"http://{address}/", "data:", "blob:")) for url in requests)
    assert errors == []


def test_it_listens_on_loopback(address):
    assert address.startswith("127.0.0.1:")


def test_the_endpoints(post):
    assert post("/api/analyze", {"text": "ねこわねる"})[1]["tokens"][1]["normalized"] == "は"
    assert post("/api/space", {"text": "やまへいく"}) == (200, {"text": "やまへ　いく"})
    assert post("/api/kanji", {"text": "やまへいく", "grade": 1}) == (200, {"text": "山へいく"})
    report = post("/api/read", {"text": "ねことやま", "known": ["山"]})[1]
    assert report["texts"][0]["coverage"] == 50


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("/api/analyze", {"text": "あ" * 500_001}, 413, "500,000 characters"),
        ("/api/read", {"texts": {"a": "あ" * 300_000, "b": "あ" * 300_000}}, 413, "500,000 characters"),
        ("/api/read", {}, 422, "either text"),
        ("/api/read", {"txet": "ねこ"}, 422, "txet"),
        ("/api/kanji", {"text": "ねこ", "grade": 12}, 422, "school year"),
        ("/api/space", b"{", 422, "JSON"),
    ],
    ids=range(6),
)
def test_bad_requests_get_their_cause(post, path, body, status, message):
    answer = post(path, body)
    assert answer[0] == status
    assert message in answer[1]["detail"]


def test_a_huge_request_is_refused_before_it_is_sent(post):
    assert post("/api/read", b"", **{"Content-Length": str(10**10)})[0] == 413


def test_half_an_emoji_is_no_crash(post):
    for path in ("analyze", "read", "space", "kanji"):
        assert post(f"/api/{path}", {"text": "ねこ\ud83d"})[0] == 200


def test_it_answers_only_to_its_own_name(post):
    assert post("/api/space", {"text": "ねこ"}, Host="other.example")[0] == 400


def test_paste_read_click_and_download(visit):
    page = visit()
    page.fill("#text", f"ぼくわうちへかえりました。{MARKUP}")
    page.click("#read")
    verb = page.get_by_role("button", name="かえりました")
    colour = verb.evaluate("it => getComputedStyle(it).backgroundColor")
    page.get_by_label("Level").check()
    expect(verb).not_to_have_css("background-color", colour)
    verb.click()
    for expected in ("帰る", "返る + ます + た", "polite", "past", "Other candidates"):
        expect(page.locator("#details")).to_contain_text(expected)
    expect(page.locator(".misspellings b")).to_have_text("は")
    expect(page.locator("#result .text")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0

    with page.expect_download() as download:
        page.get_by_text("Words for Excel").click()
    assert Path(download.value.path()).read_bytes().startswith("\ufeffWord,".encode())

    page.get_by_text("日本語").click()
    expect(page.locator("#result")).to_contain_text("リーダビリティ")
    expect(page.locator("#read")).to_have_text("分析する")


def test_dropped_files_on_a_phone_in_japanese(visit):
    page = visit(viewport={"width": 360, "height": 700}, locale="ja-JP")
    page.get_by_text("既習語リスト").click()
    page.evaluate(DROP, ["#known", "known.txt", "ねこ"])
    expect(page.locator("#known")).to_have_value("ねこ")
    page.evaluate(DROP, ["#text", MARKUP, "ねことやまがある。" + "x" * 200])
    expect(page.locator(".summary")).to_contain_text(MARKUP)
    page.set_input_files("#chosen", {"name": "b.txt", "mimeType": "text/plain", "buffer": "ねこ".encode()})
    expect(page.locator(".coverage")).to_have_text(["33.3%", "100.0%"])
    page.get_by_role("button", name="やま", exact=True).click()
    expect(page.locator("#details")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_rewriting_and_refusals_on_the_page(visit):
    page = visit()
    page.click("#read")
    expect(page.locator("#status")).to_have_text("There is no text yet.")
    page.fill("#text", f"やまへ{MARKUP}")
    page.get_by_text("Rewrite the text").click()
    page.check("#ruby")
    page.click("#kanji")
    expect(page.locator("#rewritten rt")).to_have_text("やま")
    assert page.locator("img").count() == 0
    page.evaluate(
        """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text.repeat(9e6)], "huge.txt"));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }""",
        "a",
    )
    expect(page.locator("#status")).to_contain_text("500,000 characters")
