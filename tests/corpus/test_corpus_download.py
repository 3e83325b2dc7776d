"""Downloads, from a server on the loopback interface."""

import hashlib
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from hiragana_ma.cli import main
from hiragana_ma.corpus.catalog import OpenCorpus, RemoteFile
from hiragana_ma.corpus.download import DownloadError, download

BODY = "あめだ\n".encode() * 20_000
SHA256 = hashlib.sha256(BODY).hexdigest()
SHA1_LIST = (
    f"{'0' * 40}  wiki-20240101-pages-articles1.xml\n"
    f"{hashlib.sha1(BODY).hexdigest()}  wiki-20240101-pages-articles.xml\n"
)
CORPUS = OpenCorpus("rain", "Rain.", "none", "CC0", "Nobody", "the library")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path == "/missing":
            self.send_error(404)
            return
        body = SHA1_LIST.encode() if self.path == "/sums" else BODY
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:-100] if self.path == "/cut" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def corpus_at(url, **checksum):
    return replace(CORPUS, files=(RemoteFile("rain.txt", url, **checksum),))


def test_the_command_downloads_once_and_shows_the_terms(server, tmp_path, monkeypatch, capsys):
    corpus = corpus_at(f"{server.url}/rain", sha256=SHA256)
    monkeypatch.setattr("hiragana_ma.cli.corpus.find_corpus", {"rain": corpus}.get)
    for _ in range(2):
        assert main(["corpus", "download", "rain", "--output", str(tmp_path)]) == 0
        assert capsys.readouterr() == (f"{tmp_path / 'rain' / 'rain.txt'}\n", "rain: CC0. Credit: Nobody.\n")
    assert (tmp_path / "rain" / "rain.txt").read_bytes() == BODY
    assert server.requests == ["/rain"]


def test_a_dump_is_checked_against_its_publishers_list(server, tmp_path):
    corpus = corpus_at(f"{server.url}/wiki-latest-pages-articles.xml", sha1_list=f"{server.url}/sums")
    assert [path.read_bytes() for path in download(corpus, tmp_path)] == [BODY]


@pytest.mark.parametrize(
    ("name", "message"),
    [("wiki-latest-pages-articles1.xml", "its sha1 is"), ("other.xml", "has no checksum for other.xml")],
)
def test_a_dump_that_its_list_does_not_vouch_for(server, tmp_path, name, message):
    with pytest.raises(DownloadError, match=message):
        download(corpus_at(f"{server.url}/{name}", sha1_list=f"{server.url}/sums"), tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "sha256", "message"),
    [
        ("rain", "0" * 64, f"its sha256 is {SHA256}, not 000"),
        ("cut", SHA256, "closed with 100 bytes still to come"),
        ("missing", SHA256, "HTTP Error 404"),
    ],
)
def test_a_failed_download_leaves_no_file(server, tmp_path, name, sha256, message):
    with pytest.raises(DownloadError, match=message):
        download(corpus_at(f"{server.url}/{name}", sha256=sha256), tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_different_file_is_not_overwritten(server, tmp_path):
    (tmp_path / "rain.txt").write_text("my edits")
    with pytest.raises(DownloadError, match="exists and differs"):
        download(corpus_at(f"{server.url}/rain", sha256=SHA256), tmp_path)
    assert (tmp_path / "rain.txt").read_text() == "my edits"


def test_a_corpus_without_a_checksum_says_where_it_is(tmp_path):
    with pytest.raises(DownloadError, match="get it from the library"):
        download(CORPUS, tmp_path)
