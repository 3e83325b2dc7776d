"""NINJAL's word tables: a word a row, with B in one column where a sentence begins."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hiragana_ma.corpus.readers.words import labelled_record
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.corpus.sources import Source
from hiragana_ma.errors import InputError


class Row(NamedTuple):
    word: Word
    mark: str
    document: str
    genre: str = ""


def read_table(source: Source, encoding: str, parse: Callable[[list[str]], Row]) -> Iterator[Record]:
    """Gather rows into sentences. `parse` raises ValueError, with the problem, for a malformed row."""
    words: list[Word] = []
    lines: list[str] = []
    document = genre = ""
    for number, line in enumerate(source.lines(encoding), 1):
        if not line.strip():
            continue
        try:
            row = parse(line.split("\t"))
        except ValueError as problem:
            raise InputError.at(source.name, number, str(problem)) from None
        if row.mark not in ("B", "I"):
            raise InputError.at(source.name, number, f"the sentence mark is {row.mark!r}, not B or I")
        if not row.word.surface:
            raise InputError.at(source.name, number, "the surface column is empty")
        if row.mark == "B" or row.document != document:
            yield from labelled_record(words, lines, document, genre)
            words, lines, document, genre = [], [], row.document, row.genre
        words.append(row.word)
        lines.append(line)
    yield from labelled_record(words, lines, document, genre)
