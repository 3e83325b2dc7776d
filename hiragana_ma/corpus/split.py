"""Splitting a corpus into train, dev and test, with every document whole in one of them."""

from __future__ import annotations

import hashlib
import math
import tempfile
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import accumulate, chain, groupby, islice
from pathlib import Path
from typing import IO

from hiragana_ma.corpus.formats import FORMATS, Format, corpus_files
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sources import Source
from hiragana_ma.errors import InputError
from hiragana_ma.files import STANDARD_INPUT, StrPath

PARTS = ("train", "dev", "test")
DEFAULT_SHARES = (80.0, 10.0, 10.0)
DEFAULT_BLOCK_SIZE = 100

# A plain text document is known by its opening, so that renaming a file or adding to it moves nothing.
_OPENING_SENTENCES = 20

# A run of records, after its part or what decides it.
_Unit = tuple[str, Iterable[Record]]


@dataclass(frozen=True)
class Split:
    """How documents are dealt into train, dev and test."""

    shares: Sequence[float] = DEFAULT_SHARES
    seed: int = 0
    block_size: int = DEFAULT_BLOCK_SIZE

    def __post_init__(self) -> None:
        if len(self.shares) != len(PARTS) or min(self.shares) < 0 or not 0 < sum(self.shares) < math.inf:
            raise InputError(
                "the shares must be three numbers, none negative and not all zero, such as 80 10 10"
            )
        if self.block_size < 1:
            raise InputError(f"the block size must be at least 1, not {self.block_size}")

    def deal(
        self, paths: Sequence[StrPath], format: str | None, encoding: str | None, ignore_documents: bool
    ) -> Iterator[tuple[Source, Format, Iterator[_Unit]]]:
        """Each file, with its documents or blocks as (part, records)."""
        unbroken = _text_files_without_breaks(_files(paths, format), encoding)
        for source, source_format in _files(paths, format):
            records = source_format.records(source, encoding)
            if ignore_documents or source.name in unbroken:
                units = _blocks(records, self.block_size)
            else:
                units = _documents(records, self.block_size, by_opening=source_format.name == "text")
            yield source, source_format, ((part_of(key, self.shares, self.seed), run) for key, run in units)


def part_of(key: str, shares: Sequence[float] = DEFAULT_SHARES, seed: int = 0) -> str:
    """The part for the document or block that `key` stands for. It depends on no other document."""
    digest = hashlib.sha256(f"{seed}\n{key}".encode(errors="surrogateescape")).digest()
    bounds = list(accumulate(shares))
    return PARTS[bisect_right(bounds, bounds[-1] * (int.from_bytes(digest[:4]) / 2**32))]


def split_corpus(
    paths: Sequence[StrPath],
    output: StrPath,
    format: str | None = None,
    *,
    encoding: str | None = None,
    shares: Sequence[float] = DEFAULT_SHARES,
    seed: int = 0,
    block_size: int = DEFAULT_BLOCK_SIZE,
    ignore_documents: bool = False,
) -> dict[str, int]:
    """Copy the corpora's lines to output/train, dev and test, and give the number of sentences in each.

    A file without documents is split in blocks of `block_size` sentences.
    """
    target = Path(output)
    split = Split(shares, seed, block_size)
    _check_paths(paths, target)
    sentences: Counter[str] = Counter()
    target.parent.mkdir(parents=True, exist_ok=True)
    # The folder appears whole or not at all.
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=target.parent) as scratch:
        draft = Path(scratch, "split")
        for part in PARTS:
            (draft / part).mkdir(parents=True)
        for source, source_format, runs in split.deal(paths, format, encoding, ignore_documents):
            name = source.path.stem + FORMATS[source_format.recorded_as or source_format.name].ending
            sentences += _write(runs, draft, name)
        if not sentences:
            raise InputError(f"no sentences to split in {', '.join(map(str, paths))}")
        draft.rename(target)
    return {part: sentences[part] for part in PARTS}


def _check_paths(paths: Sequence[StrPath], target: Path) -> None:
    if target.exists():
        raise InputError(f"{target} already exists; remove it or name a new folder")
    for path in paths:
        if path == STANDARD_INPUT or Path(path).is_fifo():
            raise InputError("splitting reads its input twice, so it needs a file and not a pipe")
        if Path(path).resolve() in target.resolve().parents:
            raise InputError(f"{target} would become part of the corpus {path}; name a folder outside it")


def _files(paths: Sequence[StrPath], format: str | None) -> Iterator[tuple[Source, Format]]:
    return chain.from_iterable(corpus_files(path, format) for path in paths)


def _text_files_without_breaks(files: Iterable[tuple[Source, Format]], encoding: str | None) -> set[str]:
    names = set()
    for source, source_format in files:
        if source_format.name == "text":
            documents = groupby(
                record.sentence.document for record in source_format.records(source, encoding)
            )
            if len(list(islice(documents, 2))) < 2:
                names.add(source.name)
    return names


def _documents(records: Iterator[Record], block_size: int, by_opening: bool) -> Iterator[_Unit]:
    for document, group in groupby(records, key=lambda record: record.sentence.document):
        run = iter(group)
        if by_opening:
            opening = list(islice(run, _OPENING_SENTENCES))
            yield _text_of(opening), chain(opening, run)
        elif document:
            yield document, run
        else:
            yield from _blocks(run, block_size)


def _blocks(records: Iterator[Record], size: int) -> Iterator[_Unit]:
    while block := list(islice(records, size)):
        yield _text_of(block), block


def _text_of(records: list[Record]) -> str:
    return "\n".join([record.sentence.text.strip() for record in records])


def _write(runs: Iterable[tuple[str, Iterable[Record]]], folder: Path, name: str) -> Counter[str]:
    sentences: Counter[str] = Counter()
    files: dict[str, IO[str]] = {}
    # Only plain text needs a blank line to tell one document from the next.
    separator = "\n" if name.endswith(FORMATS["text"].ending) else ""
    with ExitStack() as stack:
        for part, records in runs:
            if part not in files:
                # Appending joins files of one name from different folders.
                files[part] = stack.enter_context(
                    (folder / part / name).open("a", encoding="utf-8", newline="")
                )
            for record in records:
                files[part].writelines(f"{line}\n" for line in record.lines)
                sentences[part] += 1
            files[part].write(separator)
    return sentences
