"""The dictionary's entries, packed so that only what a program asks for is ever decoded.

An entry is a stem, which a word's inflected forms share, and a pattern, which many words share.
A stem holds the lemma, the headword and the base forms. A pattern holds the tags, and for each
inflected field how many characters to cut from its base form and what to add.
"""

from __future__ import annotations

import sys
from codecs import utf_16_le_decode, utf_16_le_encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, pairwise
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from hiragana_ma.lattice.tables import Array
from hiragana_ma.model_file import pack_text, unpack_text
from hiragana_ma.text.characters import is_kana, to_katakana
from hiragana_ma.text.normalize import normalize
from hiragana_ma.tokens import Entry, ListedEntry
from hiragana_ma.unidic import Feature, join_pos, without_gloss

_REMEMBERED_ENTRIES = 30_000
_DITTO = "\x01"  # a stem's field is the same as the one before
_NO_CUT = ord("0")


class _Pattern(NamedTuple):
    pos: str
    edits: tuple[str, ...]
    tags: tuple[str, ...]


@dataclass(slots=True, unsafe_hash=True)
class PackedEntry:
    stem: str
    pattern: _Pattern
    is_unknown: bool
    _feature: Feature | None = field(default=None, compare=False, repr=False)

    @property
    def is_disputed(self) -> bool:
        return False

    @property
    def headword(self) -> str:
        lemma, headword, _ = self.stem.split("\t", 2)
        return _resolve_ditto(lemma, headword)

    @property
    def feature(self) -> Feature:
        if self._feature is None:
            stem = accumulate(self.stem.split("\t"), _resolve_ditto)
            lemma, _, orth_base, l_form, form_base, kana_base, pron_base = stem
            _, edits, tags = self.pattern
            orth, pron, kana, form = map(inflect, (orth_base, pron_base, kana_base, form_base), edits)
            self._feature = Feature._make(
                (*tags[:6], l_form, lemma, orth, pron, orth_base, pron_base,
                 *tags[6:11], kana, kana_base, form, form_base, *tags[11:])
            )  # fmt: skip
        return self._feature


def _resolve_ditto(before: str, value: str) -> str:
    return before if value == _DITTO else value


class Inflection(NamedTuple):
    pos: str
    conjugation_type: str
    conjugation_form: str
    kana_edit: str
    sound_edit: str


Labels = tuple[str, str, Entry]  # a token's part of speech, lemma and entry


class EntryTable:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.remembered: dict[int, Labels] = {}  # what `labels` gave lately for known words
        self._stems = _Records(arrays["stem_text"], arrays["stem_lengths"])
        self._added: list[Labels] = []
        self._patterns = patterns = _Records(arrays["pattern_text"], arrays["pattern_lengths"])
        self._pattern = cache(lambda index: _parse_pattern(patterns[index]))
        self._stem_of = np.cumsum(arrays["entry_stem_steps"], dtype=np.int32).data
        self._pattern_of = arrays["entry_patterns"].data
        self.first_known = int(arrays["first_known_entry"][0])
        readings = unpack_text(arrays["kanji_readings"]).split()
        self._kanji_readings = {ord(item[0]): item[1:] for item in readings}

    def labels(self, index: int, surface: str) -> Labels:
        if index >= len(self._pattern_of):
            return self._added[index - len(self._pattern_of)]
        pattern = self._pattern(self._pattern_of[index])
        if index < self.first_known:
            return self._guess(pattern, normalize(surface).text)
        if len(self.remembered) >= _REMEMBERED_ENTRIES:
            self.remembered.clear()
        stem = self._stems[self._stem_of[index]]
        lemma = without_gloss(stem.partition("\t")[0])
        labels = self.remembered[index] = pattern.pos, lemma, PackedEntry(stem, pattern, False)
        return labels

    def add(self, feature: Feature, headword: str) -> int:
        """One more entry, for a user's word."""
        self._added.append(
            (join_pos(feature[:4]), without_gloss(feature.lemma), ListedEntry(feature, headword))
        )
        return len(self._pattern_of) + len(self._added) - 1

    def inflections(self, entries: Array) -> tuple[Array, list[Inflection]]:
        """Each entry's pattern, and how each pattern is tagged and inflected."""
        patterns = map(_parse_pattern, self._patterns)
        found = [Inflection(it.pos, it.tags[4], it.tags[5], it.edits[2], it.edits[1]) for it in patterns]
        return np.asarray(self._pattern_of)[entries], found

    def _guess(self, pattern: _Pattern, orth: str) -> Labels:
        lemma, kana = orth, to_katakana(orth).translate(self._kanji_readings)
        if not is_kana(kana):
            kana = "*"
        elif pattern.pos.startswith("名詞") and is_kana(orth):
            lemma = kana  # it is a name or a loanword, and UniDic gives those katakana lexemes
        return pattern.pos, lemma, PackedEntry("\t".join([lemma, orth, orth, *[kana] * 4]), pattern, True)


def pack_entries(
    entries: Iterable[tuple[Feature, str]], first_known: int, kanji_readings: Mapping[str, str]
) -> dict[str, Array]:
    """The arrays of an EntryTable, from features and headwords. Unknown words come before `first_known`."""
    stems: dict[str, int] = {}
    patterns: dict[str, int] = {}
    stem_ids, pattern_ids = [], []
    for f, headword in entries:
        stem = [f.lemma, headword, f.orthBase, f.lForm, f.formBase, f.kanaBase, f.pronBase]
        stem[1:] = [_DITTO if it == before else it for before, it in pairwise(stem)]
        edits = map(_edit, (f.orthBase, f.pronBase, f.kanaBase, f.formBase), (f.orth, f.pron, f.kana, f.form))
        pattern = [*edits, *f[:6], *f[12:17], *f[21:]]
        stem_ids.append(stems.setdefault("\t".join(stem), len(stems)))
        pattern_ids.append(patterns.setdefault("\t".join(pattern), len(patterns)))
    return {
        "entry_stem_steps": np.diff(stem_ids, prepend=0).astype(np.int32),
        "entry_patterns": np.array(pattern_ids, np.int32),
        "first_known_entry": np.array([first_known]),
        "kanji_readings": pack_text(" ".join(map("".join, sorted(kanji_readings.items())))),
        **_pack_records("stem", stems),
        **_pack_records("pattern", patterns),
    }


def _edit(base: str, inflected: str) -> str:
    shared = len(commonprefix([base, inflected]))  # noqa: RUF071 (these are words, not paths)
    return chr(_NO_CUT + len(base) - shared) + inflected[shared:]


def inflect(base: str, edit: str) -> str:
    return base[: len(base) - ord(edit[0]) + _NO_CUT] + edit[1:]


def _parse_pattern(record: str) -> _Pattern:
    fields = tuple(map(sys.intern, record.split("\t")))
    return _Pattern(sys.intern(join_pos(fields[4:8])), fields[:4], fields[4:])


def _pack_records(name: str, records: Iterable[str]) -> dict[str, Array]:
    encoded = [utf_16_le_encode(record)[0] for record in records]
    return {
        f"{name}_text": np.frombuffer(b"".join(encoded), np.uint8),
        f"{name}_lengths": np.array([len(record) for record in encoded], np.uint16),
    }


class _Records:
    """Many strings, kept as one run of bytes."""

    def __init__(self, text: Array, lengths: Array) -> None:
        self._text = text.data
        self._starts = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]).data

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self._starts) - 1))

    def __getitem__(self, index: int) -> str:
        return utf_16_le_decode(self._text[self._starts[index] : self._starts[index + 1]])[0]
