"""Looking words up in MeCab's compiled UniDic, which fugashi offers no way to do."""

from __future__ import annotations

import csv
import mmap
import struct
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise, starmap
from pathlib import Path

from hiragana_ma.convert.sounds import pronounce
from hiragana_ma.corpus.sentence import Word
from hiragana_ma.errors import import_extra
from hiragana_ma.text.characters import is_kana, to_katakana
from hiragana_ma.unidic import Feature, blank_if_unset, join_pos, without_gloss

CACHED_WORDS = 2**16

_HEADER = struct.Struct("<24x2I40x")  # the sizes of the trie and of the entry table
_ROW = struct.Struct("<2H2xhI4x")  # left id, right id, cost, and where the features are
_KANA = Feature._fields.index("kana")


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A word as MeCab knows it. Entries are hashed by identity, which makes them fast keys."""

    word: Word
    feature: Feature
    left_id: int
    right_id: int
    cost: int

    @classmethod
    def parse(cls, surface: str, features: str, left_id: int, right_id: int, cost: int) -> Entry:
        feature = _parse_feature(features)
        return cls(word_of(surface, feature), feature, left_id, right_id, cost)

    @classmethod
    def unknown(cls, surface: str, parts: Sequence[Entry]) -> Entry:
        """A word that the dictionary lacks, in the place of the parts that MeCab made of it."""
        head = parts[-1] if parts[-1].feature.pos1 == "名詞" else None
        feature = Feature(*(head.feature[:4] if head else ("名詞", "普通名詞", "一般")))
        word = Word(surface, join_pos(feature[:4]))
        return cls(word, feature, parts[0].left_id, parts[-1].right_id, sum(part.cost for part in parts))

    def read_as(self, reading: str) -> Entry:
        """This entry with a reading that the dictionary doesn't give it."""
        return replace(self, word=self.word._replace(reading=reading, pronunciation=pronounce(reading)))


def word_of(surface: str, feature: Feature) -> Word:
    reading, pronunciation = blank_if_unset(feature.kana), blank_if_unset(feature.pron)
    if feature.lemma == "*" and is_kana(surface):
        reading = pronunciation = to_katakana(surface)
    return Word(
        surface,
        pos=sys.intern(join_pos(feature[:4])),
        conjugation_type=blank_if_unset(feature.cType),
        conjugation_form=blank_if_unset(feature.cForm),
        lemma=without_gloss(blank_if_unset(feature.lemma)),
        lemma_reading=blank_if_unset(feature.lForm),
        base_form=blank_if_unset(feature.orthBase),
        reading=reading,
        pronunciation=pronunciation,
        origin=blank_if_unset(feature.goshu),
    )


def _parse_feature(features: str) -> Feature:
    return Feature(*map(sys.intern, next(csv.reader([features]))))


# What stands before and after every sentence.
BOUNDARY = Entry(Word(""), Feature(), left_id=0, right_id=0, cost=0)


class CompiledDictionary:
    """The rows of any of MeCab's dictionaries, mapped into memory and so shared with MeCab."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._data = _map_file(folder / "sys.dic")
        trie_size, table_size = _HEADER.unpack_from(self._data)
        self._table_start = _HEADER.size + trie_size
        self._features_start = self._table_start + table_size

    def raw_rows(self) -> Iterator[tuple[int, int, int, str]]:
        """Every entry's left id, right id, cost and features, the cheapest first."""
        rows = _ROW.iter_unpack(self._data[self._table_start : self._features_start])
        for left_id, right_id, cost, offset in sorted(rows, key=lambda row: row[2:]):
            yield left_id, right_id, cost, self._features_at(offset)

    def _features_at(self, offset: int) -> str:
        start = self._features_start + offset
        return self._data[start : self._data.find(b"\0", start)].decode(errors="replace")


class Dictionary(CompiledDictionary):
    """unidic-lite's entries and connection costs."""

    def __init__(self) -> None:
        super().__init__(Path(import_extra("unidic_lite").DICDIR))
        self._trie = memoryview(self._data)[_HEADER.size : self._table_start].cast("i")
        matrix = memoryview(_map_file(self.folder / "matrix.bin")).cast("h")
        self._right_ids, self._connections = matrix[0], matrix[2:]
        self.entries = lru_cache(CACHED_WORDS)(self._entries)

    def features(self) -> Iterator[Feature]:
        """Those of every entry, the cheapest first."""
        return (feature for *_, feature in self.rows())

    def features_read_as(self, readings: Container[str]) -> Iterator[Feature]:
        """Only these entries are parsed in full, which takes most of the time."""
        rows = (row for *_, row in self.raw_rows() if row.split(",", _KANA + 1)[_KANA] in readings)
        return map(_parse_feature, rows)

    def rows(self) -> Iterator[tuple[int, int, int, Feature]]:
        return ((left, right, cost, _parse_feature(row)) for left, right, cost, row in self.raw_rows())

    def connection_cost(self, left: Entry, right: Entry) -> int:
        return self._connections[left.right_id + self._right_ids * right.left_id]

    def path_cost(self, entries: Sequence[Entry]) -> int:
        return sum(entry.cost for entry in entries) + sum(starmap(self.connection_cost, pairwise(entries)))

    def cheapest(self, before: Entry, entries: Iterable[Entry], after: Entry) -> tuple[int, Entry]:
        """The entry that MeCab would choose between two words, and what it would cost there."""
        connections, right_ids = self._connections, self._right_ids
        row, column = before.right_id, right_ids * after.left_id
        best = sys.maxsize, BOUNDARY
        for entry in entries:
            cost = (
                connections[row + right_ids * entry.left_id]
                + entry.cost
                + connections[entry.right_id + column]
            )
            if cost < best[0]:
                best = cost, entry
        return best

    def _entries(self, surface: str) -> tuple[Entry, ...]:
        """Every entry written so, given in the form that `mecab.prepare` returns."""
        return tuple(self._read_row(surface, row) for row in self._rows(surface.encode()))

    def _rows(self, key: bytes) -> Iterator[int]:
        # The trie is a double array of (base, check) pairs. A leaf packs its first row and their number.
        trie = self._trie
        base = trie[0]
        for label in (*(byte + 1 for byte in key), 0):
            slot = 2 * (base + label)
            if trie[slot + 1] != base:
                return
            base = trie[slot]
        if base < 0:
            first, count = divmod(~base, 256)
            yield from range(first, first + count)

    def _read_row(self, surface: str, row: int) -> Entry:
        left_id, right_id, cost, offset = _ROW.unpack_from(self._data, self._table_start + row * _ROW.size)
        return Entry.parse(surface, self._features_at(offset), left_id, right_id, cost)


def _map_file(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
