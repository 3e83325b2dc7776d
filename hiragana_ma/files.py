"""Reading users' files and writing results safely."""

from __future__ import annotations

import bz2
import codecs
import gzip
import io
import lzma
import math
import os
import re
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO, cast

from charset_normalizer import from_bytes

from hiragana_ma.errors import InputError

StrPath = str | os.PathLike[str]

STANDARD_INPUT = "-"
LONGEST_LINE = 50_000_000

_HEAD_BYTES = 2**20
_OTHER_FILES = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0\xa1\xb1": "a Word, Excel or Ichitaro file",
    b"{\\rtf1": "an RTF file",
    b"\x89PNG\r\n": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


def display_name(path: StrPath) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def known_encoding(name: str) -> str:
    """The codec to read an encoding with. UTF-8's drops a byte order mark."""
    try:
        "a".encode(name)
    except LookupError:
        raise ValueError(f"unknown encoding {name!r}") from None
    return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name


@contextmanager
def open_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a file, which may be compressed, or standard input for "-"."""
    if path == STANDARD_INPUT:
        yield sys.stdin.buffer
        return
    try:
        with _OPENERS.get(Path(path).suffix.lower(), open)(path, "rb") as stream:
            yield stream
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = (
            "this is a folder: name the files in it"
            if Path(path).is_dir()
            else getattr(error, "strerror", None)
        )
        raise InputError(f"{path}: {cause or error}") from error


def read_lines(path: StrPath, encoding: str | None = None) -> Iterator[str]:
    """Stream a file's lines without their ends, be those LF, CRLF or CR."""
    with open_bytes(path) as stream:
        yield from decode_lines(stream, display_name(path), encoding)


def decode_lines(stream: IO[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """Without an encoding, the first lines tell it."""
    rejoined = _Rejoined(cast(io.BufferedIOBase, stream))
    if kind := next((kind for start, kind in _OTHER_FILES.items() if rejoined.head.startswith(start)), None):
        raise InputError(f"{name}: this is {kind}, not text; save or export it as plain text")
    encoding = known_encoding(encoding or _encoding_of(rejoined.head))
    problem = f"not {encoding.removesuffix('-sig')} text; name its encoding, as in --encoding cp932 or utf-16"
    # Escaping bad bytes, where strict decoding would fail a whole block, finds their line.
    text = io.TextIOWrapper(io.BufferedReader(rejoined), encoding, errors="surrogateescape")
    try:
        for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE + 1), ""), 1):
            if _UNDECODED_BYTE.search(line):
                raise InputError.at(name, number, problem)
            if len(line := line.removesuffix("\n")) > LONGEST_LINE:
                raise InputError.at(name, number, f"past the limit of {LONGEST_LINE:,} characters in a line")
            yield line
    except UnicodeError as error:
        raise InputError(f"{name}: {problem}") from error


def _is_wide(head: bytes) -> bool:
    return head.startswith(codecs.BOM_UTF16_LE) or b"\n\0" in head or b"\0\n" in head


def _encoding_of(head: bytes) -> str:
    is_wide = _is_wide(head)
    choices = ["utf_8", "utf_16", *(["utf_16_le", "utf_16_be"] if is_wide else ["cp932", "euc_jp"])]
    matches = [it.encoding for it in from_bytes(head, cp_isolation=choices, threshold=math.inf)]
    # A few words of UTF-8 may also pass for Shift_JIS, and then rank below it.
    return "utf_8" if not matches or ("utf_8" in matches and not is_wide) else matches[0]


class _Rejoined(io.RawIOBase):
    """A stream whose first whole lines can be looked at. From a pipe, those that have come so far."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        head = stream.read1(_HEAD_BYTES)
        if head and not head.removesuffix(b"\0").endswith(b"\n"):
            head += stream.readline(4 * LONGEST_LINE)
        # In UTF-16, a line feed's byte is half of a character.
        self.head = head + stream.read(len(head) % 2 * _is_wide(head))
        self._unread, self._rest = io.BytesIO(self.head), stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._unread.readinto(buffer) or self._rest.readinto1(buffer)


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only if the block succeeds."""
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # a device or a pipe, which must stay one
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        if target.exists():
            unfinished.touch(0o600)
        yield unfinished
        if target.exists():
            shutil.copymode(target, unfinished)
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


@contextmanager
def writing_text(path: Path | None) -> Iterator[TextIO]:
    """To a file, which appears whole or not at all, or to standard output."""
    if path is None:
        yield sys.stdout
        return
    with replacing(path) as unfinished, unfinished.open("w", encoding="utf-8", newline="") as file:
        yield file


def format_by_ending(path: Path | None, formats: Mapping[str, str], default: str) -> str:
    if path is not None and path.suffix.lower() not in formats:
        raise InputError(f"{path}: end its name in one of {', '.join(formats)}, or pass --format")
    return default if path is None else formats[path.suffix.lower()]


def write_bytes(content: bytes, path: Path | None) -> None:
    """To a file, which appears whole or not at all, or to standard output."""
    if path is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(content)
        return
    with replacing(path) as unfinished:
        unfinished.write_bytes(content)


def remove_partial_files(folder: Path) -> None:
    """Those that `replacing` leaves anywhere below the folder when its process is killed."""
    for unfinished in folder.rglob(".*.partial"):
        unfinished.unlink()
