"""Reading users' files and writing results safely."""

from __future__ import annotations

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from hiragana_ma.errors import InputError

StrPath = str | os.PathLike[str]

STANDARD_INPUT = "-"
DEFAULT_ENCODING = "utf-8-sig"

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
    return DEFAULT_ENCODING if codecs.lookup(name).name == "utf-8" else name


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
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def read_lines(path: StrPath, encoding: str = DEFAULT_ENCODING) -> Iterator[str]:
    """Stream a file's lines without their ends, be those LF, CRLF or CR."""
    with open_bytes(path) as stream:
        yield from decode_lines(stream, display_name(path), encoding)


def decode_lines(stream: IO[bytes], name: str, encoding: str) -> Iterator[str]:
    problem = f"not {encoding.removesuffix('-sig')} text; name its encoding, as in --encoding cp932 or utf-16"
    try:
        # Escaping bad bytes, where strict decoding would fail a whole block, finds their line.
        for number, line in enumerate(io.TextIOWrapper(stream, encoding, errors="surrogateescape"), 1):
            if _UNDECODED_BYTE.search(line):
                raise InputError.at(name, number, problem)
            yield line.removesuffix("\n")
    except UnicodeError as error:
        raise InputError(f"{name}: {problem}") from error


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only if the block succeeds."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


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
    with replacing(path) as partial:
        partial.write_bytes(content)


def remove_partial_files(folder: Path) -> None:
    """Those that `replacing` leaves anywhere below the folder when its process is killed."""
    for partial in folder.rglob(".*.partial"):
        partial.unlink()
