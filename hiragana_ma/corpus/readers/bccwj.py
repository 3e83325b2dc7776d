"""BCCWJ's short-unit TSV, of 25 columns. Each sample is a document, and its register is the genre."""

from __future__ import annotations

from collections.abc import Iterator

from hiragana_ma.corpus.readers.table import Row, read_table
from hiragana_ma.corpus.readers.words import unidic_word
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sources import Source

# A sample's id begins with the code of its register: OW6X_00000.
REGISTERS = {
    "LB": "library-books",
    "OB": "bestsellers",
    "OC": "qa",
    "OL": "laws",
    "OM": "diet",
    "OP": "pr",
    "OT": "textbooks",
    "OV": "poems",
    "OW": "reports",
    "OY": "blogs",
    "PB": "books",
    "PM": "magazines",
    "PN": "news",
}

_SHORT_UNIT_COLUMNS = 25
_LONG_UNIT_COLUMNS = 23


def read(source: Source, encoding: str) -> Iterator[Record]:
    return read_table(source, encoding, _parse)


def _parse(columns: list[str]) -> Row:
    if len(columns) == _LONG_UNIT_COLUMNS and columns[-1] in ("B", "I"):
        raise ValueError("this is BCCWJ's long-unit (LUW) table; give the short-unit (SUW) file instead")
    if len(columns) != _SHORT_UNIT_COLUMNS:
        raise ValueError(
            f"BCCWJ's short-unit table has {_SHORT_UNIT_COLUMNS} tab-separated columns, "
            f"but this line has {len(columns)}"
        )
    sample, mark = columns[1], columns[9]
    lemma, lemma_reading, _, origin, *grammar = columns[12:19]
    base_form, surface, _, pronunciation = columns[21:]
    word = unidic_word(
        surface, grammar, lemma, lemma_reading, pronunciation, base_form=base_form, origin=origin
    )
    return Row(word, mark, document=sample, genre=REGISTERS.get(sample[:2], sample[:2]))
