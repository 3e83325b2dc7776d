"""Downloading a corpus of the catalogue. A file appears only once it is whole and its checksum is right."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.error import URLError
from urllib.request import Request, urlopen

from tqdm import tqdm

from hiragana_ma.corpus.catalog import OpenCorpus, RemoteFile
from hiragana_ma.errors import HiraganaMaError
from hiragana_ma.files import StrPath, replacing

_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 1 << 16
# Wikimedia turns away clients that don't name themselves.
_HEADERS = {"User-Agent": "hiragana-ma (corpus download)"}
_DUMP_DATE = re.compile(r"-\d{8}-")


class DownloadError(HiraganaMaError):
    """A corpus can't be fetched, or is not what the catalogue says."""


def download(corpus: OpenCorpus, folder: StrPath) -> list[Path]:
    """Put the corpus's files in `folder`, skipping those that are there and right, and give their paths."""
    if not corpus.files:
        where = f"{corpus.origin} (in {corpus.path_in_origin})" if corpus.path_in_origin else corpus.origin
        raise DownloadError(
            f"{corpus.name} has no known checksum, so it isn't downloaded; get it from {where}"
        )
    return [_fetch(file, Path(folder, file.name)) for file in corpus.files]


def _fetch(file: RemoteFile, target: Path) -> Path:
    algorithm, expected = ("sha1", _listed_sha1(file)) if file.sha1_list else ("sha256", file.sha256)
    if target.exists():
        if _checksum(target, algorithm) != expected:
            raise DownloadError(
                f"{target} exists and differs from {file.url}; move it away to download again"
            )
        return target
    with _get(file.url) as response, replacing(target) as partial:
        _save(response, partial, file.name)
        if (found := _checksum(partial, algorithm)) != expected:
            raise DownloadError(f"{file.url}: its {algorithm} is {found}, not {expected}; nothing was saved")
    return target


def _listed_sha1(file: RemoteFile) -> str:
    wanted = file.url.rpartition("/")[2]
    with _get(file.sha1_list) as response:
        for line in response:
            checksum, _, name = line.decode(errors="replace").partition(" ")
            # The list of Wikimedia's "latest" dump names each file by the dump's date.
            if wanted in (name.strip(), _DUMP_DATE.sub("-latest-", name.strip())):
                return checksum
    raise DownloadError(f"{file.sha1_list} has no checksum for {wanted}")


@contextmanager
def _get(url: str) -> Iterator[HTTPResponse]:
    try:
        with urlopen(Request(url, headers=_HEADERS), timeout=_TIMEOUT_SECONDS) as response:
            yield response
    except (OSError, HTTPException) as error:
        cause = error.reason if type(error) is URLError else error
        raise DownloadError(f"can't download {url}: {cause}") from error


def _save(response: HTTPResponse, path: Path, label: str) -> None:
    progress = tqdm(desc=label, total=response.length, unit="B", unit_scale=True, leave=False, disable=None)
    with path.open("wb") as output, progress:
        while chunk := response.read(_CHUNK_BYTES):
            output.write(chunk)
            progress.update(len(chunk))
    if response.length:
        raise ConnectionError(f"the connection closed with {response.length:,} bytes still to come")


def _checksum(path: Path, algorithm: str) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()
