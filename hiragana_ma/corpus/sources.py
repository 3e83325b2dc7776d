"""The files of a corpus, whether it comes as one file, a folder, a tar archive or a zip."""

from __future__ import annotations

import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath, decode_lines, display_name, open_bytes, read_lines

_COMPRESSED = re.compile(r"\.(gz|bz2|xz)$", re.IGNORECASE)
_TAR = re.compile(r"\.(tar(\.gz|\.bz2|\.xz)?|tgz)$", re.IGNORECASE)
# Wikimedia names the parts of a dump like jawiki-latest-pages-articles1.xml-p1p114794.bz2.
_DUMP_PAGE_RANGE = re.compile(r"(?<=\.xml)-p\d+p\d+$")
_NOT_CORPUS = re.compile(r"\.[^.]|__MACOSX|(README|LICEN[CS]E|COPYING)\b", re.IGNORECASE)
# zipfile raises RuntimeError for an encrypted member or an unknown compression method.
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, OSError, RuntimeError)


@dataclass(frozen=True)
class Source:
    """One file of a corpus. An archive's member can be read only until the next one is asked for."""

    name: str  # as error messages show it
    path: PurePath  # within its folder or archive, without .gz, .bz2 or .xz
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    lines: Callable[[str], Iterator[str]]  # takes the encoding, or "" to detect it


def is_collection(path: StrPath) -> bool:
    """Whether the path is a folder or an archive, whose files each have a format of their own."""
    return Path(path).is_dir() or _is_archive(Path(path))


def plain_name(path: StrPath) -> PurePath:
    """The path without the endings that say nothing of the format: a.conllu for a.conllu.xz."""
    return PurePath(_DUMP_PAGE_RANGE.sub("", _COMPRESSED.sub("", str(path))))


def find_sources(path: StrPath) -> Iterator[Source]:
    """The file itself, or the files in a folder or archive but for hidden ones, READMEs and licences."""
    root = Path(path)
    if root.is_dir():
        for file in sorted(root.rglob("*")):
            if file.is_file() and _may_be_corpus(relative := file.relative_to(root)):
                yield from _members(file) if _is_archive(file) else [_file(file, relative)]
    elif _is_archive(root):
        yield from _members(root)
    else:
        yield _file(path, PurePath(root.name))


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or _TAR.search(path.name) is not None


def _may_be_corpus(path: PurePath) -> bool:
    return not any(_NOT_CORPUS.match(part) for part in path.parts)


def _file(path: StrPath, relative: PurePath) -> Source:
    return Source(
        display_name(path), plain_name(relative), partial(open_bytes, path), partial(read_lines, path)
    )


def _members(archive: Path) -> Iterator[Source]:
    entries = _tar_entries(archive) if _TAR.search(archive.name) else _zip_entries(archive)
    with _reporting_damage(archive):
        for member, open_member in entries:
            if _may_be_corpus(PurePath(member)):
                yield _member(f"{archive}/{member}", member, open_member)


def _tar_entries(path: Path) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    # In the archive's own order, since going back in a compressed stream means starting it again.
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile():
                yield member.name, partial(tarfile.ExFileObject, archive, member)


def _zip_entries(path: Path) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    with zipfile.ZipFile(path) as archive:
        for name in sorted(archive.namelist()):
            if not name.endswith("/"):
                yield name, partial(archive.open, name)


def _member(name: str, member: str, open_member: Callable[[], IO[bytes]]) -> Source:
    @contextmanager
    def open_checked() -> Iterator[IO[bytes]]:
        if _COMPRESSED.search(member):
            raise InputError(f"{name}: a compressed file inside an archive; unpack the archive first")
        with _reporting_damage(name), open_member() as stream:
            yield stream

    def lines(encoding: str) -> Iterator[str]:
        with open_checked() as stream:
            yield from decode_lines(stream, name, encoding)

    return Source(name, plain_name(member), open_checked, lines)


@contextmanager
def _reporting_damage(name: StrPath) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0].rstrip(":")
        raise InputError(f"{name}: can't read the archive ({cause})") from error
