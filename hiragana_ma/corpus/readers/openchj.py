"""OpenCHJ: UniDic short units in 13 tab-separated columns. Each work is a document."""

from __future__ import annotations

from collections.abc import Iterator

from hiragana_ma.corpus.readers.table import Row, read_table
from hiragana_ma.corpus.readers.words import unidic_word
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sources import Source

_COLUMNS = 13


def read(source: Source, encoding: str) -> Iterator[Record]:
    return read_table(source, encoding, _parse)


def _parse(columns: list[str]) -> Row:
    if len(columns) != _COLUMNS:
        raise ValueError(f"OpenCHJ has {_COLUMNS} tab-separated columns, but this line has {len(columns)}")
    work, _, _, _, mark, surface, lemma, lemma_reading, *grammar, pronunciation, origin = columns
    word = unidic_word(surface, grammar, lemma, lemma_reading, pronunciation, origin=origin.strip())
    return Row(word, mark, document=work)
